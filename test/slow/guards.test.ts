import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { PigService } from '../../src/games/pig/pig.service.js';
import { EventLoopDelay } from '../../src/limits/event-loop-delay.js';
import { RateLimits } from '../../src/limits/rate-limits.js';
import { ADMIN_KEY, bodyOf, named, outcomeOf } from '../support/api.js';
import { startApp } from '../support/app.js';
import { expireTurn } from '../support/clocks.js';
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

describe('with the default limits', () => {
  serveWith({ RATE_LIMIT_PER_MINUTE: '', TRUST_PROXY: '1', MAX_STREAMS_PER_ADDRESS: '2' });
  afterEach(() => jest.restoreAllMocks());

  const budgetOf = (client) => server.app.get(RateLimits).budgetOf({ client, isAdmin: false });
  /** What each of an address's allowances is charged while `work` runs. */
  async function chargesTo(address, work) {
    const spies = ['cpu', 'answered', 'stored'].map((name) => [
      name,
      jest.spyOn(budgetOf(address)[name], 'spend'),
    ]);
    await work(from(address));
    return Object.fromEntries(
      spies.map(([name, { mock }]) => [
        name,
        mock.calls.reduce((sum, [amount]) => sum + amount, 0),
      ]),
    );
  }
  const elements = (count) =>
    Array.from({ length: count }, (_, at) => `<Element Id="E${at}" Value="${at}" />`).join('');

  test('any route’s time on the thread is charged to its client, after an await too', async () => {
    const pig = server.app.get(PigService);
    jest.spyOn(pig, 'hint').mockImplementation(async () => {
      await server.sql('SELECT 1');
      for (const until = performance.now() + 50; performance.now() < until;);
      return { move: 'roll', diceCount: null, winProbability: 0.5, exact: true };
    });
    const bystander = await chargesTo('192.0.2.11', async () => {
      const { cpu } = await chargesTo('192.0.2.10', (client) =>
        api.get('/v1/pig/games/any/hint', client),
      );
      expect(cpu).toBeGreaterThanOrEqual(50);
    });
    expect(bystander).toEqual({ cpu: 0, answered: 0, stored: 0 });
  });

  test('answers, streams, moves and uploads are charged by their size', async () => {
    const said = `<Element Id="A"><Action Id="Talk"><Say Text="${'a'.repeat(9000)}" /></Action></Element>`;
    let table, stream;
    const upload = await chargesTo('192.0.2.12', async (client) => {
      const { id: worldId } = bodyOf(await api.post('/v1/rpg/worlds', said, client));
      table = await api.createGame('rpg', { worldId });
    });
    const watching = await chargesTo('192.0.2.13', async (watcher) => {
      stream = await openStream(table, watcher);
      const move = await chargesTo('192.0.2.14', (client) =>
        table.play('actions', { actionId: 'Talk' }, client),
      );
      expect(Math.min(move.stored, move.answered)).toBeGreaterThan(9000);
      await stream.reach(4);
    });
    stream.close();
    expect(Math.min(upload.stored, watching.answered)).toBeGreaterThan(9000);
    expect(watching.stored).toBe(0);
  });

  test.each([
    ['cpu', 'CPU time', 429],
    ['answered', 'of answers', 429],
    ['stored', 'stored', 200],
  ])(
    'past its %s allowance a client is refused, and nobody else',
    async (name, words, readStatus) => {
      const address = `198.51.100.${name.length}`;
      const table = await api.createGame('pig');
      budgetOf(address)[name].spend(2 ** 30, performance.now());
      const refused = await table.attempt('roll', {}, from(address));
      expect([outcomeOf(refused), refused.body.detail]).toEqual([
        '429 rate-limited',
        expect.stringContaining(words),
      ]);
      expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(60);
      expect(await ping(from(address))).toBe(readStatus);
      expect((await api.get('/health/live', from(address))).status).toBe(200);
      expect((await table.play('roll')).game.version).toBe(3);
    },
  );

  test('a stream ends, with a retry, once its client has had its share of answers', async () => {
    const table = await api.createGame('snakes');
    const stream = await openStream(table, from('192.0.2.15'));
    await stream.reach(2);
    budgetOf('192.0.2.15').answered.spend(2 ** 30, performance.now());
    await table.play('roll');
    await stream.ended;
    expect(stream.text).toMatch(/: rate-limited\nretry: \d+\n\n$/);
  });

  test('an address has a share of the streams, which closing one frees', async () => {
    const table = await api.createGame('pig');
    const open = (address) => openStream(table, from(address));
    const streams = [await open('192.0.2.16'), await open('192.0.2.16'), await open('192.0.2.17')];
    const refused = await open('192.0.2.16');
    await refused.ended;
    expect(refused.text).toMatch(/^: rate-limited\n/);
    await Promise.all(streams.map((stream) => stream.reach(2)));
    for (const stream of streams) stream.close();
    await eventually(async () => expect(await readMetric(api, 'parlour_open_streams')).toBe(0));
    const again = await open('192.0.2.16');
    await again.reach(2);
    again.close();
  });

  test('a large world is uploaded, played, read and streamed in slices, with nothing lost', async () => {
    const client = from('192.0.2.18');
    const setters = Array.from(
      { length: 3000 },
      (_, at) => `<Setter Target="E${at}" Operation="+" Value="1" />`,
    );
    const xml = `${elements(5000)}<Element Id="__proto__"><Action Id="Go">${setters.join('')}</Action></Element>`;
    const world = bodyOf(await api.post('/v1/rpg/worlds', xml, client));
    expect(world.elements.map(({ value }) => value)).toEqual([...Array(5000).keys(), null]);
    const table = await api.createGame('rpg', { worldId: world.id });
    const stream = await openStream(table, client);
    const { game, events } = await table.play('actions', { actionId: 'Go' }, client);
    expect(Object.values(game.values)).toEqual([
      ...[...Array(5000).keys()].map((at) => (at < 3000 ? at + 1 : at)),
      null,
    ]);
    expect([game.availableActions, events.length]).toEqual([['Go'], 3001]);
    expect(await table.read()).toEqual(game);
    expect((await stream.reach(game.version)).game).toEqual(game);
    expect(stream.events).toEqual(events);
    stream.close();
  });

  test.each([
    ['with its body is played', '192.0.2.19', true, 200],
    ['without its body is too late', '192.0.2.20', false, 409],
  ])(
    'a move that waits past its deadline %s, and no probe waits',
    async (_name, address, isWhole, status) => {
      const table = await api.createGame('pig', { turnSeconds: 600 });
      const { pacer } = budgetOf(address);
      const awaitTurn = jest.spyOn(pacer, 'awaitTurn').mockImplementation(() => undefined);
      jest.spyOn(pacer, 'tryTurn').mockReturnValue(false);
      const headers = {
        ...from(address).headers,
        authorization: `Bearer ${table.tokens.host}`,
        'content-type': 'application/json',
        'content-length': 2,
      };
      const move = request(`${api.url}${table.path}/roll`, {
        method: 'POST',
        headers,
        agent: false,
      });
      if (isWhole) move.end('{}');
      else move.flushHeaders();
      await eventually(() => expect(awaitTurn).toHaveBeenCalled());
      expect((await api.get('/health/live', from(address))).status).toBe(200);
      await expireTurn(server.sql, table, 500);

      if (isWhole) {
        await eventually(async () =>
          expect(
            await server.sql('SELECT FROM games WHERE id = $1 AND deadline < now()', [table.id]),
          ).toHaveLength(1),
        );
        // A stranger's late request is turned away, and does not get in the timely move's way.
        expect(outcomeOf(await table.attempt('join', { name: 'Cy' }))).toBe('503 unavailable');
      } else {
        await eventually(async () => expect((await table.read()).endReason).toBe('forfeit'));
        move.end('{}');
      }
      awaitTurn.mock.calls[0][1](true);
      const [response] = await once(move, 'response');
      expect(response.resume().statusCode).toBe(status);
    },
  );

  test('while the event loop runs late, requests wait their turn and are still answered', async () => {
    jest.spyOn(server.app.get(EventLoopDelay), 'delayMs').mockReturnValue(1000);
    const table = await api.createGame('pig');
    expect((await table.play('roll')).game.version).toBe(3);
    expect(await ping()).toBe(200);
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
