// The keys by which equality deletes match rows. Null matches null.
import { valueAt, type Column } from '../formats/columns/batch';
import { partitionKey } from '../spec/partition';
import type { Value } from '../spec/values';

/** Two rows match exactly when a Set takes their keys to be the same. */
export type EqualityKey = null | boolean | number | bigint | string;

/** A key column is read as its top-level field, with every struct on the way pruned to one child. */
function leafValue(column: Column, row: number): Value {
  let value = valueAt(column, row);
  while (Array.isArray(value)) value = value[0] as Value;
  return value;
}

export function equalityKey(columns: readonly Column[], row: number): EqualityKey {
  if (columns.length > 1) return partitionKey(columns.map((column) => leafValue(column, row)));
  const value = leafValue(columns[0], row);
  return value instanceof Uint8Array || Object.is(value, -0) ? partitionKey([value]) : (value as EqualityKey);
}
