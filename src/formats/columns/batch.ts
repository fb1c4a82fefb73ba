import type { Value } from '../../spec/values';

/** Fixed-width values lie in Arrow's layout, so they come from and go to Arrow without a copy. */
export type Values = Int32Array | Float32Array | Float64Array | BigInt64Array | Value[];

/**
 * The values of one column in a batch. `values[row]` is the row's value, unless `nulls[row]` is 1: then
 * it means nothing. Any type may use a plain array. Columns are shared, so nothing changes one.
 */
export interface Column {
  readonly values: Values;
  /** Null where no row is null. */
  readonly nulls: Uint8Array | null;
}

/** Rows, a column at a time. Names and types travel apart from it. */
export interface Batch {
  readonly length: number;
  readonly columns: readonly Column[];
}

export function valueAt(column: Column, row: number): Value {
  return column.nulls?.[row] ? null : column.values[row];
}

/** Wraps the array, which the caller gives up. */
export function columnOf(values: Value[]): Column {
  let nulls: Uint8Array | null = null;
  for (let row = 0; row < values.length; row++) {
    if (values[row] === null) (nulls ??= new Uint8Array(values.length))[row] = 1;
  }
  return { values, nulls };
}

export function constantColumn(value: Value, length: number): Column {
  return {
    values: new Array<Value>(length).fill(value),
    nulls: value === null ? new Uint8Array(length).fill(1) : null,
  };
}

export function batchOfRows(rows: readonly (readonly Value[])[], width: number): Batch {
  return { length: rows.length, columns: Array.from({ length: width }, (_, i) => columnOf(rows.map((row) => row[i]))) };
}

export function rowAt(batch: Batch, row: number): Value[] {
  return batch.columns.map((column) => valueAt(column, row));
}

export function rowsOf(batch: Batch): Value[][] {
  return Array.from({ length: batch.length }, (_, row) => rowAt(batch, row));
}

/** The buffers to transfer with a batch that the sender no longer needs. */
export function buffersOf(batch: Batch): ArrayBuffer[] {
  const views = batch.columns
    .flatMap(({ values, nulls }) => [values, nulls])
    .filter((view) => ArrayBuffer.isView(view));
  return [...new Set(views.map((view) => view.buffer as ArrayBuffer))];
}
