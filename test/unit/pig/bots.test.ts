import type { BotSight } from '../../../src/engine/rules.js';
import {
  type Pig,
  type PigOptions,
  pigOptions,
  pigRules,
} from '../../../src/games/pig/rules/pig-rules.js';
import { PIG_VARIANT_IDS } from '../../../src/games/pig/rules/variants/index.js';
import { advise } from '../../../src/games/pig/solver/advise.js';
import { casualMove, optimalMove } from '../../../src/games/pig/solver/bots.js';
import { solvePig } from '../../../src/games/pig/solver/solve.js';
import { expectRate, seededRandom } from '../support/random.js';
import { people, randomFaces, seated, Table } from '../support/table.js';

const sight = (options: PigOptions, scores: number[], turnTotal: number): BotSight<Pig> => ({
  seat: 0,
  players: people(2),
  view: { ...options, scores, turnTotal, legalMoves: [] },
});

test.each<[string, Partial<PigOptions>, number, number, Pig['move']]>([
  ['rolls below 20', {}, 0, 19, { type: 'roll' }],
  ['holds at 20', {}, 0, 20, { type: 'hold' }],
  ['rolls one short of the target', {}, 95, 4, { type: 'roll' }],
  ['holds at the target', {}, 95, 5, { type: 'hold' }],
  ['rolls five Hog dice', { variant: 'hog' }, 0, 0, { type: 'roll', diceCount: 5 }],
  ['or as many as allowed', { variant: 'hog', maxDice: 3 }, 0, 0, { type: 'roll', diceCount: 3 }],
])('the casual bot %s', (_, options, score, turnTotal, move) => {
  expect(casualMove(sight(pigOptions(options), [score, 0], turnTotal))).toEqual(move);
});

test.each(PIG_VARIANT_IDS)('optimal play of %s wins as often as predicted', async (variant) => {
  const games = 3000;
  const options = pigOptions({ variant, targetScore: 25 });
  const solution = solvePig(options);
  const bot = (_, seen) => optimalMove(solution, seen);
  const players = seated('optimal', 'person');
  const faces = randomFaces(seededRandom(variant));
  let wins = 0;
  for (let game = 0; game < games; game++) {
    const table = await Table.create({ rules: pigRules(options), bot }, players, faces);
    const winner = await table.playOut((seat, view) =>
      optimalMove(solution, { seat, players, view }),
    );
    if (winner === 0) wins++;
  }
  const start = { score: 0, opponentScore: 0, turnTotal: 0 };
  expectRate(wins, games, advise(solution, start).winProbability);
});

test('going first in standard Pig, the optimal bot beats the casual one 0.571498 of the time', () => {
  const options = pigOptions({});
  const solution = solvePig(options);
  // By bot, then its score and its opponent's: its chance at the start of a turn.
  const chances = [0, 1].map(() => Array.from({ length: 100 }, () => new Float64Array(100)));
  const bots = [(seen: BotSight<Pig>) => optimalMove(solution, seen), casualMove];

  /** Follows the bot through one turn: the chance of a bust, and of winning without one. */
  function turn(bot: number, score: number, other: number) {
    const reach = new Float64Array(110).fill(1, 0, 1);
    let [bust, win] = [0, 0];
    reach.forEach((chance, total) => {
      if (chance === 0) return;
      if (bots[bot](sight(options, [score, other], total)).type === 'hold') {
        win += chance * (score + total >= 100 ? 1 : 1 - chances[1 - bot][other][score + total]);
      } else {
        bust += chance / 6;
        for (let face = 2; face <= 6; face++) reach[total + face] += chance / 6;
      }
    });
    return { bust, win };
  }

  for (let i = 99; i >= 0; i--) {
    for (let j = 99; j >= 0; j--) {
      const [mine, theirs] = [turn(0, i, j), turn(1, j, i)];
      const chance =
        (mine.win + mine.bust * (1 - theirs.win - theirs.bust)) / (1 - mine.bust * theirs.bust);
      chances[0][i][j] = chance;
      chances[1][j][i] = theirs.win + theirs.bust * (1 - chance);
    }
  }
  expect(chances[0][0][0]).toBeCloseTo(0.571498, 6);
});
