import { once } from 'node:events';
import { setPriority } from 'node:os';

export const CLIENTS = 32;
export const OPENING = { score: 0, turnTotal: 0 };

/** Holds at 20, or on reaching 100. */
export function pigMove({ score, turnTotal }) {
  return turnTotal >= 20 || score + turnTotal >= 100 ? 'hold' : 'roll';
}

/** Calls `task` with each number below `count`, from all the clients at once, and lists the results. */
export async function inParallel(count, task) {
  const results = [];
  let next = 0;
  const client = async () => {
    for (let at = next++; at < count; at = next++) results[at] = await task(at);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return results;
}

export async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** For a process that `Bench.startLoad` runs. `start` begins the load, and gives its reporter. */
export async function runAsLoad(start) {
  // It stands in for other machines, so it takes only the CPU time that the server leaves.
  setPriority(19);
  process.on('disconnect', () => process.exit());
  const [options] = await once(process, 'message');
  const report = await start(options);
  process.once('message', () => process.send(report()));
  process.send('started');
}
