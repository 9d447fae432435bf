import { once } from 'node:events';
import { createServer } from 'node:http';
import { useApp } from '../support/app.js';
import { launchBrowser } from '../support/browser.js';
import { checkSchema } from '../support/contract.js';

const server = useApp();
const frontend = createServer((_request, response) => response.end('<!doctype html>'));

let browser;
beforeAll(async () => {
  await once(frontend.listen(0, '127.0.0.1'), 'listening');
  browser = await launchBrowser();
});
afterAll(async () => {
  await browser?.close();
  frontend.close();
});

test('a plain EventSource on another origin resumes exactly, and stops with the game', async () => {
  const table = await server.api.createGame('pig', {
    targetScore: 10,
    dice: { script: [2, 3, 6] },
  });
  const streams = [];
  server.app.getHttpServer().on('request', (request) => {
    if (request.method === 'GET' && request.url.includes('/stream')) streams.push(request);
  });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${frontend.address().port}/`);
  await page.evaluate(`
    window.updates = [];
    window.source = new EventSource('${server.api.url}${table.path}/stream?after=0');
    source.onmessage = ({ data }) => updates.push(JSON.parse(data));`);
  const reach = (seq) => page.waitForFunction(`updates.at(-1)?.events.at(-1)?.seq === ${seq}`);

  await reach(2);
  await table.play('roll');
  await reach(3);

  streams[0].socket.destroy();
  await table.play('roll');
  await table.play('roll');
  await reach(5);
  await table.play('hold');
  await page.waitForFunction('source.readyState === EventSource.CLOSED');

  const updates = await page.evaluate('updates');
  for (const update of updates) checkSchema({ $ref: '#/components/schemas/PigUpdate' }, update);
  expect(updates.flatMap(({ events }) => events)).toEqual(await table.log());
  expect(updates.at(-1).game).toEqual(await table.read());
  expect(streams.map(({ headers }) => headers['last-event-id'])).toEqual([undefined, '3', '7']);
  expect(streams[0].headers.origin).toBe(new URL(page.url()).origin);
});

test('a page on another origin can move, and read the headers of the answer', async () => {
  const table = await server.api.createGame('snakes');
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${frontend.address().port}/`);
  const headers = {
    authorization: `Bearer ${table.tokens.host}`,
    'content-type': 'application/json',
    'idempotency-key': 'first-roll',
    'if-match': '"2"',
  };
  const roll = () =>
    page.evaluate(`
      fetch('${server.api.url}${table.path}/roll', { method: 'POST', body: '{}', headers: ${JSON.stringify(headers)} })
        .then(({ status, headers }) => [status, headers.get('etag'), headers.get('idempotent-replayed')])`);
  expect(await roll()).toEqual([200, '"3"', null]);
  expect(await roll()).toEqual([200, '"3"', 'true']);
});
