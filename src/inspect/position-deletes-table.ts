// The `position_deletes` metadata table: the rows of a snapshot's position delete files.
import type { Table } from '../catalog/table';
import { rowsOf } from '../formats/columns/batch';
import { fetchBlocks, openDataFile } from '../formats/data-file';
import { optional, structOf } from '../manifest/fields';
import { isLive, mapFiles } from '../manifest/read';
import type { Job } from '../runtime/job';
import { DELETE_FILE_PATH, DELETE_FILE_POS } from '../scan/metadata-columns';
import { FileProjector } from '../scan/project';
import { decodeInWorker } from '../scan/read-tasks';
import { positionsOf, readVector } from '../scan/vectors';
import { type DataFile, isVector } from '../spec/files';
import { currentSchema } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import { createNameMapping } from '../spec/name-mapping';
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

async function readDeleteFile(
  table: Table,
  file: DataFile,
  fields: readonly NestedField[],
  job: Job,
): Promise<Delete[]> {
  if (isVector(file)) {
    const positions = positionsOf(await readVector(table.io, file, job), file.recordCount, file.filePath);
    return Array.from(positions, (position) => ({ file, stored: [file.referencedDataFile!, BigInt(position), null] }));
  }
  const opened = await openDataFile(table.io, file, job);
  const mapping = createNameMapping({ fields });
  const projector = new FileProjector(opened.stored, { location: file.filePath, mapping });
  const projections = fields.map((field) => projector.project(field));
  const deletes: Delete[] = [];
  for await (const block of fetchBlocks(opened, projections)) {
    const batch = await decodeInWorker(block, job);
    for (const stored of rowsOf(batch)) deletes.push({ file, stored });
  }
  return deletes;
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
    async (job) => {
      const entries = await listEntries(table, snapshots, job, { content: 'deletes', columns: [] });
      const files = entries
        .filter(isLive)
        .map((entry) => entry.dataFile)
        .filter((file) => file.content === 'position-deletes');
      return (await mapFiles(files, job, (file) => readDeleteFile(table, file, stored, job))).flat();
    },
  );
}
