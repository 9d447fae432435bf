import { at } from '../../../src/common/at.js';

describe('at', () => {
  it.each([0, NaN, null, ''])('returns the item %p', (item) => {
    expect(at(['first', item], 1)).toBe(item);
  });

  it.each([-1, 2, 0.5])('throws for the index %p of two items', (index) => {
    expect(() => at([1, 2], index)).toThrow(RangeError);
    expect(() => at(new Float64Array(2), index)).toThrow(RangeError);
  });
});
