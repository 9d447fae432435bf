// The published derivation of the dice. Plain HTTP has no crypto.subtle, hence the library.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Schemas } from '../api/types';

type Roll = Schemas['Roll'];

function facesDue(seed: Uint8Array, index: number, { sides, faces, entropy }: Roll): number[] {
  const fairBelow = 2 ** 32 - (2 ** 32 % sides);
  const due: number[] = [];
  for (let block = 0; due.length < faces.length; block += 1) {
    const digest = hmac(sha256, seed, utf8ToBytes(`${index}:${block}:${entropy}`));
    const numbers = new DataView(digest.buffer, digest.byteOffset);
    for (let offset = 0; offset < digest.length; offset += 4) {
      const number = numbers.getUint32(offset);
      if (number < fairBelow) due.push((number % sides) + 1);
    }
  }
  return due.slice(0, faces.length);
}

/** Every way in which a game's rolls differ from what the commitment promised. */
export function checkDice(commitment: string, seedHex: string, rolls: Roll[]): string[] {
  const seed = /^[0-9a-f]{64}$/.test(seedHex) ? hexToBytes(seedHex) : null;
  if (!seed || bytesToHex(sha256(seed)) !== commitment) {
    return ['The seed is not the one that the server committed to.'];
  }
  return rolls.flatMap((roll, index) => {
    if (!(roll.sides >= 2 && roll.sides <= 2 ** 32)) return `Roll ${index + 1} has no such dice.`;
    const [shown, due] = [roll.faces.join(', '), facesDue(seed, index, roll).join(', ')];
    return shown === due ? [] : `Roll ${index + 1} showed ${shown}, but the seed gives ${due}.`;
  });
}
