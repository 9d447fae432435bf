import { waitingOn } from '../../engine/match.js';
import type { GameTypes } from '../../engine/rules.js';
import type { Decision } from './game-write.js';
import type { GameEntity } from './game.entity.js';

/** The columns that are chosen when a game is created. */
export type NewGameColumns = Pick<
  GameEntity,
  | 'id'
  | 'visibility'
  | 'ranked'
  | 'diceMode'
  | 'diceSeed'
  | 'diceScript'
  | 'turnSeconds'
  | 'hostTokenHash'
  | 'hostSeats'
  | 'seatTokenHashes'
>;

/** `now` is the database's time, which is the only clock that deadlines use. */
export function newGameRow<G extends GameTypes>(
  kind: string,
  columns: NewGameColumns,
  { rules, match }: Decision<G>,
  state: unknown,
  now: Date,
): GameEntity {
  const isActive = match.status === 'active';
  const turnMs = isActive && columns.turnSeconds ? columns.turnSeconds * 1000 : null;
  return {
    ...columns,
    ...match,
    kind,
    waitingOn: waitingOn(rules, match),
    state,
    stateVersion: match.version,
    deadline: turnMs ? new Date(now.getTime() + turnMs) : null,
    overdue: false,
    createdAt: now,
    updatedAt: now,
    idleSince: isActive ? null : now,
  };
}
