// The rows that two snapshots do not share. Rows count as a multiset, so one that only moved to another file is no change.
// Row lineage tells which old row became which new one. Without it, the identifier fields do.
import type { Table } from '../../catalog/table';
import { rowAt, type Batch } from '../../formats/columns/batch';
import type { Job } from '../../runtime/job';
import { DELETED_COLUMN, FILE_COLUMN, POSITION_COLUMN, ROW_ID_COLUMN } from '../../scan/metadata-columns';
import { planOfTasks, type FileScanTask } from '../../scan/plan';
import { readBatches } from '../../scan/read';
import { BergyError } from '../../spec/errors';
import type { DataFile, ManifestFile } from '../../spec/files';
import { currentSchema } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { ChangeType } from '../api/analysis';
import {
  differenceOf,
  identityOf,
  liveFilesIn,
  manifestDifference,
  manifestsOf,
  withContent,
  type Listed,
} from '../contents';
import { asOptional } from '../decode/rows';
import { SnapshotDeletes } from '../graph/delete-links';
import { groupBy } from '../subject';
import type { Sides } from './files';
import { identifierKey, valueKey } from './keys';

/** Of the rows that are held at once. More could end the worker that has the session's state. */
const MAX_HELD_BYTES = 2 ** 30;
const BYTES_PER_ROW = 200;

export interface LocatedRow {
  readonly values: readonly Value[];
  readonly path: string;
  readonly position: number;
  /** In format version 3, once a snapshot has given the row one. */
  readonly rowId?: bigint;
  /** Whether both snapshots list its file, so that only a delete file tells them apart. */
  readonly inSharedFile: boolean;
}

export interface RowChange extends LocatedRow {
  readonly change: ChangeType;
}

export interface RowDiff {
  /** The current schema's. */
  readonly fields: readonly NestedField[];
  /** The two rows of an update are adjacent. */
  readonly changes: readonly RowChange[];
  readonly filesRead: number;
}

/** The data files that can hold a changed row, each with the deletes of its side. */
interface Candidates {
  readonly dropped: FileScanTask[];
  readonly added: FileScanTask[];
  /** Files of both snapshots whose delete files differ. */
  readonly shared: { readonly before: FileScanTask; readonly after: FileScanTask }[];
}

async function findCandidates(table: Table, { from, to }: Sides, job: Job): Promise<Candidates> {
  const [before, after] = await Promise.all([manifestsOf(table, from, job), manifestsOf(table, to, job)]);
  const manifests = manifestDifference(table, before, after);
  if (manifests.added.length + manifests.dropped.length === 0) return { dropped: [], added: [], shared: [] };
  const dataIn = (list: readonly ManifestFile[]): Promise<Listed[]> =>
    liveFilesIn(table, withContent(list, 'data'), job);
  // A file that was added again has a new sequence number, and so other deletes.
  const keyOf = ({ dataFile, sequenceNumber }: Listed): string => `${sequenceNumber} ${identityOf(table, dataFile)}`;
  const files = differenceOf(await dataIn(manifests.dropped), await dataIn(manifests.added), keyOf);

  const [old, now] = [await SnapshotDeletes.read(table, before, job), await SnapshotDeletes.read(table, after, job)];
  const taskOf = (deletes: SnapshotDeletes, entry: Listed): FileScanTask => ({
    file: entry.dataFile,
    sequenceNumber: entry.sequenceNumber,
    deletes: deletes.filesFor(entry),
  });
  const deleteFiles = differenceOf(old.entries, now.entries, keyOf);
  const changed = new Set<DataFile>([...deleteFiles.added, ...deleteFiles.dropped].map(({ dataFile }) => dataFile));
  const inBoth = changed.size === 0 ? [] : [...files.kept, ...(await dataIn(manifests.kept))];
  return {
    dropped: files.dropped.map((entry) => taskOf(old, entry)),
    added: files.added.map((entry) => taskOf(now, entry)),
    shared: inBoth
      .map((entry) => ({ before: taskOf(old, entry), after: taskOf(now, entry) }))
      .filter((pair) => [pair.before, pair.after].some(({ deletes }) => deletes.some((file) => changed.has(file)))),
  };
}

/** Rows that have left or arrived, less those that did both. */
class Balance {
  private readonly unmatched = { left: new Map<string, LocatedRow[]>(), arrived: new Map<string, LocatedRow[]>() };
  private bytes = 0;

  constructor(private readonly keyOf: (row: LocatedRow) => string) {}

  add(side: 'left' | 'arrived', row: LocatedRow): void {
    const key = this.keyOf(row);
    const [own, other] = [this.unmatched[side], this.unmatched[side === 'left' ? 'arrived' : 'left']];
    const twins = other.get(key);
    if (twins?.pop() && twins.length === 0) other.delete(key);
    if (!twins && !own.get(key)?.push(row)) own.set(key, [row]);
    this.bytes += (twins ? -1 : 1) * (BYTES_PER_ROW + 3 * key.length);
    if (this.bytes > MAX_HELD_BYTES) {
      throw new BergyError('LIMIT', 'The files that differ hold more rows than this tab can compare.', {
        hint: 'Compare two snapshots that are closer together.',
      });
    }
  }

  rows(side: 'left' | 'arrived'): LocatedRow[] {
    return [...this.unmatched[side].values()].flat();
  }
}

/** Matches rows that have the same key, one to one and in order. A row with no key matches none. */
function match(
  left: readonly LocatedRow[],
  arrived: readonly LocatedRow[],
  keyOf: (row: LocatedRow) => string | bigint | undefined,
): Map<LocatedRow, LocatedRow> {
  const byKey = groupBy(arrived.toReversed(), keyOf);
  byKey.delete(undefined);
  return new Map(
    left.flatMap((row) => {
      const twin = byKey.get(keyOf(row))?.pop();
      return twin ? [[row, twin] as const] : [];
    }),
  );
}

function changesOf(
  left: readonly LocatedRow[],
  arrived: readonly LocatedRow[],
  contentOf: (row: LocatedRow) => string,
  identify?: (values: readonly Value[]) => string,
): RowChange[] {
  const taken = new Set<LocatedRow>();
  const open = (rows: readonly LocatedRow[]): LocatedRow[] => rows.filter((row) => !taken.has(row));
  const pair = (keyOf: Parameters<typeof match>[2]): Map<LocatedRow, LocatedRow> => {
    const pairs = match(open(left), open(arrived), keyOf);
    for (const [before, after] of pairs) taken.add(before).add(after);
    return pairs;
  };
  const hasLineage = [left, arrived].some((rows) => rows.some(({ rowId }) => rowId !== undefined));
  const byLineage = pair(({ rowId }) => rowId);
  // A row that was written again as it was has a new id, and is still no change.
  if (hasLineage) pair(contentOf);
  const byIdentifier = pair(({ values }) => identify?.(values));
  const changes = left.flatMap((row): RowChange[] => {
    const after = byLineage.get(row) ?? byIdentifier.get(row);
    if (!after) return taken.has(row) ? [] : [{ ...row, change: 'DELETE' }];
    return [
      { ...row, change: 'UPDATE_BEFORE' },
      { ...after, change: 'UPDATE_AFTER' },
    ];
  });
  return changes.concat(open(arrived).map((row) => ({ ...row, change: 'INSERT' })));
}

/** Both sides are read with the current schema, so a change of schema alone changes no row. */
export async function diffRows(table: Table, sides: Sides, job: Job): Promise<RowDiff> {
  const schema = currentSchema(table.metadata);
  const fields = schema.fields.map(asOptional);
  const { dropped, added, shared } = await findCandidates(table, sides, job);
  const filesRead = dropped.length + added.length + shared.length;
  job.meter.filesTotal += filesRead;
  job.meter.filesPlanned += filesRead;

  async function eachRow(
    tasks: FileScanTask[],
    wanted: readonly NestedField[],
    visit: (path: string, position: number, batch: Batch, row: number) => void,
  ): Promise<void> {
    if (tasks.length === 0) return;
    for await (const { length, columns } of readBatches(
      planOfTasks(table, schema, tasks),
      [FILE_COLUMN, POSITION_COLUMN, ...wanted],
      job,
    )) {
      const [[paths, positions], rest] = [columns, { length, columns: columns.slice(2) }];
      for (let row = 0; row < length; row++)
        visit(paths.values[row] as string, Number(positions.values[row]), rest, row);
    }
  }

  const contentOf = ({ values }: LocatedRow): string => valueKey({ kind: 'struct', fields }, values);
  const balance = new Balance((row) => `${row.rowId ?? ''} ${contentOf(row)}`);
  const wanted = table.metadata.formatVersion >= 3 ? [...fields, ROW_ID_COLUMN] : fields;
  const contentAt = (batch: Batch, row: number): Pick<LocatedRow, 'values' | 'rowId'> => {
    const values = rowAt(batch, row);
    return { values, rowId: wanted === fields ? undefined : ((values.pop() as bigint | null) ?? undefined) };
  };
  for (const [side, tasks] of [
    ['left', dropped],
    ['arrived', added],
  ] as const) {
    await eachRow(tasks, wanted, (path, position, batch, row) =>
      balance.add(side, { ...contentAt(batch, row), path, position, inSharedFile: false }),
    );
  }

  // Which rows of a shared file changed needs only the deletes' key columns. Few files then need all their columns.
  const flipped = new Map<string, Map<number, 'left' | 'arrived' | undefined>>();
  const passes = (['before', 'after'] as const).map((side) =>
    shared.map((pair) => pair[side]).filter(({ deletes }) => deletes.length > 0),
  );
  for (const [pass, tasks] of passes.entries()) {
    await eachRow(tasks, [DELETED_COLUMN], (path, position, { columns }, row) => {
      if (!columns[0].values[row]) return;
      const fates = flipped.get(path) ?? flipped.set(path, new Map()).get(path)!;
      if (pass === 0) fates.set(position, 'arrived');
      else if (fates.get(position) === 'arrived') fates.set(position, undefined);
      else if (!fates.has(position)) fates.set(position, 'left');
    });
  }
  const touched = shared
    .filter(({ after }) => [...(flipped.get(after.file.filePath)?.values() ?? [])].some(Boolean))
    .map(({ after }) => ({ ...after, deletes: [] }));
  await eachRow(touched, wanted, (path, position, batch, row) => {
    const side = flipped.get(path)!.get(position);
    if (side) balance.add(side, { ...contentAt(batch, row), path, position, inSharedFile: true });
  });
  // A file counts once, however many passes opened it.
  job.meter.filesRead -= passes[0].length + passes[1].length + touched.length - shared.length;

  const changes = changesOf(balance.rows('left'), balance.rows('arrived'), contentOf, identifierKey(schema));
  return { fields, changes, filesRead };
}
