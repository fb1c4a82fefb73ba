// Columns as numbers into a list of values. Work that is done for each value of the list then serves every row.
import type { Column, Values } from './batch';
import { takeColumn } from './select';

export interface Encoding {
  /** Holds no null. The same array serves many batches. */
  readonly dictionary: Values;
  /** -1 is null. */
  readonly codes: Int32Array;
}

/** Beside the columns and not in them, so that a message to another thread does not copy it. */
const encodings = new WeakMap<Values, Encoding>();

export function decodeDictionary(encoding: Encoding): Column {
  const column = takeColumn({ values: encoding.dictionary, nulls: null }, encoding.codes);
  if (Array.isArray(column.values)) encodings.set(column.values, encoding);
  return column;
}

/** What a column of objects or strings was decoded from, if that was on this thread and its codes are not yet freed. */
export function encodingOf({ values }: Column): Encoding | undefined {
  const encoding = encodings.get(values);
  return encoding?.codes.length === values.length ? encoding : undefined;
}
