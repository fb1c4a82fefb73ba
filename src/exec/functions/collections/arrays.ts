// Functions that build and rearrange arrays.
import { checkLength } from '../../../spec/limits';
import type { Value } from '../../../spec/values';
import { executionError } from '../../errors';
import { INT, STRING, listOf, structOf, type DataType } from '../../types';
import type { Kernel, Overload, ScalarFunction } from '../define';
import { rule, type Call, type Items } from '../signature';
import { flatten } from './flatten';

/** Adds an element, which may be null, from the last argument. */
function adding(call: Call, between: readonly DataType[], kernel: Kernel): Overload {
  const element = call.tightest(call.list(0).element, call.types[between.length + 1]);
  return { parameters: [listOf(element), ...between, element], type: listOf(element), takesNulls: true, kernel };
}

/** A position beyond either end pads the gap with nulls. */
function insert(items: Items | null, position: number | null, item: Value): Items | null {
  if (items === null || position === null) return null;
  if (position === 0)
    throw executionError('array_insert has no position 0.', 'It counts from 1, or from -1 at the end.');
  const gap = new Array<Value>(checkLength(Math.max(Math.abs(position) - 1 - items.length, 0))).fill(null);
  if (position > 0) return [...items, ...gap].toSpliced(position - 1, 0, item);
  return [...gap, ...items].toSpliced(gap.length + items.length + position + 1, 0, item);
}

function slice(items: Items, position: number, length: number): Items {
  if (position === 0) throw executionError('slice has no position 0.', 'It counts from 1, or from -1 at the end.');
  if (length < 0) throw executionError(`slice needs a length of 0 or more, but got ${length}.`);
  const start = position > 0 ? position - 1 : items.length + position;
  return start < 0 ? [] : items.slice(start, start + length);
}

function join(items: readonly (string | null)[], separator: string, forNull?: string): string {
  return items.flatMap((item) => item ?? forNull ?? []).join(separator);
}

function zip(...lists: Items[]): Items {
  return Array.from({ length: Math.max(0, ...lists.map((list) => list.length)) }, (_, i) =>
    lists.map((list) => list[i] ?? null),
  );
}

export const ARRAYS: readonly ScalarFunction[] = [
  rule('array', [0, Infinity], (call) => {
    const element = call.common(call.types);
    return {
      parameters: call.types.map(() => element),
      type: listOf(element),
      takesNulls: true,
      kernel: (...items: Value[]) => items,
    };
  }),
  rule('array_repeat', 2, (call) => ({
    parameters: [call.types[0], call.oneOf(1, INT)],
    type: listOf(call.types[0]),
    takesNulls: true,
    kernel: (item: Value, count: number | null) =>
      count === null ? null : new Array<Value>(checkLength(Math.max(count, 0))).fill(item),
  })),
  rule('array_append', 2, (call) => adding(call, [], (items: Items | null, item: Value) => items && [...items, item])),
  rule('array_prepend', 2, (call) => adding(call, [], (items: Items | null, item: Value) => items && [item, ...items])),
  rule('array_insert', 3, (call) => adding(call, [call.oneOf(1, INT)], insert)),
  rule('array_compact', 1, (call) => ({
    parameters: [call.list(0)],
    type: call.list(0),
    kernel: (items: Items) => items.filter((item) => item !== null),
  })),
  rule('slice', 3, (call) => ({
    parameters: [call.list(0), ...call.expect([INT], 1)],
    type: call.list(0),
    kernel: slice,
  })),
  rule('flatten', 1, (call) => {
    const type = call.list(0).element;
    if (type.kind !== 'list') throw call.mismatch(0, 'an array of arrays');
    return {
      parameters: call.types,
      type,
      kernel: (lists: readonly (Items | null)[]) => (lists.includes(null) ? null : flatten(lists as Items[])),
    };
  }),
  rule('array_join', [2, 3], (call) => ({
    parameters: call.expect([listOf(STRING), STRING]),
    type: STRING,
    kernel: join,
  })),
  rule('arrays_zip', [0, Infinity], (call) => {
    const parameters = call.types.map((_, i) => call.list(i));
    const fields = parameters.map(({ element }, i) => ({ name: call.args[i].name ?? String(i), type: element }));
    return { parameters, type: listOf(structOf(fields)), kernel: zip };
  }),
];
