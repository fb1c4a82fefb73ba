// Rewrites position delete files: merges small ones, and drops the positions whose data file is gone.
// In format version 3 it turns them into deletion vectors.
import { DELETE_FILE_SIZE, deletesByPartition, targetSize } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { rewriteFiles } from '../../commit/actions/rewrite-files';
import { type DeletedPositions, writePositionDeletes } from '../../commit/write/position-deletes';
import { partitionEvaluator } from '../../expr/partitions';
import type { Preview } from '../../inspect/api/preview';
import { mapFiles } from '../../manifest/read';
import { type Job, startWork } from '../../runtime/job';
import { DeleteLoader } from '../../scan/delete-loader';
import { type FileScanTask, planOfTasks } from '../../scan/plan';
import { DeleteIndex } from '../../scan/plan-deletes';
import { plural } from '../../spec/amounts';
import { groupBy, sumOf } from '../../spec/collections';
import type { BergyError } from '../../spec/errors';
import { contentSize, type DataFile, isVector } from '../../spec/files';
import { currentSchema, currentSnapshot } from '../../spec/metadata';
import { partitionOf } from '../../spec/partition';
import { buildPreview, previewFile } from '../preview';
import { commitGroups, type CommitOptions, type RewriteContext, type Rewriter, type Rewritten } from './commits';
import { FREES_NOTHING } from './data-preview';
import { type FileChoice, type GroupOptions, planGroups, sizesOf } from './groups';
import { type LiveFiles, liveFiles } from './live-files';

export type DeleteOptions = GroupOptions & CommitOptions;

interface DeleteGroup {
  readonly files: readonly DataFile[];
  /** That of the newest file, which the new ones take. */
  readonly sequenceNumber: bigint;
  /** The live data files that the group reaches, each with the delete files whose positions its new one must hold. */
  readonly tasks: readonly FileScanTask[];
}

export interface DeletePlan {
  readonly table: Table;
  readonly options: DeleteOptions;
  readonly live: LiveFiles;
  readonly groups: readonly DeleteGroup[];
  readonly maxFileSize: number;
}

export interface DeleteResult {
  readonly rewrittenFiles: number;
  readonly addedFiles: number;
  readonly rewrittenBytes: number;
  readonly addedBytes: number;
  readonly faults: readonly BergyError[];
}

/** A deletion vector's frame and headers, and what a position takes in a sparse one. */
const VECTOR_BYTES = { fixed: 40, position: 2 };

function sizeOf(files: readonly DataFile[]): number {
  return sumOf(files, contentSize);
}

function isPositional(file: DataFile): boolean {
  return file.content === 'position-deletes';
}

export async function planDeleteRewrite(
  table: Table,
  { filter, inPartition = () => true }: FileChoice,
  options: DeleteOptions,
  job: Job,
): Promise<DeletePlan> {
  const { metadata } = table;
  const sizes = sizesOf(options, targetSize(metadata.properties, DELETE_FILE_SIZE));
  const live = await liveFiles(table, currentSnapshot(metadata), job);
  const judge = partitionEvaluator(filter, metadata);
  const candidates = live.deletes
    .filter(({ dataFile }) => isPositional(dataFile) && judge.mightMatch(dataFile) && inPartition(dataFile))
    .map(({ dataFile: file, sequenceNumber }) => ({ file, sequenceNumber }));
  const makesVectors = metadata.formatVersion >= 3;
  // A data file can have only one vector, so no two groups may reach it.
  const whole = makesVectors && { 'max-file-group-size-bytes': Infinity, 'max-file-group-input-files': Infinity };
  const planned = planGroups(makesVectors && candidates.every(({ file }) => isVector(file)) ? [] : candidates, {
    sizes,
    options: { ...options, ...whole },
    keyOf: ({ file }) => partitionOf(file),
  });

  const groupOf = new Map(planned.flatMap((group, i) => group.map(({ file }) => [file, i] as const)));
  const tasks = planned.map((): FileScanTask[] => []);
  const index = new DeleteIndex(table, live.deletes);
  for (const { dataFile: file, sequenceNumber } of planned.length > 0 ? live.data : []) {
    const applying = index.forDataFile(file, sequenceNumber).filter(isPositional);
    for (const [i, own] of groupBy(applying, (each) => groupOf.get(each))) {
      // A vector hides its data file's other position deletes, so it must hold them all.
      if (i !== undefined) tasks[i].push({ file, sequenceNumber, deletes: makesVectors ? applying : own });
    }
  }
  const groups = planned.map((group, i) => ({
    files: group.map(({ file }) => file),
    sequenceNumber: group.reduce((a, { sequenceNumber: b }) => (a > b ? a : b), 0n),
    tasks: tasks[i],
  }));
  return { table, options, live, groups, maxFileSize: sizes.writeMax };
}

async function positionsOf(
  table: Table,
  { tasks }: DeleteGroup,
  job: Job,
): Promise<(DeletedPositions & { count: number })[]> {
  const loader = new DeleteLoader(planOfTasks(table, currentSchema(table.metadata), tasks), job, job);
  const loaded = await mapFiles(tasks, job, async (task) => {
    const { positions } = await loader.load(task);
    return { file: task.file, positions, count: positions.length };
  });
  return loaded.filter(({ count }) => count > 0);
}

function resultOf(done: readonly Rewritten<DeleteGroup>[], faults: readonly BergyError[]): DeleteResult {
  const [removed, added] = [done.flatMap(({ group }) => group.files), done.flatMap((each) => each.added)];
  return {
    rewrittenFiles: removed.length,
    addedFiles: added.length,
    rewrittenBytes: sizeOf(removed),
    addedBytes: sizeOf(added),
    faults,
  };
}

export async function rewritePositionDeletes(plan: DeletePlan, context: RewriteContext): Promise<DeleteResult> {
  const { job } = context;
  const count = sumOf(plan.groups, ({ files }) => files.length);
  const advance = startWork(job, `Rewriting ${plural(count, 'delete file')}`, count);
  const rewriter: Rewriter<DeleteGroup> = {
    bytesOf: ({ files }) => sizeOf(files),
    async write(table, group) {
      const properties = new Map([...table.metadata.properties, [DELETE_FILE_SIZE.key, String(plan.maxFileSize)]]);
      const output = { ...table, metadata: { ...table.metadata, properties } };
      const added = await writePositionDeletes(output, await positionsOf(table, group, job), job);
      advance(group.files.length);
      return added;
    },
    actionFor: (batch) =>
      rewriteFiles({
        removed: batch.flatMap(({ group }) => group.files),
        added: batch.flatMap(({ added }) => added),
        sequenceNumbers: new Map(
          batch.flatMap(({ group, added }) => added.map((file) => [file, group.sequenceNumber])),
        ),
      }),
  };
  const { committed, faults } = await commitGroups(plan.table, plan.groups, rewriter, plan.options, context);
  return resultOf(committed, faults);
}

/** It reads the delete files, as only they tell which data files they name. */
async function expectedOutput({ table }: DeletePlan, group: DeleteGroup, job: Job): Promise<DataFile[]> {
  const { formatVersion, properties } = table.metadata;
  const counts = (await positionsOf(table, group, job)).map(({ count }) => count);
  const merges = formatVersion < 3 && deletesByPartition(properties);
  const smallest = group.files.reduce((least, file) => Math.min(least, file.fileSizeInBytes), Infinity);
  const perPosition =
    (sizeOf(group.files) - smallest * group.files.length) / sumOf(group.files, (file) => Math.max(1, file.recordCount));
  return (merges && counts.length > 0 ? [sumOf(counts, (count) => count)] : counts).map((recordCount) => ({
    ...group.files[0],
    recordCount,
    contentSizeInBytes: undefined,
    fileSizeInBytes: Math.round(
      formatVersion < 3
        ? smallest + perPosition * recordCount
        : VECTOR_BYTES.fixed + VECTOR_BYTES.position * recordCount,
    ),
  }));
}

export async function previewDeleteRewrite(plan: DeletePlan, job: Job): Promise<DeleteResult & { preview: Preview }> {
  const { metadata } = plan.table;
  const done: Rewritten<DeleteGroup>[] = [];
  for (const group of plan.groups) done.push({ group, added: await expectedOutput(plan, group, job) });
  const result = resultOf(done, []);
  const removed = new Set(plan.groups.flatMap(({ files }) => files));
  const after = plural(result.addedFiles, metadata.formatVersion < 3 ? 'file' : 'deletion vector');
  const preview = buildPreview({
    summary:
      removed.size > 0
        ? `${plural(removed.size, 'position delete file')} would become ${after}.`
        : 'No position delete file needs rewriting.',
    notes: removed.size > 0 ? [FREES_NOTHING] : [],
    estimated: true,
    files: [
      ...plan.live.deletes.map(({ dataFile }) =>
        previewFile(metadata, dataFile, removed.has(dataFile) ? 'removed' : 'kept'),
      ),
      ...done.flatMap(({ added }) => added.map((file) => previewFile(metadata, file, 'added'))),
    ],
  });
  return { ...result, preview };
}
