// The rows of one file as they are stored, and the delete files that hide them.
import { rowsOf, type Batch } from '../../formats/columns/batch';
import { concat } from '../../formats/columns/select';
import { type OpenFile, rowCountOf } from '../../formats/data-file';
import { isLive, mapFiles } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { dataFileContext } from '../../scan/constants';
import { DeleteLoader } from '../../scan/delete-loader';
import { keyMatcher } from '../../scan/equality-keys';
import { planOfTasks } from '../../scan/plan';
import { FileProjector } from '../../scan/project';
import { decodeInWorker } from '../../scan/read-tasks';
import { toArray } from '../../spec/collections';
import { currentSchema, currentSnapshot, schemaOfSnapshot } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import { childFields, withChildFields } from '../../spec/schema';
import { typeToJson } from '../../spec/type-json';
import type { NestedField, Schema } from '../../spec/types';
import type { Value } from '../../spec/values';
import type { Json, Range, ResultColumn } from '../api/common';
import type { FileRowPage } from '../api/files';
import { manifestsOf, type Listed } from '../contents';
import { encoderOf } from '../encode';
import { deleteLink, SnapshotDeletes } from '../graph/delete-links';
import type { Subject } from '../subject';
import { ownColumns } from './stored';

/** As a query reads it: the current snapshot with the current schema, and any other with its own. */
export function schemaToRead(metadata: TableMetadata, snapshot: Snapshot | undefined): Schema {
  return snapshot === currentSnapshot(metadata) ? currentSchema(metadata) : schemaOfSnapshot(metadata, snapshot);
}

/** A file can be older than a column that is required now. */
export function asOptional(field: NestedField): NestedField {
  return { ...field, required: false, type: withChildFields(field.type, childFields(field.type).map(asOptional)) };
}

export function resultColumns(fields: readonly NestedField[]): ResultColumn[] {
  return fields.map(({ name, type }) => ({ name, type: typeToJson(type) }));
}

export function rowEncoder(fields: readonly NestedField[]): (row: readonly Value[]) => Json[] {
  const encoders = fields.map(({ type }) => encoderOf(type));
  return (row) => encoders.map((encode, i) => encode(row[i]));
}

/** The rows at some positions, a block at a time, with no delete applied. */
export async function* storedRows(
  file: OpenFile,
  projector: FileProjector,
  fields: readonly NestedField[],
  { offset, limit }: Range,
  job: Job,
): AsyncGenerator<Batch> {
  const projections = fields.map((field) => projector.project(field));
  let first = 0;
  for await (const block of file.stored.blocks()) {
    const [start, end] = [Math.max(0, offset - first), Math.min(block.rowCount, offset + limit - first)];
    first += block.rowCount;
    if (start >= end) continue;
    const bytes = { ...(await file.fetch(block, projections)), offset: start, rowCount: end - start };
    yield await decodeInWorker(bytes, job);
  }
}

async function rowPage(
  file: OpenFile,
  projector: FileProjector,
  fields: readonly NestedField[],
  range: Range,
  job: Job,
): Promise<FileRowPage> {
  const encode = rowEncoder(fields);
  const rows = (await toArray(storedRows(file, projector, fields, range, job))).flatMap(rowsOf);
  return {
    columns: resultColumns(fields),
    items: rows.map((row, i) => ({ position: range.offset + i, values: encode(row), deletedBy: [] })),
    total: await rowCountOf(file),
    deletes: [],
  };
}

/** With the file's own columns: for a delete file, and for a file with no table around it. */
export async function ownRows(file: OpenFile, range: Range, job: Job): Promise<FileRowPage> {
  const { nodes, fields } = ownColumns(file.stored);
  const page = await rowPage(file, new FileProjector(file.stored, file, nodes), fields, range, job);
  return { ...page, columns: page.columns.map((column, i) => ({ ...column, id: file.stored.fields[i].id })) };
}

export interface DataRows extends FileRowPage {
  /** The entries behind `deletes`. */
  readonly deleteEntries: readonly Listed[];
}

/** A data file's rows as the snapshot reads them. Each delete file is applied by itself, to tell which one hides a row. */
export async function dataRows(
  table: Subject,
  snapshot: Snapshot,
  entry: Listed,
  file: OpenFile,
  range: Range,
  job: Job,
): Promise<DataRows> {
  const schema = schemaToRead(table.metadata, snapshot);
  const projector = new FileProjector(file.stored, dataFileContext(table.metadata, schema, entry.dataFile));
  const page = await rowPage(file, projector, schema.fields.map(asOptional), range, job);
  const applying = isLive(entry)
    ? (await SnapshotDeletes.read(table, await manifestsOf(table, snapshot, job), job)).entriesFor(entry)
    : [];

  const keysByColumns = new Map<string, Promise<Batch>>();
  const readKeys = async (fields: readonly NestedField[]): Promise<Batch> =>
    concat(await toArray(storedRows(file, projector, fields, range, job)), fields.length);
  const hidden = await mapFiles(applying, job, async ({ dataFile }) => {
    const task = { file: entry.dataFile, sequenceNumber: entry.sequenceNumber, deletes: [dataFile] };
    const { positions, keySets } = await new DeleteLoader(planOfTasks(table, schema, [task]), job, job).load(task);
    if (keySets.length === 0) {
      const inPage = new Set(
        positions.filter((position) => position >= range.offset && position < range.offset + range.limit),
      );
      return page.items.filter(({ position }) => inPage.has(position));
    }
    const [{ fields }] = keySets;
    const columns = String(dataFile.equalityIds);
    if (!keysByColumns.has(columns)) keysByColumns.set(columns, readKeys(fields));
    const own = await keysByColumns.get(columns)!;
    const marks = new Uint8Array(own.length);
    keyMatcher(keySets[0])(own, marks);
    return page.items.filter((_, row) => marks[row]);
  });

  const deleteEntries = applying.filter((_, i) => hidden[i].length > 0);
  hidden.filter((rows) => rows.length > 0).forEach((rows, index) => rows.forEach((row) => row.deletedBy.push(index)));
  return {
    ...page,
    columns: page.columns.map((column, i) => ({ ...column, id: schema.fields[i].id })),
    deletes: deleteEntries.map((each) => deleteLink(table, entry, each, snapshot.snapshotId)),
    deleteEntries,
  };
}
