import { readFileSync } from 'node:fs';
import { BUILT_IN_RULESETS } from '../../../src/games/drones/rules/built-in-rulesets.js';
import { dronesRules } from '../../../src/games/drones/rules/drones-rules.js';
import type { DronesMove } from '../../../src/games/drones/rules/ruleset.js';
import { casualPick, optimalPick } from '../../../src/games/drones/solver/bots.js';
import { analyseRuleset } from '../../../src/games/drones/solver/equilibrium.js';
import { between, expectRate, oneOf, seededRandom } from '../support/random.js';
import { people, seated, Table } from '../support/table.js';

const [classic, extended, lizardSpock] = BUILT_IN_RULESETS.map(({ moves }) => moves);
const well: DronesMove[] = JSON.parse(readFileSync('examples/well-ruleset.json', 'utf8')).moves;

/** `result(i, j)`, asked for each i < j, is 1 if i kills j, -1 if j kills i, and 0 for a draw. */
function ruleset(size: number, result: (i: number, j: number) => number): DronesMove[] {
  const moves = Array.from({ length: size }, (_, i) => ({ name: `m${i}`, kills: [] as string[] }));
  for (let i = 0; i < size; i++) {
    for (let j = i + 1; j < size; j++) {
      const winner = result(i, j);
      if (winner > 0) moves[i].kills.push(`m${j}`);
      if (winner < 0) moves[j].kills.push(`m${i}`);
    }
  }
  return moves;
}

async function expectEquilibrium(moves: DronesMove[]): Promise<void> {
  const { equilibrium, drawProbability } = await analyseRuleset(moves);
  const chance = new Map(equilibrium.map(({ move, probability }) => [move, probability]));
  const total = (names: string[]) => names.reduce((sum, name) => sum + chance.get(name)!, 0);
  const killers = (name: string) => moves.filter((m) => m.kills.includes(name)).map((m) => m.name);

  expect(Math.min(...chance.values())).toBeGreaterThanOrEqual(0);
  expect(total(moves.map(({ name }) => name))).toBeCloseTo(1, 9);
  const gains = moves.map(({ name, kills }) => total(kills) - total(killers(name)));
  expect(Math.max(...gains)).toBeLessThan(1e-9);
  const won = moves.reduce((sum, { name, kills }) => sum + chance.get(name)! * total(kills), 0);
  expect(drawProbability).toBeCloseTo(1 - 2 * won, 8);
}

test.each([
  ['classic', classic, [1 / 3, 1 / 3, 1 / 3], 1 / 3],
  ['extended', extended, [0.2, 0.2, 0.2, 0.2, 0.2], 0.6],
  ['lizard-spock', lizardSpock, [0.2, 0.2, 0.2, 0.2, 0.2], 0.2],
  ['the Well, which makes Rock useless', well, [0, 1 / 3, 1 / 3, 1 / 3], 1 / 3],
  ['a move that kills all others', ruleset(3, () => 1), [1, 0, 0], 1],
  [
    'a move that always draws, which must not be the whole mix',
    [{ name: 'Pass', kills: [] }, ...classic],
    [0.25, 0.25, 0.25, 0.25],
    0.625,
  ],
])('%s', async (_, moves, chances, draws) => {
  expect(await analyseRuleset(moves)).toEqual({
    equilibrium: moves.map(({ name }, i) => ({
      move: name,
      probability: expect.closeTo(chances[i], 11),
    })),
    drawProbability: expect.closeTo(draws, 11),
  });
});

test('the mix uses every move that any equilibrium uses', async () => {
  const threeRings = ruleset(10, (i, j) => {
    if (Math.floor(i / 3) !== Math.floor(j / 3)) return 0;
    return j === i + 1 ? 1 : -1;
  });
  const { equilibrium } = await analyseRuleset(threeRings);
  expect(equilibrium.filter(({ probability }) => probability < 0.09)).toEqual([]);
});

describe('no move gains against the equilibrium of', () => {
  test.each([0.02, 0.1, 0.5, 1])('random sets in which %d of pairs have a kill', async (share) => {
    const random = seededRandom(share);
    for (const size of [2, 3, 4, 5, 6, 8, 13, 21, 34, 64, 127, 128]) {
      await expectEquilibrium(ruleset(size, () => (random() < share ? oneOf(random, [1, -1]) : 0)));
    }
  });

  test.each<[string, (i: number, j: number) => number]>([
    ['a single kill', (i, j) => Number(i === 0 && j === 1)],
    ['a chain', (i, j) => Number(j === i + 1)],
    ['a ranking with upsets', (i, j) => (j === i + 1 ? -1 : 1)],
    ['alternating kills', (i, j) => ((j - i) % 2 ? 1 : -1)],
    ['three families of twins', (i, j) => [0, 1, -1][(j - i) % 3]],
  ])('%s among 128 moves', (_, result) => expectEquilibrium(ruleset(128, result)));

  test.each([2, 3, 4])('cycles within cycles, %d moves to a layer', async (width) => {
    const random = seededRandom(width);
    const nested = (i: number, j: number) => {
      const leads = i % width === 0;
      if (Math.floor(i / width) === Math.floor(j / width)) return Number(leads);
      return leads ? -1 : 1;
    };
    for (let set = 0; set < 5; set++) {
      const moves = ruleset(between(random, 60, 128), nested);
      const places = new Map(moves.map((move) => [move, random()]));
      await expectEquilibrium(moves.sort((a, b) => places.get(a)! - places.get(b)!));
    }
  });
});

test('the optimal bot never picks a move with no chance, even at the ends of the range', async () => {
  const analysis = await analyseRuleset(
    [...well, { name: 'Last', kills: [] }].map((move) => ({
      name: move.name,
      kills: move.name === 'Last' ? [] : [...move.kills, 'Last'],
    })),
  );
  expect(optimalPick(analysis, () => 0)).toEqual({ move: 'Paper' });
  expect(optimalPick(analysis, () => 1 - 2 ** -53)).toEqual({ move: 'Well' });
});

test('the casual bot picks every move equally often', () => {
  const rules = dronesRules({ moves: well, winsNeeded: 1 });
  const sight = { seat: 0, players: people(2), view: rules.view(rules.start(2), true) };
  const random = seededRandom('casual');
  const picks = Array.from({ length: 4000 }, () => casualPick(sight, random).move);
  for (const { name } of well) expectRate(picks.filter((pick) => pick === name).length, 4000, 0.25);
});

test.each([
  ['Rock', 2 / 3],
  ['Paper', 1 / 2],
  ['Scissors', 1 / 2],
  ['Well', 1 / 2],
])('against one who always picks %s, the optimal bot wins %d', async (move, chance) => {
  const games = 1500;
  const analysis = await analyseRuleset(well);
  const random = seededRandom(move);
  const equipment = {
    rules: dronesRules({ moves: well, winsNeeded: 1 }),
    bot: () => optimalPick(analysis, random),
  };
  let wins = 0;
  for (let game = 0; game < games; game++) {
    const table = await Table.create(equipment, seated('optimal', 'person'));
    if ((await table.playOut(() => ({ move }))) === 0) wins++;
  }
  expectRate(wins, games, chance);
});
