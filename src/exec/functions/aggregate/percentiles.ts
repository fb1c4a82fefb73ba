import { BergyError } from '../../../spec/errors';
import type { Value } from '../../../spec/values';
import { castKernel } from '../../cast/cast';
import { isAnsiInterval, isDatetime } from '../../coercion';
import { comparator } from '../../compare';
import { executionError } from '../../errors';
import { DOUBLE, isIntegral, isNumeric, listOf, LONG, type DataType } from '../../types';
import type { AggregateFunction, AggregateOverload, Argument } from '../define';
import { accept, checkCount, constantArgument, gathering, wrongType } from './support';

/** One fraction or an array of them, and how the result takes the same shape. */
interface Fractions {
  readonly parameter: DataType;
  typeOf(element: DataType): DataType;
  map(compute: (fraction: number) => Value): Value;
}

function fractionsOf(name: string, arg: Argument): Fractions {
  const many = arg.type.kind === 'list';
  const parameter = accept(name, arg, many ? listOf(DOUBLE) : DOUBLE);
  const constant = constantArgument(name, arg, 'percentage');
  const value = constant === null ? null : castKernel(arg.type, parameter)(constant);
  const fractions = (many && value !== null ? value : [value]) as (number | null)[];
  if (!fractions.every((fraction) => fraction !== null && fraction >= 0 && fraction <= 1)) {
    throw new BergyError('ANALYSIS', `The percentage of ${name} must be from 0 to 1.`);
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

const HALF: Argument = { type: DOUBLE, constant: 0.5 };

/** `percentile_cont` and `percentile_disc` come as the value, the percentage, and whether the order descends. */
function exact(args: readonly Argument[], name: string): AggregateOverload {
  checkCount(name, args, name === 'median' ? 1 : 2, name === 'median' ? 1 : 3);
  const input = isAnsiInterval(args[0].type) ? args[0].type : accept(name, args[0], DOUBLE);
  const fractions = fractionsOf(name, args[1] ?? HALF);
  const weighted = name === 'percentile' && args.length === 3;
  if (weighted && !isIntegral(args[2].type)) throw wrongType(name, 'an integer frequency', args[2]);
  const sign = !weighted && args[2]?.constant === true ? -1 : 1;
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
    parameters: [input, fractions.parameter, weighted ? LONG : args[2]?.type].slice(0, args.length),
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
function approximate(args: readonly Argument[], name: string): AggregateOverload {
  checkCount(name, args, 2, 3);
  const given = args[0].type;
  const type = isNumeric(given) || isDatetime(given) || isAnsiInterval(given) ? given : accept(name, args[0], DOUBLE);
  const fractions = fractionsOf(name, args[1]);
  if (args[2] && !(isIntegral(args[2].type) && Number(constantArgument(name, args[2], 'accuracy')) > 0)) {
    throw new BergyError('ANALYSIS', `The accuracy of ${name} must be a positive integer.`);
  }
  const create = gathering((values) => {
    if (values.length === 0) return null;
    const sorted = values.toSorted(comparator(type));
    return fractions.map((fraction) => sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)]);
  });
  return { parameters: [type, fractions.parameter, LONG].slice(0, args.length), type: fractions.typeOf(type), create };
}

export const PERCENTILES: readonly AggregateFunction[] = [
  { names: ['percentile', 'median', 'percentile_cont', 'percentile_disc'], resolve: exact },
  { names: ['percentile_approx', 'approx_percentile'], resolve: approximate },
];
