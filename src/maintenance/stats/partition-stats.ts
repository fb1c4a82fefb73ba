// The partition statistics file: a row of totals for each partition of a snapshot, from its manifests alone.
import { displayName } from '../../catalog/names';
import { metadataFileLocation, writesAvro } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { walkSnapshots } from '../../commit/reachable';
import { encodeWholeFile } from '../../commit/write/whole-file';
import { batchOfRows } from '../../formats/columns/batch';
import { isLive } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { sumOf } from '../../spec/collections';
import { tupleComparator } from '../../spec/compare';
import { BergyError } from '../../spec/errors';
import type { DataFile, FileContent, ManifestEntry } from '../../spec/files';
import { snapshotById, specById } from '../../spec/metadata';
import type { PartitionStatisticsFile, Snapshot, TableMetadata } from '../../spec/model';
import { isUnpartitioned, partitionKey, unifiedPartitionType, unifyPartition } from '../../spec/partition';
import type { NestedField, Type } from '../../spec/types';
import type { Value } from '../../spec/values';

interface Partition {
  readonly values: Value[];
  readonly specId: number;
  readonly files: DataFile[];
  /** The newest snapshot that added or removed one of its files, unless that has expired. */
  updatedBy?: Snapshot;
}

interface StatsColumn extends NestedField {
  value(partition: Partition): Value;
}

function columnsOf(metadata: TableMetadata): StatsColumn[] {
  const isV3 = metadata.formatVersion >= 3;
  const column = (
    id: number,
    name: string,
    type: Type,
    required: boolean,
    value: StatsColumn['value'],
  ): StatsColumn => ({ id, name, type, required, value });
  const total = (
    id: number,
    name: string,
    kind: 'int' | 'long',
    content: FileContent,
    size: (file: DataFile) => number,
  ): StatsColumn =>
    column(id, name, { kind }, isV3 || content === 'data', ({ files }) => {
      const sum = sumOf(files, (file) => (file.content === content ? size(file) : 0));
      return kind === 'long' ? BigInt(sum) : sum;
    });
  const long = { kind: 'long' } as const;
  const records = (file: DataFile): number => file.recordCount;
  const vectors = (file: DataFile): number => Number(file.fileFormat === 'PUFFIN');
  return [
    column(1, 'partition', unifiedPartitionType(metadata), true, ({ values }) => values),
    column(2, 'spec_id', { kind: 'int' }, true, ({ specId }) => specId),
    total(3, 'data_record_count', 'long', 'data', records),
    total(4, 'data_file_count', 'int', 'data', () => 1),
    total(5, 'total_data_file_size_in_bytes', 'long', 'data', (file) => file.fileSizeInBytes),
    total(6, 'position_delete_record_count', 'long', 'position-deletes', records),
    total(7, 'position_delete_file_count', 'int', 'position-deletes', (file) => 1 - vectors(file)),
    total(8, 'equality_delete_record_count', 'long', 'equality-deletes', records),
    total(9, 'equality_delete_file_count', 'int', 'equality-deletes', () => 1),
    // Java leaves it unknown too, and would add to it wrongly when it brings these statistics up to date.
    column(10, 'total_record_count', long, false, () => null),
    column(11, 'last_updated_at', long, false, ({ updatedBy }) => (updatedBy ? BigInt(updatedBy.timestampMs) : null)),
    column(12, 'last_updated_snapshot_id', long, false, ({ updatedBy }) => updatedBy?.snapshotId ?? null),
    ...(isV3 ? [total(13, 'dv_count', 'int', 'position-deletes', vectors)] : []),
  ];
}

async function partitionsOf(table: Table, snapshot: Snapshot, job: Job): Promise<Partition[]> {
  const { metadata } = table;
  const unified = unifiedPartitionType(metadata);
  const partitions = new Map<string, Partition>();
  function add(entry: ManifestEntry): void {
    const { specId, partition: values } = entry.dataFile;
    const key = partitionKey([specId, ...values]);
    const partition = partitions.get(key) ?? {
      specId,
      files: [],
      values: unifyPartition(unified, specById(metadata, specId), values),
    };
    partitions.set(key, partition);
    if (isLive(entry)) partition.files.push(entry.dataFile);
    const changer = snapshotById(metadata, entry.snapshotId);
    if (changer && changer.timestampMs > (partition.updatedBy?.timestampMs ?? -Infinity)) partition.updatedBy = changer;
  }
  await walkSnapshots(table, [snapshot], { manifest() {}, entries: (entries) => entries.forEach(add) }, job);
  const compare = tupleComparator(unified.fields.map(({ type }) => type));
  return [...partitions.values()].sort((a, b) => compare(a.values, b.values) || a.specId - b.specId);
}

/** Gives the file that the snapshot has already, if it has one, and undefined if its manifests list nothing. */
export async function writePartitionStats(
  table: Table,
  snapshot: Snapshot,
  job: Job,
): Promise<PartitionStatisticsFile | undefined> {
  const { metadata } = table;
  const { snapshotId } = snapshot;
  if (metadata.partitionSpecs.every(isUnpartitioned) || unifiedPartitionType(metadata).fields.length === 0) {
    throw new BergyError('ANALYSIS', `Table ${displayName(table.identifier)} is not partitioned.`, {
      hint: 'compute_table_stats works on any table.',
    });
  }
  const known = metadata.partitionStatistics.find((file) => file.snapshotId === snapshotId);
  if (known) return known;
  const partitions = await partitionsOf(table, snapshot, job);
  if (partitions.length === 0) return undefined;
  const columns = columnsOf(metadata);
  const rows = batchOfRows(
    partitions.map((partition) => columns.map((column) => column.value(partition))),
    columns.length,
  );
  const fields = columns.map(({ id, name, type, required }) => ({ id, name, type, required }));
  // Java cannot read these statistics from ORC.
  const format = writesAvro(metadata.properties) ? 'AVRO' : 'PARQUET';
  const { bytes } = await encodeWholeFile({ format, content: 'data', fields, rows }, job);
  const statisticsPath = metadataFileLocation(
    metadata,
    `partition-stats-${snapshotId}-${job.ids.uuid()}.${format.toLowerCase()}`,
  );
  const file = { snapshotId, statisticsPath, fileSizeInBytes: bytes.length };
  await table.io.write(statisticsPath, bytes, job);
  return file;
}
