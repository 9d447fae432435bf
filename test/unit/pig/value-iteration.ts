import type { PigOptions } from '../../../src/games/pig/rules/pig-rules.js';

/** Points, or what is lost. */
type Result = number | 'turn' | 'score';

/** The rules written out afresh, so that the solver is checked against more than itself. */
function judge(variant: string, faces: number[]): Result {
  const sum = faces.reduce((a, b) => a + b);
  const double = faces[0] === faces[1];
  if (variant === 'big-pig' && double) return sum === 2 ? 25 : 2 * sum;
  if (variant === 'two-dice' && sum === 2) return 'score';
  return faces.includes(1) ? 'turn' : sum;
}

function results(variant: string, dice: number): [Result, number][] {
  const chances = new Map<Result, number>();
  for (let roll = 0; roll < 6 ** dice; roll++) {
    const faces = Array.from({ length: dice }, (_, die) => (Math.floor(roll / 6 ** die) % 6) + 1);
    const result = judge(variant, faces);
    chances.set(result, (chances.get(result) ?? 0) + 6 ** -dice);
  }
  return [...chances];
}

/** Plain value iteration over every position. Gives the worth of each move in each. */
export function iterateValues({ variant, targetScore: target, maxDice }: PigOptions) {
  const hog = variant === 'hog';
  const rolls = hog
    ? Array.from({ length: maxDice! }, (_, i) => results(variant, i + 1))
    : [results(variant, variant === 'standard' ? 1 : 2)];

  const positions: [number, number, number][] = [];
  for (let i = target - 1; i >= 0; i--) {
    for (let j = target - 1; j >= 0; j--) {
      for (let k = hog ? 0 : target - i - 1; k >= 0; k--) positions.push([i, j, k]);
    }
  }

  const values = new Float64Array(target ** 3);
  const index = (i: number, j: number, k: number) => (i * target + j) * target + k;
  const value = (i: number, j: number, k: number) => (i + k >= target ? 1 : values[index(i, j, k)]);
  const pass = (i: number, j: number) => (i >= target ? 1 : 1 - value(j, i, 0));

  /** Holding comes first, and then each roll. */
  function worths(i: number, j: number, k: number): number[] {
    const after = (result: Result) => {
      if (typeof result !== 'number') return pass(result === 'turn' ? i : 0, j);
      return hog ? pass(i + result, j) : value(i, j, k + result);
    };
    return [
      k > 0 ? pass(i + k, j) : -1,
      ...rolls.map((roll) =>
        roll.reduce((sum, [result, chance]) => sum + chance * after(result), 0),
      ),
    ];
  }

  for (let change = 1; change > 1e-13;) {
    change = 0;
    for (const [i, j, k] of positions) {
      const best = worths(i, j, k).reduce((a, b) => (a > b ? a : b));
      change = Math.max(change, Math.abs(best - values[index(i, j, k)]));
      values[index(i, j, k)] = best;
    }
  }
  return { positions, worths };
}
