// Aggregates over all of a group's values, or its distinct ones.
import type { Value } from '../../../spec/values';
import { isBinary, plainType } from '../../coercion';
import { comparator, keyFunction } from '../../compare';
import { BINARY, listOf, LONG, STRING, type DataType } from '../../types';
import type { Accumulator, AggregateFunction, AggregateOverload, Argument } from '../define';
import { accept, checkCount, constantArgument, gathering, orderable, typesOf } from './support';

type Tally = [value: Value, count: number];

function tallying(type: DataType, result: (tallies: Tally[]) => Value): () => Accumulator {
  const keyOf = keyFunction(type);
  return () => {
    const groups: Map<unknown, Tally>[] = [];
    return {
      grow(count) {
        while (groups.length < count) groups.push(new Map());
      },
      add(group, value: Value) {
        const key = keyOf(value);
        const tally = groups[group].get(key);
        if (tally) tally[1]++;
        else groups[group].set(key, [value, 1]);
      },
      result: (group) => result([...groups[group].values()]),
    };
  };
}

/** `WITHIN GROUP` comes as two more arguments: `true`, and whether its order descends. */
function mode(args: readonly Argument[], name: string): AggregateOverload {
  checkCount(name, args, 1, 3);
  const type = orderable(name, args[0]);
  if (args[1]) constantArgument(name, args[1], 'second argument');
  const compare = comparator(type);
  const sign = args[2]?.constant === true ? -1 : 1;
  const create = tallying(
    type,
    (tallies) => tallies.sort((a, b) => b[1] - a[1] || sign * compare(a[0], b[0]))[0]?.[0] ?? null,
  );
  return { parameters: typesOf(args), type, create };
}

function joinBytes(parts: readonly Uint8Array[], separator: Uint8Array): Uint8Array {
  return Uint8Array.from(parts.flatMap((part, i) => (i === 0 ? [...part] : [...separator, ...part])));
}

/** `WITHIN GROUP` comes as two more arguments: a struct of its keys, and `[descending, nullsFirst]` for each. */
function listagg(args: readonly Argument[], name: string): AggregateOverload {
  if (args.length !== 4) checkCount(name, args, 1, 2);
  const type = isBinary(args[0].type) ? BINARY : accept(name, args[0], STRING);
  if (args[1] && args[1].type.kind !== 'unknown') accept(name, args[1], type);
  const separator = args[1] ? constantArgument(name, args[1], 'delimiter') : null;
  const directions = (args[3]?.constant ?? []) as [boolean, boolean][];
  const compares = args[2]?.type.kind === 'struct' ? args[2].type.fields.map((field) => comparator(field.type)) : [];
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
    parameters: [type, ...typesOf(args.slice(1))],
    type,
    takesNulls: true,
    create() {
      const rows = gather();
      return { ...rows, add: (group, value, _, keys) => value === null || rows.add(group, value, keys) };
    },
  };
}

export const COLLECTIONS: readonly AggregateFunction[] = [
  {
    names: ['collect_list', 'array_agg'],
    resolve(args, name) {
      checkCount(name, args, 1);
      return { parameters: typesOf(args), type: listOf(args[0].type), create: gathering((values) => [...values]) };
    },
  },
  {
    names: ['collect_set'],
    resolve(args, name) {
      checkCount(name, args, 1);
      const type = orderable(name, args[0]);
      return {
        parameters: [type],
        type: listOf(type),
        create: tallying(type, (tallies) => tallies.map(([value]) => value)),
      };
    },
  },
  {
    // Gives the exact count, which lies within any error that was asked for.
    names: ['approx_count_distinct'],
    resolve(args, name) {
      checkCount(name, args, 1, 2);
      return {
        parameters: typesOf(args),
        type: LONG,
        create: tallying(plainType(args[0].type), (tallies) => BigInt(tallies.length)),
      };
    },
  },
  { names: ['mode'], resolve: mode },
  { names: ['listagg', 'string_agg'], resolve: listagg },
];
