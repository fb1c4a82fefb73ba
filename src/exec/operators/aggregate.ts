import { columnOf, type Batch, type Column } from '../../formats/columns/batch';
import { concat, take, takeColumn } from '../../formats/columns/select';
import type { Value } from '../../spec/values';
import { LoopBuilder } from '../eval/codegen';
import { evaluateAll, selectRows } from '../eval/evaluate';
import { outputOf, type Aggregate, type PlanOf } from '../plan/plan';
import { column, type Attribute } from '../plan/scalar';
import { aggregateOverload } from '../plan/signature';
import { INT, isFloating, type DataType } from '../types';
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

  add(layout: readonly Attribute[], batch: Batch, groups: Int32Array): void {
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

/** The two zeros are one group, which shows as 0.0. */
function asKey(keys: Column, type: DataType): Column {
  return isFloating(type)
    ? { ...keys, values: Float64Array.from(keys.values as number[], (value) => value + 0) }
    : keys;
}

export async function* aggregate(plan: PlanOf<'aggregate'>, run: Run): Stream {
  const layout = outputOf(plan.input);
  const keyExprs = plan.keys.map((key) => key.expr);
  const grouper = new Grouper(keyExprs.map((expr) => expr.type));
  const aggregators = plan.aggregates.map((call) => new Aggregator(call));
  const keyBatches: Batch[] = [];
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
    for (const aggregator of aggregators) {
      aggregator.accumulator.grow(grouper.size);
      if (plan.phase === 'final') aggregator.merge(layout, batch, groups);
      else aggregator.add(layout, batch, groups);
    }
  }
  if (aggregators.length === 0 && keyExprs.length > 0) return;

  const length = grouper.size;
  const results = aggregators.map(({ accumulator }) => {
    const finish = (_: unknown, group: number): Value =>
      plan.phase === 'partial' ? accumulator.save!(group) : accumulator.result(group);
    return columnOf(Array.from({ length }, finish));
  });
  yield { length, columns: [...concat(keyBatches, keyExprs.length).columns, ...results] };
}
