import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** The SHA-256 of each file in migrations/, whatever line endings the checkout has. */
export function migrationChecksums() {
  return Object.fromEntries(
    readdirSync('migrations').map((file) => {
      const text = readFileSync(`migrations/${file}`, 'utf8').replaceAll('\r\n', '\n');
      return [file, createHash('sha256').update(text).digest('hex')];
    }),
  );
}
