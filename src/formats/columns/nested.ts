// Takes columns of structs, lists and maps apart, and puts them together.
import type { Value } from '../../spec/values';
import { columnOf, valueAt, type Column } from './batch';

/** One field of a struct column, null where the struct is. On a map's entries, 0 is the key and 1 the value. */
export function fieldColumn(structs: Column, index: number): Column {
  const values = new Array<Value>(structs.values.length);
  for (let row = 0; row < values.length; row++) {
    values[row] = (valueAt(structs, row) as readonly Value[] | null)?.[index] ?? null;
  }
  return columnOf(values);
}

/** The elements of all lists, or the entries of all maps, and where those of each row start. */
export function flatten(lists: Column): { offsets: Int32Array; elements: Column } {
  const offsets = new Int32Array(lists.values.length + 1);
  const elements: Value[] = [];
  for (let row = 0; row < lists.values.length; row++) {
    for (const element of (valueAt(lists, row) as readonly Value[] | null) ?? []) elements.push(element);
    offsets[row + 1] = elements.length;
  }
  return { offsets, elements: columnOf(elements) };
}

export function structColumn(fields: readonly Column[], length: number, nulls: Uint8Array | null): Column {
  const values = new Array<Value>(length);
  for (let row = 0; row < length; row++) values[row] = nulls?.[row] ? null : fields.map((field) => valueAt(field, row));
  return { values, nulls };
}

/** The reverse of `flatten`. */
export function listColumn(elements: Column, offsets: Int32Array, nulls: Uint8Array | null): Column {
  const values = new Array<Value>(offsets.length - 1);
  for (let row = 0; row < values.length; row++) {
    const list = new Array<Value>(offsets[row + 1] - offsets[row]);
    for (let i = 0; i < list.length; i++) list[i] = valueAt(elements, offsets[row] + i);
    values[row] = nulls?.[row] ? null : list;
  }
  return { values, nulls };
}
