// An ordinary player's moves beside one other address that keeps up a heavy load, against alone.
// The server has its default limits. Name loads to run only those: node bench/neighbours.js odds
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, openPigGame } from './support/client.js';
import { inParallel, millisecondsOf } from './support/load.js';
import { LOADS } from './support/neighbour-loads.js';
import { judge, median, percentile, printMachine } from './support/report.js';
import { PARLOUR, withBench } from './support/servers.js';
import { watchMemory } from './support/usage.js';

const SECONDS = Number(process.env.SECONDS_EACH ?? 20);
const MOVES_PER_SECOND = 50;
const ADMIN_KEY = 'the-key-that-prepares-each-load';

/** The moves go out on a schedule, so that a stall counts against every move that it holds up. */
async function play(games, seconds) {
  const start = performance.now();
  const moves = [];
  for (let at = 0; at < seconds * MOVES_PER_SECOND; at += 1) {
    await sleep(start + (at * 1000) / MOVES_PER_SECOND - performance.now());
    moves.push(millisecondsOf(() => games[at % games.length].move('roll')));
  }
  const times = await Promise.all(moves);
  return { p50: median(times), p99: percentile(times, 0.99) };
}

/** The README's first game, which needs a solve that is not cached. */
function needWorker(client, targetScore) {
  const players = [{ name: 'Ada' }, { name: 'Robo', bot: 'optimal' }];
  return client.send('POST', '/v1/pig/games', { players, targetScore });
}

await withBench(async (bench) => {
  await printMachine(bench);
  const database = await bench.createDatabase('neighbours');
  const settings = { RATE_LIMIT_PER_MINUTE: undefined, ADMIN_KEY };
  const { url, pid } = await bench.startServer(PARLOUR, database, settings);
  const client = new Client(url);
  const games = await inParallel(50, () => openPigGame(client, ['Ada', 'Bo']));
  await inParallel(2000, (at) => games[at % games.length].move('roll'));

  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LOADS);
  const before = await play(games, SECONDS);
  const results = {};
  for (const [at, name] of chosen.entries()) {
    const address = `127.0.0.${at + 2}`;
    const neighbour = await bench.startLoad('neighbour.js', { name, url, address, ADMIN_KEY });
    const peakMemory = watchMemory(pid);
    const { p50, p99 } = await play(games, SECONDS);
    await needWorker(client, 20 + at);
    results[name] = { p50, p99, MB: peakMemory(), answers: await neighbour.stop() };
    console.log(
      `${name}: p50 ${p50.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms`,
      results[name].answers,
    );
    // The server finishes what the neighbour left behind.
    await sleep(3000);
  }
  const after = await play(games, SECONDS);

  // The better of the two, so that a noisy baseline cannot flatter the ratios.
  const [p50, p99] = ['p50', 'p99'].map((figure) => Math.min(before[figure], after[figure]));
  console.log(`\nAlone: p50 ${p50.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms`);
  for (const [name, figures] of Object.entries(results)) {
    judge(`${name}, p50`, figures.p50 / p50, { atMost: 2 });
    judge(`${name}, p99`, figures.p99 / p99, { atMost: 5 });
    judge(`${name}, memory`, figures.MB, { atMost: 500, unit: ' MB' });
  }
  await client.close();
});
