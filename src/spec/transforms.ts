// Partition transforms: their names, their types and the functions themselves.
import murmur from 'murmurhash3js-revisited';
import { toBase64 } from './bytes';
import { BergyError } from './errors';
import type { Transform } from './model';
import { toBytes } from './single-value';
import {
  civilFromDays,
  floorDiv,
  formatDecimal,
  formatFloating,
  formatTime,
  formatTimestamp,
  MICROS_PER_DAY,
} from './text';
import { typeToString } from './type-json';
import { isNanos, isPrimitive, type PrimitiveType, type Type } from './types';
import type { Primitive, Value } from './values';

const PLAIN_KINDS = ['identity', 'year', 'month', 'day', 'hour', 'void'] as const;
const TIMESTAMPS = ['timestamp', 'timestamptz', 'timestamp_ns', 'timestamptz_ns'];
const TRUNCATED = ['int', 'long', 'decimal', 'string', 'binary'];
const BUCKETED = [...TRUNCATED, ...TIMESTAMPS, 'date', 'time', 'uuid', 'fixed'];
const NEVER_PARTITIONED = ['variant', 'geometry', 'geography'];

export function parseTransform(text: string): Transform {
  const lower = text.toLowerCase();
  const kind = PLAIN_KINDS.find((each) => each === lower);
  if (kind) return { kind };
  const match = /^(bucket|truncate)\[(0*[1-9]\d*)\]$/.exec(lower);
  if (!match) return { kind: 'unknown', text };
  const size = Number(match[2]);
  return match[1] === 'bucket' ? { kind: 'bucket', count: size } : { kind: 'truncate', width: size };
}

/** As metadata spells it: `day`, `bucket[16]`. */
export function transformName(transform: Transform): string {
  switch (transform.kind) {
    case 'bucket':
      return `bucket[${transform.count}]`;
    case 'truncate':
      return `truncate[${transform.width}]`;
    case 'unknown':
      return transform.text;
    default:
      return transform.kind;
  }
}

export function canTransform(transform: Transform, source: Type): boolean {
  switch (transform.kind) {
    case 'identity':
      return isPrimitive(source) && !NEVER_PARTITIONED.includes(source.kind);
    case 'bucket':
      return BUCKETED.includes(source.kind);
    case 'truncate':
      return TRUNCATED.includes(source.kind);
    case 'year':
    case 'month':
    case 'day':
      return source.kind === 'date' || TIMESTAMPS.includes(source.kind);
    case 'hour':
      return TIMESTAMPS.includes(source.kind);
    case 'void':
      return true;
    case 'unknown':
      return false;
  }
}

/** As in Java, `day` gives a date, and a transform that is not known gives a string. */
export function resultType(transform: Transform, source: Type): PrimitiveType {
  switch (transform.kind) {
    case 'identity':
    case 'truncate':
    case 'void':
      return isPrimitive(source) ? source : { kind: 'unknown' };
    case 'day':
      return { kind: 'date' };
    case 'unknown':
      return { kind: 'string' };
    default:
      return { kind: 'int' };
  }
}

/** The transform as a function of the source type's values. Null gives null. */
export function bindTransform(transform: Transform, source: Type): (value: Value) => Value {
  if (transform.kind === 'unknown') {
    throw new BergyError('UNSUPPORTED', `Bergy does not know the partition transform ${transform.text}.`);
  }
  if (!canTransform(transform, source)) {
    throw new BergyError('ANALYSIS', `The ${transform.kind} transform does not apply to ${typeToString(source)}.`);
  }
  if (transform.kind === 'identity') return (value) => value;
  if (transform.kind === 'void') return () => null;
  const apply =
    transform.kind === 'bucket'
      ? (value: Primitive): number => (bucketHash(source, value) & 0x7fffffff) % transform.count
      : transform.kind === 'truncate'
        ? bindTruncate(transform.width, source)
        : bindTemporal(transform.kind, source);
  return (value) => (value === null ? null : apply(value as Primitive));
}

/** The signed 32-bit Murmur3 hash that `bucket` reduces. */
export function bucketHash(type: Type, value: Primitive): number {
  let bytes: Uint8Array;
  if (type.kind === 'int' || type.kind === 'date') bytes = toBytes({ kind: 'long' }, BigInt(value as number));
  else bytes = toBytes(type, isNanos(type) ? floorDiv(value as bigint, 1000n) : value);
  return murmur.x86.hash32(bytes) | 0;
}

/** Integers wrap at the bottom of their range, as Java's do, so that both put a row in one partition. */
function bindTruncate(width: number, source: Type): (value: Primitive) => Primitive {
  const step = BigInt(width);
  switch (source.kind) {
    case 'int':
      return (value) => (Math.floor((value as number) / width) * width) | 0;
    case 'long':
      return (value) => BigInt.asIntN(64, floorDiv(value as bigint, step) * step);
    case 'decimal':
      return (value) => floorDiv(value as bigint, step) * step;
    case 'string':
      return (value) => truncateString(value as string, width);
    default:
      return (value) => (value as Uint8Array).slice(0, width);
  }
}

/** The first `width` code points. */
export function truncateString(text: string, width: number): string {
  if (text.length <= width) return text;
  let end = 0;
  for (let kept = 0; kept < width && end < text.length; kept++) end += text.codePointAt(end)! > 0xffff ? 2 : 1;
  return text.slice(0, end);
}

function bindTemporal(unit: Transform['kind'], source: Type): (value: Primitive) => number {
  const perDay = MICROS_PER_DAY * (isNanos(source) ? 1000n : 1n);
  const perHour = perDay / 24n;
  if (unit === 'hour') return (value) => Number(floorDiv(value as bigint, perHour)) | 0;
  const days = (value: Primitive): number =>
    typeof value === 'number' ? value : Number(floorDiv(value as bigint, perDay));
  if (unit === 'day') return days;
  return (value) => {
    const { year, month } = civilFromDays(days(value));
    return unit === 'year' ? year - 1970 : (year - 1970) * 12 + month - 1;
  };
}

/** A partition value as Java shows it in paths and summaries. `type` is the source's type or the result's. */
export function humanString(transform: Transform, type: Type, value: Value): string {
  if (value === null) return 'null';
  const ordinal = value as number;
  switch (transform.kind) {
    case 'year':
      return humanYear(1970 + ordinal);
    case 'month': {
      const years = Math.floor(ordinal / 12);
      return `${humanYear(1970 + years)}-${twoDigits(ordinal - years * 12 + 1)}`;
    }
    case 'day':
      return humanDay(ordinal);
    case 'hour': {
      const days = Math.floor(ordinal / 24);
      return `${humanDay(days)}-${twoDigits(ordinal - days * 24)}`;
    }
    case 'bucket':
    case 'unknown':
      return value instanceof Uint8Array ? toBase64(value) : String(value);
    default:
      return humanValue(type, value as Primitive);
  }
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

function humanYear(year: number): string {
  return year < 0 ? `-${String(-year).padStart(3, '0')}` : String(year).padStart(4, '0');
}

function humanDay(days: number): string {
  const { year, month, day } = civilFromDays(days);
  return `${humanYear(year)}-${twoDigits(month)}-${twoDigits(day)}`;
}

function humanValue(type: Type, value: Primitive): string {
  switch (type.kind) {
    case 'float':
    case 'double':
      return formatFloating(value as number, type.kind);
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'date':
      return humanDay(value as number);
    case 'time':
      return formatTime(value as bigint).replace(/(:00)?\.000000$|000$/, '');
    case 'timestamp':
    case 'timestamp_ns':
    case 'timestamptz':
    case 'timestamptz_ns': {
      const local = formatTimestamp(value as bigint, isNanos(type) ? 9 : 6).replace(/\.?0*$/, '');
      return type.kind.startsWith('timestamptz') ? `${local}+00:00` : local;
    }
    default:
      return value instanceof Uint8Array ? toBase64(value) : String(value);
  }
}
