import { readFileSync } from 'node:fs';
import { bodyOf, named, outcomeOf } from '../support/api.js';
import { useApp } from '../support/app.js';

// The provider is a function of the roll's index, since a move may be judged twice.
let rolls = [];
const server = useApp({ dice: { faces: (_dice, { index }) => rolls[index] } });

const typesOf = ({ events }) => events.map((event) => event.type);

describe('Pig', () => {
  test('standard: a bust passes the turn, and banking the target wins', async () => {
    rolls = [[6], [1], [5], [5]];
    const table = await server.api.createGame('pig', { targetScore: 10 });
    expect(table.created).toMatchObject({
      variant: 'standard',
      maxDice: null,
      legalMoves: ['roll'],
    });
    expect(outcomeOf(await table.attempt('hold'))).toBe('409 illegal-move');
    expect((await table.play('roll')).game).toMatchObject({ turnTotal: 6, waitingOn: [0] });
    expect((await table.play('roll')).game).toMatchObject({ turnTotal: 0, waitingOn: [1] });
    await table.play('roll');
    await table.play('roll');
    const last = await table.play('hold');
    expect(typesOf(last)).toEqual(['banked', 'game-finished']);
    expect(last.game).toMatchObject({
      status: 'finished',
      scores: [0, 10],
      winnerSeat: 1,
      endReason: 'won',
      waitingOn: [],
      legalMoves: [],
    });
    expect(await table.read()).toEqual(last.game);
    expect((await table.log()).slice(-2)).toEqual(last.events);
    expect(outcomeOf(await table.attempt('roll'))).toBe('409 game-finished');
  });

  test('two-dice: two 1s wipe the score', async () => {
    rolls = [
      [4, 5],
      [1, 3],
      [1, 1],
      [6, 6],
    ];
    const table = await server.api.createGame('pig', { variant: 'two-dice', targetScore: 12 });
    for (const move of ['roll', 'hold', 'roll']) await table.play(move);
    expect((await table.read()).scores).toEqual([9, 0]);
    expect((await table.play('roll')).events[0]).toMatchObject({ outcome: 'wiped', points: 0 });
    await table.play('roll');
    expect((await table.play('hold')).game).toMatchObject({ scores: [0, 12], winnerSeat: 1 });
  });

  test('big-pig: doubles count extra', async () => {
    rolls = [
      [1, 1],
      [6, 6],
    ];
    const table = await server.api.createGame('pig', { variant: 'big-pig', targetScore: 49 });
    await table.play('roll');
    await table.play('roll');
    expect((await table.play('hold')).game).toMatchObject({ scores: [49, 0], winnerSeat: 0 });
  });

  test('hog: one roll a turn, of as many dice as the player dares', async () => {
    rolls = [
      [6, 1],
      [2, 3],
      [6, 6, 6],
    ];
    const players = named('Ada', 'Bo', 'Cy');
    const table = await server.api.createGame('pig', {
      players,
      variant: 'hog',
      targetScore: 18,
      maxDice: 3,
    });
    expect(outcomeOf(await table.attempt('roll'))).toBe('400 invalid-request');
    expect(outcomeOf(await table.attempt('roll', { diceCount: 4 }))).toBe('400 invalid-request');
    expect(outcomeOf(await table.attempt('hold'))).toBe('409 illegal-move');
    expect(typesOf(await table.play('roll', { diceCount: 2 }))).toEqual(['rolled']);
    expect(typesOf(await table.play('roll', { diceCount: 2 }))).toEqual(['rolled', 'banked']);
    const { game } = await table.play('roll', { diceCount: 3 });
    expect(game).toMatchObject({ scores: [0, 5, 18], winnerSeat: 2 });
  });
});

describe('Game of Drones', () => {
  test('draws do not count, and the first to three wins', async () => {
    const table = await server.api.createGame('drones');
    expect(table.created).toMatchObject({ dice: null, rulesetId: 'classic', waitingOn: [0, 1] });
    const rounds = [
      ['Rock', 'rock'],
      ['Rock', 'Paper'],
      ['Paper', 'Rock'],
      ['Scissors', 'Paper'],
      ['ROCK', 'Scissors'],
    ];
    for (const [first, second] of rounds) {
      await table.play('moves', { seat: 1, move: second });
      await table.play('moves', { seat: 0, move: first });
    }
    const game = await table.read();
    expect(game).toMatchObject({ status: 'finished', winnerSeat: 0, wins: [3, 1] });
    expect(game.rounds.map((round) => round.winnerSeat)).toEqual([null, 1, 0, 0, 0]);
    expect(game.rounds[4].picks).toEqual(['Rock', 'Scissors']);
  });

  test('a pick is final, and shows nowhere until its round is revealed', async () => {
    const table = await server.api.createGame('drones', { rulesetId: 'extended' });
    server.logLines.length = 0;
    const headers = { 'idempotency-key': 'pick' };
    const seen = [
      await table.play('moves', { seat: 0, move: 'Dog' }, { headers }),
      await table.play('moves', { seat: 0, move: 'Dog' }, { headers }),
      await table.attempt('moves', { seat: 0, move: 'Rock' }),
      await table.attempt('moves', { seat: 1, move: 'Cat' }),
      await table.read(),
      await table.play('resign', { seat: 1 }),
      await table.log(),
      server.logLines,
    ];
    expect(seen.slice(2, 4).map(outcomeOf)).toEqual(['409 not-your-turn', '422 unknown-reference']);
    const text = JSON.stringify(seen, (key, value) => (key === 'moveNames' ? null : value));
    expect(text.replaceAll('String, Dog', '')).not.toMatch(/Dog|hidden/);
  });

  test('a token for both seats must say who picks', async () => {
    const table = await server.api.createGame('drones');
    const { body } = await table.attempt('moves', { move: 'Rock' });
    expect(body.errors).toMatchObject([{ code: 'missing-field', field: 'seat' }]);
    const { events } = await table.play(
      'moves',
      { move: 'Rock' },
      { token: table.tokens.seats[1] },
    );
    expect(events).toMatchObject([{ type: 'move-locked', seat: 1 }]);
  });
});

describe('Snakes and Ladders', () => {
  test('doubles, ladders, a bounce onto a snake, and the last square', async () => {
    rolls = [
      [1, 1],
      [3, 3],
      [3, 4],
      [1, 2],
      [1, 3],
      [1, 2],
      [3, 4],
      [1, 2],
      [4, 6],
      [1, 2],
      [2, 3],
      [1, 2],
      [1, 2],
    ];
    const table = await server.api.createGame('snakes');
    const moves = [];
    for (let turn = 0; turn < 9; turn += 1) moves.push((await table.play('roll')).events[0]);
    expect(moves.filter(({ seat }) => seat === 0)).toMatchObject([
      { from: 0, landed: 2, to: 38, via: 'ladder', rollsAgain: true },
      { to: 44, via: null, rollsAgain: true },
      { landed: 51, to: 67, rollsAgain: false },
      { landed: 71, to: 91 },
      { to: 98 },
      { landed: 92, to: 88, bounced: true, via: 'snake' },
    ]);
    const location = bodyOf(await server.api.get(`${table.path}/players/0`));
    expect(location).toEqual({ seat: 0, name: 'Ada', position: 88 });
    expect(outcomeOf(await server.api.get(`${table.path}/players/2`))).toBe('404 not-found');
    rolls[10] = [6, 6];
    await table.play('roll');
    const last = await table.play('roll');
    expect(last.events[0]).toMatchObject({ to: 100, rollsAgain: false });
    expect(last.game).toMatchObject({ status: 'finished', winnerSeat: 0 });
  });

  test('a custom board', async () => {
    rolls = [[1, 2]];
    const board = bodyOf(
      await server.api.post('/v1/snakes/boards', { size: 20, ladders: [{ from: 3, to: 20 }] }),
    );
    const table = await server.api.createGame('snakes', { boardId: board.id });
    expect((await table.play('roll')).game).toMatchObject({ positions: [20, 0], winnerSeat: 0 });
  });
});

describe('RPG', () => {
  const upload = async (xml) => bodyOf(await server.api.post('/v1/rpg/worlds', xml)).id;

  test('dice, cascading triggers and an ending', async () => {
    rolls = [
      [2, 3],
      [6, 6],
    ];
    const worldId = await upload(`
      <Element Id="Troll" Value="15" Min="0">
        <Element Id="Fame" Value="0" />
        <Action Id="Hit"><Setter Target="Troll" Operation="-" Roll="2d6" /></Action>
        <Trigger Target="Troll" Comparison="<=" Value="0"><Setter Target="Fame" Operation="+" Value="7" /></Trigger>
        <Trigger Target="Fame" Comparison=">" Value="5"><Say Text="Fame {Fame}!" /><End Outcome="won" /></Trigger>
      </Element>`);
    const table = await server.api.createGame('rpg', { worldId });
    expect(table.created).toMatchObject({ ranked: false, players: [{ name: 'Player' }] });
    expect((await table.play('actions', { actionId: 'hit' })).game.values).toEqual({
      Troll: 10,
      Fame: 0,
    });
    const last = await table.play('actions', { actionId: 'Hit' });
    expect(last.events).toMatchObject([
      { type: 'action-run', actionId: 'Hit' },
      { type: 'dice-rolled', total: 12 },
      { type: 'value-changed', elementId: 'Troll', from: 10, to: 0 },
      { type: 'trigger-fired', target: 'Troll', line: 5 },
      { type: 'value-changed', elementId: 'Fame', to: 7 },
      { type: 'trigger-fired', target: 'Fame', line: 6 },
      { type: 'said', text: 'Fame 7!' },
      { type: 'game-finished', winnerSeat: 0, endReason: 'won' },
    ]);
    expect(await table.read()).toEqual(last.game);
  });

  test('a failed action names its line and changes nothing', async () => {
    const worldId = await upload(`<Element Id="Gold" Value="5"><Element Id="Zero" />
      <Action Id="Split"><Setter Target="Gold" Operation="+" Value="1" />
        <Setter Target="Gold" Operation="/" ValueFrom="Zero" /></Action></Element>`);
    const table = await server.api.createGame('rpg', { worldId });
    const answer = await table.attempt('actions', { actionId: 'Split' });
    expect(outcomeOf(answer)).toBe('422 action-failed');
    expect(answer.body.errors).toMatchObject([{ line: 3 }]);
    expect(outcomeOf(await table.attempt('actions', { actionId: 'Spilt' }))).toBe(
      '422 unknown-reference',
    );
    expect(await table.read()).toEqual(table.created);
  });

  test('the built-in village is the example file', async () => {
    const source = bodyOf(await server.api.get('/v1/rpg/worlds/village/source'));
    expect(source).toBe(readFileSync('examples/village.xml', 'utf8'));
    const table = await server.api.createGame('rpg', { worldId: 'village' });
    expect(typesOf(await table.play('actions', { actionId: 'HelpFarmer' }))).toContain(
      'value-changed',
    );
  });
});
