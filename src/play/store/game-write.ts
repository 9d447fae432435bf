import { nameKey } from '../../common/names.js';
import type { EndReason, GameEvent } from '../../engine/events.js';
import { type GameStatus, type Match, waitingOn } from '../../engine/match.js';
import type { GameTypes, Rules } from '../../engine/rules.js';
import type { Player } from '../../engine/seats.js';
import { saveState } from './checkpoint.js';
import type { Receipt } from './receipt.entity.js';
import type { StoredGame } from './stored-game.js';

/** What a referee has worked out. */
export interface Decision<G extends GameTypes> {
  rules: Rules<G>;
  match: Match<G>;
  events: GameEvent[];
  restartsClock: boolean;
}

/** What else commits with a decision. */
export interface CommitExtras {
  /** True for the one write that may follow a missed deadline. */
  enforcesDeadline?: boolean;
  joined?: { seat: number; name: string; tokenHash: string };
  receipt?: Receipt;
}

/** One game's part of the commit statement. A column whose field is left out stays as it is. */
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
  enforcesDeadline: boolean;
  events: GameEvent[];
  state?: unknown;
  players?: readonly Player[];
  seatTokenHashes?: readonly (string | null)[];
  joinedNameKey?: string;
  receiptKey?: string;
  fingerprint?: string;
  /** The rows for each `ResultWriter`, by its name, when the game has finished. */
  results?: Record<string, object[]>;
}

export function gameWrite<G extends GameTypes>(
  game: StoredGame<G>,
  { rules, match, events, restartsClock }: Decision<G>,
  { enforcesDeadline = false, joined, receipt }: CommitExtras,
  savesState: boolean,
): GameWrite {
  return {
    id: game.setup.id,
    fromVersion: game.match.version,
    version: match.version,
    status: match.status,
    waitingOn: waitingOn(rules, match),
    winnerSeat: match.winnerSeat,
    endReason: match.endReason,
    rollCount: match.rollCount,
    faceCount: match.faceCount,
    restartsClock,
    enforcesDeadline,
    events,
    state: savesState ? saveState(rules, match.state) : undefined,
    players: match.players === game.match.players ? undefined : match.players,
    seatTokenHashes: joined && game.seatTokenHashes.with(joined.seat, joined.tokenHash),
    joinedNameKey: joined && nameKey(joined.name),
    receiptKey: receipt?.key,
    fingerprint: receipt?.fingerprint,
    results: undefined,
  };
}
