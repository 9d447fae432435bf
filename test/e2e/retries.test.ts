import { outcomeOf } from '../support/api.js';
import { useApp } from '../support/app.js';

const server = useApp();

const newTable = () => server.api.createGame('pig', { dice: { script: Array(99).fill(2) } });
const keyed = (key, options?) => ({ headers: { 'idempotency-key': key }, ...options });

describe('Idempotency-Key', () => {
  test('a repeat gets the first events and the current game, and changes nothing', async () => {
    const table = await newTable();
    const first = await table.attempt('roll', {}, keyed('a'));
    expect(first.headers.get('idempotent-replayed')).toBeNull();
    const { game } = await table.play('hold');
    const repeat = await table.attempt('roll', undefined, keyed('a'));
    expect(repeat.headers.get('idempotent-replayed')).toBe('true');
    expect(repeat.headers.get('etag')).toBe(`"${game.version}"`);
    expect(repeat.body).toEqual({ game, events: first.body.events });
    expect(await table.read()).toEqual(game);
  });

  test('a repeat is answered after the game has ended, and whatever If-Match says', async () => {
    const table = await newTable();
    const headers = { 'idempotency-key': 'bye', 'if-match': '"2"' };
    const first = await table.play('resign', { seat: 0 }, { headers });
    expect(await table.play('resign', { seat: 0 }, { headers })).toEqual(first);
  });

  test('copies that arrive together play once', async () => {
    const table = await newTable();
    const copies = Array.from({ length: 10 }, () => table.attempt('roll', {}, keyed('a')));
    const answers = await Promise.all(copies);
    expect(answers.filter(({ headers }) => !headers.has('idempotent-replayed'))).toHaveLength(1);
    for (const { body } of answers) expect(body.events).toMatchObject([{ seq: 3 }]);
    expect((await table.read()).turnTotal).toBe(2);
  });

  test('the order of a body’s fields does not matter', async () => {
    const table = await newTable();
    const first = await table.play('roll', { seat: 0, entropy: 'x' }, keyed('a'));
    expect(await table.play('roll', { entropy: 'x', seat: 0 }, keyed('a'))).toEqual(first);
  });

  test.each([
    ['another route', 'hold', {}],
    ['a resignation', 'resign', { seat: 0 }],
    ['another body', 'roll', { entropy: 'x' }],
  ])('the same key with %s is refused', async (_what, route, body) => {
    const table = await newTable();
    const { game } = await table.play('roll', {}, keyed('a'));
    const answer = await table.attempt(route, body, keyed('a'));
    expect(outcomeOf(answer)).toBe('422 idempotency-key-reused');
    expect(await table.read()).toEqual(game);
  });

  test('a key belongs to one token and one game', async () => {
    const [table, other] = [await newTable(), await newTable()];
    await other.play('roll', {}, keyed('a'));
    await table.play('roll', {}, keyed('a'));
    const { game } = await table.play('roll', {}, keyed('a', { token: table.tokens.seats[0] }));
    expect(game.turnTotal).toBe(4);
  });

  test('a refused move does not use up its key', async () => {
    const table = await newTable();
    expect(outcomeOf(await table.attempt('hold', {}, keyed('a')))).toBe('409 illegal-move');
    expect(outcomeOf(await table.attempt('roll', {}, keyed('a')))).toBe('200');
  });

  test('a key has up to 255 characters', async () => {
    const table = await newTable();
    const roll = async (length) =>
      outcomeOf(await table.attempt('roll', {}, keyed('k'.repeat(length))));
    expect([await roll(255), await roll(256)]).toEqual(['200', '400 invalid-request']);
  });
});

describe('versions', () => {
  test.each([
    ['"2"', '200'],
    ['W/"2"', '200'],
    ['"1", "2"', '200'],
    ['"2-zstd"', '200'],
    ['W/"2--gzip"', '200'],
    ['"1-gzip"', '412 version-mismatch'],
    ['"2-1"', '412 version-mismatch'],
    ['*', '200'],
    ['"1"', '412 version-mismatch'],
    ['"3"', '412 version-mismatch'],
    ['2', '400 invalid-request'],
  ])('If-Match: %s on version 2 gets %s', async (version, outcome) => {
    const table = await newTable();
    const answer = await table.attempt('roll', {}, { headers: { 'if-match': version } });
    expect(outcomeOf(answer)).toBe(outcome);
    expect((await table.read()).version).toBe(outcome === '200' ? 3 : 2);
  });

  test('a deletion heeds If-Match', async () => {
    const { path, tokens } = await newTable();
    const remove = async (version) =>
      outcomeOf(
        await server.api.delete(path, { token: tokens.host, headers: { 'if-match': version } }),
      );
    expect(await remove('"1"')).toBe('412 version-mismatch');
    expect(await remove('"2"')).toBe('204');
  });

  test('a join heeds If-Match', async () => {
    const table = await server.api.createGame('pig', {
      players: [{ name: 'Ada' }, { open: true }],
    });
    const join = async (version) =>
      outcomeOf(
        await table.attempt('join', { name: 'Cy' }, { headers: { 'if-match': `"${version}"` } }),
      );
    expect(await join(table.created.version + 1)).toBe('412 version-mismatch');
    expect(await table.read()).toEqual(table.created);
    expect(await join(table.created.version)).toBe('200');
  });

  test('If-None-Match knows a tag that a compressing proxy changed', async () => {
    const headers = { 'if-none-match': '"2-gzip"' };
    expect((await server.api.get((await newTable()).path, { headers })).status).toBe(304);
  });

  test('of racing moves on one version, one wins', async () => {
    const table = await newTable();
    const headers = { 'if-match': '"2"' };
    const racers = Array.from({ length: 10 }, () => table.attempt('roll', {}, { headers }));
    const outcomes = (await Promise.all(racers)).map(outcomeOf).sort();
    expect(outcomes).toEqual(['200', ...Array(9).fill('412 version-mismatch')]);
  });

  test('racing moves with no version all apply, one at a time', async () => {
    const table = await newTable();
    const answers = await Promise.all(Array.from({ length: 20 }, () => table.play('roll')));
    expect(new Set(answers.map(({ game }) => game.turnTotal)).size).toBe(20);
    expect(await table.read()).toMatchObject({ version: 22, turnTotal: 40 });
  });

  test('If-None-Match gets 304 until the game changes', async () => {
    const table = await newTable();
    const headers = { 'if-none-match': (await server.api.get(table.path)).headers.get('etag') };
    expect((await server.api.get(table.path, { headers })).status).toBe(304);
    await table.play('roll');
    const changed = await server.api.get(table.path, { headers });
    expect([changed.status, changed.headers.get('etag')]).toEqual([200, '"3"']);
  });
});

test.each(['application/json', 'text/plain', 'application/x-www-form-urlencoded', 'nonsense'])(
  'a move with no body works as %s',
  async (type) => {
    const table = await newTable();
    const answer = await table.attempt('roll', undefined, { headers: { 'content-type': type } });
    expect(outcomeOf(answer)).toBe('200');
  },
);
