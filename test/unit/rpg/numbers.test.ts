import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { calculate, formatNumber, parseNumber } from '../../../src/games/rpg/rules/numbers.js';

describe('numbers', () => {
  it.each([
    ['10', 10],
    [' -2.5 ', -2.5],
    ['+.5', 0.5],
    ['05', 5],
    ['5.', 5],
    ['-0.0', 0],
    ['0.1234567890123455', 0.123456789012346],
    ['-0.12345678901234549999', -0.123456789012345],
    ['999999999999999.5', 1e15],
    ...['', '.', '-', '1e3', '0x10', '1,5', 'Infinity', '1.2.3'].map((text) => [text, undefined]),
  ])('reads %j as %p', (text, value) => {
    expect(parseNumber(text)?.value).toBe(value);
  });

  it.each([
    [7, '/', 2, 3.5],
    [0.1, '+', 0.2, 0.3],
    [100.1, '-', 100, 0.1],
    [1.1, '*', 1.1, 1.21],
    [2, '/', 3, 0.666666666666667],
    [100000000000000, '+', 0.5, 100000000000001],
    [-100000000000000, '-', 0.5, -100000000000001],
    [999999999999999, '-', 0.6, 999999999999998],
    [0, '*', -1, 0],
    [-0.5, '+', 0.5, 0],
    [1e-200, '*', 1e-200, 0],
  ] as const)('%p %s %p is %p', (left, operation, right, result) => {
    expect(calculate(left, operation, right)).toBe(result);
  });

  const Oracle = Decimal.clone({ precision: 15, rounding: Decimal.ROUND_HALF_UP });
  const METHODS = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div' } as const;
  const digits = fc.oneof(
    fc.stringMatching(/^[1-9]\d{0,14}$/),
    fc.stringMatching(/^[1-9]\d{14}$/),
    fc.stringMatching(/^(9{14}[5-9]|10{13}[0-5]|1|5)$/),
  );
  const exponent = fc.oneof(fc.integer({ min: -5, max: 15 }), fc.integer({ min: -289, max: 15 }));
  const number = fc
    .tuple(fc.constantFrom('', '-'), digits, exponent)
    .map(([sign, units, power]) => Number(`${sign}0.${units}e${power}`));

  it('agrees with decimal.js', () => {
    fc.assert(
      fc.property(number, fc.constantFrom('+', '-', '*', '/'), number, (a, operation, b) => {
        const expected = new Oracle(a)[METHODS[operation]](b).toNumber();
        return Object.is(calculate(a, operation, b), Math.abs(expected) < 1e-290 ? 0 : expected);
      }),
      { seed: 3, numRuns: 20_000 },
    );
  });

  it('shows every number in a spelling that reads back', () => {
    fc.assert(
      fc.property(number, (value) => parseNumber(formatNumber(value))?.value === value),
      { seed: 4, numRuns: 1000 },
    );
  });
});
