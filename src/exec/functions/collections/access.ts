// Reading one element of an array or a map, and their sizes.
import type { Value } from '../../../spec/values';
import { comparator } from '../../compare';
import { executionError } from '../../errors';
import { BOOLEAN, INT, isIntegral, mapOf, type DataType } from '../../types';
import type { Overload, ScalarFunction } from '../define';
import { rule, type Call, type Entries, type Items } from '../signature';

function outOfBounds(index: number, items: Items, hint: string): never {
  throw executionError(`The index ${index} is out of bounds for an array of ${items.length} elements.`, hint);
}

function entryFinder(keyType: DataType): (entries: Entries, key: Value) => Entries[number] | undefined {
  const compare = comparator(keyType);
  return (entries, key) => entries.find((entry) => compare(entry[0], key) === 0);
}

function lookUp(call: Call, key: DataType): Overload {
  const { value } = call.map(0);
  const find = entryFinder(call.orderable(key));
  return {
    parameters: [mapOf(key, value), key],
    type: value,
    kernel: (entries: Entries, wanted: Value) => find(entries, wanted)?.[1] ?? null,
  };
}

function byIndex(call: Call, kernel: (items: Items, index: number) => Value): Overload {
  if (!isIntegral(call.types[1]) && call.types[1].kind !== 'unknown') throw call.mismatch(1, 'an integer');
  return { parameters: [call.list(0), INT], type: call.list(0).element, kernel };
}

function elementAt(call: Call): Overload {
  if (call.types[0].kind === 'map') return lookUp(call, call.tightest(call.types[0].key, call.types[1]));
  if (call.types[1].kind === 'long') throw call.mismatch(1, 'an int');
  return byIndex(call, (items, index) => {
    if (index === 0) throw executionError(`${call.name} has no index 0.`, 'It counts from 1, or from -1 at the end.');
    if (Math.abs(index) <= items.length) return items.at(index > 0 ? index - 1 : index) as Value;
    return call.name === 'try_element_at' ? null : outOfBounds(index, items, 'Use try_element_at to get null instead.');
  });
}

export const ACCESS: readonly ScalarFunction[] = [
  rule('[]', 2, (call) => {
    const base = call.types[0];
    if (base.kind === 'map') return lookUp(call, call.oneOf(1, base.key));
    if (base.kind !== 'list') throw call.mismatch(0, 'an array or a map');
    return byIndex(call, (items, index) =>
      index >= 0 && index < items.length
        ? items[index]
        : outOfBounds(index, items, 'Brackets count from 0. Use get(array, index) to get null instead.'),
    );
  }),
  rule('get', 2, (call) => ({
    parameters: [call.list(0), call.oneOf(1, INT)],
    type: call.list(0).element,
    kernel: (items: Items, index: number) => items[index] ?? null,
  })),
  rule('element_at try_element_at', 2, elementAt),
  rule('map_contains_key', 2, (call) => {
    if (call.types[1].kind === 'unknown') throw call.mismatch(1, 'a key with a type');
    const key = call.orderable(call.common([call.map(0).key, call.types[1]], false));
    const find = entryFinder(key);
    return {
      parameters: [mapOf(key, call.map(0).value), key],
      type: BOOLEAN,
      kernel: (entries: Entries, wanted: Value) => find(entries, wanted) !== undefined,
    };
  }),
  rule('size cardinality array_size', 1, (call) => ({
    parameters: [call.types[0].kind === 'map' && call.name !== 'array_size' ? call.types[0] : call.list(0)],
    type: INT,
    kernel: (items: Items) => items.length,
  })),
];
