import { connect } from 'node:net';
import { bodyOf, outcomeOf } from '../support/api.js';
import { useApp } from '../support/app.js';
import { eventually } from '../support/eventually.js';
import { readMetric } from '../support/metrics.js';
import { followGame, openStream } from '../support/stream.js';

const MAX_STREAMS = 8;
const MIB = 2 ** 20;

// Only the keep-alive timer is faked, so that no test waits out its 15 s.
jest.useFakeTimers({
  doNotFake: [
    ...['Date', 'hrtime', 'nextTick', 'performance', 'queueMicrotask'],
    ...['setImmediate', 'clearImmediate', 'setTimeout', 'clearTimeout'],
  ],
});
afterAll(() => jest.useRealTimers());

const server = useApp({ env: { MAX_STREAMS: String(MAX_STREAMS) } });

const opened = [];
async function open(table, options?) {
  const stream = await openStream(table, options);
  opened.push(stream);
  return stream;
}

const openCountIs = (count) =>
  eventually(async () => expect(await readMetric(server.api, 'parlour_open_streams')).toBe(count));

afterEach(async () => {
  for (const stream of opened.splice(0)) stream.close();
  if (server.app.getHttpServer().listening) await openCountIs(0);
});

async function gameWithRolls(count) {
  const table = await server.api.createGame('snakes', { dice: { seed: '5e'.repeat(32) } });
  for (let roll = 0; roll < count; roll += 1) await table.play('roll');
  return table;
}

/** An RPG game in which each `Talk` says `text` this many times. */
async function talkativeGame(text, times) {
  const says = `<Say Text="${text}" />`.repeat(times);
  const xml = `<Element Id="Bard"><Action Id="Talk">${says}</Action></Element>`;
  const { id: worldId } = bodyOf(await server.api.post('/v1/rpg/worlds', xml));
  const table = await server.api.createGame('rpg', { worldId });
  return { table, talk: () => table.play('actions', { actionId: 'Talk' }) };
}

describe('the first message', () => {
  test('with no cursor, has the game and no events', async () => {
    const table = await gameWithRolls(2);
    const stream = await open(table);
    expect(await stream.reach(4)).toEqual({ id: 4, game: await table.read(), events: [] });
    expect(Object.fromEntries(stream.headers)).toMatchObject({
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
      'access-control-allow-origin': '*',
    });
  });

  test.each([
    ['after=0', { after: 0 }, 0],
    ['after', { after: 3 }, 3],
    ['a cursor at the end', { after: 5 }, 5],
    ['Last-Event-ID', { headers: { 'last-event-id': '4' } }, 4],
    ['Last-Event-ID, which wins over after', { after: 4, headers: { 'last-event-id': '0' } }, 0],
    ['an empty Last-Event-ID', { after: 2, headers: { 'last-event-id': '' } }, 2],
  ])('with %s, has the events after it', async (_name, options, cursor) => {
    const table = await gameWithRolls(3);
    const stream = await open(table, options);
    await stream.reach(5);
    const events = (await table.log()).slice(cursor);
    expect(stream.messages).toEqual([{ id: 5, game: await table.read(), events }]);
  });

  test.each([
    [{ after: 3 }, 'after'],
    [{ after: -1 }, 'after'],
    [{ headers: { 'last-event-id': '3' } }, 'Last-Event-ID'],
    [{ headers: { 'last-event-id': 'latest' } }, 'Last-Event-ID'],
  ])('%j is refused by name', async (options, field) => {
    const stream = await open(await gameWithRolls(0), options);
    expect(outcomeOf(stream)).toBe('400 invalid-request');
    expect(stream.body.errors).toMatchObject([{ field }]);
  });
});

describe('later messages', () => {
  test('each is the answer to a move, with its last seq as id', async () => {
    const players = [{ name: 'Ada' }, { open: true }, { name: 'Bot', bot: 'casual' }];
    const table = await server.api.createGame('snakes', { players });
    const streams = [await open(table), await open(table)];
    for (const stream of streams) await stream.reach(1);
    const joined = await table.play('join', { name: 'Bo' });
    const answers = [await table.play('roll'), await table.play('resign')];
    for (const stream of streams) {
      await stream.reach(answers[1].game.version);
      expect(stream.messages.slice(1)).toEqual([
        { id: 3, game: joined.game, events: (await table.log()).slice(1, 3) },
        ...answers.map((answer) => ({ id: answer.game.version, ...answer })),
      ]);
    }
  });

  test('readers who arrive during play miss and repeat nothing', async () => {
    const { table, talk } = await talkativeGame('La', 2);
    const playing = Promise.all(Array.from({ length: 60 }, talk));
    const streams = [];
    while (streams.length < MAX_STREAMS) streams.push(await open(table, { after: 0 }));
    await playing;
    const log = await table.log();
    expect(log).toHaveLength(182);
    for (const stream of streams) {
      await stream.reach(log.length);
      expect(stream.events).toEqual(log);
    }
  });

  test.each([
    ['many events', 'La', 900, 3],
    ['large events', 'a'.repeat(10_000), 45, 6],
  ])('a backlog of %s comes in several', async (_name, text, times, talks) => {
    const { table, talk } = await talkativeGame(text, times);
    for (let count = 0; count < talks; count += 1) await talk();
    const log = await table.log();
    const stream = await open(table, { after: 0 });
    await stream.reach(log.length);
    expect(stream.events).toEqual(log);
    expect(stream.messages).toHaveLength(3);
    for (const message of stream.messages) {
      expect(message.game.version).toBe(log.length);
      expect(message.id).toBe(message.events.at(-1).seq);
      expect(JSON.stringify(message).length).toBeLessThan(1.1 * MIB);
    }
  });

  test('line breaks in a game’s text cannot forge a message', async () => {
    const { table, talk } = await talkativeGame('a&#10;&#10;id: 99&#13;data: 1', 1);
    const stream = await open(table, { after: 2 });
    const { events } = await talk();
    await stream.reach(4);
    expect(stream.events).toEqual(events);
    expect(stream.text).not.toMatch(/^id: 99|\r/m);
  });

  test('a pick is kept back, live and in a backlog, until its round ends', async () => {
    const table = await server.api.createGame('drones');
    const live = await open(table);
    await live.reach(2);
    await table.play('moves', { seat: 0, move: 'Scissors' });
    for (const stream of [live, await open(table, { after: 0 })]) {
      await stream.reach(3);
      expect(stream.text.replace(/"moveNames":\[.*?\]/g, '')).not.toMatch(/Scissors|hidden/);
    }
    await table.play('moves', { seat: 1, move: 'Rock' });
    expect((await live.reach(5)).events[1].picks).toEqual(['Scissors', 'Rock']);
  });

  test('a comment goes out every 15 s', async () => {
    const stream = await open(await gameWithRolls(0));
    await stream.reach(2);
    jest.advanceTimersByTime(45_000);
    await eventually(() => expect(stream.text.match(/^: keep-alive$/gm)).toHaveLength(3));
  });
});

describe('closing', () => {
  test('once a finished game is fully sent, and then its last cursor gets 204', async () => {
    const table = await gameWithRolls(1);
    const live = await open(table, { after: 0 });
    await live.reach(3);
    await table.play('resign', { seat: 0 });
    const log = await table.log();
    for (const stream of [live, await open(table, { after: 0 })]) {
      expect(await stream.ended).toBe(true);
      expect(stream.events).toEqual(log);
    }
    const late = await open(table);
    await late.ended;
    expect(late.messages).toEqual([{ id: 5, game: await table.read(), events: [] }]);
    expect((await open(table, { after: 5 })).status).toBe(204);
  });

  test('an EventSource stops by itself after the end, and after a deletion', async () => {
    const [finished, deleted] = [await gameWithRolls(0), await gameWithRolls(0)];
    const followers = [followGame(finished), followGame(deleted)];
    opened.push(...followers);
    for (const follower of followers) await follower.reach(2);
    await finished.play('resign', { seat: 0 });
    await server.api.delete(deleted.path, { token: deleted.tokens.host });
    expect(await Promise.all(followers.map(({ gaveUp }) => gaveUp))).toEqual([204, 404]);
    expect(followers[0].events).toEqual(await finished.log());
  });

  test('a reader who pauses catches up, and one who stays stuck is dropped', async () => {
    const { table, talk } = await talkativeGame('a'.repeat(10_000), 50);
    const options = { after: 0, paused: true };
    const [paused, stuck] = [await open(table, options), await open(table, options)];
    // More than the system's socket buffers hold.
    for (let count = 0; count < 30; count += 1) await talk();
    const { version } = await table.read();
    paused.resume();
    await paused.reach(version);
    expect(paused.events.map(({ seq }) => seq)).toEqual(
      Array.from({ length: version }, (_, place) => place + 1),
    );

    jest.advanceTimersByTime(30_000);
    await openCountIs(1);
    stuck.resume();
    expect(await stuck.ended).toBe(false);
    expect(stuck.events.length).toBeLessThan(version);
  });
});

describe('MAX_STREAMS', () => {
  test('one more is told to retry, and an EventSource gets in once there is room', async () => {
    const table = await gameWithRolls(0);
    const streams = await Promise.all(Array.from({ length: MAX_STREAMS }, () => open(table)));
    const refused = await open(table);
    expect(await refused.ended).toBe(true);
    expect(refused.status).toBe(200);
    expect(refused.text).toMatch(/^: unavailable\nretry: 1\d{3}\n\n$/);

    const follower = followGame(table);
    opened.push(follower);
    await eventually(() => expect(follower.attempts).toBeGreaterThan(1));
    expect(follower.messages).toEqual([]);
    streams[0].close();
    await follower.reach(2);
  });

  test('HEAD, pipelined and abandoned requests use up no place', async () => {
    const table = await gameWithRolls(0);
    const head = await fetch(`${server.api.url}${table.path}/stream`, { method: 'HEAD' });
    expect(head.status).toBe(200);

    const request = `GET ${table.path}/stream HTTP/1.1\r\nHost: parlour\r\n\r\n`;
    const dial = () => connect(new URL(server.api.url).port, '127.0.0.1');
    const abandoned = dial();
    abandoned.write(request, () => abandoned.destroy());
    const pipelined = dial();
    pipelined.write(request.repeat(3));
    await table.read();
    await openCountIs(1);
    pipelined.destroy();
    await openCountIs(0);
  });
});

test('shutdown ends every stream, with a time to come back', async () => {
  const stream = await open(await gameWithRolls(0));
  await stream.reach(2);
  jest.useRealTimers();
  const { close } = server;
  delete server.close;
  await close();
  expect(await stream.ended).toBe(true);
  expect(stream.text).toMatch(/: unavailable\nretry: \d+\n\n$/);
});
