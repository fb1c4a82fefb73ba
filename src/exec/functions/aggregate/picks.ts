// Aggregates that pick one of a group's values, or combine them bit by bit.
import type { Value } from '../../../spec/values';
import { comparator } from '../../compare';
import { BOOLEAN, isIntegral } from '../../types';
import type { AggregateFunction, AggregateOverload, Argument } from '../define';
import { accept, checkCount, constantArgument, folding, orderable, reducing, typesOf, wrongType } from './support';

/** Empty until a row is picked, which tells no row from a null value. */
type Picked = readonly Value[];

function extreme(args: readonly Argument[], name: string): AggregateOverload {
  checkCount(name, args, 1);
  const type = orderable(name, args[0]);
  const compare = comparator(type);
  const sign = name === 'max' ? 1 : -1;
  return { parameters: [type], type, create: reducing<Value>((a, b) => (sign * compare(b, a) > 0 ? b : a)) };
}

function extremeBy(args: readonly Argument[], name: string): AggregateOverload {
  checkCount(name, args, 2);
  const compare = comparator(orderable(name, args[1]));
  const sign = name === 'max_by' ? 1 : -1;
  // Of rows that tie, Spark keeps the last.
  const add = (picked: Picked, value: Value, key: Value = null): Picked =>
    key !== null && (picked.length === 0 || sign * compare(key, picked[1]) >= 0) ? [value, key] : picked;
  const create = folding<Picked>({
    start: () => [],
    add,
    merge: (picked, [value, key]) => add(picked, value, key),
    result: ([value = null]) => value,
  });
  return { parameters: typesOf(args), type: args[0].type, takesNulls: true, create };
}

function firstOrLast(args: readonly Argument[], name: string): AggregateOverload {
  checkCount(name, args, 1, 2);
  if (args[1] && args[1].type.kind !== 'boolean') throw wrongType(name, 'a boolean as its second argument', args[1]);
  const ignoreNulls = args[1] && constantArgument(name, args[1], 'second argument');
  const last = name.startsWith('last');
  const add = (picked: Picked, value: Value): Picked => (last || picked.length === 0 ? [value] : picked);
  const create = folding<Picked>({
    start: () => [],
    add,
    merge: (picked, other) => (other.length === 0 ? picked : add(picked, other[0])),
    result: ([value = null]) => value,
  });
  return { parameters: typesOf(args), type: args[0].type, takesNulls: !ignoreNulls, create };
}

function logical(names: string[], combine: (a: boolean, b: boolean) => boolean): AggregateFunction {
  return {
    names,
    resolve(args, name) {
      checkCount(name, args, 1);
      return { parameters: [accept(name, args[0], BOOLEAN)], type: BOOLEAN, create: reducing(combine) };
    },
  };
}

/** The operators work alike on two numbers and on two bigints. */
function bitwise(name: string, combine: (a: number, b: number) => number): AggregateFunction {
  return {
    names: [name],
    resolve(args) {
      checkCount(name, args, 1);
      if (!isIntegral(args[0].type)) throw wrongType(name, 'an integer', args[0]);
      return { parameters: typesOf(args), type: args[0].type, create: reducing(combine) };
    },
  };
}

export const PICKS: readonly AggregateFunction[] = [
  { names: ['min', 'max'], resolve: extreme },
  { names: ['min_by', 'max_by'], resolve: extremeBy },
  { names: ['first', 'first_value', 'any_value', 'last', 'last_value'], resolve: firstOrLast },
  logical(['bool_and', 'every'], (a, b) => a && b),
  logical(['bool_or', 'any', 'some'], (a, b) => a || b),
  bitwise('bit_and', (a, b) => a & b),
  bitwise('bit_or', (a, b) => a | b),
  bitwise('bit_xor', (a, b) => a ^ b),
];
