// count, sum and avg. They run for most rows of most queries, so each has a loop of its own.
import type { Value } from '../../../spec/values';
import { isAnsiInterval } from '../../coercion';
import { boundedDecimal, checkPrecision, divideHalfUp, pow10 } from '../../decimal';
import { orNull } from '../../errors';
import { MAX_WHOLE, type WholeNumbers } from '../../eval/whole-numbers';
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

  merge(group: number, saved: Value): void {
    this.counts[group] += saved as number;
  }
}

class CountIf extends Count {
  override add(group: number, condition?: boolean): void {
    if (condition) this.counts[group]++;
  }
}

type Finish<T> = (sum: T, count: number) => Value;

abstract class Sum<T extends number | bigint> extends Count {
  /** A plain sum needs to know only whether it has any row, so its state is one number. */
  constructor(
    private readonly finish: Finish<T>,
    private readonly needsCount: boolean,
  ) {
    super();
  }

  abstract override add(group: number, value?: T): void;

  protected abstract total(group: number): T;

  override result(group: number): Value {
    return this.counts[group] === 0 ? null : this.finish(this.total(group), this.counts[group]);
  }

  override save(group: number): Value {
    if (this.counts[group] === 0) return null;
    return this.needsCount ? [this.total(group), this.counts[group]] : this.total(group);
  }

  override merge(group: number, saved: Value): void {
    if (saved === null) return;
    if (!this.needsCount) return this.add(group, saved as T);
    const [sum, count] = saved as [T, number];
    this.add(group, sum);
    this.counts[group] += count - 1;
  }
}

class DoubleSum extends Sum<number> {
  private readonly sums: number[] = [];

  override grow(count: number): void {
    super.grow(count);
    while (this.sums.length < count) this.sums.push(0);
  }

  add(group: number, value: number): void {
    this.sums[group] += value;
    this.counts[group]++;
  }

  protected total(group: number): number {
    return this.sums[group];
  }
}

/** Exact at any size. The range is checked once, at the end, so the order of rows cannot matter. */
class ExactSum extends Sum<bigint> {
  /** Sums that stay within 64 bits are machine additions, and allocate nothing. */
  private sums = new BigInt64Array(1);
  private readonly spilled = new Map<number, bigint>();
  /** What `addWhole` has added, and has not yet moved to the others. */
  private doubles: Float64Array | undefined;

  override grow(count: number): void {
    super.grow(count);
    if (count <= this.sums.length) return;
    const grown = new BigInt64Array(2 * count);
    grown.set(this.sums);
    this.sums = grown;
  }

  add(group: number, value: bigint): void {
    this.addToSum(group, value);
    this.counts[group]++;
  }

  addWhole(groups: Int32Array, { values, nulls }: WholeNumbers): void {
    if (this.doubles?.length !== this.sums.length) {
      const grown = new Float64Array(this.sums.length);
      grown.set(this.doubles ?? []);
      this.doubles = grown;
    }
    const { doubles, counts } = this;
    for (let row = 0; row < groups.length; row++) {
      if (nulls !== null && nulls[row] === 1) continue;
      const group = groups[row];
      const sum = doubles[group] + values[row];
      doubles[group] = sum;
      counts[group]++;
      if (Math.abs(sum) > MAX_WHOLE) this.moveDouble(group);
    }
  }

  private moveDouble(group: number): void {
    this.addToSum(group, BigInt(this.doubles![group]));
    this.doubles![group] = 0;
  }

  private addToSum(group: number, value: bigint): void {
    const sum = this.sums[group] + value;
    if (BigInt.asIntN(64, sum) === sum) this.sums[group] = sum;
    else {
      this.spilled.set(group, (this.spilled.get(group) ?? 0n) + sum);
      this.sums[group] = 0n;
    }
  }

  protected total(group: number): bigint {
    const double = this.doubles?.[group];
    const sum = double ? this.sums[group] + BigInt(double) : this.sums[group];
    return this.spilled.size === 0 ? sum : sum + (this.spilled.get(group) ?? 0n);
  }
}

function overload({ name }: Call, parameter: DataType, type: DataType, finish: Finish<never>): AggregateOverload {
  const guarded = (name.startsWith('try_') ? orNull(finish) : finish) as Finish<number | bigint>;
  const doubles = parameter.kind === 'double' || parameter.kind === 'year-month';
  const needsCount = !name.endsWith('sum');
  return {
    parameters: [parameter],
    type,
    create: () => (doubles ? new DoubleSum(guarded, needsCount) : new ExactSum(guarded, needsCount)),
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
  return overload(call, type.kind === 'timestamptz' ? DOUBLE : call.oneOf(0, DOUBLE), DOUBLE, (total: number) => total);
}

function average(call: Call, index = 0): AggregateOverload {
  const type = call.types[index];
  if (type.kind === 'decimal') {
    const result = boundedDecimal(type.precision + 4, type.scale + 4);
    const factor = pow10(result.scale - type.scale);
    return overload(call, type, result, (total: bigint, count) =>
      checkPrecision(divideHalfUp(total * factor, BigInt(count)), result),
    );
  }
  if (!isAnsiInterval(type)) {
    return overload(
      call,
      type.kind === 'timestamptz' ? DOUBLE : call.oneOf(index, DOUBLE),
      DOUBLE,
      (total: number, count) => total / count,
    );
  }
  const mean = (total: number | bigint, count: number): bigint => divideHalfUp(BigInt(total), BigInt(count));
  return type.kind === 'day-time'
    ? overload(call, type, { kind: 'day-time', start: 'day', end: 'second' }, mean)
    : overload(call, type, { kind: 'year-month', start: 'year', end: 'month' }, (total, count) =>
        Number(mean(total, count)),
      );
}

/** The average of one argument, over the rows in which the other is not null either. */
function averageOfPair(call: Call): AggregateOverload {
  const index = call.name === 'regr_avgy' ? 0 : 1;
  const parameters = [call.numeric(0), call.numeric(1)];
  const single = average(call, index);
  return {
    parameters: parameters.with(index, single.parameters[0]),
    type: single.type,
    create() {
      const mean = single.create();
      return {
        grow: (count) => mean.grow(count),
        add: (group, ...pair) => mean.add(group, pair[index]),
        result: (group) => mean.result(group),
      };
    },
  };
}

export const SUMS: readonly AggregateFunction[] = [
  rule('count', [0, Infinity], ({ types }) => ({ parameters: types, type: LONG, create: () => new Count() })),
  rule('count_if', 1, (call) => ({ parameters: call.expect([BOOLEAN]), type: LONG, create: () => new CountIf() })),
  rule('sum try_sum', 1, sum),
  rule('avg mean try_avg', 1, average),
  rule('regr_avgx regr_avgy', 2, averageOfPair),
];
