// Functions that build maps and structs, and take maps apart.
import type { Value } from '../../../spec/values';
import { executionError } from '../../errors';
import { STRING, listOf, mapOf, structOf } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, type Call, type Entries, type Items } from '../signature';
import { buildMap, mapKeyType } from './build-map';

function pairsOf<T>(items: readonly T[]): [T, T][] {
  return Array.from({ length: items.length / 2 }, (_, i) => [items[2 * i], items[2 * i + 1]]);
}

function checkPairs(call: Call): void {
  if (call.args.length % 2 !== 0) throw call.error(`takes an even number of arguments, but got ${call.args.length}`);
}

export const MAPS: readonly ScalarFunction[] = [
  rule('map', [0, Infinity], (call) => {
    checkPairs(call);
    const [key, value] = [0, 1].map((side) => call.common(pairsOf(call.types).map((pair) => pair[side])));
    const build = buildMap(mapKeyType(call, key));
    return {
      parameters: call.types.map((_, i) => (i % 2 === 0 ? key : value)),
      type: mapOf(key, value),
      takesNulls: true,
      kernel: (...items: Value[]) => build(pairsOf(items)),
    };
  }),
  rule('map_from_arrays', 2, (call) => {
    const [keys, values] = [call.list(0), call.list(1)];
    const build = buildMap(mapKeyType(call, keys.element));
    const kernel = (a: Items, b: Items): Entries => {
      if (a.length !== b.length) throw executionError(`map_from_arrays got ${a.length} keys and ${b.length} values.`);
      return build(a.map((key, i) => [key, b[i]]));
    };
    return { parameters: [keys, values], type: mapOf(keys.element, values.element), kernel };
  }),
  rule('map_from_entries', 1, (call) => {
    const entry = call.list(0).element;
    if (entry.kind !== 'struct' || entry.fields.length !== 2)
      throw call.mismatch(0, 'an array of structs with two fields');
    const [key, value] = entry.fields.map((field) => field.type);
    const build = buildMap(mapKeyType(call, key));
    return {
      parameters: call.types,
      type: mapOf(key, value),
      kernel: (entries: Items) => (entries.includes(null) ? null : build(entries as Entries)),
    };
  }),
  rule('map_concat', [0, Infinity], (call) => {
    const maps = call.types.map((_, i) => call.map(i));
    const [key, value] =
      maps.length === 0
        ? [STRING, STRING]
        : [
            call.common(
              maps.map((map) => map.key),
              false,
            ),
            call.common(maps.map((map) => map.value)),
          ];
    const [type, build] = [mapOf(key, value), buildMap(key)];
    return {
      parameters: maps.map(() => type),
      type,
      kernel: (...parts: Entries[]) => build(parts.flatMap((part) => part)),
    };
  }),
  rule('map_keys', 1, (call) => ({
    parameters: [call.map(0)],
    type: listOf(call.map(0).key),
    kernel: (entries: Entries) => entries.map(([key]) => key),
  })),
  rule('map_values', 1, (call) => ({
    parameters: [call.map(0)],
    type: listOf(call.map(0).value),
    kernel: (entries: Entries) => entries.map(([, value]) => value),
  })),
  rule('map_entries', 1, (call) => {
    const { key, value } = call.map(0);
    const entry = structOf([
      { name: 'key', type: key },
      { name: 'value', type: value },
    ]);
    return { parameters: [call.map(0)], type: listOf(entry), kernel: (entries: Entries) => entries };
  }),
  rule('struct', [0, Infinity], (call) => ({
    parameters: call.types,
    type: structOf(call.args.map(({ name, type }, i) => ({ name: name ?? `col${i + 1}`, type }))),
    takesNulls: true,
    kernel: (...values: Value[]) => values,
  })),
  rule('named_struct', [0, Infinity], (call) => {
    checkPairs(call);
    const fields = pairsOf(call.types).map(([, type], i) => {
      const name = call.constantString(2 * i);
      if (name === null) throw call.mismatch(2 * i, "a field's name");
      return { name, type };
    });
    return {
      parameters: call.types,
      type: structOf(fields),
      takesNulls: true,
      kernel: (...items: Value[]) => items.filter((_, i) => i % 2 === 1),
    };
  }),
];
