import { subtle } from 'node:crypto';

/** The dice as docs/api.md words them. It shares no code, and no crypto API, with the server's. */
export async function publishedFaces(seed, { index, entropy, sides, count }) {
  const bytes = Uint8Array.from(seed.match(/../g), (pair) => parseInt(pair, 16));
  const key = await subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const range = 1n << 32n;
  const faces = [];
  for (let block = 0; faces.length < count; block += 1) {
    const text = new TextEncoder().encode([index, block, entropy].join(':'));
    const digest = Buffer.from(await subtle.sign('HMAC', key, text)).toString('hex');
    const numbers = digest.match(/.{8}/g).map((hex) => BigInt(`0x${hex}`));
    const kept = numbers.filter((number) => !(number >= range - (range % BigInt(sides))));
    faces.push(...kept.map((number) => Number(number % BigInt(sides)) + 1));
  }
  return faces.slice(0, count);
}
