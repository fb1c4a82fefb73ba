import type { Value } from '../../spec/values';
import type { Batch } from './batch';

const SLOT = 8;
const OBJECT_HEADER = 16;
const TYPED_ARRAY_HEADER = 128;

function valueSize(value: Value): number {
  if (typeof value === 'string') return SLOT + OBJECT_HEADER + value.length;
  if (typeof value === 'bigint') return SLOT + OBJECT_HEADER;
  if (value === null || typeof value !== 'object') return SLOT;
  return value instanceof Uint8Array ? TYPED_ARRAY_HEADER + value.length : arraySize(value);
}

function arraySize(values: readonly Value[]): number {
  let size = SLOT + 2 * OBJECT_HEADER;
  // A null row's slot may be a hole.
  for (let i = 0; i < values.length; i++) size += valueSize(values[i] ?? null);
  return size;
}

/** Roughly the bytes of memory that a batch holds. */
export function sizeOfBatch({ columns }: Batch): number {
  let size = 0;
  for (const { values, nulls } of columns) {
    size += Array.isArray(values) ? arraySize(values) : TYPED_ARRAY_HEADER + values.byteLength;
    if (nulls) size += TYPED_ARRAY_HEADER + nulls.length;
  }
  return size;
}
