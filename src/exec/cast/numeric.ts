// Casts among the numeric types.
import { type DecimalType, isFloating } from '../../spec/types';
import type { Value } from '../../spec/values';
import { asDecimalType, decimalToDouble, exactOfDouble, fitExact, fitsPrecision, pow10, rescale } from '../decimal';
import { bitsOf } from '../integers';
import type { DataType } from '../types';

/** Gives undefined for a value that the new type cannot hold. Each one declares its own narrower parameter. */
export type Conversion = (value: never) => Value | undefined;

export function unchanged(value: Value): Value {
  return value;
}

function toDouble(from: DataType): (value: never) => number {
  return from.kind === 'decimal' ? (value: bigint) => decimalToDouble(value, from.scale) : Number;
}

/** Drops the fraction. As in Java, the double nearest to the largest long counts as that long. */
export function doubleToLong(value: number): bigint | undefined {
  if (value === 2 ** 63) return 2n ** 63n - 1n;
  return Math.abs(value) <= 2 ** 63 ? BigInt(Math.trunc(value)) : undefined;
}

function toLong(from: DataType): Conversion {
  if (isFloating(from)) return doubleToLong;
  if (from.kind !== 'decimal') return BigInt;
  const unit = pow10(from.scale);
  return (value: bigint) => {
    const whole = value / unit;
    return BigInt.asIntN(64, whole) === whole ? whole : undefined;
  };
}

function toNarrow(from: DataType, bits: number): Conversion {
  const limit = 2 ** (bits - 1);
  const fit = (whole: number): number | undefined => (whole >= -limit && whole < limit ? whole | 0 : undefined);
  if (from.kind !== 'decimal') return (value: number | bigint) => fit(Math.trunc(Number(value)));
  const unit = pow10(from.scale);
  return (value: bigint) => fit(Number(value / unit));
}

function toDecimal(from: DataType, to: DecimalType): Conversion {
  const source = asDecimalType(from);
  // Spark makes NaN and the infinities null here, even in ANSI mode.
  if (!source) return (value: number) => (Number.isFinite(value) ? fitExact(exactOfDouble(value), to) : null);
  if (to.scale >= source.scale && to.precision - to.scale >= source.precision - source.scale) {
    const factor = pow10(to.scale - source.scale);
    if (factor === 1n && from.kind === 'decimal') return unchanged;
    return (value: number | bigint) => BigInt(value) * factor;
  }
  return (value: number | bigint) => {
    const unscaled = rescale(BigInt(value), source.scale, to.scale);
    return fitsPrecision(unscaled, to.precision) ? unscaled : undefined;
  };
}

/** Both types must be numeric. */
export function numericConversion(from: DataType, to: DataType): Conversion {
  switch (to.kind) {
    case 'double':
      return toDouble(from);
    case 'float': {
      const widen = toDouble(from);
      return (value) => Math.fround(widen(value));
    }
    case 'decimal':
      return toDecimal(from, to);
    case 'long':
      return toLong(from);
    default:
      return toNarrow(from, bitsOf(to));
  }
}
