import { Rejection } from '../../common/rejection.js';
import type { StoredGame } from '../store/stored-game.js';

/** Refuses a request that was meant for another version of the game. */
export function requireVersion({ match: { version } }: StoredGame, allowed?: number[]): void {
  if (!allowed || allowed.includes(version)) return;
  throw new Rejection(
    'version-mismatch',
    `The game is now at version ${version}. Read it again before you change it.`,
  );
}
