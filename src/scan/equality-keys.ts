// The keys by which equality deletes match rows. Null matches null.
import { Grouper } from '../exec/operators/grouper';
import { type DataType, STRING } from '../exec/types';
import { valueAt, type Batch, type Column } from '../formats/columns/batch';
import { fieldColumn } from '../formats/columns/nested';
import { partitionKey } from '../spec/partition';
import { isFloating, type NestedField } from '../spec/types';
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

/** The rows of equality delete files that have the same key columns. Plain data. */
export interface KeySet {
  /** One top-level field for each equality id. */
  readonly fields: readonly NestedField[];
  readonly keys: Batch;
}

function leafType(type: DataType): DataType {
  return type.kind === 'struct' ? leafType(type.fields[0].type) : type;
}

/** Floats go as text, since a hash table takes the two zeros to be one key and Iceberg does not. */
function hashable(column: Column, type: DataType): Column {
  if (type.kind === 'struct') return hashable(fieldColumn(column, 0), type.fields[0].type);
  if (!isFloating(type)) return column;
  return { values: Array.from(column.values as number[], (value) => partitionKey([value])), nulls: column.nulls };
}

/** The result marks with 1 the rows whose key is in the set. */
export function keyMatcher({ fields, keys }: KeySet): (rows: Batch, marks: Uint8Array) => void {
  const types = fields.map(({ type }) => leafType(type));
  const grouper = new Grouper(types.map((type) => (isFloating(type) ? STRING : type)));
  const leaves = ({ length, columns }: Batch): Batch => ({
    length,
    columns: columns.map((column, i) => hashable(column, fields[i].type)),
  });
  grouper.add(leaves(keys));
  return (rows, marks) => {
    const found = grouper.find(leaves(rows));
    for (let row = 0; row < found.length; row++) marks[row] |= ~found[row] >>> 31;
  };
}
