import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** For the tests of one file: folders that are removed, and processes that are killed, at its end. */
export function useScratch() {
  const folders = [];
  const processes = [];
  afterAll(async () => {
    await Promise.all(processes.map((running) => running.stop('SIGKILL')));
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  }, 120_000);
  return {
    folder() {
      folders.push(mkdtempSync(join(tmpdir(), 'parlour-test-')));
      return folders.at(-1);
    },
    keep(running) {
      processes.push(running);
      return running;
    },
  };
}
