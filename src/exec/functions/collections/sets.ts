// Array functions that compare elements: search, order and set operations.
import type { Value } from '../../../spec/values';
import { comparator, keyFunction, nullsFirst, pickExtreme, type Key } from '../../compare';
import { BOOLEAN, LONG, listOf, type DataType } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, type Items } from '../signature';

type KeyOf = (value: Value) => Key;

/** Keeps the first of equal elements, and none whose key is in `seen`. */
function distinct(items: Items, keyOf: KeyOf, seen = new Set<Key>()): Items {
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

function search(
  name: string,
  type: DataType | undefined,
  answer: (items: Items, matches: (item: Value) => boolean) => Value,
): ScalarFunction {
  return rule(name, 2, (call) => {
    if (name !== 'array_remove' && call.types.some(({ kind }) => kind === 'unknown')) throw call.unfit();
    const given = call.list(0).element;
    const element = call.orderable(
      name === 'array_contains' ? call.common([given, call.types[1]], false) : call.tightest(given, call.types[1]),
    );
    const compare = comparator(element);
    return {
      parameters: [listOf(element), element],
      type: type ?? listOf(element),
      kernel: (items: Items, wanted: Value) => answer(items, (item) => item !== null && compare(item, wanted) === 0),
    };
  });
}

function ofTwo(
  name: string,
  type: DataType | undefined,
  combine: (a: Items, b: Items, keyOf: KeyOf) => Value,
): ScalarFunction {
  return rule(name, 2, (call) => {
    const element = call.orderable(call.tightest(call.list(0).element, call.list(1).element));
    const [list, keyOf] = [listOf(element), keyFunction(element)];
    return { parameters: [list, list], type: type ?? list, kernel: (a: Items, b: Items) => combine(a, b, keyOf) };
  });
}

function intersect(a: Items, b: Items, keyOf: KeyOf): Items {
  const wanted = new Set(b.map(keyOf));
  return a.filter((item) => wanted.delete(keyOf(item)));
}

/** Null where a null element leaves the answer open. */
function overlap(a: Items, b: Items, keyOf: KeyOf): boolean | null {
  if (intersect(a, b, keyOf).some((item) => item !== null)) return true;
  return a.length > 0 && b.length > 0 && (a.includes(null) || b.includes(null)) ? null : false;
}

function extreme(name: string, sign: number): ScalarFunction {
  return rule(name, 1, (call) => {
    const type = call.orderable(call.list(0).element);
    const better = pickExtreme(type, sign);
    return { parameters: [call.list(0)], type, kernel: (items: Items) => items.reduce(better, null) };
  });
}

export const SETS: readonly ScalarFunction[] = [
  search('array_contains', BOOLEAN, (items, matches) => items.some(matches) || (items.includes(null) ? null : false)),
  search('array_position', LONG, (items, matches) => BigInt(items.findIndex(matches) + 1)),
  search('array_remove', undefined, (items, matches) => items.filter((item) => !matches(item))),
  rule('array_distinct', 1, (call) => {
    const keyOf = keyFunction(call.orderable(call.list(0).element));
    return { parameters: [call.list(0)], type: call.list(0), kernel: (items: Items) => distinct(items, keyOf) };
  }),
  ofTwo('array_union', undefined, (a, b, keyOf) => distinct([...a, ...b], keyOf)),
  ofTwo('array_intersect', undefined, intersect),
  ofTwo('array_except', undefined, (a, b, keyOf) => distinct(a, keyOf, new Set(b.map(keyOf)))),
  ofTwo('arrays_overlap', BOOLEAN, overlap),
  extreme('array_max', 1),
  extreme('array_min', -1),
  rule('sort_array', [1, 2], (call) => {
    const compare = nullsFirst(comparator(call.orderable(call.list(0).element)));
    return {
      parameters: [call.list(0), ...call.expect([BOOLEAN], 1)],
      type: call.list(0),
      kernel: (items: Items, ascending = true) => items.toSorted(ascending ? compare : (a, b) => compare(b, a)),
    };
  }),
];
