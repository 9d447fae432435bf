import { at } from '../../../common/at.js';
import type { DronesMove } from '../rules/ruleset.js';
import { type Constraint, maximise, type Method } from './linear-program.js';

/** Results are rounded to this many decimals, which hides the solver's rounding noise. */
const DECIMALS = 12;
/** A smaller margin is too near the solver's tolerance to tell which moves are used. */
const RELIABLE_MARGIN = 1e-8;
/** The most that any move may gain, per round, against a mix that counts as an equilibrium. */
const MAX_GAIN = 5e-10;

export interface RulesetAnalysis {
  /** Every move, in the order of the rule set. */
  equilibrium: { move: string; probability: number }[];
  /** The chance that a round is drawn when both players pick by the equilibrium. */
  drawProbability: number;
}

/**
 * Finds an equilibrium: a mixed strategy that no move beats more often than it loses to. If there
 * are several, the result uses every move that any of them uses, so it always draws only if all of
 * them do.
 */
export async function analyseRuleset(moves: DronesMove[]): Promise<RulesetAnalysis> {
  const payoffs = moves.map((mine) =>
    moves.map(
      (theirs) =>
        Number(mine.kills.includes(theirs.name)) - Number(theirs.kills.includes(mine.name)),
    ),
  );
  const mix = (await widestMix(payoffs)) ?? (await centralMix(payoffs));
  if (!mix) throw new Error('The solver found no equilibrium, though every rule set has one.');

  const draws = payoffs.map((row) =>
    mean(
      row.map((payoff) => Number(payoff === 0)),
      mix,
    ),
  );
  return {
    equilibrium: moves.map(({ name }, i) => ({ move: name, probability: tidy(at(mix, i)) })),
    drawProbability: tidy(mean(draws, mix)),
  };
}

/**
 * By Tucker's theorem, some equilibrium gives every move either a positive probability or a
 * positive expected loss. A move that any equilibrium uses has no loss. This therefore maximises
 * the smallest sum of probability and loss. It is exact, but returns null when nested cycles make
 * that sum too small to be reliable.
 */
async function widestMix(payoffs: number[][]): Promise<number[] | null> {
  const rows = payoffs.flatMap((gains, move) => [
    { factors: gains, max: 0 },
    { factors: [...gains.map((gain, i) => (i === move ? 1 : -gain)), -1], min: 0 },
  ]);
  const found = await solveForMix(payoffs, rows, 'simplex');
  return found && found.margin > RELIABLE_MARGIN ? found.mix : null;
}

/**
 * The standard linear program for a zero-sum game, with payoffs raised by 1 to keep its value
 * positive. It is well conditioned, and an interior-point method ends inside the set of equilibria
 * rather than at a vertex.
 */
async function centralMix(payoffs: number[][]): Promise<number[] | null> {
  const rows = payoffs.map((gains) => ({ factors: [...gains, 1], max: 1 }));
  return (await solveForMix(payoffs, rows, 'interior-point'))?.mix ?? null;
}

/**
 * Maximises the margin, which is the last variable. Returns null unless the mix is an equilibrium.
 */
async function solveForMix(
  payoffs: number[][],
  rows: Constraint[],
  method: Method,
): Promise<{ mix: number[]; margin: number } | null> {
  const addsUp = { factors: payoffs.map(() => 1), min: 1, max: 1 };
  const solution = await maximise([...payoffs.map(() => 0), 1], [addsUp, ...rows], method);
  if (!solution) return null;
  const chances = solution.slice(0, -1).map((chance) => Math.max(0, chance));
  const total = chances.reduce((sum, chance) => sum + chance);
  const mix = chances.map((chance) => chance / total);
  const holds = payoffs.every((gains) => mean(gains, mix) <= MAX_GAIN);
  return holds ? { mix, margin: at(solution, solution.length - 1) } : null;
}

function mean(values: number[], mix: number[]): number {
  return values.reduce((sum, value, i) => sum + value * at(mix, i), 0);
}

function tidy(probability: number): number {
  return Number(probability.toFixed(DECIMALS));
}
