import { once } from 'node:events';
import { createServer } from 'node:http';
import { bodyOf } from '../support/api.js';
import { useApp } from '../support/app.js';
import { publishedFaces } from '../support/published-dice.js';
import { runParlour } from '../support/server-process.js';

const server = useApp();

const SEED = 'c0ffee00'.repeat(8);
const ID = '11111111-1111-4111-8111-111111111111';
const WRONG_SEED = 'The seed is not the one that the commitment was made from.\n';
const GAP = 'The log does not count from 1 to the game’s version without a gap.\n';

const verify = (...args) => runParlour(['verify', ...args]);
const urlOf = (table) => server.api.url + table.path;
const rollsOf = (events) => events.filter(({ roll }) => roll);

/** `choose` gives the route and body of the next move. */
async function playOut(kind, request, choose) {
  const table = await server.api.createGame(kind, request);
  for (let game = table.created; game.status !== 'finished';) {
    const [route, body] = choose(game);
    ({ game } = await table.play(route, { ...body, entropy: `"move": ${game.version}` }));
  }
  return table;
}

/** Runs the command against a stand-in server, which answers with `game` and `events`. */
async function verifyServed({ game, events }, ...args) {
  const standIn = createServer((request, response) => {
    const body = request.url.includes('/events') ? { items: events, hasMore: false } : game;
    if (typeof body !== 'string') response.setHeader('content-type', 'application/json');
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(standIn.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${standIn.address().port}/v1/snakes/games/${ID}`;
  return verify(url, ...args).finally(() => standIn.close());
}

describe('an honest game', () => {
  async function expectToPass(table) {
    const [{ dice }, events] = [await table.read(), await table.log()];
    const rolls = rollsOf(events).map(({ roll }) => roll);
    for (const roll of rolls) {
      expect(roll.faces).toEqual(
        await publishedFaces(dice.seed, { ...roll, count: roll.faces.length }),
      );
    }
    expect(await verify(urlOf(table), '--commitment', table.created.dice.commitment)).toEqual({
      code: 0,
      output: `The seed matches the commitment, and every roll follows from it (${rolls.length} checked).\n`,
    });
    return events;
  }

  test('of Pig, with bots, over several pages of log', async () => {
    const players = [
      { name: 'Robo', bot: 'casual' },
      { name: 'Ada' },
      { name: 'Tin', bot: 'casual' },
    ];
    const table = await playOut('pig', { players, targetScore: 1000 }, ({ turnTotal }) => [
      turnTotal > 0 ? 'hold' : 'roll',
    ]);
    const events = await expectToPass(table);
    expect(events.length).toBeGreaterThan(200);
    expect(events.findLast(({ roll, seat }) => roll && seat === 2).roll.entropy).toMatch(/move/);
  });

  test('of Snakes and Ladders, also by the web client’s link', async () => {
    const table = await playOut('snakes', {}, () => ['roll']);
    await expectToPass(table);
    expect((await verify(`${server.api.url}/#/snakes/${table.id}`)).code).toBe(0);
  });

  test('of an RPG, with many dice of many sides', async () => {
    const world = `<Element Id="Sum"><Action Id="Throw">
      <Setter Target="Sum" Operation="+" Roll="100d1000" />
      <Setter Target="Sum" Operation="+" Roll="d20+3" />
      <End Outcome="won" /></Action></Element>`;
    const { id } = bodyOf(await server.api.post('/v1/rpg/worlds', world));
    const table = await playOut('rpg', { worldId: id }, () => ['actions', { actionId: 'Throw' }]);
    expect(rollsOf(await expectToPass(table))).toHaveLength(2);
  });
});

describe('a tampered game', () => {
  let honest;
  beforeAll(async () => {
    const table = await playOut('snakes', { dice: { seed: SEED } }, () => ['roll']);
    honest = JSON.stringify({ game: await table.read(), events: await table.log() });
  });

  const renumber = ({ game, events }) => {
    events.forEach((event, place) => (event.seq = place + 1));
    game.version = events.length;
  };
  const swap = (events) => events.splice(3, 2, events[4], events[3]);
  const otherFaces = /^Event 4: the log shows \d, \d, but the seed gives \d, \d\.\n$/;
  const otherIndex = 'Event 4: this is roll 1, but it claims another index.\n';
  const malformed = 'Event 4: its roll is malformed.\n';

  test('passes until it is touched', async () => {
    expect((await verifyServed(JSON.parse(honest))).code).toBe(0);
  });

  // events[3] is the second roll.
  test.each([
    ['a face', otherFaces, ({ roll }) => (roll.faces[1] = (roll.faces[1] % 6) + 1)],
    ['the entropy', otherFaces, ({ roll }) => (roll.entropy += '!')],
    ['an index', otherIndex, ({ roll }) => (roll.index = 7)],
    ['the seed', WRONG_SEED, ({ game }) => (game.dice.seed = SEED.replace('c', 'd'))],
    ['a withheld seed', WRONG_SEED, ({ game }) => (game.dice.seed = null)],
    ['a dropped event', GAP, ({ events }) => events.splice(3, 1)],
    ['a log cut short', GAP, ({ events }) => events.splice(-2)],
    ['a dropped roll, renumbered', otherIndex, (log) => [log.events.splice(3, 1), renumber(log)]],
    ['two rolls swapped, renumbered', otherIndex, (log) => [swap(log.events), renumber(log)]],
    [
      'two rolls swapped, with their indexes',
      /^Event 4: the log shows .*\nEvent 5: the log shows .*\n$/,
      (log) => {
        swap(log.events);
        renumber(log);
        rollsOf(log.events).forEach(({ roll }, index) => (roll.index = index));
      },
    ],
    ['a roll of no dice', malformed, ({ roll }) => (roll.faces = [])],
    ['a die of no sides', malformed, ({ roll }) => (roll.sides = 0)],
    ['faces that are text', malformed, ({ roll }) => (roll.faces = ['\u001b[2J'])],
    ['no entropy', malformed, ({ roll }) => delete roll.entropy],
  ])('fails for %s', async (_what, said, tamper) => {
    const log = JSON.parse(honest);
    tamper({ ...log, roll: log.events[3].roll });
    const { code, output } = await verifyServed(log);
    expect(output).toMatch(said);
    expect(code).toBe(1);
  });

  test('fails for a seed swapped with its commitment, given the one noted at the start', async () => {
    const { dice } = (await server.api.createGame('snakes')).created;
    const result = await verifyServed(JSON.parse(honest), '--commitment', dice.commitment);
    expect(result).toEqual({ code: 1, output: WRONG_SEED });
  });
});

describe('what cannot be checked is refused in one line', () => {
  const verifyNew = async (kind, request?) =>
    verify(urlOf(await server.api.createGame(kind, request)));
  const finished = { version: 1, status: 'finished', dice: { commitment: SEED, seed: SEED } };

  async function verifyClosedPort() {
    const closed = createServer();
    await once(closed.listen(0, '127.0.0.1'), 'listening');
    const { port } = closed.address();
    await once(closed.close(), 'close');
    return verify(`http://127.0.0.1:${port}/v1/pig/games/${ID}`);
  }

  test.each([
    ['Give a game’s URL', () => verify(ID)],
    ['--commitment must be 64 hex digits', () => verify(ID, '--commitment', 'abc')],
    ['once the game has finished', () => verifyNew('pig')],
    ['This game has no dice', () => verifyNew('drones')],
    ['scripted', () => verifyNew('pig', { dice: { script: [1] } })],
    ['404 "There is no pig game', () => verify(`${server.api.url}/v1/pig/games/${ID}`)],
    ['ECONNREFUSED', verifyClosedPort],
    ['Is this a Parlour server?', () => verifyServed({ game: '<html>' })],
    ['did not answer with a game', () => verifyServed({ game: {} })],
    [
      'did not answer with a list of events',
      () => verifyServed({ game: finished, events: [null] }),
    ],
  ])('%s', async (cause, run) => {
    const { code, output } = await run();
    expect(output).toMatch(/^parlour: .*\n$/);
    expect(output).toContain(cause);
    expect(code).toBe(1);
  });
});
