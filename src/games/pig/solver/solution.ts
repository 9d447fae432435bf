import type { PigOptions } from '../rules/pig-rules.js';
import type { RollOdds } from './roll-odds.js';

/** A solved two-player game. It is plain data, so it can be sent between threads. */
export interface PigSolution {
  options: PigOptions;
  rolls: RollOdds[];
  /** The mover's chance of winning at the start of a turn, indexed by `positionIndex`. */
  winChances: Float64Array;
}

export function positionIndex(targetScore: number, score: number, opponentScore: number): number {
  return score * targetScore + opponentScore;
}
