// Carries out a rewrite of data files.
import type { Table } from '../../catalog/table';
import { rewriteFiles } from '../../commit/actions/rewrite-files';
import { amongFiles } from '../../commit/snapshot/files';
import { writeDataFiles } from '../../commit/write/data-files';
import type { Batch } from '../../formats/columns/batch';
import { type Job, startWork } from '../../runtime/job';
import { carriedFields } from '../../scan/metadata-columns';
import { planOfTasks } from '../../scan/plan';
import { readBatches } from '../../scan/read';
import { plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import type { BergyError } from '../../spec/errors';
import { type DataFile, isVector } from '../../spec/files';
import { currentSchema, snapshotOfRef } from '../../spec/metadata';
import type { SortField } from '../../spec/model';
import { transformName } from '../../spec/transforms';
import { commitGroups, type RewriteContext, type Rewriter } from './commits';
import type { DataGroup, DataPlan, Unit } from './data-plan';
import { bytesIn } from './groups';
import { danglingDeletes, liveFiles, spentDeletes } from './live-files';
import { zOrderInput, zOrderTask } from './z-order';

export interface DataResult {
  readonly rewrittenFiles: number;
  readonly addedFiles: number;
  readonly rewrittenBytes: number;
  readonly failedFiles: number;
  readonly removedDeletes: number;
  readonly faults: readonly BergyError[];
}

function orderKey(fields: readonly SortField[]): string {
  return fields.map((each) => [each.sourceId, transformName(each.transform), each.direction, each.nullOrder]).join();
}

/** A file is marked as sorted only by an order that the table lists. */
function sortOrderIdOf({ strategy, table: { metadata } }: DataPlan): number {
  if (strategy.kind === 'binpack') return metadata.defaultSortOrderId;
  if (strategy.kind === 'zorder') return 0;
  return metadata.sortOrders.find(({ fields }) => orderKey(fields) === orderKey(strategy.fields))?.orderId ?? 0;
}

/** `advance` counts each row once when it is read and once when it is written, which a sort keeps far apart. */
async function writeUnit(
  plan: DataPlan,
  table: Table,
  { tasks, rows, fileRows }: Unit,
  advance: (rows: number) => void,
  job: Job,
): Promise<DataFile[]> {
  const { strategy, options, output } = plan;
  const schema = currentSchema(output);
  const extraFields = carriedFields(output);
  let left = 2 * rows;
  const onRows = (count: number): void => {
    advance(Math.min(count, left));
    left -= Math.min(count, left);
  };
  async function* read(): AsyncIterable<Batch> {
    for await (const batch of readBatches(planOfTasks(table, schema, tasks), [...schema.fields, ...extraFields], job)) {
      onRows(batch.length);
      yield batch;
    }
  }
  const orderOf =
    strategy.kind === 'zorder'
      ? (batch: Batch) =>
          job.codecs.run(zOrderTask, zOrderInput(schema, strategy.columns, batch, options), { signal: job.signal })
      : undefined;
  const files = await writeDataFiles({ ...table, metadata: output }, read(), job, {
    extraFields,
    fileRows,
    orderOf,
    onRows,
  });
  onRows(left);
  const sortOrderId = sortOrderIdOf(plan);
  return files.map((file) => ({ ...file, sortOrderId }));
}

export function filesIn(groups: readonly DataGroup[]): DataFile[] {
  return groups.flatMap(({ tasks }) => tasks.map(({ file }) => file));
}

/** The deletion vectors of the groups' files, which leave with them. */
export function vectorsIn(groups: readonly DataGroup[]): DataFile[] {
  return groups.flatMap(({ tasks }) => tasks.flatMap(({ deletes }) => deletes.filter(isVector)));
}

/** The other delete files that a thorough rewrite removes: those that no remaining data file needs. */
export async function outlivedDeletes({ table, snapshot, groups, thorough }: DataPlan, job: Job): Promise<DataFile[]> {
  if (!thorough || groups.length === 0) return [];
  const { data, deletes } = await liveFiles(table, snapshot, job);
  const isRewritten = amongFiles(table, filesIn(groups));
  return spentDeletes(table, { data: data.filter(({ dataFile }) => !isRewritten(dataFile)), deletes })
    .map(({ dataFile }) => dataFile)
    .filter((file) => !isVector(file));
}

async function removeDangling(table: Table, branch: string, { job, commit }: RewriteContext): Promise<number> {
  const removed = danglingDeletes(table, await liveFiles(table, snapshotOfRef(table.metadata, branch), job));
  if (removed.length > 0) await commit(table, rewriteFiles({ branch, removed, added: [] }));
  return removed.length;
}

export async function rewriteDataFiles(plan: DataPlan, context: RewriteContext): Promise<DataResult> {
  const { branch, groups, options } = plan;
  const { job } = context;
  const outlived = await outlivedDeletes(plan, job);
  const rows = sumOf(groups, ({ units }) => sumOf(units, (unit) => unit.rows));
  const advance = startWork(job, `Rewriting ${plural(filesIn(groups).length, 'data file')}`, 2 * rows);
  const rewriter: Rewriter<DataGroup> = {
    bytesOf: ({ tasks }) => bytesIn(tasks),
    async write(table, { units }) {
      const written: DataFile[][] = [];
      for (const unit of units) written.push(await writeUnit(plan, table, unit, advance, job));
      return written.flat();
    },
    actionFor: (batch) =>
      rewriteFiles({
        branch,
        removed: [...filesIn(batch.map(({ group }) => group)), ...outlived],
        added: batch.flatMap(({ added }) => added),
        useStartingSequenceNumber: options['use-starting-sequence-number'],
      }),
  };
  const { table, committed, failed, faults } = await commitGroups(plan.table, groups, rewriter, options, context);
  const done = committed.map(({ group }) => group);
  // As in Spark, a call that finds nothing to rewrite looks no further.
  const cleans = options['remove-dangling-deletes'] && groups.length > 0;
  const dangling = cleans ? await removeDangling(table, branch, context) : 0;
  return {
    rewrittenFiles: filesIn(done).length,
    addedFiles: sumOf(committed, ({ added }) => added.length),
    rewrittenBytes: sumOf(done, ({ tasks }) => bytesIn(tasks)),
    failedFiles: filesIn(failed).length,
    removedDeletes: vectorsIn(done).length + outlived.length + dangling,
    faults,
  };
}
