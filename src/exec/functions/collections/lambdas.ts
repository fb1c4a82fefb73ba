// Higher-order functions. A kernel gets each lambda as a function over values.
import type { Value } from '../../../spec/values';
import { namedLike } from '../../coercion';
import { comparator, keyFunction, nullsFirst, type Key } from '../../compare';
import { executionError } from '../../errors';
import { weigher } from '../../memory';
import { BOOLEAN, INT, listOf, mapOf, sameType, typeName, type DataType } from '../../types';
import type { Overload, ScalarFunction } from '../define';
import { rule, type Call, type Entries, type Items } from '../signature';
import { buildMap, mapKeyType } from './build-map';

type Lambda = (...values: Value[]) => Value;

/** A lambda can make a long array of each item of another. */
function weighing<Item, Made extends Value>(make: (item: Item, i: number) => Made): (item: Item, i: number) => Made {
  const weighed = weigher('A lambda');
  return (item, i) => weighed(make(item, i));
}

/** Binds the lambda in the second argument, which must give this type. */
function giving(call: Call, wanted: DataType, parameters: readonly DataType[], required?: number): DataType {
  const type = call.lambda(1, parameters, required);
  if (sameType(type, wanted) || type.kind === 'unknown') return wanted;
  throw call.error(`needs a lambda that gives ${typeName(wanted)}, but got one that gives ${typeName(type)}`);
}

/** `exists` stops at a true and `forall` at a false. Without one, a null leaves the answer open. */
function quantifier(name: string, decisive: boolean): ScalarFunction {
  const kernel = (items: Items, test: Lambda): boolean | null => {
    let open = false;
    for (const item of items) {
      const result = test(item);
      if (result === decisive) return decisive;
      open ||= result === null;
    }
    return open ? null : !decisive;
  };
  return rule(name, 2, (call) => ({
    parameters: [call.list(0), giving(call, BOOLEAN, [call.list(0).element])],
    type: BOOLEAN,
    kernel,
  }));
}

function aggregate(call: Call): Overload {
  const [list, state] = [call.list(0), call.types[1]];
  const merged = call.lambda(2, [state, list.element]);
  if (!sameType(namedLike(merged, state), state)) {
    throw call.error(
      `starts from ${typeName(state)}, but its lambda gives ${typeName(merged)}`,
      'Cast one of them, so that both have the same type.',
    );
  }
  const finished = call.args.length > 3 ? [call.lambda(3, [state])] : [];
  const kernel = (items: Items | null, start: Value, merge: Lambda, finish: Lambda = (value) => value): Value =>
    items && finish(items.reduce((total, item) => merge(total, item), start));
  return { parameters: [list, state, state, ...finished], type: finished[0] ?? state, takesNulls: true, kernel };
}

function arraySort(call: Call): Overload {
  const list = call.list(0);
  if (call.args.length === 1) {
    const compare = nullsFirst(comparator(call.orderable(list.element)));
    const nullsLast = (a: Value, b: Value): number => (a === null || b === null ? compare(b, a) : compare(a, b));
    return { parameters: [list], type: list, kernel: (items: Items) => items.toSorted(nullsLast) };
  }
  const kernel = (items: Items, compare: Lambda): Items =>
    items.toSorted((a, b) => {
      const order = compare(a, b);
      if (order === null)
        throw executionError(
          "array_sort's lambda gave null.",
          'It must give a negative number, 0 or a positive number.',
        );
      return order as number;
    });
  return { parameters: [list, giving(call, INT, [list.element, list.element])], type: list, kernel };
}

function mapZipWith(call: Call): Overload {
  const [left, right] = [call.map(0), call.map(1)];
  const key = call.orderable(call.common([left.key, right.key], false));
  const value = call.lambda(2, [key, left.value, right.value]);
  const keyOf = keyFunction(key);
  const kernel = (a: Entries, b: Entries, combine: Lambda): Entries => {
    const rows = new Map<Key, Value[]>(a.map(([k, v]) => [keyOf(k), [k, v, null]]));
    for (const [k, v] of b) rows.set(keyOf(k), [k, rows.get(keyOf(k))?.[1] ?? null, v]);
    return Array.from(rows.values(), (row) => [row[0], combine(...row)]);
  };
  return { parameters: [mapOf(key, left.value), mapOf(key, right.value), value], type: mapOf(key, value), kernel };
}

export const LAMBDAS: readonly ScalarFunction[] = [
  rule('transform', 2, (call) => {
    const element = call.lambda(1, [call.list(0).element, INT], 1);
    return {
      parameters: [call.list(0), element],
      type: listOf(element),
      kernel: (items: Items, map: Lambda) => items.map(weighing((item, i) => map(item, i))),
    };
  }),
  rule('filter', 2, (call) => ({
    parameters: [call.list(0), giving(call, BOOLEAN, [call.list(0).element, INT], 1)],
    type: call.list(0),
    kernel: (items: Items, test: Lambda) => items.filter((item, i) => test(item, i)),
  })),
  quantifier('exists', true),
  quantifier('forall', false),
  rule('aggregate reduce', [3, 4], aggregate),
  rule('array_sort', [1, 2], arraySort),
  rule('zip_with', 3, (call) => {
    const element = call.lambda(2, [call.list(0).element, call.list(1).element]);
    const kernel = (a: Items, b: Items, combine: Lambda): Items =>
      Array.from(
        { length: Math.max(a.length, b.length) },
        weighing((_, i) => combine(a[i] ?? null, b[i] ?? null)),
      );
    return { parameters: [call.list(0), call.list(1), element], type: listOf(element), kernel };
  }),
  rule('map_filter', 2, (call) => {
    const map = call.map(0);
    const kernel = (entries: Entries, test: Lambda): Entries => entries.filter((entry) => test(...entry));
    return { parameters: [map, giving(call, BOOLEAN, [map.key, map.value])], type: map, kernel };
  }),
  rule('transform_keys', 2, (call) => {
    const map = call.map(0);
    const key = mapKeyType(call, call.lambda(1, [map.key, map.value]));
    const build = buildMap(key);
    const kernel = (entries: Entries, rename: Lambda): Entries =>
      build(entries.map((entry) => [rename(...entry), entry[1]]));
    return { parameters: [map, key], type: mapOf(key, map.value), kernel };
  }),
  rule('transform_values', 2, (call) => {
    const map = call.map(0);
    const value = call.lambda(1, [map.key, map.value]);
    const kernel = (entries: Entries, change: Lambda): Entries =>
      entries.map(weighing((entry) => [entry[0], change(...entry)]));
    return { parameters: [map, value], type: mapOf(map.key, value), kernel };
  }),
  rule('map_zip_with', 3, mapZipWith),
];
