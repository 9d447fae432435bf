import { hash, randomBytes } from 'node:crypto';

const BLOCK_BYTES = 64;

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
  // Numbers from here up would favour the low faces.
  const limit = 2 ** 32 - (2 ** 32 % sides);
  const faces: number[] = [];
  for (let block = 0; faces.length < count; block += 1) {
    const digest = hmacSha256(seed, `${index}:${block}:${entropy}`);
    for (let offset = 0; offset < digest.length && faces.length < count; offset += 4) {
      const number = digest.readUInt32BE(offset);
      if (number < limit) faces.push((number % sides) + 1);
    }
  }
  return faces;
}

/** RFC 2104, on one-shot hashes. `createHmac` makes a native object, which was the largest single cost of a move. */
function hmacSha256(hexKey: string, text: string): Buffer {
  const keyed = (pad: number, message: string, encoding: BufferEncoding): string => {
    const input = Buffer.allocUnsafe(BLOCK_BYTES + Buffer.byteLength(message, encoding));
    input.fill(0, input.write(hexKey, 0, BLOCK_BYTES, 'hex'), BLOCK_BYTES);
    for (let place = 0; place < BLOCK_BYTES; place += 1) input[place] = pad ^ (input[place] ?? 0);
    input.write(message, BLOCK_BYTES, encoding);
    return hash('sha256', input, 'binary');
  };
  return Buffer.from(keyed(0x5c, keyed(0x36, text, 'utf8'), 'binary'), 'binary');
}
