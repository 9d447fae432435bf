import { createCipheriv, createHash } from 'node:crypto';

export type Random = () => number;

/** A repeatable stream of numbers from 0 up to 1, read from an AES key stream. */
export function seededRandom(seed: string | number): Random {
  const key = createHash('sha256').update(String(seed)).digest();
  const cipher = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  let block = Buffer.alloc(0);
  let offset = 0;
  return () => {
    if (offset === block.length) [block, offset] = [cipher.update(Buffer.alloc(4096)), 0];
    offset += 4;
    return block.readUInt32BE(offset - 4) / 2 ** 32;
  };
}

/** A whole number from `low` to `high`, both included. */
export function between(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

export function oneOf<T>(random: Random, items: readonly T[]): T {
  return items[between(random, 0, items.length - 1)];
}

/** Passes when `wins` of `games` is within four standard errors of `chance`. */
export function expectRate(wins: number, games: number, chance: number): void {
  const standardError = Math.sqrt((chance * (1 - chance)) / games);
  expect(Math.abs(wins / games - chance)).toBeLessThanOrEqual(4 * standardError);
}
