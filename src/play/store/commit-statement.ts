import type { Statement } from '../../database/sql.js';
import type { EndReason, GameEvent } from '../../engine/events.js';
import type { GameStatus } from '../../engine/match.js';
import type { Player } from '../../engine/seats.js';
import { ALL_KINDS } from '../../leaderboard/standing.entity.js';

/** One game's part of the statement. What is left out stays as it is. */
export interface GameWrite {
  id: string;
  fromVersion: number;
  version: number;
  status: GameStatus;
  waitingOn: number[];
  winnerSeat: number | null;
  endReason: EndReason | null;
  rollCount: number;
  faceCount: number;
  restartsClock: boolean;
  /** True for the one write that may follow a passed deadline. */
  settlesDeadline: boolean;
  events: GameEvent[];
  state?: unknown;
  players?: readonly Player[];
  seatTokenHashes?: readonly (string | null)[];
  joinedNameKey?: string;
  receiptKey?: string;
  fingerprint?: string;
  results?: { name: string; nameKey: string; won: number }[];
}

export interface Written {
  id: string;
  deadline: Date | null;
  updatedAt: Date;
}

/**
 * Commits changes to any number of games in one round trip: states, events, receipts and
 * standings, all or nothing. A game whose version has moved, whose deadline has passed, or which
 * already has the receipt, is skipped and missing from the result.
 */
export const COMMIT: Statement = {
  name: 'commit-games',
  text: `
    WITH updated AS (
      UPDATE games SET
        version = w.version,
        status = w.status,
        waiting_on = w."waitingOn",
        winner_seat = w."winnerSeat",
        end_reason = w."endReason",
        roll_count = w."rollCount",
        face_count = w."faceCount",
        state = coalesce(w.state, games.state),
        state_version = CASE WHEN w.state IS NULL THEN state_version ELSE w.version END,
        players = coalesce(w.players, games.players),
        seat_token_hashes = coalesce(w."seatTokenHashes", seat_token_hashes),
        deadline = CASE
          WHEN w.status <> 'active' THEN NULL
          WHEN w."restartsClock" THEN now() + turn_seconds * interval '1 second'
          ELSE deadline END,
        idle_since = CASE w.status WHEN 'waiting' THEN idle_since WHEN 'finished' THEN now() END,
        updated_at = now()
      FROM json_to_recordset($1) AS w(
        id uuid, "fromVersion" int, version int, status text, "waitingOn" smallint[],
        "winnerSeat" smallint, "endReason" text, "rollCount" int, "faceCount" int,
        "restartsClock" boolean, "settlesDeadline" boolean, events json, state json, players json,
        "seatTokenHashes" text[], "joinedNameKey" text, "receiptKey" text, fingerprint text,
        results json
      )
      WHERE games.id = w.id AND games.version = w."fromVersion"
        AND (deadline IS NULL OR deadline > now() OR w."settlesDeadline")
        AND (SELECT 1 FROM receipts WHERE game_id = w.id AND key = w."receiptKey") IS NULL
      RETURNING games.id, kind, visibility, created_at, updated_at, deadline,
        w."fromVersion", w.version, w.events, w."joinedNameKey", w."receiptKey", w.fingerprint,
        w.results
    ), new_events AS (
      INSERT INTO events (game_id, seq, at, data)
      SELECT id, "fromVersion" + place, updated_at, data
      FROM updated, json_array_elements(events) WITH ORDINALITY AS event(data, place)
    ), new_receipts AS (
      INSERT INTO receipts (game_id, key, fingerprint, first_seq, last_seq)
      SELECT id, "receiptKey", fingerprint, "fromVersion" + 1, version
      FROM updated WHERE "receiptKey" IS NOT NULL
    ), new_names AS (
      INSERT INTO game_names (game_id, name_key, kind, visibility, created_at)
      SELECT id, "joinedNameKey", kind, visibility, created_at
      FROM updated WHERE "joinedNameKey" IS NOT NULL
    ), new_standings AS (
      INSERT INTO standings (kind, name_key, name, played, won)
      SELECT board, "nameKey", min(name), count(*), sum(won)
      FROM updated,
        json_to_recordset(results) AS result(name text, "nameKey" text, won int),
        unnest(ARRAY[kind, '${ALL_KINDS}']) AS board
      WHERE results IS NOT NULL
      GROUP BY board, "nameKey"
      -- In any other order, two commits that share players could deadlock.
      ORDER BY board, "nameKey"
      ON CONFLICT (kind, name_key) DO UPDATE
      SET played = standings.played + excluded.played, won = standings.won + excluded.won
    )
    SELECT id, deadline, updated_at AS "updatedAt" FROM updated`,
};
