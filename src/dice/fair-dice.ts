import { createHmac, hash, randomBytes } from 'node:crypto';

export interface RollRequest {
  index: number;
  count: number;
  sides: number;
  entropy: string;
}

/** 32 random bytes, in hex. */
export function newSeed(): string {
  return randomBytes(32).toString('hex');
}

export function commitmentOf(seed: string): string {
  return hash('sha256', Buffer.from(seed, 'hex'));
}

/** The published derivation: anyone with the seed gets the same faces. */
export function facesFromSeed(
  seed: string,
  { index, count, sides, entropy }: RollRequest,
): number[] {
  const key = Buffer.from(seed, 'hex');
  // Numbers from here up would favour the low faces.
  const limit = 2 ** 32 - (2 ** 32 % sides);
  const faces: number[] = [];
  for (let block = 0; faces.length < count; block += 1) {
    const digest = createHmac('sha256', key).update(`${index}:${block}:${entropy}`).digest();
    for (let offset = 0; offset < digest.length && faces.length < count; offset += 4) {
      const number = digest.readUInt32BE(offset);
      if (number < limit) faces.push((number % sides) + 1);
    }
  }
  return faces;
}
