import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { ADMIN_KEY, named, outcomeOf } from '../support/api.js';
import { startApp } from '../support/app.js';
import { createDatabase } from '../support/database.js';
import { eventually } from '../support/eventually.js';
import { readMetric } from '../support/metrics.js';
import { openStream } from '../support/stream.js';

let database, server, api;

beforeAll(async () => (database = await createDatabase()));
afterAll(() => database?.drop());

function serveWith(env) {
  beforeAll(async () => {
    server = await startApp({ env: { ...database.env, ...env } });
    ({ api } = server);
  });
  afterAll(() => server.close());
}

const from = (address) => ({ headers: { 'x-forwarded-for': address } });
const ping = async (options?) => (await api.get('/v1/pig/variants', options)).status;
const logged = () => server.logLines.map((line) => JSON.parse(line));
const lineOf = (requestId) =>
  eventually(() => {
    const lines = logged().filter((line) => line.requestId === requestId && line.msg === 'request');
    expect(lines).toHaveLength(1);
    return lines[0];
  });

describe('behind one proxy, with a limit of 40 and two origins', () => {
  serveWith({
    RATE_LIMIT_PER_MINUTE: '40',
    TRUST_PROXY: '1',
    CORS_ORIGINS: 'https://games.example, http://localhost:5173',
  });

  async function spend(address) {
    const statuses = await Promise.all(Array.from({ length: 41 }, () => ping(from(address))));
    expect(statuses.sort()).toEqual([...Array(40).fill(200), 429]);
  }

  test('the 41st request waits, but not a probe, the admin or another address', async () => {
    const table = await api.createGame('pig');
    const client = from('192.0.2.1');
    await spend('192.0.2.1');
    const refused = await table.attempt(
      'roll',
      {},
      { headers: { ...client.headers, origin: 'https://games.example' } },
    );
    expect(outcomeOf(refused)).toBe('429 rate-limited');
    expect(refused.headers.get('retry-after')).toMatch(/^([1-5]?\d|60)$/);
    expect(refused.headers.get('access-control-allow-origin')).toBe('https://games.example');
    expect(await table.read()).toEqual(table.created);

    for (const probe of ['/health/live', '/health/ready', '/metrics']) {
      expect((await api.get(probe, client)).status).toBe(200);
    }
    expect(await ping({ ...client, token: ADMIN_KEY })).toBe(200);
    expect(await ping({ ...client, token: `${ADMIN_KEY}x` })).toBe(429);
    expect(await ping(from('192.0.2.2'))).toBe(200);
  });

  test('a limited stream is told when to retry, and is counted as a 429', async () => {
    await spend('192.0.2.3');
    const stream = await openStream(await api.createGame('pig'), from('192.0.2.3'));
    await stream.ended;
    const [, retryMs] = /^: rate-limited\nretry: (\d+)\n\n$/.exec(stream.text);
    expect(Math.floor(retryMs / 1000)).toBe(Number(stream.headers.get('retry-after')));
    const labels = { operation: 'streamPigGame', status: 429 };
    expect(await readMetric(api, 'parlour_http_request_duration_seconds_count', labels)).toBe(1);
  });

  test('only the proxy’s own entry is believed, and an IPv6 /64 is one client', async () => {
    await spend('192.0.2.4');
    expect(await ping(from('198.51.100.9, 192.0.2.4'))).toBe(429);
    await spend('2001:db8::1');
    expect(await ping(from('2001:db8::2'))).toBe(429);
    expect(await ping(from('2001:db8:0:1::1'))).toBe(200);
  });

  test('a forwarded port does not make a new client', async () => {
    await spend('192.0.2.7:1000');
    expect(await ping(from('192.0.2.7:1001'))).toBe(429);
    await spend('[2001:db8:7::1]:1000');
    expect(await ping(from('2001:db8:7::1'))).toBe(429);
  });

  test('a client that resets its connection is no fault of the server', async () => {
    for (let count = 0; count < 10; count += 1) {
      const socket = connect(new URL(api.url).port, '127.0.0.1');
      await once(socket, 'connect');
      socket.write(
        `GET /v1/pig/variants HTTP/1.1\r\nhost: x\r\nx-request-id: reset${count}\r\n\r\n`,
      );
      socket.resetAndDestroy();
      await lineOf(`reset${count}`);
    }
    expect(logged().filter(({ level }) => level === 'error')).toEqual([]);
  });

  test.each(['unknown', 'fe80::1%eth0', '::ffff:192.0.2.5%1', '[::1]:80', ',', ''])(
    'the forwarded address %j breaks nothing',
    async (address) => expect(await ping(from(address))).toBe(200),
  );

  test('definitions, checks and uncached solves share a twentieth of the limit', async () => {
    const client = from('192.0.2.6');
    const odds = (target) => api.get(`/v1/pig/odds?targetScore=${target}`, client);
    const answers = [
      await odds(5),
      await odds(5),
      await api.post('/v1/snakes/boards', { size: 20 }, client),
      await api.post('/v1/rpg/worlds/check', '<Element Id="A" />', client),
      await odds(6),
      await odds(5),
    ];
    expect(answers.map(({ status }) => status)).toEqual([200, 200, 201, 429, 429, 200]);
  });

  test('only the listed origins are allowed', async () => {
    const allowed = async (origin) => {
      const { headers } = await api.get('/health/live', { headers: { origin } });
      expect(headers.get('vary')).toMatch(/origin/i);
      return headers.get('access-control-allow-origin');
    };
    expect(await allowed('http://localhost:5173')).toBe('http://localhost:5173');
    expect(await allowed('https://games.example.org')).toBeNull();
  });
});

describe('with TRUST_PROXY off', () => {
  serveWith({ RATE_LIMIT_PER_MINUTE: '2' });

  test('a forwarded address is not believed', async () => {
    const statuses = [];
    for (const last of [1, 2, 3]) statuses.push(await ping(from(`192.0.2.${last}`)));
    expect(statuses).toEqual([200, 200, 429]);
  });
});

describe('with no rate limit', () => {
  serveWith({});

  test('any origin may send and read the headers of the contract', async () => {
    const origin = 'https://anywhere.example';
    const { status, headers } = await fetch(`${api.url}/v1/pig/games/any/roll`, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-method': 'POST' },
    });
    expect(status).toBe(204);
    expect(headers.get('access-control-allow-origin')).toBe('*');
    expect(headers.get('access-control-allow-methods')).toMatch(/POST.*PUT.*DELETE/);
    expect(headers.get('access-control-allow-headers')).toMatch(
      /Authorization.*Content-Type.*Idempotency-Key.*If-Match.*If-None-Match.*Last-Event-ID/,
    );
    const answer = await api.get('/health/live', { headers: { origin } });
    expect(answer.headers.get('access-control-expose-headers')).toMatch(
      /ETag.*Idempotent-Replayed.*Location.*Retry-After/,
    );
  });

  test.each([
    ['an answer', '/v1/pig/variants'],
    ['a designer’s file', '/v1/rpg/worlds/village/source'],
    ['a page', '/docs'],
    ['an unknown path', '/nowhere'],
    ['a broken escape', '/v1/pig/games/%zz'],
    ['an overlong id', `/v1/pig/games/${'a'.repeat(500)}`],
  ])('%s has security and CORS headers, and a log line', async (_name, path) => {
    const { headers, status } = await api.get(path, { headers: { origin: 'https://a.example' } });
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.get('content-security-policy')).toMatch(/default-src.*frame-ancestors 'none'/);
    expect(headers.get('access-control-allow-origin')).toBe('*');
    expect(await lineOf(headers.get('x-request-id'))).toMatchObject({ path, status });
  });

  test.each([
    ['bytes that are not HTTP', 'HELLO\r\n\r\n'],
    ['oversized headers', `GET / HTTP/1.1\r\nHost: a\r\nX-Pad: ${'a'.repeat(17_000)}\r\n\r\n`],
    ['two lengths', 'POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n'],
  ])('%s get a problem', async (_name, request) => {
    const socket = connect(new URL(api.url).port, '127.0.0.1');
    socket.write(request);
    const [head, body] = (await text(socket)).split('\r\n\r\n');
    expect(head).toMatch(/^HTTP\/1.1 400 .*application\/problem\+json/s);
    expect(JSON.parse(body).code).toBe('invalid-request');
  });

  test('a client may finish sending an oversized body, and then read why it was refused', async () => {
    const size = 16 * 2 ** 20;
    const socket = connect(new URL(api.url).port, '127.0.0.1');
    socket.write(`POST /v1/rpg/worlds HTTP/1.1\r\nHost: a\r\nContent-Length: ${size}\r\n\r\n`);
    socket.write(Buffer.alloc(size, ' '));
    socket.write('GET /health/live HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n');
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413 .*"too-large".*HTTP\/1.1 200 /s);
  });

  test('metrics count requests, moves and conflicts, under labels that no request chooses', async () => {
    const table = await api.createGame('snakes');
    const keyed = { headers: { 'idempotency-key': 'roll' } };
    await table.play('roll', {}, keyed);
    await table.play('roll', {}, keyed);
    await table.attempt('roll', {}, { token: 'wrong' });
    await api.get('/made-up-path');
    const requests = (status) =>
      readMetric(api, 'parlour_http_request_duration_seconds_count', {
        operation: 'rollSnakes',
        status,
      });
    expect([await requests(200), await requests(401)]).toEqual([2, 1]);
    expect(await readMetric(api, 'parlour_moves_total', { kind: 'snakes' })).toBe(1);
    expect(await readMetric(api, 'parlour_db_pool_connections')).toBeGreaterThan(0);

    const { body } = await api.get('/metrics');
    expect(body).toMatch(/^parlour_write_conflicts_total \d+$/m);
    expect(body).toMatch(/^nodejs_eventloop_lag_p99_seconds /m);
    expect(body).not.toMatch(new RegExp(`${table.id}|made-up`));
  });

  test('a plain request id is kept, any other is replaced, and a problem carries it', async () => {
    const idFor = async (given) => {
      const { headers, body } = await api.get('/nowhere', { headers: { 'x-request-id': given } });
      expect(headers.get('x-request-id')).toBe(body.requestId);
      expect(await lineOf(body.requestId)).toMatchObject({ status: 404, code: 'not-found' });
      return body.requestId;
    };
    expect(await idFor('proxy-1.a')).toBe('proxy-1.a');
    expect(await idFor('"},{"')).toMatch(/^[0-9a-f-]{36}$/);
  });

  test('a stream is logged when its reader leaves', async () => {
    const stream = await openStream(await api.createGame('pig'));
    stream.close();
    expect(await lineOf(stream.headers.get('x-request-id'))).toMatchObject({ status: 200 });
  });

  test('no token, key, seed or pick is logged or served, even when the database objects', async () => {
    const seed = 'c0ffee12'.repeat(8);
    const pig = await api.createGame('pig', { dice: { seed } });
    const drones = await api.createGame('drones');
    const keyed = { headers: { 'idempotency-key': 'a-private-key' } };
    await pig.play('roll', {}, { ...keyed, token: ADMIN_KEY });
    await api.get(`${pig.path}?token=${pig.tokens.host}`);

    // Postgres quotes the whole failing row, and TypeORM adds every parameter.
    await server.sql('ALTER TABLE games ADD CONSTRAINT broken CHECK (false) NOT VALID');
    const post = (path, token, body) =>
      fetch(api.url + path, {
        method: 'POST',
        headers: {
          ...keyed.headers,
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
      }).then((response) => response.json());
    const problems = [
      await post(`${pig.path}/resign`, pig.tokens.host, { seat: 0 }),
      await post(`${drones.path}/moves`, drones.tokens.host, { seat: 0, move: 'Scissors' }),
      await post('/v1/pig/games', ADMIN_KEY, { players: named('A', 'B'), dice: { seed } }),
    ];
    await server.sql('ALTER TABLE games DROP CONSTRAINT broken');

    for (const { code, requestId } of problems) {
      expect(code).toBe('internal-error');
      expect(logged()).toContainEqual(
        expect.objectContaining({ requestId, error: expect.objectContaining({ code: '23514' }) }),
      );
    }
    const shown = JSON.stringify([server.logLines, problems]);
    const secrets = [pig.tokens.host, drones.tokens.host, ADMIN_KEY, 'a-private-key', 'c0ffee12'];
    for (const secret of [...secrets, 'Scissors']) expect(shown).not.toContain(secret);
  });
});
