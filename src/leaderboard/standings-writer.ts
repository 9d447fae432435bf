import { Injectable } from '@nestjs/common';
import { nameKey } from '../common/names.js';
import type { Match } from '../engine/match.js';
import type { GameTypes } from '../engine/rules.js';
import { type ResultWriter, WritesResults } from '../play/store/result-writers.js';
import type { GameSetup } from '../play/store/stored-game.js';
import { ALL_KINDS } from './standing.entity.js';

/** Counts a ranked game in the standings, in the statement that finishes it. */
@Injectable()
@WritesResults()
export class StandingsWriter implements ResultWriter {
  readonly name = 'standings';

  rowsFor({ ranked }: GameSetup, { endReason, players, winnerSeat }: Match<GameTypes>): object[] {
    if (!ranked || endReason === 'abandoned') return [];
    return players.flatMap(({ seat, name }) =>
      name === null ? [] : { name, nameKey: nameKey(name), won: seat === winnerSeat ? 1 : 0 },
    );
  }

  statement(results: string): string {
    return `
      INSERT INTO standings (kind, name_key, name, played, won)
      SELECT board, "nameKey", min(name), count(*), sum(won)
      FROM ${results},
        json_to_recordset(rows) AS result(name text, "nameKey" text, won int),
        unnest(ARRAY[kind, '${ALL_KINDS}']) AS board
      GROUP BY board, "nameKey"
      -- In any other order, two commits that share players could deadlock.
      ORDER BY board, "nameKey"
      ON CONFLICT (kind, name_key) DO UPDATE
      SET played = standings.played + excluded.played, won = standings.won + excluded.won`;
  }
}
