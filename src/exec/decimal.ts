// Exact arithmetic on unscaled decimals, and Spark's rules for their types.
import { BergyError } from '../spec/errors';
import { formatDecimal } from '../spec/text';
import type { DecimalType } from '../spec/types';
import { decimal, typeName, type DataType } from './types';

export const MAX_PRECISION = 38;
const MIN_ADJUSTED_SCALE = 6;

const POWERS = Array.from({ length: 2 * MAX_PRECISION + 2 }, (_, exponent) => 10n ** BigInt(exponent));
/** The powers of ten that a double holds exactly. */
const EXACT_POWERS = POWERS.slice(0, 23).map(Number);

/** A decimal of any size: `unscaled` × 10^-`scale`. The scale may be negative. */
export interface Exact {
  readonly unscaled: bigint;
  readonly scale: number;
}

export function pow10(exponent: number): bigint {
  return POWERS[exponent] ?? 10n ** BigInt(exponent);
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function digitCount(value: bigint): number {
  return absolute(value).toString().length;
}

/** Divides, and rounds in its own way. */
export type Rounding = (dividend: bigint, divisor: bigint) => bigint;

/** A half goes away from zero. */
export function divideHalfUp(dividend: bigint, divisor: bigint): bigint {
  const half = divisor / 2n;
  return (dividend < 0n === divisor < 0n ? dividend + half : dividend - half) / divisor;
}

export function divideHalfEven(dividend: bigint, divisor: bigint): bigint {
  const rounded = divideHalfUp(dividend, divisor);
  const tie = absolute(dividend % divisor) * 2n === absolute(divisor);
  return tie && rounded % 2n !== 0n ? dividend / divisor : rounded;
}

/** The divisor must be positive. */
export function divideCeiling(dividend: bigint, divisor: bigint): bigint {
  return (dividend > 0n ? dividend + divisor - 1n : dividend) / divisor;
}

export function rescale(unscaled: bigint, from: number, to: number, divide: Rounding = divideHalfUp): bigint {
  if (from === to) return unscaled;
  return to > from ? unscaled * pow10(to - from) : divide(unscaled, pow10(from - to));
}

export function fitsPrecision(unscaled: bigint, precision: number): boolean {
  const limit = POWERS[precision];
  return unscaled < limit && -unscaled < limit;
}

/** Returns the value, or throws `EXECUTION` if it has more digits than the type. */
export function checkPrecision(unscaled: bigint, type: DecimalType): bigint {
  if (fitsPrecision(unscaled, type.precision)) return unscaled;
  throw new BergyError(
    'EXECUTION',
    `Overflow: ${formatDecimal(unscaled, type.scale)} is out of range for ${typeName(type)}.`,
    {
      hint: 'Use a decimal with more digits before the point, or a double.',
    },
  );
}

export function decimalToDouble(unscaled: bigint, scale: number): number {
  const whole = Number(unscaled);
  // A quotient of two exact doubles is rounded once, and so correctly.
  if (scale >= 0 && scale < EXACT_POWERS.length && Number.isSafeInteger(whole)) return whole / EXACT_POWERS[scale];
  return Number(`${unscaled}e${-scale}`);
}

/** Reads digits with an optional sign, point and exponent. */
export function parseExact(text: string): Exact | undefined {
  const match = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,9}))?$/.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  if (whole === '' && fraction === '') return undefined;
  return { unscaled: BigInt(sign + whole + fraction), scale: fraction.length - Number(exponent) };
}

/** The decimal that a finite double prints as, which is what Spark rounds: 2.675 and not 2.67499…. */
export function exactOfDouble(value: number): Exact {
  return parseExact(String(value))!;
}

/** Rounds to the type, or gives undefined if the value is too large for it. Any exponent is cheap. */
export function fitExact({ unscaled, scale }: Exact, type: DecimalType): bigint | undefined {
  const digits = digitCount(unscaled) - scale + type.scale;
  if (unscaled === 0n || digits < 0) return 0n;
  if (digits > type.precision) return undefined;
  const rounded = rescale(unscaled, scale, type.scale);
  return fitsPrecision(rounded, type.precision) ? rounded : undefined;
}

const INTEGRAL_DIGITS: Partial<Record<DataType['kind'], number>> = { byte: 3, short: 5, int: 10, long: 20 };

/** The decimal type that Spark sees in an integral or decimal type. */
export function asDecimalType(type: DataType): DecimalType | undefined {
  if (type.kind === 'decimal') return type;
  const digits = INTEGRAL_DIGITS[type.kind];
  return digits === undefined ? undefined : decimal(digits, 0);
}

/** The decimal type that a function over decimals makes of any argument. */
export function impliedDecimal(type: DataType): DecimalType {
  if (type.kind === 'float') return decimal(14, 7);
  return type.kind === 'double' ? decimal(30, 15) : (asDecimalType(type) ?? decimal(MAX_PRECISION, 18));
}

export function boundedDecimal(precision: number, scale: number): DecimalType {
  return decimal(Math.min(precision, MAX_PRECISION), Math.min(scale, MAX_PRECISION));
}

/** The type of an arithmetic result. Past 38 digits it gives up fraction digits, but keeps six. */
export function adjustedDecimal(precision: number, scale: number): DecimalType {
  if (precision <= MAX_PRECISION) return decimal(precision, scale);
  return decimal(MAX_PRECISION, Math.max(MAX_PRECISION - (precision - scale), Math.min(scale, MIN_ADJUSTED_SCALE)));
}

/** The type that holds both. Past 38 digits it gives up fraction digits. */
export function widerDecimal(a: DecimalType, b: DecimalType): DecimalType {
  const whole = Math.max(a.precision - a.scale, b.precision - b.scale);
  const scale = Math.min(Math.max(a.scale, b.scale), MAX_PRECISION - whole);
  return decimal(whole + scale, scale);
}
