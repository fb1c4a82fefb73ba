// Aggregates that pick one of a group's values, or combine them bit by bit.
import type { Value } from '../../../spec/values';
import { comparator } from '../../compare';
import { BOOLEAN, INT, isIntegral } from '../../types';
import type { AggregateFunction, AggregateOverload } from '../define';
import { rule, type Call } from '../signature';
import { folding, reducing } from './accumulators';

/** Empty until a row is picked, which tells no row from a null value. */
type Picked = readonly Value[];

function extreme(call: Call): AggregateOverload {
  const type = call.orderable(call.types[0]);
  const compare = comparator(type);
  const sign = call.name === 'max' ? 1 : -1;
  return { parameters: [type], type, create: reducing<Value>((a, b) => (sign * compare(b, a) > 0 ? b : a)) };
}

function extremeBy(call: Call): AggregateOverload {
  const compare = comparator(call.orderable(call.types[1]));
  const sign = call.name === 'max_by' ? 1 : -1;
  // Of rows that tie, Spark keeps the last.
  const add = (picked: Picked, value: Value, key: Value = null): Picked =>
    key !== null && (picked.length === 0 || sign * compare(key, picked[1]) >= 0) ? [value, key] : picked;
  const create = folding<Picked>({
    start: () => [],
    add,
    merge: (picked, [value, key]) => add(picked, value, key),
    result: ([value = null]) => value,
  });
  return { parameters: call.types, type: call.types[0], takesNulls: true, create };
}

function firstOrLast(call: Call): AggregateOverload {
  if (call.args[1] && call.types[1].kind !== 'boolean') throw call.mismatch(1, 'a boolean');
  const ignoreNulls = call.args[1] && call.constant(1);
  const last = call.name.startsWith('last');
  const add = (picked: Picked, value: Value): Picked => (last || picked.length === 0 ? [value] : picked);
  const create = folding<Picked>({
    start: () => [],
    add,
    merge: (picked, other) => (other.length === 0 ? picked : add(picked, other[0])),
    result: ([value = null]) => value,
  });
  return { parameters: call.types, type: call.types[0], takesNulls: !ignoreNulls, create };
}

function logical(names: string, combine: (a: boolean, b: boolean) => boolean): AggregateFunction {
  return rule(names, 1, (call) => ({ parameters: call.expect([BOOLEAN]), type: BOOLEAN, create: reducing(combine) }));
}

/** The operators work alike on two numbers and on two bigints. */
function bitwise(name: string, combine: (a: number, b: number) => number): AggregateFunction {
  return rule(name, 1, (call) => {
    const type = call.types[0].kind === 'unknown' ? INT : call.types[0];
    if (!isIntegral(type)) throw call.mismatch(0, 'an integer');
    return { parameters: [type], type, create: reducing(combine) };
  });
}

export const PICKS: readonly AggregateFunction[] = [
  rule('min max', 1, extreme),
  rule('min_by max_by', 2, extremeBy),
  rule('first first_value any_value last last_value', [1, 2], firstOrLast),
  logical('bool_and every', (a, b) => a && b),
  logical('bool_or any some', (a, b) => a || b),
  bitwise('bit_and', (a, b) => a & b),
  bitwise('bit_or', (a, b) => a | b),
  bitwise('bit_xor', (a, b) => a ^ b),
];
