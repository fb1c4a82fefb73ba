// The last level of pruning: a file's row groups, or whatever its format has in their place, by their statistics.
import { statsEvaluator, type ColumnStats } from '../expr/metrics';
import { referencesOf } from '../expr/rewrite';
import type { Block } from '../formats/format';
import { memoize } from '../spec/memo';
import { indexSchema } from '../spec/schema';
import type { FileScanTask, ScanPlan } from './plan-types';
import { fieldsTo, type FileProjector } from './project';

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

/** Call the result for each of the file's blocks, in order. */
export function blockJudge(
  plan: ScanPlan,
  task: FileScanTask,
  projector: FileProjector,
): (block: Block) => RowGroupVerdict {
  const columns = termsOf(plan).flatMap((term) => {
    const leaf = projector.leafAt(fieldsTo(indexSchema(plan.schema).byId.get(term.fieldId)));
    const nanCount = task.file.nanValueCounts?.get(term.fieldId) === 0 ? 0 : undefined;
    return leaf ? [{ term, leaf, nanCount }] : [];
  });
  const judged: RowGroupVerdict[] = [];
  // A copy-on-write change opens a file again, without the filter, to copy its other rows.
  if (!verdicts.has(task)) verdicts.set(task, judged);
  let position = 0;
  return (block) => {
    const { rowCount } = block;
    const stats = new Map<number, ColumnStats>(
      columns.map(({ term, leaf, nanCount }) => [
        term.fieldId,
        { valueCount: rowCount, nanCount, ...block.stats(leaf, term.type) },
      ]),
    );
    const read = rowCount > 0 && evaluatorOf(plan).mightMatch((term) => stats.get(term.fieldId));
    const verdict = { index: judged.length, firstPosition: position, rowCount, read, stats };
    position += rowCount;
    judged.push(verdict);
    return verdict;
  };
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
