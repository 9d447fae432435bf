import { MAX_ISSUES } from '../../../common/rejection.js';
import { print, type Terminal } from './terminal.js';
import { issueLines, readWorldFile } from './world-file.js';

/** Gives the exit code. */
export async function check(
  paths: string[],
  strict: boolean,
  { stdout }: Terminal,
): Promise<number> {
  let failed = false;
  for (const path of paths) {
    const file = await readWorldFile(path);
    const lines = issueLines(path, file);
    for (const line of lines) print(stdout, line);
    if (lines.length === 0) print(stdout, `${path}: ok`);
    if (Math.max(file.errors.length, file.warnings.length) === MAX_ISSUES) {
      print(stdout, `${path}: there may be more; only the first ${MAX_ISSUES} of a kind are shown`);
    }
    failed ||= file.errors.length > 0 || (strict && file.warnings.length > 0);
  }
  return failed ? 1 : 0;
}
