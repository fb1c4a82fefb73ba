// The `partitions` metadata table: a snapshot's live files, added up by partition.
import type { Table } from '../catalog/table';
import { isLive } from '../manifest/read';
import type { DataFile, FileContent, ManifestEntry } from '../spec/files';
import { snapshotById, specById } from '../spec/metadata';
import type { Snapshot, TableMetadata } from '../spec/model';
import { partitionKey, unifiedPartitionType, unifyPartition } from '../spec/partition';
import { column, type ColumnOf, columnsVia, defineTable, type MetadataTable, timeColumn } from './define';
import { partitionColumns } from './file-tables';
import { listEntries } from './listing';

interface Partition {
  readonly files: DataFile[];
  /** The file that was added last, and the snapshot that added it, unless that has expired. */
  newest: DataFile;
  updatedBy?: Snapshot;
}

function groupByPartition(metadata: TableMetadata, entries: readonly ManifestEntry[]): Partition[] {
  const unified = unifiedPartitionType(metadata);
  const partitions = new Map<string, Partition>();
  for (const { dataFile: file, snapshotId } of entries) {
    const spec = specById(metadata, file.specId);
    // A null value and a field that the spec lacks look alike, but are different partitions.
    const width = spec.fields.filter(({ fieldId }) => unified.fields.some(({ id }) => id === fieldId)).length;
    const key = partitionKey([width, ...unifyPartition(unified, spec, file.partition)]);
    const partition = partitions.get(key) ?? { files: [], newest: file };
    partitions.set(key, partition);
    partition.files.push(file);
    const snapshot = snapshotById(metadata, snapshotId);
    if (snapshot && snapshot.timestampMs > (partition.updatedBy?.timestampMs ?? -Infinity)) {
      partition.newest = file;
      partition.updatedBy = snapshot;
    }
  }
  return [...partitions.values()];
}

function total(
  name: string,
  kind: 'int' | 'long',
  content: FileContent,
  size: (file: DataFile) => number,
): ColumnOf<Partition> {
  return column(name, kind, ({ files }) =>
    files.reduce((sum, file) => sum + (file.content === content ? size(file) : 0), 0),
  );
}

export function partitionsTable(table: Table, snapshots: readonly Snapshot[]): MetadataTable {
  const keys = partitionColumns(table.metadata);
  if (keys.length > 0) keys.push(column('spec_id', 'int', (file) => file.specId));
  return defineTable<Partition>(
    [
      ...columnsVia(keys, (partition: Partition) => partition.newest),
      total('record_count', 'long', 'data', (file) => file.recordCount),
      total('file_count', 'int', 'data', () => 1),
      total('total_data_file_size_in_bytes', 'long', 'data', (file) => file.fileSizeInBytes),
      total('position_delete_record_count', 'long', 'position-deletes', (file) => file.recordCount),
      total('position_delete_file_count', 'int', 'position-deletes', () => 1),
      total('equality_delete_record_count', 'long', 'equality-deletes', (file) => file.recordCount),
      total('equality_delete_file_count', 'int', 'equality-deletes', () => 1),
      timeColumn('last_updated_at', (partition) => partition.updatedBy?.timestampMs),
      column('last_updated_snapshot_id', 'long', (partition) => partition.updatedBy?.snapshotId),
    ],
    async (job) =>
      groupByPartition(table.metadata, (await listEntries(table, snapshots, job, { columns: [] })).filter(isLive)),
  );
}
