// count, sum and avg. They run for most rows of most queries, so each has a loop of its own.
import type { Value } from '../../../spec/values';
import { isAnsiInterval } from '../../coercion';
import { boundedDecimal, checkPrecision, divideHalfUp, pow10 } from '../../decimal';
import { orNull } from '../../errors';
import { checkInt, checkLong } from '../../integers';
import { BOOLEAN, DOUBLE, isIntegral, LONG, type DataType } from '../../types';
import type { Accumulator, AggregateFunction, AggregateOverload } from '../define';
import { rule, type Call } from '../signature';

class Count implements Accumulator {
  protected readonly counts: number[] = [];

  grow(count: number): void {
    while (this.counts.length < count) this.counts.push(0);
  }

  add(group: number): void {
    this.counts[group]++;
  }

  result(group: number): Value {
    return BigInt(this.counts[group]);
  }

  save(group: number): Value {
    return this.counts[group];
  }

  merge(group: number, saved: number): void {
    this.counts[group] += saved;
  }
}

class CountIf extends Count {
  override add(group: number, condition?: boolean): void {
    if (condition) this.counts[group]++;
  }
}

type Finish<T> = (sum: T, count: number) => Value;

abstract class Sum<T extends number | bigint> implements Accumulator {
  protected readonly sums: T[] = [];
  protected readonly counts: number[] = [];

  constructor(
    private readonly zero: T,
    private readonly finish: Finish<T>,
  ) {}

  abstract add(group: number, value: T): void;

  grow(count: number): void {
    while (this.counts.length < count) {
      this.counts.push(0);
      this.sums.push(this.zero);
    }
  }

  result(group: number): Value {
    return this.counts[group] === 0 ? null : this.finish(this.sums[group], this.counts[group]);
  }

  save(group: number): Value {
    return [this.sums[group], this.counts[group]];
  }

  merge(group: number, [sum, count]: [T, number]): void {
    this.add(group, sum);
    this.counts[group] += count - 1;
  }
}

class DoubleSum extends Sum<number> {
  add(group: number, value: number): void {
    this.sums[group] += value;
    this.counts[group]++;
  }
}

/** Exact at any size. The range is checked once, at the end, so the order of rows cannot matter. */
class ExactSum extends Sum<bigint> {
  add(group: number, value: bigint): void {
    this.sums[group] += value;
    this.counts[group]++;
  }
}

function overload({ name }: Call, parameter: DataType, type: DataType, finish: Finish<never>): AggregateOverload {
  const guarded = (name.startsWith('try_') ? orNull(finish) : finish) as Finish<number | bigint>;
  const doubles = parameter.kind === 'double' || parameter.kind === 'year-month';
  return {
    parameters: [parameter],
    type,
    create: () => (doubles ? new DoubleSum(0, guarded) : new ExactSum(0n, guarded)),
  };
}

function sum(call: Call): AggregateOverload {
  const [type] = call.types;
  if (type.kind === 'decimal') {
    const result = boundedDecimal(type.precision + 10, type.scale);
    return overload(call, type, result, (total: bigint) => checkPrecision(total, result));
  }
  if (type.kind === 'year-month') return overload(call, type, type, (total: number) => checkInt(total, type));
  if (type.kind === 'day-time') return overload(call, type, type, (total: bigint) => checkLong(total, type));
  if (isIntegral(type)) return overload(call, LONG, LONG, (total: bigint) => checkLong(total));
  return overload(call, call.oneOf(0, DOUBLE), DOUBLE, (total: number) => total);
}

function average(call: Call): AggregateOverload {
  const [type] = call.types;
  if (type.kind === 'decimal') {
    const result = boundedDecimal(type.precision + 4, type.scale + 4);
    const factor = pow10(result.scale - type.scale);
    return overload(call, type, result, (total: bigint, count) =>
      checkPrecision(divideHalfUp(total * factor, BigInt(count)), result),
    );
  }
  if (!isAnsiInterval(type)) {
    return overload(call, call.oneOf(0, DOUBLE), DOUBLE, (total: number, count) => total / count);
  }
  const mean = (total: number | bigint, count: number): bigint => divideHalfUp(BigInt(total), BigInt(count));
  return type.kind === 'day-time'
    ? overload(call, type, { kind: 'day-time', start: 'day', end: 'second' }, mean)
    : overload(call, type, { kind: 'year-month', start: 'year', end: 'month' }, (total, count) =>
        Number(mean(total, count)),
      );
}

export const SUMS: readonly AggregateFunction[] = [
  rule('count', [0, Infinity], ({ types }) => ({ parameters: types, type: LONG, create: () => new Count() })),
  rule('count_if', 1, (call) => ({ parameters: call.expect([BOOLEAN]), type: LONG, create: () => new CountIf() })),
  rule('sum try_sum', 1, sum),
  rule('avg mean try_avg', 1, average),
];
