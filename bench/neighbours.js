// How long one player's moves wait while another asks for the heaviest things that the limits allow.
import { Client, openPigGame } from './support/client.js';
import { millisecondsOf } from './support/load.js';
import { median, printMachine } from './support/report.js';
import { PARLOUR, withBench } from './support/servers.js';
import { repeat, room, SLOWEST_SUMS } from './support/worlds.js';

const RUNS = 5;
const BARE_ELEMENTS = repeat(90_000, (i) => `<Element Id="E${i}"/>`) + room('x');

await withBench(async (bench) => {
  await printMachine(bench);
  const { url } = await bench.startServer(PARLOUR, await bench.createDatabase('neighbours'));
  const client = new Client(url);
  const player = await openPigGame(client, ['Ada', 'Bo']);
  for (let move = 0; move < 2000; move += 1) await player.move('roll');

  /** Large answers are not parsed until the measuring is over, since that would hold up this process. */
  async function beside(name, path, { status = 200, ...request } = {}) {
    const [durations, longestWaits] = [[], []];
    let body;
    for (let run = 0; run < RUNS; run += 1) {
      let done = false;
      const work = millisecondsOf(async () => {
        const response = await fetch(url + path(run), request);
        body = await response.blob();
        if (response.status !== status) throw new Error(`${name}: ${await body.text()}`);
      }).finally(() => (done = true));
      let longest = 0;
      while (!done) longest = Math.max(longest, await millisecondsOf(() => player.move('roll')));
      durations.push(await work);
      longestWaits.push(longest);
    }
    const [duration, wait] = [durations, longestWaits].map((ms) => median(ms).toFixed(0));
    console.log(`${name}: takes ${duration} ms; the slowest move beside it, ${wait} ms`);
    return JSON.parse(await body.text());
  }

  async function uploadAndAct(name, xml, actionId, status) {
    const upload = { method: 'POST', body: Buffer.from(xml), status: 201 };
    const { id: worldId } = await beside(`Uploading ${name}`, () => '/v1/rpg/worlds', upload);
    const { game, tokens } = await client.send('POST', '/v1/rpg/games', { worldId });
    await beside(`An action in ${name}`, () => `/v1/rpg/games/${game.id}/actions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${tokens.host}`, 'content-type': 'application/json' },
      body: JSON.stringify({ actionId }),
      status,
    });
  }

  await beside(
    'The largest solve',
    (run) => `/v1/pig/odds?variant=two-dice&targetScore=${200 - run}`,
  );
  await uploadAndAct('15,000 rooms', repeat(15_000, room), 'A1');
  await uploadAndAct('90,000 elements', BARE_ELEMENTS, 'Ax');
  await uploadAndAct('the slowest endless loop', SLOWEST_SUMS, 'Go', 422);
  await client.close();
});
