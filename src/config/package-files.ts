import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : findRoot(dirname(folder));
}

// This file runs from dist/ when built and from src/ under test, so its depth is not fixed.
const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** The path of a file that ships in the package. */
export function packageFile(...segments: string[]): string {
  return join(root, ...segments);
}
