import { createHash } from 'node:crypto';
import { bodyOf, outcomeOf } from '../support/api.js';
import { startApp } from '../support/app.js';
import { createDatabase } from '../support/database.js';

let database;
let server;

beforeAll(async () => {
  database = await createDatabase();
  server = await startApp(database);
});
afterAll(async () => {
  await server?.close();
  await database?.drop();
});

/** A world in which each action adds 1 to an element of its own. */
async function uploadCounters(count) {
  const counter = (_, at) => `<Element Id="E${at}" Value="0">
    <Action Id="A${at}"><Setter Target="E${at}" Operation="+" Value="1" /></Action></Element>`;
  const fill = Array.from(
    { length: count },
    (_, at) => `<Setter Target="E${at}" Operation="=" Value="1000" />`,
  );
  const all = `<Element Id="All"><Action Id="Fill">${fill.join('')}</Action></Element>`;
  const xml = Array.from({ length: count }, counter).join('') + all;
  return bodyOf(await server.api.post('/v1/rpg/worlds', xml)).id;
}

test('every kind of game plays on after a restart, with its tokens and retry keys', async () => {
  const script = [4, 5, 1, 2];
  const games = [
    ['pig', { dice: { script } }, 'roll', {}, {}, { turnTotal: 9 }],
    ['snakes', { dice: { script } }, 'roll', {}, {}, { positions: [9, 3] }],
    [
      'drones',
      {},
      'moves',
      { seat: 0, move: 'Rock' },
      { seat: 1, move: 'Paper' },
      { wins: [0, 1] },
    ],
    [
      'rpg',
      { worldId: await uploadCounters(2) },
      'actions',
      { actionId: 'A0' },
      { actionId: 'A1' },
      { values: { E0: 1, E1: 1 } },
    ],
  ];
  const headers = { 'idempotency-key': 'before' };
  const saved = [];
  for (const [kind, request, route, first] of games) {
    const table = await server.api.createGame(kind, request);
    saved.push({ table, answer: await table.play(route, first, { headers }) });
  }

  await server.close();
  server = await startApp(database);

  for (const [at, [, , route, first, second, expected]] of games.entries()) {
    const table = saved[at].table.via(server.api);
    expect(await table.play(route, first, { headers })).toEqual(saved[at].answer);
    expect((await table.play(route, second)).game).toMatchObject(expected);
  }
});

test('a large state is rewritten only once the events since outweigh it', async () => {
  const table = await server.api.createGame('rpg', { worldId: await uploadCounters(300) });
  await table.play('actions', { actionId: 'Fill' });
  const checkpoints = new Set();
  for (let action = 0; action < 80; action += 1) {
    const { game } = await table.play('actions', { actionId: `A${action % 7}` });
    expect(await table.read()).toEqual(game);
    const [row] = await server.sql('SELECT state_version FROM games WHERE id = $1', [table.id]);
    checkpoints.add(row.state_version);
  }
  expect((await table.read()).values).toMatchObject({ E0: 1012, E6: 1011, E7: 1000 });
  expect(checkpoints.size).toBeGreaterThan(1);
  expect(checkpoints.size).toBeLessThan(8);
});

test('a move that cannot be stored whole leaves nothing behind, and fails no other', async () => {
  const [doomed, other] = [await server.api.createGame('pig'), await server.api.createGame('pig')];
  await server.sql(`ALTER TABLE receipts ADD CONSTRAINT fault CHECK (game_id <> '${doomed.id}')`);
  const options = { method: 'POST', body: '{"seat":0}' };
  // A 500 is outside the contract, so this goes around the client that checks it.
  const resign = async ({ path, tokens }) => {
    const headers = {
      authorization: `Bearer ${tokens.host}`,
      'content-type': 'application/json',
      'idempotency-key': 'key',
    };
    return (await fetch(`${server.api.url}${path}/resign`, { ...options, headers })).status;
  };
  expect(await Promise.all([resign(doomed), resign(other)])).toEqual([500, 200]);
  await server.sql('ALTER TABLE receipts DROP CONSTRAINT fault');
  expect(await doomed.read()).toEqual(doomed.created);
  expect(await server.sql('SELECT FROM events WHERE game_id = $1', [doomed.id])).toHaveLength(2);
  const { items } = bodyOf(await server.api.get('/v1/leaderboard?player=Bo'));
  expect(items).toEqual([{ name: 'Bo', played: 1, won: 1 }]);
});

describe('dice', () => {
  const facesOf = async (table, entropy) =>
    (await table.play('roll', { diceCount: 25, entropy })).events[0].roll.faces;
  const hog = (dice?) => server.api.createGame('pig', { variant: 'hog', targetScore: 999, dice });

  test('a fair game shows its seed only at the end, and the commitment fits it', async () => {
    const table = await hog();
    const { commitment } = table.created.dice;
    expect(table.created.dice).toEqual({ mode: 'fair', commitment, seed: null });
    const faces = await facesOf(table, 'mine');
    const { seed } = (await table.play('resign', { seat: 0 })).game.dice;
    expect(createHash('sha256').update(seed, 'hex').digest('hex')).toBe(commitment);

    expect(await facesOf(await hog({ seed: seed.toUpperCase() }), 'mine')).toEqual(faces);
    expect(await facesOf(await hog({ seed }), 'yours')).not.toEqual(faces);
    expect((await hog()).created.dice.commitment).not.toBe(commitment);
  });

  test('a script gives its faces in order, until it runs out or has one that the die lacks', async () => {
    for (const script of [[5], [5, 7]]) {
      const table = await server.api.createGame('pig', { dice: { script } });
      expect(table.created.dice).toEqual({ mode: 'scripted', commitment: null, seed: null });
      expect((await table.play('roll')).game.turnTotal).toBe(5);
      expect(outcomeOf(await table.attempt('roll'))).toBe('409 dice-exhausted');
      expect((await table.play('hold')).game.scores).toEqual([5, 0]);
    }
  });

  test('a script has up to 10,000 faces', async () => {
    const dice = { script: Array(10_000).fill(2) };
    expect(await facesOf(await hog(dice))).toHaveLength(25);
    dice.script.push(2);
    await expect(hog(dice)).rejects.toThrow('dice.script');
  });
});
