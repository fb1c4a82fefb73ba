// Aggregates over all of a group's values, or its distinct ones.
import type { Value } from '../../../spec/values';
import { plainType } from '../../coercion';
import { comparator, keyFunction } from '../../compare';
import { ENTRY_WEIGHT, weightOf } from '../../memory';
import { BINARY, listOf, LONG, structOf, type DataType } from '../../types';
import type { Accumulator, AggregateFunction, AggregateOverload } from '../define';
import { rule, type Call } from '../signature';
import { gathering } from './accumulators';

type Tally = [value: Value, count: number];

function tallying(type: DataType, result: (tallies: Tally[]) => Value): () => Accumulator {
  const keyOf = keyFunction(type);
  return () => {
    const groups: Map<unknown, Tally>[] = [];
    let weight = 0;
    return {
      weight: () => weight + groups.length * 4 * ENTRY_WEIGHT,
      grow(count) {
        while (groups.length < count) groups.push(new Map());
      },
      add(group, value: Value) {
        const key = keyOf(value);
        const tally = groups[group].get(key);
        if (tally) return void tally[1]++;
        groups[group].set(key, [value, 1]);
        weight += 2 * ENTRY_WEIGHT + weightOf(value);
      },
      result: (group) => result([...groups[group].values()]),
    };
  };
}

/** `WITHIN GROUP` comes as two more arguments: `true`, and whether its order descends. */
function mode(call: Call): AggregateOverload {
  const type = call.orderable(call.types[0]);
  if (call.args[1]) call.constant(1);
  const compare = comparator(type);
  const sign = call.args[2]?.constant === true ? -1 : 1;
  const create = tallying(
    type,
    (tallies) => tallies.sort((a, b) => b[1] - a[1] || sign * compare(a[0], b[0]))[0]?.[0] ?? null,
  );
  return { parameters: call.types, type, create };
}

function joinBytes(parts: readonly Uint8Array[], separator: Uint8Array): Uint8Array {
  return Uint8Array.from(parts.flatMap((part, i) => (i === 0 ? [...part] : [...separator, ...part])));
}

/** `WITHIN GROUP` comes as two more arguments: a struct of its keys, and `[descending, nullsFirst]` for each. */
function listagg(call: Call): AggregateOverload {
  if (call.args.length !== 4) call.checkArity([1, 2]);
  const type = call.stringOrBinary(0);
  if (call.args[1]) call.oneOf(1, type);
  const separator = call.args[1] ? call.constant(1) : null;
  const directions = (call.args[3]?.constant ?? []) as [boolean, boolean][];
  const keyType = call.types.at(2);
  const compares = keyType?.kind === 'struct' ? keyType.fields.map((field) => comparator(field.type)) : [];
  const order = ([, a]: [Value, Value[]], [, b]: [Value, Value[]]): number => {
    for (const [i, [descending, nullsFirst]] of directions.entries()) {
      const nulls = Number(b[i] === null) - Number(a[i] === null);
      const result =
        a[i] === null || b[i] === null
          ? nullsFirst
            ? nulls
            : -nulls
          : compares[i](a[i], b[i]) * (descending ? -1 : 1);
      if (result !== 0) return result;
    }
    return 0;
  };
  const gather = gathering<[Value, Value[]]>((rows) => {
    if (rows.length === 0) return null;
    const values = rows.toSorted(order).map(([value]) => value);
    return type === BINARY
      ? joinBytes(values as Uint8Array[], (separator ?? new Uint8Array()) as Uint8Array)
      : values.join(String(separator ?? ''));
  }, true);
  return {
    parameters: [type, ...call.types.slice(1)],
    type,
    takesNulls: true,
    create() {
      const rows = gather();
      return { ...rows, add: (group, value, _, keys) => value === null || rows.add(group, value, keys) };
    },
  };
}

const DEFAULT_TOP_K = 5;

/** Gives the exact counts, which lie within any error that was asked for. */
function topK(call: Call): AggregateOverload {
  const type = call.orderable(call.types[0]);
  const k = call.args[1] ? call.constantInt(1) : DEFAULT_TOP_K;
  if (k === null || k < 1) throw call.error('needs a positive number of items');
  return {
    parameters: call.types,
    type: listOf(
      structOf([
        { name: 'item', type },
        { name: 'count', type: LONG },
      ]),
    ),
    takesNulls: true,
    create: tallying(type, (tallies) =>
      tallies
        .sort((a, b) => b[1] - a[1])
        .slice(0, k)
        .map(([item, count]) => [item, BigInt(count)]),
    ),
  };
}

export const COLLECTIONS: readonly AggregateFunction[] = [
  rule('collect_list array_agg', 1, ({ types }) => ({
    parameters: types,
    type: listOf(types[0]),
    create: gathering((values) => [...values]),
  })),
  rule('collect_set', 1, (call) => ({
    parameters: call.types,
    type: listOf(call.orderable(call.types[0])),
    create: tallying(call.types[0], (tallies) => tallies.map(([value]) => value)),
  })),
  // Gives the exact count, which lies within any error that was asked for.
  rule('approx_count_distinct', [1, 2], ({ types }) => ({
    parameters: types,
    type: LONG,
    create: tallying(plainType(types[0]), (tallies) => BigInt(tallies.length)),
  })),
  rule('approx_top_k', [1, 3], topK),
  rule('mode', [1, 3], mode),
  rule('listagg string_agg', [1, 4], listagg),
];
