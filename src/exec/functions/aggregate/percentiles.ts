import type { Value } from '../../../spec/values';
import { nullableCast } from '../../cast/cast';
import { isAnsiInterval, isDatetime } from '../../coercion';
import { comparator } from '../../compare';
import { executionError } from '../../errors';
import { BOOLEAN, DOUBLE, isIntegral, isNumeric, listOf, LONG, type DataType } from '../../types';
import type { AggregateFunction, AggregateOverload } from '../define';
import { rule, type Call } from '../signature';
import { gathering } from './accumulators';

/** One fraction or an array of them, and how the result takes the same shape. */
interface Fractions {
  readonly parameter: DataType;
  typeOf(element: DataType): DataType;
  map(compute: (fraction: number) => Value): Value;
}

/** They are the second argument, which `median` lacks. */
function fractionsOf(call: Call): Fractions {
  const many = call.types[1]?.kind === 'list';
  const parameter = call.args[1] ? call.oneOf(1, many ? listOf(DOUBLE) : DOUBLE) : DOUBLE;
  const value = call.args[1] ? nullableCast(call.types[1], parameter)(call.constant(1)) : 0.5;
  const fractions = (many && value !== null ? value : [value]) as (number | null)[];
  if (!fractions.every((fraction) => fraction !== null && fraction >= 0 && fraction <= 1)) {
    throw call.error('needs a percentage from 0 to 1');
  }
  return {
    parameter,
    typeOf: (element) => (many ? listOf(element) : element),
    map: (compute) => (many ? (fractions as number[]).map(compute) : compute(fractions[0]!)),
  };
}

/** A group's values in order, each as often as its frequency says, without spelling the repeats out. */
function ranked(pairs: readonly [Value, bigint][], sign: number): { count: number; at(index: number): number } {
  if (pairs.some(([, frequency]) => frequency < 0n))
    throw executionError('A percentile cannot have a negative frequency.');
  const compare = comparator(DOUBLE);
  const sorted = pairs
    .map(([value, frequency]) => [Number(value), Number(frequency)])
    .sort((a, b) => sign * compare(a[0], b[0]));
  let count = 0;
  const ends = sorted.map(([, frequency]) => (count += frequency));
  return { count, at: (index) => sorted[ends.findIndex((end) => end > index)][0] };
}

/** `percentile_cont` and `percentile_disc` come as the value, the percentage, and whether the order descends. */
function exact(call: Call): AggregateOverload {
  const { name } = call;
  const input = isAnsiInterval(call.types[0]) ? call.types[0] : call.oneOf(0, DOUBLE);
  const fractions = fractionsOf(call);
  const weighted = name === 'percentile' && call.args.length === 3;
  if (weighted && !isIntegral(call.types[2])) throw call.mismatch(2, 'an integer frequency');
  const sign = !weighted && call.args[2]?.constant === true ? -1 : 1;
  const type: DataType =
    input.kind === 'day-time'
      ? { ...input, start: 'day', end: 'second' }
      : input.kind === 'year-month'
        ? { ...input, start: 'year', end: 'month' }
        : input;
  const typed = (value: number): Value =>
    type.kind === 'day-time' ? BigInt(Math.trunc(value)) : type.kind === 'year-month' ? Math.trunc(value) : value;

  const result = (pairs: readonly [Value, bigint][]): Value => {
    const { count, at } = ranked(pairs, sign);
    if (count === 0) return null;
    return fractions.map((fraction) => {
      if (name === 'percentile_disc') return typed(at(Math.max(0, Math.ceil(fraction * count) - 1)));
      const position = (count - 1) * fraction;
      const [low, high] = [Math.floor(position), Math.ceil(position)];
      const [a, b] = [at(low), at(high)];
      return typed(a === b ? a : (high - position) * a + (position - low) * b);
    });
  };
  const gather = gathering(result, true);
  return {
    parameters: [input, fractions.parameter, weighted ? LONG : BOOLEAN].slice(0, call.args.length),
    type: fractions.typeOf(type),
    create() {
      const pairs = gather();
      return {
        ...pairs,
        add: (group, value, _, frequency) => pairs.add(group, value, weighted ? frequency : (1n as never)),
      };
    },
  };
}

/** Gives the exact answer, which lies within any accuracy that was asked for. */
function approximate(call: Call): AggregateOverload {
  const given = call.types[0];
  const type = isNumeric(given) || isDatetime(given) || isAnsiInterval(given) ? given : call.oneOf(0, DOUBLE);
  const fractions = fractionsOf(call);
  if (call.args[2] && !(isIntegral(call.types[2]) && Number(call.constant(2)) > 0)) {
    throw call.error('needs a positive integer as its accuracy');
  }
  const create = gathering((values) => {
    if (values.length === 0) return null;
    const sorted = values.toSorted(comparator(type));
    return fractions.map((fraction) => sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)]);
  });
  return {
    parameters: [type, fractions.parameter, LONG].slice(0, call.args.length),
    type: fractions.typeOf(type),
    create,
  };
}

export const PERCENTILES: readonly AggregateFunction[] = [
  rule('median', 1, exact),
  rule('percentile percentile_cont percentile_disc', [2, 3], exact),
  rule('percentile_approx approx_percentile', [2, 3], approximate),
];
