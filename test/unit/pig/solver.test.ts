import { deserialize, serialize } from 'node:v8';
import { type PigOptions, pigOptions } from '../../../src/games/pig/rules/pig-rules.js';
import type { PigVariantId } from '../../../src/games/pig/rules/variants/index.js';
import { advise, hintFor } from '../../../src/games/pig/solver/advise.js';
import { rollOdds } from '../../../src/games/pig/solver/roll-odds.js';
import { solutionBytes, solvePig } from '../../../src/games/pig/solver/solve.js';
import { people, rejectionOf } from '../support/table.js';
import { iterateValues } from './value-iteration.js';

const solve = (options: Partial<PigOptions>) => solvePig(pigOptions(options));
const at = (score: number, opponentScore: number, turnTotal = 0) => ({
  score,
  opponentScore,
  turnTotal,
});
const standard = solve({});

test("Neller and Presser's figure: the first player wins 0.5306 of standard games", () => {
  expect(advise(standard, at(0, 0)).winProbability).toBeCloseTo(0.5306, 4);
});

test.each<[PigVariantId, number, number]>([
  ['standard', 50, 0.546151],
  ['standard', 100, 0.530593],
  ['two-dice', 50, 0.537559],
  ['two-dice', 100, 0.519559],
  ['big-pig', 50, 0.549322],
  ['big-pig', 100, 0.535963],
  ['hog', 50, 0.543264],
  ['hog', 100, 0.529869],
])('in %s to %d the first player wins %d', (variant, targetScore, chance) => {
  expect(advise(solve({ variant, targetScore }), at(0, 0)).winProbability).toBeCloseTo(chance, 6);
});

test.each([
  [22, 'hold', 0.602305],
  [27, 'roll', 0.655582],
  [59, 'hold', 1],
  [5000, 'hold', 1],
])('at 41 against 49 with a turn total of %d: %s', (turnTotal, move, chance) => {
  expect(advise(standard, at(41, 49, turnTotal))).toEqual({
    move,
    diceCount: null,
    winProbability: expect.closeTo(chance, 6),
  });
});

test.each<Partial<PigOptions>>([
  ...[2, 3, 7, 30].flatMap((targetScore) => [
    { targetScore, variant: 'standard' as const },
    { targetScore, variant: 'two-dice' as const },
    { targetScore, variant: 'big-pig' as const },
    { targetScore, variant: 'hog' as const, maxDice: 6 },
  ]),
  { targetScore: 20, variant: 'hog', maxDice: 1 },
])('every position of %j agrees with plain value iteration', (partial) => {
  const solution = solve(partial);
  const { positions, worths } = iterateValues(solution.options);
  let worstError = 0;
  for (const position of positions) {
    const { move, diceCount, winProbability } = advise(solution, at(...position));
    const options = worths(...position);
    const best = Math.max(...options);
    const advised = options[move === 'hold' ? 0 : (diceCount ?? 1)];
    worstError = Math.max(worstError, Math.abs(winProbability - best), best - advised);
  }
  expect(worstError).toBeLessThan(1e-9);
});

test.each<Partial<PigOptions>>([
  { variant: 'two-dice', targetScore: 200 },
  { variant: 'hog', targetScore: 200, maxDice: 100 },
])('in %j, a turn planned from the table gives the table back', (options) => {
  const solution = solve(options);
  const worstError = solution.winChances.reduce((worst, stored, i) => {
    const { winProbability } = advise(solution, at(Math.floor(i / 200), i % 200));
    return Math.max(worst, Math.abs(winProbability - stored));
  }, 0);
  expect(worstError).toBeLessThan(1e-11);
});

test('a near certainty is never rounded past 0 or 1', () => {
  const solution = solve({ variant: 'hog', targetScore: 200, maxDice: 2 });
  const outOfRange = solution.winChances
    .map((_, i) => advise(solution, at(Math.floor(i / 200), i % 200)).winProbability)
    .filter((chance) => chance < 0 || chance > 1);
  expect(outOfRange).toHaveLength(0);
});

test('the odds of up to 100 Hog dice have the right total and mean', () => {
  const rolls = rollOdds({ variant: 'hog', targetScore: 600, maxDice: 100 });
  expect(rolls).toHaveLength(100);
  rolls.forEach(({ diceCount, bust, points, chances }, i) => {
    const survives = (5 / 6) ** (i + 1);
    const mean = chances.reduce((sum, chance, k) => sum + chance * points[k], 0) / survives;
    expect(diceCount).toBe(i + 1);
    expect(bust).toBeCloseTo(1 - survives, 12);
    expect(mean).toBeCloseTo(4 * (i + 1), 9);
  });
});

test('a solution survives being sent between threads, and knows its size', () => {
  const solution = solve({ variant: 'hog', targetScore: 60 });
  const sent = serialize(solution);
  expect(advise(deserialize(sent), at(3, 40))).toEqual(advise(solution, at(3, 40)));
  expect(solutionBytes(solution)).toBeGreaterThan(sent.length);
  expect(solutionBytes(solution)).toBeLessThan(2 * sent.length);
});

test.each<[PigVariantId, ReturnType<typeof at>, string]>([
  ['standard', at(10, 0), 'score'],
  ['standard', at(0, 10), 'opponentScore'],
  ['hog', at(0, 0, 4), 'turnTotal'],
])('%s to 10 is never at %j', (variant, position, field) => {
  const solution = solve({ variant, targetScore: 10 });
  expect(rejectionOf(() => advise(solution, position)).errors).toMatchObject([{ field }]);
});

test.each([
  ['the leader of two opponents, and is not exact', [true, true, true], 90, false],
  ['the only opponent left, and is exact', [true, true, false], 49, true],
])('a hint plays against %s', (_, active, opponentScore, exact) => {
  const players = people(3).map((player) => ({ ...player, active: active[player.seat] }));
  const view = { ...standard.options, scores: [49, 41, 90], turnTotal: 22, legalMoves: [] };
  expect(hintFor(standard, { seat: 1, players, view })).toEqual({
    ...advise(standard, at(41, opponentScore, 22)),
    exact,
  });
});
