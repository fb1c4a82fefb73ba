// The `partitions` metadata table: a snapshot's live files, added up by partition.
import type { Table } from '../catalog/table';
import { isLive } from '../manifest/read';
import type { DataFile, FileContent, ManifestEntry } from '../spec/files';
import { snapshotById, specById } from '../spec/metadata';
import type { Snapshot, TableMetadata } from '../spec/model';
import { partitionKey, unifiedPartitionType, unifyPartition } from '../spec/partition';
import { column, type ColumnOf, columnsVia, defineTable, type MetadataTable, timeColumn } from './define';
import { partitionColumns } from './file-tables';
import { entriesByManifest } from './listing';

interface Totals {
  files: number;
  records: number;
  bytes: number;
}

interface Partition {
  readonly totals: Partial<Record<FileContent, Totals>>;
  /** The file that was added last, and the snapshot that added it, unless that has expired. */
  newest: DataFile;
  updatedBy?: Snapshot;
}

async function groupByPartition(
  metadata: TableMetadata,
  manifests: AsyncIterable<readonly ManifestEntry[]>,
): Promise<Partition[]> {
  const unified = unifiedPartitionType(metadata);
  const partitions = new Map<string, Partition>();
  function add({ dataFile: file, snapshotId }: ManifestEntry): void {
    const spec = specById(metadata, file.specId);
    // A null value and a field that the spec lacks look alike, but are different partitions.
    const width = spec.fields.filter(({ fieldId }) => unified.fields.some(({ id }) => id === fieldId)).length;
    const key = partitionKey([width, ...unifyPartition(unified, spec, file.partition)]);
    const partition = partitions.get(key) ?? { totals: {}, newest: file };
    partitions.set(key, partition);
    const totals = (partition.totals[file.content] ??= { files: 0, records: 0, bytes: 0 });
    totals.files++;
    totals.records += file.recordCount;
    totals.bytes += file.fileSizeInBytes;
    const snapshot = snapshotById(metadata, snapshotId);
    if (snapshot && snapshot.timestampMs > (partition.updatedBy?.timestampMs ?? -Infinity)) {
      partition.newest = file;
      partition.updatedBy = snapshot;
    }
  }
  for await (const entries of manifests) entries.filter(isLive).forEach(add);
  return [...partitions.values()];
}

function total(name: string, kind: 'int' | 'long', content: FileContent, of: keyof Totals): ColumnOf<Partition> {
  return column(name, kind, ({ totals }) => totals[content]?.[of] ?? 0);
}

export function partitionsTable(table: Table, snapshots: readonly Snapshot[]): MetadataTable {
  const keys = partitionColumns(table.metadata);
  if (keys.length > 0) keys.push(column('spec_id', 'int', (file) => file.specId));
  return defineTable<Partition>(
    [
      ...columnsVia(keys, (partition: Partition) => partition.newest),
      total('record_count', 'long', 'data', 'records'),
      total('file_count', 'int', 'data', 'files'),
      total('total_data_file_size_in_bytes', 'long', 'data', 'bytes'),
      total('position_delete_record_count', 'long', 'position-deletes', 'records'),
      total('position_delete_file_count', 'int', 'position-deletes', 'files'),
      total('equality_delete_record_count', 'long', 'equality-deletes', 'records'),
      total('equality_delete_file_count', 'int', 'equality-deletes', 'files'),
      timeColumn('last_updated_at', (partition) => partition.updatedBy?.timestampMs),
      column('last_updated_snapshot_id', 'long', (partition) => partition.updatedBy?.snapshotId),
    ],
    (job) => groupByPartition(table.metadata, entriesByManifest(table, snapshots, job, { columns: [] })),
  );
}
