// From Parquet's physical values to those of an Iceberg type. Data and statistics both come this way.
import { BergyError } from '../../spec/errors';
import { floorDiv, isUuid, uuidFromBytes } from '../../spec/text';
import type { DecimalType, PrimitiveType } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { Values } from '../columns/batch';
import { decodeStrings, type ByteArrays } from '../columns/byte-arrays';
import type { Storage, TimeUnit } from './model';

/** INT96 and both kinds of byte array are `ByteArrays`, which may be views that must not be kept. */
export type Physical = boolean[] | Int32Array | BigInt64Array | Float32Array | Float64Array | ByteArrays;

export type Converter = (physical: Physical, nulls: Uint8Array | null) => Values;

const JULIAN_EPOCH = 2_440_588;
const SECONDS_PER_DAY = 86_400n;

const same: Converter = (physical) => physical as Values;

function outOfRange(value: bigint | number, type: string): BergyError {
  return new BergyError('CORRUPT', `the stored value ${value} does not fit the type ${type}`);
}

function widen(ints: Int32Array, unsigned: boolean): BigInt64Array {
  const words = new Int32Array(2 * ints.length);
  for (let i = 0; i < ints.length; i++) {
    words[2 * i] = ints[i];
    words[2 * i + 1] = unsigned ? 0 : ints[i] >> 31;
  }
  return new BigInt64Array(words.buffer);
}

/** Unsigned values beyond the signed range would turn negative. */
function nonNegative(type: string, bits: number): Converter {
  return (physical, nulls) => {
    const values = physical as Int32Array | BigInt64Array;
    const row = values.findIndex((value, i) => value < 0 && !nulls?.[i]);
    if (row >= 0) throw outOfRange(BigInt.asUintN(bits, BigInt(values[row])), type);
    return values;
  };
}

function toLongs({ physical, annotation }: Storage): Converter | undefined {
  const unsigned = annotation?.kind === 'unsigned';
  if (physical === 'INT32') return (ints) => widen(ints as Int32Array, unsigned);
  if (physical === 'INT64') return unsigned ? nonNegative('long', 64) : same;
  return undefined;
}

function eachArray(convert: (data: Uint8Array, start: number, end: number) => Value): Converter {
  return (physical, nulls) => {
    const { offsets, data } = physical as ByteArrays;
    const values = new Array<Value>(offsets.length - 1);
    for (let i = 0; i < values.length; i++) values[i] = nulls?.[i] ? null : convert(data, offsets[i], offsets[i + 1]);
    return values;
  };
}

/** Big-endian two's complement, six bytes at a time. */
function unscaled(data: Uint8Array, start: number, end: number): bigint {
  let value = 0n;
  for (let at = start; at < end; at += 6) {
    const stop = Math.min(at + 6, end);
    let part = 0;
    for (let i = at; i < stop; i++) part = part * 256 + data[i];
    value = (value << BigInt(8 * (stop - at))) | BigInt(part);
  }
  return BigInt.asIntN(8 * (end - start), value);
}

/** Keeps the last eight bytes of each value, which hold all of a decimal of up to 18 digits. */
const shortDecimals: Converter = (physical) => {
  const { offsets, data } = physical as ByteArrays;
  const words = new Int32Array(2 * (offsets.length - 1));
  for (let row = 0; row + 1 < offsets.length; row++) {
    const end = offsets[row + 1];
    let low = offsets[row] < end && data[offsets[row]] & 0x80 ? -1 : 0;
    let high = low;
    for (let at = offsets[row]; at < end; at++) {
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | data[at];
    }
    words[2 * row] = low;
    words[2 * row + 1] = high;
  }
  return new BigInt64Array(words.buffer);
};

function toDecimals(storage: Storage, type: DecimalType): Converter | undefined {
  const { physical, annotation } = storage;
  if (annotation?.kind === 'decimal' && annotation.scale !== type.scale) return undefined;
  if (physical === 'INT64' && annotation?.kind === 'unsigned') {
    return (longs) => Array.from(longs as BigInt64Array, (value) => BigInt.asUintN(64, value));
  }
  if (!physical.endsWith('BYTE_ARRAY')) return toLongs(storage);
  const precision = annotation?.kind === 'decimal' ? annotation.precision : type.precision;
  return precision <= 18 ? shortDecimals : eachArray(unscaled);
}

function checkedLongs(length: number, nulls: Uint8Array | null, valueAt: (row: number) => bigint): BigInt64Array {
  const values = new BigInt64Array(length);
  for (let row = 0; row < length; row++) {
    if (nulls?.[row]) continue;
    const value = valueAt(row);
    values[row] = value;
    if (values[row] !== value) throw outOfRange(value, 'timestamp');
  }
  return values;
}

/** Nanoseconds in the day, then a Julian day. They are joined in the target's unit, which reaches further. */
function fromInt96(unit: TimeUnit): Converter {
  const perDay = SECONDS_PER_DAY * 10n ** BigInt(unit);
  const nanosPerTick = 10n ** BigInt(9 - unit);
  return (physical, nulls) => {
    const { offsets, data } = physical as ByteArrays;
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    return checkedLongs(offsets.length - 1, nulls, (row) => {
      const days = view.getInt32(12 * row + 8, true) - JULIAN_EPOCH;
      const ticks = BigInt(days) * perDay + floorDiv(view.getBigInt64(12 * row, true), nanosPerTick);
      // Spark's own sum wraps for its last few thousand years, and wraps back when it reads them.
      return unit === 6 ? BigInt.asIntN(64, ticks) : ticks;
    });
  };
}

function toTicks(storage: Storage, unit: TimeUnit): Converter | undefined {
  const { annotation } = storage;
  const longs = toLongs(storage);
  const stored = annotation && 'unit' in annotation ? annotation.unit : unit;
  const isDate = annotation?.kind === 'date';
  if (!longs || (stored === unit && !isDate)) return longs;
  const factor = isDate ? SECONDS_PER_DAY * 10n ** BigInt(unit) : 10n ** BigInt(Math.abs(unit - stored));
  return (physical, nulls) => {
    const values = longs(physical, nulls) as BigInt64Array;
    const rescale = (row: number): bigint => (stored > unit ? floorDiv(values[row], factor) : values[row] * factor);
    return checkedLongs(values.length, nulls, rescale);
  };
}

const binaryUuids = eachArray((data, start, end) => {
  if (end - start !== 16) throw new BergyError('CORRUPT', 'a uuid does not have 16 bytes');
  return uuidFromBytes(data.subarray(start, end));
});

const textUuids: Converter = (physical, nulls) =>
  decodeStrings(physical as ByteArrays).map((text, row) => {
    if (!nulls?.[row] && !isUuid(text)) throw new BergyError('CORRUPT', 'a uuid column holds other text');
    return text.toLowerCase();
  });

/** Undefined if values stored this way cannot be of that type. */
export function converter(storage: Storage, type: PrimitiveType): Converter | undefined {
  const { physical, annotation } = storage;
  if (annotation?.kind === 'decimal' && type.kind !== 'decimal') return undefined;
  const isBytes = physical.endsWith('BYTE_ARRAY');
  switch (type.kind) {
    case 'boolean':
      return physical === 'BOOLEAN' ? same : undefined;
    case 'int':
    case 'date':
      if (physical !== 'INT32') return undefined;
      return annotation?.kind === 'unsigned' ? nonNegative(type.kind, 32) : same;
    case 'long':
      return toLongs(storage);
    case 'float':
      return physical === 'FLOAT' ? same : undefined;
    case 'double':
      if (physical === 'FLOAT') return (floats) => new Float64Array(floats as Float32Array);
      return physical === 'DOUBLE' ? same : undefined;
    case 'decimal':
      return toDecimals(storage, type);
    case 'time':
      return toTicks(storage, 6);
    case 'timestamp':
    case 'timestamptz':
      return physical === 'INT96' ? fromInt96(6) : toTicks(storage, 6);
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return physical === 'INT96' ? fromInt96(9) : toTicks(storage, 9);
    case 'string':
      if (annotation?.kind === 'uuid') return binaryUuids;
      return isBytes ? (arrays) => decodeStrings(arrays as ByteArrays) : undefined;
    case 'uuid':
      if (!isBytes) return undefined;
      return annotation?.kind === 'string' ? textUuids : binaryUuids;
    case 'binary':
    case 'fixed':
    case 'geometry':
    case 'geography':
      return isBytes ? eachArray((data, start, end) => data.slice(start, end)) : undefined;
    default:
      return undefined;
  }
}
