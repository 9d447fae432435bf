import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Pieces, toPieces } from './pieces.js';

export interface Task {
  moduleUrl: string;
  exportName: string;
  args: unknown[];
}

const LARGE_HEAP_BYTES = 64 * 2 ** 20;

type Exports = Record<string, ((...args: unknown[]) => unknown) | undefined>;

/** The entry point of every worker thread. */
export default async function runTask({ moduleUrl, exportName, args }: Task): Promise<Pieces> {
  const job = ((await import(moduleUrl)) as Exports)[exportName];
  if (!job) throw new Error(`${moduleUrl} does not export ${exportName}.`);
  try {
    return toPieces(await job(...args));
  } finally {
    setImmediate(releaseMemory);
  }
}

/** An idle thread would hold on to a large job's garbage, which is most of the server's memory. */
function releaseMemory(): void {
  if (getHeapStatistics().total_heap_size < LARGE_HEAP_BYTES) return;
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
}
