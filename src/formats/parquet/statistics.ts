// Between a column chunk's plain-encoded bounds and values.
import { hasCode } from '../../spec/errors';
import { toBytes, unscaledToBytes } from '../../spec/single-value';
import type { PrimitiveType } from '../../spec/types';
import type { Primitive } from '../../spec/values';
import { truncateLower, truncateUpper, type ColumnSummary } from '../columns/summary';
import { converter, type Physical } from './convert';
import type { Statistics, Storage } from './model';

const BOUND_LENGTH = 64;

function physicalOf(bytes: Uint8Array, { physical, length }: Storage): Physical | undefined {
  const { buffer } = new Uint8Array(bytes);
  switch (physical) {
    case 'BOOLEAN':
      return bytes.length === 1 ? [bytes[0] !== 0] : undefined;
    case 'INT32':
      return bytes.length === 4 ? new Int32Array(buffer) : undefined;
    case 'INT64':
      return bytes.length === 8 ? new BigInt64Array(buffer) : undefined;
    case 'FLOAT':
      return bytes.length === 4 ? new Float32Array(buffer) : undefined;
    case 'DOUBLE':
      return bytes.length === 8 ? new Float64Array(buffer) : undefined;
    case 'INT96':
      return undefined;
    default:
      if (length !== undefined && bytes.length !== length) return undefined;
      return { offsets: Int32Array.of(0, bytes.length), data: new Uint8Array(buffer) };
  }
}

/** A bound as a value of the type, or undefined if it is of no use. */
export function boundValue(bytes: Uint8Array, storage: Storage, type: PrimitiveType): Primitive | undefined {
  const physical = physicalOf(bytes, storage);
  // Upper-case text sorts differently from the uuid that it spells.
  if (!physical || (type.kind === 'uuid' && storage.annotation?.kind === 'string')) return undefined;
  try {
    const value = converter(storage, type)?.(physical, null)[0] as Primitive | undefined;
    // A bound cut in the middle of a character no longer sorts where it did.
    return Number.isNaN(value) || (typeof value === 'string' && value.includes('\ufffd')) ? undefined : value;
  } catch (error) {
    if (hasCode(error, 'CORRUPT')) return undefined;
    throw error;
  }
}

/** A value as a page holds it, without a length before it. */
export function plainBytes(value: Primitive, { physical, length }: Storage, type: PrimitiveType): Uint8Array {
  if (type.kind !== 'decimal') return toBytes(type, value);
  if (physical === 'INT32') return toBytes({ kind: 'int' }, Number(value));
  return physical === 'INT64' ? toBytes({ kind: 'long' }, value) : unscaledToBytes(value as bigint, length);
}

export function statisticsOf(summary: ColumnSummary, storage: Storage, type: PrimitiveType): Statistics {
  const { nullCount, nanCount, lower, upper } = summary;
  // The footer has no NaN count, so bounds would let a reader skip the NaNs.
  if (lower === undefined || upper === undefined || nanCount > 0) return { nullCount };
  // Parquet wants a zero bound to cover both zeros.
  const min = lower === 0 ? -0 : truncateLower(lower, type, BOUND_LENGTH);
  const max = upper === 0 ? 0 : (truncateUpper(upper, type, BOUND_LENGTH) ?? upper);
  return { nullCount, min: plainBytes(min, storage, type), max: plainBytes(max, storage, type) };
}
