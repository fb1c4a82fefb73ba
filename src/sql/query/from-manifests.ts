// Answers `count`, `min` and `max` for the files whose manifest entries prove them. The other files are read.
import type { Fragment } from '../../exec/optimize/fragments';
import type { Aggregate, Item } from '../../exec/plan/plan';
import type { Scalar } from '../../exec/plan/scalar';
import { aggregateOverload } from '../../exec/plan/signature';
import type { Reference } from '../../expr/expression';
import { type Batch, batchOfRows } from '../../formats/columns/batch';
import { knownExtreme, knownValueCount } from '../../scan/known-values';
import { knownRowCount, type ScanPlan } from '../../scan/plan';
import type { DataFile } from '../../spec/files';
import type { TableMetadata } from '../../spec/model';
import type { Value } from '../../spec/values';
import { scanFilter, termOf } from './scan-filter';
import type { Source } from './source';

/** An aggregate of all rows, or of one column. */
export interface SimpleAggregate {
  readonly call: Aggregate;
  readonly term?: Reference;
}

/** The table's own column that a scalar passes on unchanged through these projections, from the top one down. */
function columnBelow(scalar: Scalar, projections: readonly (readonly Item[])[], source: Source): Reference | undefined {
  let below: Scalar | undefined = scalar;
  for (const items of projections) {
    const id: number | undefined = below?.kind === 'column' ? below.id : undefined;
    below = items.find(({ attribute }) => attribute.id === id)?.expr;
  }
  return below?.kind === 'column' ? termOf(below, source) : undefined;
}

/** The fragment's aggregates, if those and a filter that Iceberg can state exactly are all that it does. */
export function simpleAggregates({ plan, conditions }: Fragment, source: Source): SimpleAggregate[] | undefined {
  if (plan.kind !== 'aggregate' || plan.keys.length > 0) return undefined;
  const projections: (readonly Item[])[] = [];
  let { input } = plan;
  for (; input.kind === 'project'; input = input.input) projections.push(input.items);
  if ((input.kind === 'filter' ? input.input : input).kind !== 'slot') return undefined;
  const simple = plan.aggregates.flatMap((call): SimpleAggregate[] => {
    const { signature, args, filter } = call;
    if (filter || args.length > 1 || !['count', 'min', 'max'].includes(signature.name)) return [];
    if (args.length === 0) return [{ call }];
    const term = columnBelow(args[0], projections, source);
    return term ? [{ call, term }] : [];
  });
  return simple.length === plan.aggregates.length && scanFilter(conditions, source).exact ? simple : undefined;
}

/** The state that the aggregate saves after all rows of the file. */
function stateOf({ call, term }: SimpleAggregate, file: DataFile, metadata: TableMetadata): Value | undefined {
  const { name } = call.signature;
  if (!term) return file.recordCount;
  if (name === 'count') return knownValueCount(metadata, file, term);
  return knownExtreme(metadata, file, term, name === 'min' ? 'lower' : 'upper');
}

/** One row of partial states for the files that need not be read, and a plan of the rest. */
export function answerFromManifests(
  aggregates: readonly SimpleAggregate[],
  plan: ScanPlan,
): { known: Batch; rest: ScanPlan } {
  const accumulators = aggregates.map(({ call }) => aggregateOverload(call.signature).create());
  for (const accumulator of accumulators) accumulator.grow(1);
  const tasks = plan.tasks.filter((task) => {
    if (knownRowCount(plan, task) === undefined) return true;
    const states = aggregates.map((each) => stateOf(each, task.file, plan.table.metadata));
    if (states.includes(undefined)) return true;
    accumulators.forEach((accumulator, i) => accumulator.merge!(0, states[i] as never));
    return false;
  });
  const states = accumulators.map((accumulator) => accumulator.save!(0));
  return { known: batchOfRows([states], states.length), rest: { ...plan, tasks } };
}
