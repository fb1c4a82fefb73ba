// A few thousand rows whose columns are decoded when asked for, and only for the rows that are still wanted.
import type { Batch, Column } from './batch';
import type { Encoding } from './dictionary';
import { takeColumn } from './select';

/** Few enough for a column to stay in the processor's cache. */
export const MORSEL_ROWS = 12_288;

/** Ascending rows of a morsel. Undefined stands for all of them. */
export type Selection = Int32Array | undefined;

export interface Morsel {
  readonly length: number;
  column(index: number, rows?: Selection): Column;
  /** For all the rows, where they are stored with a dictionary. */
  encoding(index: number): Encoding | undefined;
}

export function morselOf({ length, columns }: Batch): Morsel {
  return {
    length,
    column: (index, rows) => (rows ? takeColumn(columns[index], rows) : columns[index]),
    encoding: () => undefined,
  };
}

export function selected(morsel: Morsel, indexes: readonly number[], rows: Selection): Batch {
  const partial = rows && rows.length < morsel.length ? rows : undefined;
  return { length: (rows ?? morsel).length, columns: indexes.map((index) => morsel.column(index, partial)) };
}
