// The metadata tables that show manifest entries and their files.
import type { Table } from '../catalog/table';
import { ENTRY_STATUSES, FILE_CONTENTS, listOf, mapOf, METRICS_FIELDS } from '../manifest/fields';
import { isLive } from '../manifest/read';
import type { DataFile, ManifestEntry, ManifestFile } from '../spec/files';
import { currentSchema, specById } from '../spec/metadata';
import type { Snapshot, TableMetadata } from '../spec/model';
import { unifiedPartitionType, unifyPartition } from '../spec/partition';
import { indexSchema } from '../spec/schema';
import { fromBytes } from '../spec/single-value';
import { isPrimitive, type NestedField } from '../spec/types';
import { column, type ColumnOf, columnsVia, type RowSource, streamingTable, structColumn } from './define';
import { entriesByManifest } from './listing';

type FileColumn = ColumnOf<DataFile>;

/** The `partition` column, which a table that was never partitioned does not have. */
export function partitionColumns(metadata: TableMetadata): FileColumn[] {
  const type = unifiedPartitionType(metadata);
  if (type.fields.length === 0) return [];
  return [column('partition', type, (file) => unifyPartition(type, specById(metadata, file.specId), file.partition))];
}

function countsColumn(name: string, get: (file: DataFile) => ReadonlyMap<number, number> | undefined): FileColumn {
  return column(name, mapOf(0, 'int', 'long'), (file) => {
    const counts = get(file);
    return counts && Array.from(counts, ([id, count]) => [id, BigInt(count)]);
  });
}

function fileColumns(metadata: TableMetadata): FileColumn[] {
  return [
    column('content', 'int', (file) => FILE_CONTENTS.indexOf(file.content)),
    column('file_path', 'string', (file) => file.filePath),
    column('file_format', 'string', (file) => file.fileFormat),
    column('spec_id', 'int', (file) => file.specId),
    ...partitionColumns(metadata),
    column('record_count', 'long', (file) => file.recordCount),
    column('file_size_in_bytes', 'long', (file) => file.fileSizeInBytes),
    countsColumn('column_sizes', (file) => file.columnSizes),
    countsColumn('value_counts', (file) => file.valueCounts),
    countsColumn('null_value_counts', (file) => file.nullValueCounts),
    countsColumn('nan_value_counts', (file) => file.nanValueCounts),
    column('lower_bounds', mapOf(0, 'int', 'binary'), (file) => file.lowerBounds && [...file.lowerBounds]),
    column('upper_bounds', mapOf(0, 'int', 'binary'), (file) => file.upperBounds && [...file.upperBounds]),
    column('key_metadata', 'binary', (file) => file.keyMetadata),
    column('split_offsets', listOf(0, { kind: 'long' }), (file) => file.splitOffsets?.map(BigInt)),
    column('equality_ids', listOf(0, { kind: 'int' }), (file) => file.equalityIds),
    column('sort_order_id', 'int', (file) => file.sortOrderId),
    column('first_row_id', 'long', (file) => file.firstRowId),
    column('referenced_data_file', 'string', (file) => file.referencedDataFile),
    column('content_offset', 'long', (file) => file.contentOffset),
    column('content_size_in_bytes', 'long', (file) => file.contentSizeInBytes),
  ];
}

function readableColumn(name: string, { id, type }: NestedField): FileColumn {
  const decode = (bounds: DataFile['lowerBounds']): ReturnType<typeof fromBytes> => {
    const bytes = bounds?.get(id);
    return bytes && fromBytes(type, bytes);
  };
  return structColumn<DataFile>(name, [
    column('column_size', 'long', (file) => file.columnSizes?.get(id)),
    column('value_count', 'long', (file) => file.valueCounts?.get(id)),
    column('null_value_count', 'long', (file) => file.nullValueCounts?.get(id)),
    column('nan_value_count', 'long', (file) => file.nanValueCounts?.get(id)),
    column('lower_bound', type, (file) => decode(file.lowerBounds)),
    column('upper_bound', type, (file) => decode(file.upperBounds)),
  ]);
}

/** A struct for each primitive column at any depth, in the order of their dotted names. */
function readableMetrics(metadata: TableMetadata): FileColumn {
  const leaves = [...indexSchema(currentSchema(metadata)).byId.values()]
    .filter(({ field }) => isPrimitive(field.type) && field.type.kind !== 'variant')
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return structColumn(
    'readable_metrics',
    leaves.map(({ name, field }) => readableColumn(name, field)),
  );
}

const WITH_METRICS = [...METRICS_FIELDS.map(({ name }) => name), 'readable_metrics', 'data_file'];

/** Metrics are most of a manifest, so they are decoded only for a query that shows some. */
function metricsFor(wanted: readonly NestedField[]): { columns?: readonly number[] } {
  return wanted.some(({ name }) => WITH_METRICS.includes(name)) ? {} : { columns: [] };
}

export function filesTable(table: Table, snapshots: readonly Snapshot[], content?: ManifestFile['content']): RowSource {
  const columns = [...fileColumns(table.metadata), readableMetrics(table.metadata)];
  return streamingTable(columns, async function* (job, wanted) {
    for await (const entries of entriesByManifest(table, snapshots, job, { content, ...metricsFor(wanted) }))
      yield entries.filter(isLive).map((entry) => entry.dataFile);
  });
}

export function entriesTable(table: Table, snapshots: readonly Snapshot[]): RowSource {
  const ofFile = [structColumn('data_file', fileColumns(table.metadata)), readableMetrics(table.metadata)];
  return streamingTable<ManifestEntry>(
    [
      column('status', 'int', (entry) => ENTRY_STATUSES.indexOf(entry.status)),
      column('snapshot_id', 'long', (entry) => entry.snapshotId),
      column('sequence_number', 'long', (entry) => entry.sequenceNumber),
      column('file_sequence_number', 'long', (entry) => entry.fileSequenceNumber),
      ...columnsVia(ofFile, (entry: ManifestEntry) => entry.dataFile),
    ],
    (job, wanted) => entriesByManifest(table, snapshots, job, metricsFor(wanted)),
  );
}
