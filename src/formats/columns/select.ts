// Picking and joining rows of batches.
import { sumOf } from '../../spec/collections';
import type { Value } from '../../spec/values';
import type { Batch, Column, Values } from './batch';
import { wordsOf } from './words';

type TypedValues = Exclude<Values, Value[]>;

function allocateLike(values: TypedValues, length: number): TypedValues {
  return new (values.constructor as new (length: number) => TypedValues)(length);
}

/** Copies 32-bit words, so that one loop serves every typed array and no bigint is made. */
function takeTyped(values: TypedValues, rows: Int32Array): TypedValues {
  const taken = allocateLike(values, rows.length);
  const from = wordsOf(values);
  const to = wordsOf(taken);
  const { length } = rows;
  if (values.BYTES_PER_ELEMENT === 4) {
    for (let i = 0; i < length; i++) if (rows[i] >= 0) to[i] = from[rows[i]];
    return taken;
  }
  for (let i = 0; i < length; i++) {
    const at = 2 * rows[i];
    if (at < 0) continue;
    to[2 * i] = from[at];
    to[2 * i + 1] = from[at + 1];
  }
  return taken;
}

function takePlain(values: readonly Value[], rows: Int32Array): Value[] {
  const taken = new Array<Value>(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = rows[i] < 0 ? null : values[rows[i]];
  return taken;
}

function takeNulls(source: Uint8Array | null, rows: Int32Array): Uint8Array | null {
  if (source === null && !rows.includes(-1)) return null;
  const nulls = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) nulls[i] = rows[i] < 0 ? 1 : source === null ? 0 : source[rows[i]];
  return nulls.includes(1) ? nulls : null;
}

/** The loops stay fast only while they see one kind of array. */
function asInt32(rows: ArrayLike<number>): Int32Array {
  return rows instanceof Int32Array ? rows : new Int32Array(rows);
}

/** The given rows, in that order. Row -1 gives null. */
export function takeColumn({ values, nulls }: Column, wanted: ArrayLike<number>): Column {
  const rows = asInt32(wanted);
  return {
    values: Array.isArray(values) ? takePlain(values, rows) : takeTyped(values, rows),
    nulls: takeNulls(nulls, rows),
  };
}

export function take(batch: Batch, wanted: ArrayLike<number>): Batch {
  const rows = asInt32(wanted);
  return { length: rows.length, columns: batch.columns.map((column) => takeColumn(column, rows)) };
}

/** A copy of the rows from `start` up to `end`, or the batch itself if that is all of them. */
export function slice(batch: Batch, start: number, end: number): Batch {
  const stop = Math.min(end, batch.length);
  if (start === 0 && stop === batch.length) return batch;
  return {
    length: Math.max(0, stop - start),
    columns: batch.columns.map(({ values, nulls }) => ({
      values: values.slice(start, stop),
      nulls: nulls?.slice(start, stop) ?? null,
    })),
  };
}

export function concatColumns(parts: readonly Column[], length: number): Column {
  const first = parts[0]?.values ?? [];
  const typed = !Array.isArray(first) && parts.every((part) => part.values.constructor === first.constructor);
  const values = typed ? allocateLike(first, length) : new Array<Value>(length);
  const nulls = parts.some((part) => part.nulls) ? new Uint8Array(length) : null;
  let at = 0;
  for (const part of parts) {
    if (Array.isArray(values)) for (let i = 0; i < part.values.length; i++) values[at + i] = part.values[i];
    else (values as Int32Array).set(part.values as Int32Array, at);
    if (part.nulls) nulls?.set(part.nulls, at);
    at += part.values.length;
  }
  return { values, nulls };
}

export function concat(all: readonly Batch[], width: number): Batch {
  const batches = all.filter((batch) => batch.length > 0);
  if (batches.length === 1) return batches[0];
  const length = sumOf(batches, (batch) => batch.length);
  const columnAt = (i: number): Column =>
    concatColumns(
      batches.map((batch) => batch.columns[i]),
      length,
    );
  return { length, columns: Array.from({ length: width }, (_, i) => columnAt(i)) };
}
