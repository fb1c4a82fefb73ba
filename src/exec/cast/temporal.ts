// Casts among dates, timestamps and intervals, and between those and numbers.
import { MICROS_PER_DAY, floorDiv } from '../../spec/text';
import { isFloating, isNanos, isZoned } from '../../spec/types';
import { isDatetime } from '../coercion';
import { MICROS_PER_SECOND } from '../datetime/calendar';
import { UNIT_SIZES, intervalValue, type IntervalType } from '../datetime/intervals';
import { asDecimalType, divideHalfUp, pow10 } from '../decimal';
import { type DataType, decimal, DOUBLE, isIntegral, isNumeric, LONG } from '../types';
import { doubleToLong, numericConversion, unchanged, type Conversion } from './numeric';

const MAX_LONG = 2n ** 63n - 1n;

function asLong(value: bigint): bigint | undefined {
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

export function unitsPerDay(type: DataType): bigint {
  return type.kind === 'date' ? 1n : isNanos(type) ? MICROS_PER_DAY * 1000n : MICROS_PER_DAY;
}

/** The session's zone is UTC, so a zoned and a zoneless timestamp hold the same number. */
function betweenDatetimes(from: DataType, to: DataType): Conversion {
  const [source, target] = [unitsPerDay(from), unitsPerDay(to)];
  if (source === target) return unchanged;
  if (to.kind === 'date') return (value: bigint) => Number(floorDiv(value, source));
  if (source > target) return (value: bigint) => floorDiv(value, 1000n);
  const factor = target / source;
  return (value: number | bigint) => asLong(BigInt(value) * factor);
}

function secondsToTimestamp(from: DataType): Conversion {
  if (isFloating(from)) return (seconds: number) => doubleToLong(seconds * 1e6);
  if (from.kind === 'decimal') return (seconds: bigint) => asLong((seconds * MICROS_PER_SECOND) / pow10(from.scale));
  // Spark stops at the ends of the range here, where its other casts fail.
  return (seconds: number | bigint) =>
    asLong(BigInt(seconds) * MICROS_PER_SECOND) ?? (seconds > 0 ? MAX_LONG : -MAX_LONG - 1n);
}

function timestampToSeconds(from: DataType, to: DataType): Conversion {
  const perSecond = unitsPerDay(from) / 86_400n;
  const convert = numericConversion(isIntegral(to) ? LONG : DOUBLE, to);
  if (isIntegral(to)) return (value: bigint) => convert(floorDiv(value, perSecond) as never);
  return (value: bigint) => convert((Number(value) / Number(perSecond)) as never);
}

/** An interval counts as so many of its last unit. */
function fromInterval(from: IntervalType, to: DataType): Conversion | undefined {
  if (to.kind === from.kind) {
    const unit = to.end === 'second' ? 1n : UNIT_SIZES[to.end];
    return (value: number | bigint) => intervalValue((BigInt(value) / unit) * unit, to);
  }
  if (!asDecimalType(to)) return undefined;
  if (from.end === 'second') return numericConversion(decimal(19, 6), to);
  const convert = numericConversion(LONG, to);
  return (value: number | bigint) => convert((BigInt(value) / UNIT_SIZES[from.end]) as never);
}

function toInterval(from: DataType, to: IntervalType): Conversion | undefined {
  const source = asDecimalType(from);
  if (!source) return undefined;
  return (value: number | bigint) =>
    intervalValue(divideHalfUp(BigInt(value) * UNIT_SIZES[to.end], pow10(source.scale)), to);
}

export function temporalConversion(from: DataType, to: DataType): Conversion | undefined {
  if (isDatetime(from) && isDatetime(to)) return betweenDatetimes(from, to);
  if (isNumeric(from) && to.kind === 'timestamptz') return secondsToTimestamp(from);
  if (isZoned(from) && isNumeric(to)) return timestampToSeconds(from, to);
  if (from.kind === 'year-month' || from.kind === 'day-time') return fromInterval(from, to);
  if (to.kind === 'year-month' || to.kind === 'day-time') return toInterval(from, to);
  return undefined;
}
