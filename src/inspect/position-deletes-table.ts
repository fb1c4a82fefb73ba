// The `position_deletes` metadata table: the rows of a snapshot's position delete files.
import type { Table } from '../catalog/table';
import { rowsOf } from '../formats/columns/batch';
import { optional, structOf } from '../manifest/fields';
import { isLive, mapFiles } from '../manifest/read';
import type { Job } from '../runtime/job';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../scan/metadata-columns';
import { planScan } from '../scan/plan';
import { readBatches } from '../scan/read';
import type { DataFile } from '../spec/files';
import { currentSchema } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import type { NestedField } from '../spec/types';
import type { Value } from '../spec/values';
import { column, columnsVia, defineTable, type MetadataTable } from './define';
import { partitionColumns } from './file-tables';
import { listEntries } from './listing';

const DELETE_FILE_ROW_ID = 2147483544;

interface Delete {
  readonly file: DataFile;
  /** The path, the position and the deleted row. */
  readonly stored: readonly Value[];
}

/** Scans each delete file as if it were a data file. */
async function readDeletes(
  table: Table,
  snapshots: readonly Snapshot[],
  fields: readonly NestedField[],
  job: Job,
): Promise<Delete[]> {
  const entries = (await listEntries(table, snapshots, job, { content: 'deletes', columns: [] })).filter(
    (entry) => isLive(entry) && entry.dataFile.content === 'position-deletes',
  );
  const empty = await planScan(table, { snapshot: undefined, schema: currentSchema(table.metadata) }, job);
  const perFile = await mapFiles(entries, job, async ({ dataFile: file, sequenceNumber }) => {
    const plan = { ...empty, tasks: [{ file, sequenceNumber, deletes: [] }] };
    const deletes: Delete[] = [];
    for await (const batch of readBatches(plan, fields, job)) {
      for (const stored of rowsOf(batch)) deletes.push({ file, stored });
    }
    return deletes;
  });
  return perFile.flat();
}

export function positionDeletesTable(table: Table, snapshots: readonly Snapshot[]): MetadataTable {
  const { metadata } = table;
  // A delete file may store only some columns of the deleted row.
  const rowType = structOf(currentSchema(metadata).fields.map(({ id, name, type }) => optional(id, name, type)));
  const stored = [DELETE_FILE_PATH, DELETE_FILE_POS, optional(DELETE_FILE_ROW_ID, 'row', rowType)];
  const ofFile = [
    ...partitionColumns(metadata),
    column<DataFile>('spec_id', 'int', (file) => file.specId),
    column<DataFile>('delete_file_path', 'string', (file) => file.filePath),
  ];
  if (metadata.formatVersion >= 3) {
    ofFile.push(
      column('content_offset', 'long', (file) => file.contentOffset),
      column('content_size_in_bytes', 'long', (file) => file.contentSizeInBytes),
    );
  }
  return defineTable<Delete>(
    [
      ...stored.map(({ name, type }, i) => column<Delete>(name, type, (each) => each.stored[i])),
      ...columnsVia(ofFile, (each: Delete) => each.file),
    ],
    (job) => readDeletes(table, snapshots, stored, job),
  );
}
