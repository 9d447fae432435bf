import type { Operation } from './world.js';

/*
 * Decimal arithmetic to 15 digits. A double holds any such decimal faithfully, so values are plain
 * numbers and only the operations are decimal. They are written out here because an action may do
 * 100,000 of them on the event loop, which is too many for a general decimal library.
 */

export const MAX_NUMBER = 1e15;
/** Doubles lose digits not far below this, so anything smaller is 0. */
const MIN_NUMBER = 1e-290;
const DIGITS = 15;

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?$/;
const MAX_POWER = 308;
/** The last power of ten that a double holds exactly. */
const MAX_EXACT_POWER = 22;
const POWERS = Array.from({ length: 2 * MAX_POWER + 1 }, (_, n) => Number(`1e${n - MAX_POWER}`));
const BIG_POWERS = Array.from({ length: 64 }, (_, n) => 10n ** BigInt(n));

/** `units` × 10^`exponent`. */
interface Decimal {
  units: bigint;
  exponent: number;
}

/** The number that a text spells, if it does, and whether digits were lost. */
export function parseNumber(text: string): { value: number; rounded: boolean } | null {
  const match = DECIMAL.exec(text.trim());
  if (!match) return null;
  const [, sign = '', whole = '', fraction = ''] = match;
  const digits = (whole + fraction).replace(/^0+/, '');
  // Halves round away from zero, so only the first digit dropped has a say.
  const kept = digits.slice(0, DIGITS + 1);
  const exponent = digits.length - kept.length - fraction.length;
  const value = round(BigInt(`${sign}0${kept}`), exponent);
  return { value, rounded: /[1-9]/.test(value === 0 ? digits : digits.slice(DIGITS)) };
}

/** The result may be out of range. A divisor must not be 0. */
export function calculate(left: number, operation: Exclude<Operation, '='>, right: number): number {
  if (operation === '+') return add(left, right);
  if (operation === '-') return add(left, 0 - right);
  if (left === 0 || right === 0) return 0;
  const whole = Number.isInteger(left) && Number.isInteger(right);
  if (whole && operation === '*' && Math.abs(left * right) <= MAX_NUMBER) return left * right;
  if (whole && operation === '/' && left % right === 0) return left / right;

  const a = toDecimal(left);
  const b = toDecimal(right);
  if (operation === '*') return round(a.units * b.units, a.exponent + b.exponent);
  const shift = DIGITS + 2;
  return round((a.units * bigPower(shift)) / b.units, a.exponent - b.exponent - shift);
}

/** Plain digits, never an exponent, so that what is shown can be typed back. */
export function formatNumber(value: number): string {
  const [mantissa = '', exponent] = String(Math.abs(value)).split('e-');
  if (exponent === undefined) return String(value);
  return `${value < 0 ? '-' : ''}0.${'0'.repeat(Number(exponent) - 1)}${mantissa.replace('.', '')}`;
}

function add(left: number, right: number): number {
  const sum = left + right;
  if (Number.isInteger(left) && Number.isInteger(right) && Math.abs(sum) <= MAX_NUMBER) return sum;
  // Too small to reach the other's last digit.
  if (Math.abs(right) <= Math.abs(left) * 1e-17) return left;
  if (Math.abs(left) <= Math.abs(right) * 1e-17) return right;
  const a = toDecimal(left);
  const b = toDecimal(right);
  const exponent = Math.min(a.exponent, b.exponent);
  const units =
    a.units * bigPower(a.exponent - exponent) + b.units * bigPower(b.exponent - exponent);
  return round(units, exponent);
}

/** A number other than 0, with 15 digits of units. */
function toDecimal(value: number): Decimal {
  const size = Math.abs(value);
  let magnitude = Math.floor(Math.log10(size));
  if (size < power(magnitude)) magnitude -= 1;
  else if (size >= power(magnitude + 1)) magnitude += 1;
  const exponent = magnitude - DIGITS + 1;
  // Three roundings of a double are together under half a unit, so this is exact.
  return { units: BigInt(Math.round(value * power(-exponent))), exponent };
}

function round(units: bigint, exponent: number): number {
  let size = units < 0n ? -units : units;
  if (size === 0n) return 0;
  // The logarithm can be one out next to a power of ten.
  let digits = Math.floor(Math.log10(Number(size))) + 1;
  if (size < bigPower(digits - 1)) digits -= 1;
  else if (size >= bigPower(digits)) digits += 1;
  const dropped = Math.max(0, digits - DIGITS);
  if (dropped > 0) size = (size / bigPower(dropped - 1) + 5n) / 10n;

  const places = -exponent - dropped;
  const exact = places >= 0 && places <= MAX_EXACT_POWER;
  const value = exact ? Number(size) / power(places) : Number(`${size}e${-places}`);
  if (value < MIN_NUMBER) return 0;
  return units < 0n ? -value : value;
}

function power(exponent: number): number {
  return POWERS[exponent + MAX_POWER] ?? 10 ** exponent;
}

function bigPower(exponent: number): bigint {
  return BIG_POWERS[exponent] ?? 10n ** BigInt(exponent);
}
