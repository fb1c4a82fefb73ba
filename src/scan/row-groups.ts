// The last level of pruning: a file's row groups, by the statistics in its footer.
import type { Reference } from '../expr/expression';
import { statsEvaluator, type ColumnStats } from '../expr/metrics';
import { referencesOf } from '../expr/rewrite';
import type { Footer, LeafNode, RowGroup } from '../formats/parquet/model';
import { boundValue } from '../formats/parquet/statistics';
import { memoize } from '../spec/memo';
import { indexSchema, type IndexedField } from '../spec/schema';
import type { NestedField } from '../spec/types';
import type { FileScanTask, ScanPlan } from './plan-types';
import type { FileProjector } from './project';

export interface RowGroupVerdict {
  readonly index: number;
  readonly firstPosition: number;
  readonly rowCount: number;
  readonly read: boolean;
  /** The evidence: statistics of the filter's columns, by field id. */
  readonly stats: ReadonlyMap<number, ColumnStats>;
}

const verdicts = new WeakMap<FileScanTask, readonly RowGroupVerdict[]>();
const fetched = new WeakSet<RowGroupVerdict>();
const evaluatorOf = memoize((plan: ScanPlan) => statsEvaluator(plan.filter));
const termsOf = memoize((plan: ScanPlan) => referencesOf(plan.filter));

function pathTo(column: IndexedField | undefined): NestedField[] {
  return column ? [...pathTo(column.parent), column.field] : [];
}

function statsOf(group: RowGroup, leaf: LeafNode, { type }: Reference, fileHasNoNan: boolean): ColumnStats {
  const { min, max, nullCount } = group.chunks[leaf.column].statistics ?? {};
  const [lower, upper] = [min, max].map((bound) => bound && boundValue(bound, leaf, type));
  // A writer that lets NaN into one bound has spoilt the other too.
  const bounds = lower === undefined || upper === undefined ? {} : { lower, upper };
  return { valueCount: group.rowCount, nullCount, nanCount: fileHasNoNan ? 0 : undefined, ...bounds };
}

export function judgeRowGroups(
  plan: ScanPlan,
  task: FileScanTask,
  footer: Footer,
  projector: FileProjector,
): readonly RowGroupVerdict[] {
  const columns = termsOf(plan).flatMap((term) => {
    const leaf = projector.leafAt(pathTo(indexSchema(plan.schema).byId.get(term.fieldId)));
    return leaf ? [{ term, leaf, noNan: task.file.nanValueCounts?.get(term.fieldId) === 0 }] : [];
  });
  let position = 0;
  const judged = footer.rowGroups.map((group, index) => {
    const { rowCount } = group;
    const stats = new Map(columns.map(({ term, leaf, noNan }) => [term.fieldId, statsOf(group, leaf, term, noNan)]));
    const read = rowCount > 0 && evaluatorOf(plan).mightMatch((term) => stats.get(term.fieldId));
    position += rowCount;
    return { index, firstPosition: position - rowCount, rowCount, read, stats };
  });
  // A copy-on-write change opens a file again, without the filter, to copy its other rows.
  if (!verdicts.has(task)) verdicts.set(task, judged);
  return judged;
}

/** Undefined until a read has opened the task's file. */
export function rowGroupVerdicts(task: FileScanTask): readonly RowGroupVerdict[] | undefined {
  return verdicts.get(task);
}

export function noteFetched(verdict: RowGroupVerdict): void {
  fetched.add(verdict);
}

/** A `LIMIT` can end a scan before it gets to a row group that it kept. */
export function wasFetched(verdict: RowGroupVerdict): boolean {
  return fetched.has(verdict);
}

export function explainRowGroup(plan: ScanPlan, { rowCount, stats }: RowGroupVerdict): string {
  return rowCount === 0 ? 'it has no rows' : evaluatorOf(plan).explain((term) => stats.get(term.fieldId));
}
