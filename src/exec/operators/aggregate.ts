import { columnOf, type Batch, type Column } from '../../formats/columns/batch';
import { concat, take, takeColumn } from '../../formats/columns/select';
import { free } from '../../spec/bytes';
import { isFloating } from '../../spec/types';
import type { Value } from '../../spec/values';
import { LoopBuilder } from '../eval/codegen';
import { evaluateAll, selectRows } from '../eval/evaluate';
import { wholeNumbers } from '../eval/whole-numbers';
import { ENTRY_WEIGHT, type Hold } from '../memory';
import { outputOf, type Aggregate, type PlanOf } from '../plan/plan';
import { column, type Attribute } from '../plan/scalar';
import { aggregateOverload } from '../plan/signature';
import { type DataType, INT } from '../types';
import { Grouper } from './grouper';
import { pick, sideBySide, type Run, type Stream } from './stream';

/** One aggregate's state for all groups. */
class Aggregator {
  private readonly overload;
  readonly accumulator;
  /** For `DISTINCT`: each group's arguments so far. */
  private readonly seen: Grouper | undefined;

  constructor(private readonly call: Aggregate) {
    this.overload = aggregateOverload(call.signature);
    this.accumulator = this.overload.create();
    this.seen = call.distinct ? new Grouper([INT, ...call.args.map((arg) => arg.type)]) : undefined;
  }

  /** With this many groups. */
  weight(groups: number): number {
    return groups * ENTRY_WEIGHT + (this.accumulator.weight?.() ?? 0) + (this.seen?.weight ?? 0);
  }

  add(layout: readonly Attribute[], batch: Batch, groups: Int32Array, whole: ReturnType<typeof wholeNumbers>): void {
    const numbers = this.accumulator.addWhole && !this.seen && !this.call.filter && whole(this.call.args[0]);
    if (numbers) return this.accumulator.addWhole!(groups, numbers);
    if (!this.seen) return this.feed(this.call, layout, batch, groups);
    const { filter, args } = this.call;
    let rows: Batch = sideBySide(batch, { length: batch.length, columns: [{ values: groups, nulls: null }] });
    if (filter) rows = take(rows, selectRows(filter, layout, batch));
    const keyed = { length: rows.length, columns: [rows.columns.at(-1)!, ...evaluateAll(args, layout, rows).columns] };
    const fresh = take(keyed, this.seen.add(keyed).firstRows);
    const values = [INT, ...args.map((arg) => arg.type)].map((type, id) => ({ id, type }));
    this.feed({ args: values.slice(1).map(column) }, values, fresh, fresh.columns[0].values as Int32Array);
  }

  merge(layout: readonly Attribute[], batch: Batch, groups: Int32Array): void {
    const [{ values, nulls }] = pick(batch, layout, [this.call.attribute]).columns;
    for (let row = 0; row < batch.length; row++) {
      this.accumulator.merge!(groups[row], (nulls?.[row] ? null : values[row]) as never);
    }
  }

  private feed(
    { args, filter }: Pick<Aggregate, 'args' | 'filter'>,
    layout: readonly Attribute[],
    batch: Batch,
    groups: Int32Array,
  ): void {
    const loop = new LoopBuilder(layout, batch);
    const target = loop.constant(this.accumulator, this.call.signature.name + args[0]?.type.kind);
    const group = `${loop.constant(groups)}[i]`;
    const add = (...values: string[]): string => `${target}.add(${[group, ...values].join()})`;
    const step = this.overload.takesNulls ? add(...args.map((arg) => loop.value(arg))) : loop.whenPresent(args, add);
    loop.run(`for (let i = 0; i < n; i++) if (${filter ? loop.truth(filter) : 'true'}) ${step};`);
  }
}

/** Typed arrays move between threads without a copy, and give the garbage collector nothing to trace. */
function compact(column: Column): Column {
  const { nulls } = column;
  const values = column.values as Value[];
  const isLong = (value: Value): boolean =>
    value === null || (typeof value === 'bigint' && BigInt.asIntN(64, value) === value);
  if (values.every((value) => value === null) || !values.every(isLong)) return column;
  const longs = new BigInt64Array(values.length);
  for (let row = 0; row < longs.length; row++) longs[row] = (values[row] as bigint | null) ?? 0n;
  return { values: longs, nulls };
}

/** The two zeros are one group, which shows as 0.0. */
function asKey(keys: Column, type: DataType): Column {
  return isFloating(type)
    ? { ...keys, values: Float64Array.from(keys.values as number[], (value) => value + 0) }
    : keys;
}

export async function* aggregate(plan: PlanOf<'aggregate'>, run: Run, hold: Hold): Stream {
  const layout = outputOf(plan.input);
  const keyExprs = plan.keys.map((key) => key.expr);
  const grouper = new Grouper(keyExprs.map((expr) => expr.type));
  const aggregators = plan.aggregates.map((call) => new Aggregator(call));
  const keyBatches: Batch[] = [];
  const doubles: Float64Array[] = [];
  for (const { accumulator } of aggregators) accumulator.grow(grouper.size);

  for await (const batch of run(plan.input)) {
    const keys = evaluateAll(keyExprs, layout, batch);
    const { groups, firstRows } = grouper.add(keys);
    const fresh = {
      length: firstRows.length,
      columns: keys.columns.map((each, i) => asKey(takeColumn(each, firstRows), keyExprs[i].type)),
    };
    // A plain DISTINCT streams, so that a LIMIT above it ends the scan.
    if (aggregators.length === 0 && keyExprs.length > 0) yield fresh;
    else keyBatches.push(fresh);
    const whole = wholeNumbers(layout, batch, doubles);
    for (const aggregator of aggregators) {
      aggregator.accumulator.grow(grouper.size);
      if (plan.phase === 'final') aggregator.merge(layout, batch, groups);
      else aggregator.add(layout, batch, groups, whole);
    }
    free(groups.buffer);
    hold(aggregators.reduce((sum, each) => sum + each.weight(grouper.size), grouper.weight));
  }
  for (const { buffer } of doubles) free(buffer);
  if (aggregators.length === 0 && keyExprs.length > 0) return;

  const length = grouper.size;
  const results = aggregators.map(({ accumulator }) => {
    const values = new Array<Value>(length);
    for (let group = 0; group < length; group++)
      values[group] = plan.phase === 'partial' ? accumulator.save!(group) : accumulator.result(group);
    return compact(columnOf(values));
  });
  yield { length, columns: [...concat(keyBatches, keyExprs.length).columns, ...results] };
}
