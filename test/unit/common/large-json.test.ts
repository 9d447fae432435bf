import fc from 'fast-check';
import {
  isLarge,
  jsonBytesInSteps,
  jsonLengthInSteps,
  LazyJson,
} from '../../../src/common/large-json.js';
import { finish } from '../../../src/common/steps.js';
import { fromPieces, toPieces } from '../../../src/workers/pieces.js';

const small = fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' });
const longList = fc
  .tuple(fc.array(small, { minLength: 1, maxLength: 4 }), fc.integer({ min: 0, max: 2500 }))
  .map(([items, length]) => Array.from({ length }, (_, at) => items[at % items.length]));
const part = fc.oneof(small, longList, fc.constant(undefined), fc.constant('é'.repeat(300_000)));
const value = fc.record({
  first: part,
  '"second"': fc.array(part, { maxLength: 3 }),
  last: fc.record({ part }),
});
const SEEDED = { seed: 1, numRuns: 40 };

test('JSON written in steps is what JSON.stringify writes', () => {
  fc.assert(
    fc.property(value, (data) => {
      const text = JSON.stringify(data);
      expect(finish(jsonBytesInSteps(data)).toString() === text).toBe(true);
      expect(finish(jsonLengthInSteps(data))).toBe(text.length);
    }),
    SEEDED,
  );
});

test('a worker’s result comes through its pieces whole', () => {
  fc.assert(
    fc.property(value, (data) => {
      const received = finish(fromPieces(structuredClone(toPieces(data))));
      expect(JSON.stringify(received) === JSON.stringify(data)).toBe(true);
    }),
    SEEDED,
  );
});

test.each([
  ['list', [[], [1, 2], [], [3]], '[1,2,3]'],
  ['object', [{}, { a: 1 }, {}, { b: null }], '{"a":1,"b":null}'],
  ['list', [], '[]'],
])('a lazy %s of %j is written as one', (type, batches, text) => {
  const lazy = new LazyJson(type, () => batches);
  expect([finish(jsonBytesInSteps(lazy)).toString(), JSON.stringify(lazy)]).toEqual([text, text]);
});

test('a long list takes many steps, and an ordinary answer is not large', () => {
  const events = Array.from({ length: 5000 }, (_, seq) => ({ seq, type: 'said', text: 'Hello' }));
  expect([...jsonBytesInSteps({ events })].length).toBeGreaterThan(30);
  expect(isLarge({ events: events.slice(0, 50) })).toBe(false);
});
