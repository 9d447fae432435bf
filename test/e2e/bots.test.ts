import { readFileSync } from 'node:fs';
import { bodyOf, named, outcomeOf } from '../support/api.js';
import { useApp } from '../support/app.js';

const server = useApp();

const against = (bot) => [{ name: 'Bot', bot }, { name: 'Ada' }];
const get = async (path) => bodyOf(await server.api.get(path));

describe('bots', () => {
  test('one in the first seat has moved when the game is created', async () => {
    const dice = { script: [6, 6, 6, 6] };
    const table = await server.api.createGame('pig', { players: against('casual'), dice });
    expect(table.created).toMatchObject({ scores: [24, 0], waitingOn: [1] });
    expect((await table.log()).map(({ type }) => type).slice(2)).toEqual([
      ...Array(4).fill('rolled'),
      'banked',
    ]);
  });

  test('their rolls carry the entropy of the move before, in the same answer', async () => {
    const players = against('casual').reverse();
    const table = await server.api.createGame('snakes', {
      players,
      dice: { script: [1, 2, 2, 3] },
    });
    expect((await table.play('roll', { entropy: 'mine' })).events).toMatchObject([
      { seat: 0, roll: { index: 0, entropy: 'mine' } },
      { seat: 1, roll: { index: 1, entropy: 'mine' } },
    ]);
  });

  test('a move is refused whole when the script has no faces for the bot', async () => {
    const players = against('casual').reverse();
    const table = await server.api.createGame('pig', { players, dice: { script: [1] } });
    expect(outcomeOf(await table.attempt('roll'))).toBe('409 dice-exhausted');
    expect(await table.read()).toEqual(table.created);
  });

  test.each(['standard', 'two-dice', 'big-pig', 'hog'])(
    'a player who follows the hints finishes %s against the optimal bot',
    async (variant) => {
      const request = { players: against('optimal'), variant, targetScore: 40 };
      const table = await server.api.createGame('pig', {
        ...request,
        dice: { seed: '1'.repeat(64) },
      });
      let game = table.created;
      while (game.status === 'active') {
        expect(game.waitingOn).toEqual([1]);
        const { move, diceCount } = await get(`${table.path}/hint`);
        ({ game } = await table.play(move, diceCount ? { diceCount } : {}));
      }
      expect(game.scores[game.winnerSeat]).toBeGreaterThanOrEqual(40);
      expect(outcomeOf(await server.api.get(`${table.path}/hint`))).toBe('409 game-finished');
    },
  );

  test('the optimal Drones bot has picked before the person, and never a dominated move', async () => {
    const well = JSON.parse(readFileSync('examples/well-ruleset.json', 'utf8'));
    const { id: rulesetId } = bodyOf(await server.api.post('/v1/drones/rulesets', well));
    const request = { players: against('optimal'), rulesetId, winsNeeded: 10 };
    const table = await server.api.createGame('drones', request);
    let game = table.created;
    while (game.status === 'active') {
      expect(game.waitingOn).toEqual([1]);
      ({ game } = await table.play('moves', { move: 'Paper' }));
    }
    expect(game.rounds.length).toBeGreaterThanOrEqual(10);
    expect(game.rounds.map(({ picks }) => picks[0])).not.toContain('Rock');

    const { equilibrium } = await get(`/v1/drones/rulesets/${rulesetId}/analysis`);
    for (const { move, probability } of equilibrium) {
      expect(probability).toBeCloseTo(move === 'Rock' ? 0 : 1 / 3, 9);
    }
  });
});

describe('hints and analyses', () => {
  test.each([
    ['', 'roll', 0.530593],
    ['score=41&opponentScore=49&turnTotal=22', 'hold', 0.602305],
    ['score=41&opponentScore=49&turnTotal=27', 'roll', 0.655582],
    ['variant=hog&targetScore=50', 'roll', 0.543264],
  ])('odds?%s', async (query, move, chance) => {
    expect(await get(`/v1/pig/odds?${query}`)).toMatchObject({
      move,
      winProbability: expect.closeTo(chance, 5),
      exact: true,
    });
  });

  test('a hint is exact only with two players left', async () => {
    const table = await server.api.createGame('pig', { players: named('Ada', 'Bo', 'Cy') });
    expect((await get(`${table.path}/hint`)).exact).toBe(false);
    await table.play('resign', { seat: 2 });
    expect(await get(`${table.path}/hint`)).toEqual(await get('/v1/pig/odds'));
  });

  test('targets past 200 are played, but not solved', async () => {
    const targetScore = 201;
    const table = await server.api.createGame('pig', { players: against('casual'), targetScore });
    const answers = [
      await server.api.get(`${table.path}/hint`),
      await server.api.get('/v1/pig/odds?targetScore=201'),
      await server.api.post('/v1/pig/games', { players: against('optimal'), targetScore }),
    ];
    expect(answers.map(outcomeOf)).toEqual(Array(3).fill('422 unsupported'));
  });

  test('a position that cannot arise is refused', async () => {
    const answer = await server.api.get('/v1/pig/odds?score=100');
    expect(answer.body).toMatchObject({ code: 'invalid-request', errors: [{ field: 'score' }] });
  });

  test('moves are answered while a long solve runs', async () => {
    const table = await server.api.createGame('snakes', { dice: { script: [1, 2] } });
    const solve = get('/v1/pig/odds?variant=two-dice&targetScore=200').then(() => 'solve');
    const moves = table.read().then(() => table.play('roll').then(() => 'move'));
    expect(await Promise.race([solve, moves])).toBe('move');
    await solve;
  });

  test('the classic board', async () => {
    expect(await get('/v1/snakes/boards/classic/analysis?players=4')).toMatchObject({
      expectedRolls: expect.closeTo(33.188506, 5),
      expectedTurns: expect.closeTo(27.890116, 5),
      minRolls: 5,
      winProbabilities: [expect.closeTo(0.264115, 5), ...Array(3).fill(expect.any(Number))],
    });
  });

  test('the variants are listed', async () => {
    const { items } = await get('/v1/pig/variants');
    expect(items.map(({ id }) => id)).toEqual(['standard', 'two-dice', 'big-pig', 'hog']);
  });
});
