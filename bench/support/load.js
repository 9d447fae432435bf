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
