import fc from 'fast-check';
import { DiceService } from '../../../src/dice/dice.service.js';
import { commitmentOf, facesFromSeed } from '../../../src/dice/fair-dice.js';
import { publishedFaces } from '../../support/published-dice.js';
import { expectRate } from '../support/random.js';

const ZEROS = '00'.repeat(32);

test('the commitment is the hash of the seed’s bytes, not of its hex', () => {
  // head -c 32 /dev/zero | sha256sum
  expect(commitmentOf(ZEROS)).toBe(
    '66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925',
  );
});

test('faces follow the published algorithm', async () => {
  const roll = fc.record({
    index: fc.nat(),
    entropy: fc.string({ maxLength: 64 }),
    count: fc.integer({ min: 1, max: 100 }),
    // No real die skips often enough to test it. The last of these skips half of all numbers.
    sides: fc.oneof(fc.integer({ min: 2, max: 1000 }), fc.constantFrom(6, 2 ** 32, 2 ** 31 + 1)),
  });
  const agree = fc.asyncProperty(fc.stringMatching(/^[0-9a-f]{64}$/), roll, async (seed, asked) => {
    expect(facesFromSeed(seed, asked)).toEqual(await publishedFaces(seed, asked));
  });
  await fc.assert(agree, { seed: 1, numRuns: 200 });
});

test('each face comes up as often as the others', () => {
  const faces = Array.from({ length: 6000 }, (_, index) =>
    facesFromSeed(ZEROS, { index, count: 10, sides: 6, entropy: '' }),
  ).flat();
  for (const face of [1, 2, 3, 4, 5, 6]) {
    expectRate(faces.filter((one) => one === face).length, faces.length, 1 / 6);
  }
});

describe('a script', () => {
  const roll = (faceOffset, count) =>
    new DiceService().faces(
      { mode: 'scripted', script: [1, 2, 3, 20] },
      { faceOffset, count, sides: 6, index: 0, entropy: 'ignored' },
    );

  test('goes on from the faces already rolled', () => {
    expect(roll(1, 2)).toEqual([2, 3]);
  });

  test('says when it has run out, or has a face that the die lacks', () => {
    expect(() => roll(3, 2)).toThrow('needs a length of 5, not 4');
    expect(() => roll(2, 2)).toThrow('dice.script[3] is not a face of a 6-sided die');
  });
});
