// The rows that leave and arrive between two snapshots, before any that did both are set against each other.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { take } from '../../formats/columns/select';
import { isLive } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { DELETED_COLUMN, FILE_COLUMN, POSITION_COLUMN } from '../../scan/metadata-columns';
import { planOfTasks, type FileScanTask } from '../../scan/plan';
import { readBatches } from '../../scan/read';
import type { DataFile, ManifestFile } from '../../spec/files';
import { currentSchema } from '../../spec/metadata';
import type { Snapshot } from '../../spec/model';
import type { NestedField } from '../../spec/types';
import {
  differenceOf,
  entriesIn,
  identityOf,
  isData,
  liveFilesIn,
  manifestDifference,
  manifestsOf,
  withContent,
  type Listed,
} from '../contents';
import { SnapshotDeletes } from '../graph/delete-links';
import type { Sides } from './files';

export type Side = 'left' | 'arrived';

/** The data files that can hold a changed row, each with the deletes of its side. */
export interface Candidates {
  readonly dropped: FileScanTask[];
  readonly added: FileScanTask[];
  /** Files of both snapshots whose delete files differ. */
  readonly shared: { readonly before: FileScanTask; readonly after: FileScanTask }[];
}

export interface MovedRows {
  readonly side: Side;
  readonly batch: Batch;
  /** Whether both snapshots list their file, so that only a delete file tells them apart. */
  readonly inSharedFile: boolean;
}

/** `before` and `after` are each side's live entries, apart from those of the data manifests in `common`. */
async function candidatesOf(
  table: Table,
  before: Listed[],
  after: Listed[],
  common: readonly ManifestFile[],
  job: Job,
): Promise<Candidates> {
  // A file that was added again has a new sequence number, and so other deletes.
  const keyOf = ({ dataFile, sequenceNumber }: Listed): string => `${sequenceNumber} ${identityOf(table, dataFile)}`;
  const files = differenceOf(before.filter(isData), after.filter(isData), keyOf);
  const [old, now] = [before, after].map(
    (entries) =>
      new SnapshotDeletes(
        table,
        entries.filter((entry) => !isData(entry)),
      ),
  );
  const taskOf = (deletes: SnapshotDeletes, entry: Listed): FileScanTask => ({
    file: entry.dataFile,
    sequenceNumber: entry.sequenceNumber,
    deletes: deletes.filesFor(entry),
  });
  const deleteFiles = differenceOf(old.entries, now.entries, keyOf);
  const changed = new Set<DataFile>([...deleteFiles.added, ...deleteFiles.dropped].map(({ dataFile }) => dataFile));
  const inBoth = changed.size === 0 ? [] : [...files.kept, ...(await liveFilesIn(table, common, job))];
  return {
    dropped: files.dropped.map((entry) => taskOf(old, entry)),
    added: files.added.map((entry) => taskOf(now, entry)),
    shared: inBoth
      .map((entry) => ({ before: taskOf(old, entry), after: taskOf(now, entry) }))
      .filter((pair) => [pair.before, pair.after].some(({ deletes }) => deletes.some((file) => changed.has(file)))),
  };
}

export async function findCandidates(table: Table, { from, to }: Sides, job: Job): Promise<Candidates> {
  const [before, after] = await Promise.all([manifestsOf(table, from, job), manifestsOf(table, to, job)]);
  const { added, dropped, kept } = manifestDifference(table, before, after);
  if (added.length + dropped.length === 0) return { dropped: [], added: [], shared: [] };
  const entriesOf = (own: readonly ManifestFile[], all: readonly ManifestFile[]): Promise<Listed[]> =>
    liveFilesIn(table, [...withContent(own, 'data'), ...withContent(all, 'deletes')], job);
  return candidatesOf(
    table,
    await entriesOf(dropped, before),
    await entriesOf(added, after),
    withContent(kept, 'data'),
    job,
  );
}

/** For a snapshot whose parent has expired. Its own manifests still say what it added and removed. */
export async function candidatesWithin(table: Table, snapshot: Snapshot, job: Job): Promise<Candidates> {
  const { snapshotId } = snapshot;
  const manifests = await manifestsOf(table, snapshot, job);
  const isCommon = ({ content, addedSnapshotId = snapshotId }: ManifestFile): boolean =>
    content === 'data' && addedSnapshotId !== snapshotId;
  const entries = await entriesIn(
    table,
    manifests.filter((each) => !isCommon(each)),
    job,
  );
  const before = entries.filter((entry) =>
    entry.snapshotId === snapshotId ? entry.status !== 'added' : isLive(entry),
  );
  return candidatesOf(table, before, entries.filter(isLive), manifests.filter(isCommon), job);
}

export function countFiles({ dropped, added, shared }: Candidates): number {
  return dropped.length + added.length + shared.length;
}

type Reader = (tasks: readonly FileScanTask[], fields: readonly NestedField[]) => AsyncIterable<Batch> | Batch[];

/** By path and position. Which rows of a shared file changed needs only the deletes' key columns. */
async function flippedRows({ shared }: Candidates, read: Reader): Promise<Map<string, Map<number, Side>>> {
  const flipped = new Map<string, Map<number, Side>>(shared.map(({ after }) => [after.file.filePath, new Map()]));
  for (const side of ['before', 'after'] as const) {
    const tasks = shared.map((pair) => pair[side]).filter(({ deletes }) => deletes.length > 0);
    for await (const { length, columns } of read(tasks, [FILE_COLUMN, POSITION_COLUMN, DELETED_COLUMN])) {
      const [paths, positions, deleted] = columns.map(({ values }) => values);
      for (let row = 0; row < length; row++) {
        if (!deleted[row]) continue;
        const [fates, position] = [flipped.get(paths[row] as string)!, Number(positions[row])];
        if (side === 'before') fates.set(position, 'arrived');
        else if (!fates.delete(position)) fates.set(position, 'left');
      }
    }
  }
  return flipped;
}

/** `fields` are of the current schema, or metadata columns. The rows of added files come last. */
export async function* movedRows(
  table: Table,
  candidates: Candidates,
  fields: readonly NestedField[],
  job: Job,
): AsyncGenerator<MovedRows> {
  const { meter } = job;
  meter.filesTotal += countFiles(candidates);
  meter.filesPlanned += countFiles(candidates);
  const read: Reader = (tasks, wanted) =>
    tasks.length === 0 ? [] : readBatches(planOfTasks(table, currentSchema(table.metadata), tasks), wanted, job);
  for await (const batch of read(candidates.dropped, fields)) yield { side: 'left', batch, inSharedFile: false };

  // A file counts once, however many passes open it.
  const counted = meter.filesRead + candidates.shared.length;
  const flipped = await flippedRows(candidates, read);
  const touched = candidates.shared
    .filter(({ after }) => flipped.get(after.file.filePath)!.size > 0)
    .map(({ after }) => ({ ...after, deletes: [] }));
  for await (const { length, columns } of read(touched, [FILE_COLUMN, POSITION_COLUMN, ...fields])) {
    const [paths, positions] = columns.map(({ values }) => values);
    const rows: Record<Side, number[]> = { left: [], arrived: [] };
    for (let row = 0; row < length; row++) {
      const side = flipped.get(paths[row] as string)!.get(Number(positions[row]));
      if (side) rows[side].push(row);
    }
    for (const side of ['left', 'arrived'] as const) {
      if (rows[side].length > 0)
        yield { side, batch: take({ length, columns: columns.slice(2) }, rows[side]), inSharedFile: true };
    }
  }
  meter.filesRead = counted;

  for await (const batch of read(candidates.added, fields)) yield { side: 'arrived', batch, inSharedFile: false };
}
