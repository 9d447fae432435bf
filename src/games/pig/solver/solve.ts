import { at } from '../../../common/at.js';
import type { PigOptions } from '../rules/pig-rules.js';
import { rollOdds } from './roll-odds.js';
import { type PigSolution, positionIndex } from './solution.js';
import { TurnPlanner } from './turn-planner.js';

export type { PigSolution };

export const MAX_SOLVED_TARGET = 200;

const PAIR_TOLERANCE = 1e-14;
const SWEEP_TOLERANCE = 1e-11;
/** What a roll's object and the headers of its two arrays take, roughly. */
const ROLL_OVERHEAD_BYTES = 500;

/** Solves the two-player game, with both players playing to win. */
export function solvePig(options: PigOptions): PigSolution {
  const solution: PigSolution = {
    options,
    rolls: rollOdds(options),
    winChances: new Float64Array(options.targetScore ** 2),
  };
  const planner = new TurnPlanner(solution);
  if (solution.rolls.every((roll) => roll.wipe === 0)) {
    // Scores only rise, so each pair depends on none but those already solved.
    sweep(solution, planner, PAIR_TOLERANCE);
    return solution;
  }
  // A wipe leads back to pairs not yet solved, so sweeps repeat, each more exact than the last.
  let tolerance = 1;
  for (;;) {
    const change = sweep(solution, planner, tolerance);
    if (change < SWEEP_TOLERANCE) return solution;
    tolerance = Math.max(PAIR_TOLERANCE, Math.min(change, tolerance * 0.75));
  }
}

/** The memory that a solution holds on to. */
export function solutionBytes({ winChances, rolls }: PigSolution): number {
  return rolls.reduce(
    (bytes, roll) => bytes + roll.points.byteLength + roll.chances.byteLength + ROLL_OVERHEAD_BYTES,
    winChances.byteLength,
  );
}

/** Solves every pair of scores, from high to low, and gives the largest change. */
function sweep(solution: PigSolution, planner: TurnPlanner, tolerance: number): number {
  const { winChances, options } = solution;
  const before = winChances.slice();
  for (let high = options.targetScore - 1; high >= 0; high--) {
    for (let low = high; low >= 0; low--) solvePair(solution, planner, high, low, tolerance);
  }
  return winChances.reduce((most, now, i) => Math.max(most, Math.abs(now - at(before, i))), 0);
}

/**
 * A bust hands the opponent the same two scores, so each side's chance depends on the other's.
 * With the plans fixed that is a linear equation, and solving it is a step of Newton's method.
 * Both sides' plans change at once, which could cycle, so the steps are kept inside a bracket.
 */
function solvePair(
  solution: PigSolution,
  planner: TurnPlanner,
  a: number,
  b: number,
  tolerance: number,
): void {
  const { winChances, options } = solution;
  const mine = positionIndex(options.targetScore, a, b);
  const theirs = positionIndex(options.targetScore, b, a);
  let floor = 0;
  let ceiling = 1;
  // Starts from the last sweep's answer, or else from that of the adjacent pair of scores.
  let guess = winChances[mine] || winChances[mine + 1] || 0.5;
  for (;;) {
    winChances[mine] = guess;
    planner.plan(b, a, 0);
    const { winChance: theyWin, stayChance: theyStay } = planner;
    winChances[theirs] = theyWin;
    planner.plan(a, b, 0);

    const error = planner.winChance - guess;
    const step = error / (1 - planner.stayChance * theyStay);
    if (Math.abs(error) < tolerance || ceiling - floor < tolerance) {
      // In this order, since at equal scores the two are one entry.
      winChances[theirs] = theyWin - theyStay * step;
      winChances[mine] = guess + step;
      return;
    }
    if (error > 0) floor = guess;
    else ceiling = guess;
    const next = guess + step;
    guess = next > floor && next < ceiling ? next : (floor + ceiling) / 2;
  }
}
