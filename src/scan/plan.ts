// From a snapshot and a filter to the files to read.
import type { Table } from '../catalog/table';
import type { Evaluator } from '../expr/evaluator';
import { type Expression, TRUE } from '../expr/expression';
import type { JudgedFile } from '../expr/metrics';
import { fileEvaluator, manifestEvaluator, partitionEvaluator } from '../expr/partitions';
import { referencesOf } from '../expr/rewrite';
import { FileCursor, type ManifestEntries } from '../manifest/entries';
import { isLive, liveFileCount, mapFiles, readManifest, readManifestList, visitManifest } from '../manifest/read';
import type { Job } from '../runtime/job';
import { sumOf } from '../spec/collections';
import { BergyError } from '../spec/errors';
import type { DataFile, ManifestFile } from '../spec/files';
import { memoize } from '../spec/memo';
import type { Schema } from '../spec/types';
import { manifestsAddedBy } from './changes';
import { DELETE_FILE_PATH } from './metadata-columns';
import { DeleteIndex } from './plan-deletes';
import {
  FILE_VERDICTS,
  type FileScanTask,
  type FileVerdict,
  type ManifestPlan,
  type PlanCounters,
  type ScanPlan,
  type ScanRequest,
} from './plan-types';

export type { FileScanTask, ScanPlan, ScanRequest };

/** A scan's filter, compiled for each kind of evidence. */
export interface Judges {
  readonly summary: Evaluator<ManifestFile>;
  readonly partition: Evaluator<JudgedFile>;
  readonly file: Evaluator<JudgedFile>;
}

function compileJudges({ metadata }: Table, filter: Expression): Judges {
  return {
    summary: manifestEvaluator(filter, metadata),
    partition: partitionEvaluator(filter, metadata),
    file: fileEvaluator(filter, metadata),
  };
}

export const judgesOf: (plan: ScanPlan) => Judges = memoize((plan) => compileJudges(plan.table, plan.filter));

interface Planning {
  readonly table: Table;
  readonly schema: Schema;
  readonly filter: Expression;
  readonly judges: Judges;
  /** The columns whose metrics are decoded, or undefined for all. */
  readonly columns: readonly number[] | undefined;
  /** The ids of the snapshots whose files alone are wanted. */
  readonly addedBy?: ReadonlySet<bigint>;
  readonly job: Job;
}

/** Its deletes are filled in once the delete manifests are read. */
type NewTask = Omit<FileScanTask, 'deletes'> & { deletes: readonly DataFile[] };

interface Pruned extends ManifestPlan {
  readonly kept: readonly NewTask[];
}

const NO_DELETES: readonly DataFile[] = [];

function judgeFile({ filter, judges, addedBy }: Planning, entries: ManifestEntries, file: FileCursor): FileVerdict {
  if (addedBy && !(entries.status(file.row) === 'added' && addedBy.has(entries.snapshotId(file.row))))
    return 'skipped-by-snapshot';
  if (filter.op === 'true') return 'read';
  if (!judges.partition.mightMatch(file)) return 'skipped-by-partition';
  return judges.file.mightMatch(file) ? 'read' : 'skipped-by-metrics';
}

/** Only the files that are kept become objects. */
function pruneFiles(planning: Planning, entries: ManifestEntries): Pruned {
  const { manifest, stored } = entries;
  const file = new FileCursor(entries);
  const verdicts = new Uint8Array(entries.length);
  const kept: NewTask[] = [];
  let [liveFiles, liveBytes] = [0, 0];
  for (let row = 0; row < entries.length; row++) {
    if (entries.status(row) === 'deleted') continue;
    if (entries.content(row) !== 'data') {
      const message = `The data manifest ${stored.location} lists the delete file ${entries.dataFile(row).filePath}.`;
      throw new BergyError('CORRUPT', message, { location: stored.location });
    }
    file.row = row;
    const verdict = judgeFile(planning, entries, file);
    verdicts[liveFiles++] = FILE_VERDICTS.indexOf(verdict);
    liveBytes += entries.fileSizeInBytes(row);
    if (verdict === 'read')
      kept.push({ file: entries.dataFile(row), sequenceNumber: entries.sequenceNumber(row), deletes: NO_DELETES });
  }
  return { manifest, verdict: 'read', liveFiles, liveBytes, fileVerdicts: verdicts.slice(0, liveFiles), kept };
}

async function pruneManifest(planning: Planning, manifest: ManifestFile): Promise<Pruned> {
  const { table, schema, columns, judges, job } = planning;
  const listed = liveFileCount(manifest);
  // Without counts, only the manifest itself can tell how many files the snapshot has.
  if (listed !== undefined && (listed === 0 || !judges.summary.mightMatch(manifest))) {
    job.meter.filesTotal += listed;
    const verdict = listed === 0 ? 'empty' : 'skipped-by-summary';
    return { manifest, verdict, liveFiles: listed, fileVerdicts: new Uint8Array(), kept: [] };
  }
  const pruned = await visitManifest(table, manifest, job, { schema, columns }, (each) => pruneFiles(planning, each));
  job.meter.manifestsRead++;
  job.meter.filesTotal += pruned.liveFiles;
  job.meter.filesPlanned += pruned.kept.length;
  return pruned;
}

function mayHoldDeletes({ judges }: Planning, manifest: ManifestFile): boolean {
  return manifest.content === 'deletes' && liveFileCount(manifest) !== 0 && judges.summary.mightMatch(manifest);
}

async function indexDeletes(planning: Planning, manifests: readonly ManifestFile[]): Promise<DeleteIndex> {
  const { table, schema, columns, job } = planning;
  const selection = { schema, columns: columns && [DELETE_FILE_PATH.id] };
  const entries = await mapFiles(manifests, job, (manifest) => readManifest(table, manifest, job, selection));
  return new DeleteIndex(table, entries.flat().filter(isLive));
}

function count(
  manifests: readonly ManifestPlan[],
  tasks: readonly FileScanTask[],
  deleteManifestsRead: number,
): PlanCounters {
  const files = FILE_VERDICTS.map(() => 0);
  for (const { fileVerdicts } of manifests) for (let i = 0; i < fileVerdicts.length; i++) files[fileVerdicts[i]]++;
  const filesThat = (verdict: FileVerdict): number => files[FILE_VERDICTS.indexOf(verdict)];
  return {
    manifestsTotal: manifests.length,
    manifestsRead: manifests.filter(({ verdict }) => verdict === 'read').length,
    filesTotal: sumOf(manifests, ({ liveFiles }) => liveFiles),
    filesSkippedBySummary: sumOf(manifests, ({ verdict, liveFiles }) => (verdict === 'read' ? 0 : liveFiles)),
    filesSkippedByPartition: filesThat('skipped-by-partition'),
    filesSkippedByMetrics: filesThat('skipped-by-metrics'),
    filesPlanned: tasks.length,
    recordsPlanned: sumOf(tasks, ({ file }) => Math.max(0, file.recordCount)),
    bytesPlanned: sumOf(tasks, ({ file }) => file.fileSizeInBytes),
    deleteManifestsRead,
    deleteFilesPlanned: new Set([...new Set(tasks.map((task) => task.deletes))].flat()).size,
  };
}

/** Plans a scan, and adds its counts of manifests and files to the job's meter as it goes. */
export async function planScan(table: Table, request: ScanRequest, job: Job): Promise<ScanPlan> {
  const { snapshot, schema, appends, filter = TRUE } = request;
  const tested = referencesOf(filter).map((term) => term.fieldId);
  const columns = request.allMetrics ? undefined : [...tested, ...(request.metricsOf ?? [])];
  const addedBy = appends && new Set(appends.map(({ snapshotId }) => snapshotId));
  const planning = { table, schema, filter, judges: compileJudges(table, filter), columns, addedBy, job };
  const list = await (appends
    ? manifestsAddedBy(table, appends, job)
    : snapshot
      ? readManifestList(table, snapshot, job)
      : []);
  const dataManifests = list.filter((manifest) => manifest.content === 'data');
  job.meter.manifestsTotal += dataManifests.length;

  const pruned = await mapFiles(dataManifests, job, (manifest) => pruneManifest(planning, manifest));
  const tasks = pruned.flatMap((each) => each.kept);
  const deleteManifests = tasks.length > 0 ? list.filter((manifest) => mayHoldDeletes(planning, manifest)) : [];
  if (deleteManifests.length > 0) {
    const deletes = await indexDeletes(planning, deleteManifests);
    for (const task of tasks) task.deletes = deletes.forDataFile(task.file, task.sequenceNumber);
  }
  const manifests = pruned.map(({ kept, ...manifest }) => manifest);
  return {
    table,
    snapshot,
    schema,
    filter,
    tasks,
    manifests,
    counters: count(manifests, tasks, deleteManifests.length),
  };
}

/** A plan that reads all the rows of some files that the caller chose. */
export function planOfTasks(table: Table, schema: Schema, tasks: readonly FileScanTask[]): ScanPlan {
  return { table, snapshot: undefined, schema, filter: TRUE, tasks, manifests: [], counters: count([], tasks, 0) };
}

/** Whether every row of a task's file provably matches the plan's filter. Its deletes may still remove some. */
export function matchesEveryRow(plan: ScanPlan, task: FileScanTask): boolean {
  return judgesOf(plan).file.mustMatch(task.file);
}

/** How many rows of a task match the plan's filter, if the manifests alone can tell. */
export function knownRowCount(plan: ScanPlan, task: FileScanTask): number | undefined {
  const { recordCount } = task.file;
  // Files that were imported without being read record -1 or 0.
  return recordCount > 0 && task.deletes.length === 0 && matchesEveryRow(plan, task) ? recordCount : undefined;
}
