// Manifest lists and manifests as bytes.
import { writeAvro, type WriteOptions } from '../formats/avro/container';
import type { AvroRecord } from '../formats/avro/schema';
import type { DataFile, ManifestEntry, ManifestFile } from '../spec/files';
import type { FormatVersion } from '../spec/model';
import type { StructType } from '../spec/types';
import { avroRecordSchema } from '../formats/avro/write-schema';
import {
  dataFileFields,
  ENTRY_STATUSES,
  FILE_CONTENTS,
  MANIFEST_CONTENTS,
  manifestEntryFields,
  manifestFileFields,
} from './fields';
import { partitionWriter } from './partition-values';

/** An entry to write. An added one inherits the numbers that it leaves out, so a retried commit can reuse it. */
export type NewEntry = Pick<ManifestEntry, 'status' | 'dataFile'> & Partial<ManifestEntry>;

interface Container {
  readonly formatVersion: FormatVersion;
  readonly options: WriteOptions;
}

export interface ManifestContent extends Container {
  readonly partitionType: StructType;
  readonly entries: readonly NewEntry[];
}

export interface ManifestListContent extends Container {
  readonly manifests: readonly ManifestFile[];
}

/** Version 1 requires a block size, which no reader uses. */
const BLOCK_SIZE = 64 * 1024 * 1024;

function pairs(map: ReadonlyMap<number, unknown> | undefined): AvroRecord[] | undefined {
  return map && Array.from(map, ([key, value]) => ({ key, value }));
}

function fileRecord(file: DataFile, partition: AvroRecord): AvroRecord {
  return {
    content: FILE_CONTENTS.indexOf(file.content),
    file_path: file.filePath,
    file_format: file.fileFormat,
    partition,
    record_count: file.recordCount,
    file_size_in_bytes: file.fileSizeInBytes,
    block_size_in_bytes: BLOCK_SIZE,
    column_sizes: pairs(file.columnSizes),
    value_counts: pairs(file.valueCounts),
    null_value_counts: pairs(file.nullValueCounts),
    nan_value_counts: pairs(file.nanValueCounts),
    lower_bounds: pairs(file.lowerBounds),
    upper_bounds: pairs(file.upperBounds),
    key_metadata: file.keyMetadata,
    split_offsets: file.splitOffsets,
    equality_ids: file.equalityIds,
    sort_order_id: file.sortOrderId,
    first_row_id: file.firstRowId,
    referenced_data_file: file.referencedDataFile,
    content_offset: file.contentOffset,
    content_size_in_bytes: file.contentSizeInBytes,
  };
}

export function encodeManifest({ formatVersion, partitionType, entries, options }: ManifestContent): Uint8Array {
  const fields = manifestEntryFields(formatVersion, dataFileFields(formatVersion, partitionType));
  const toPartition = partitionWriter(partitionType);
  const records = entries.map(({ status, snapshotId, sequenceNumber, fileSequenceNumber, dataFile }) => ({
    status: ENTRY_STATUSES.indexOf(status),
    snapshot_id: snapshotId,
    sequence_number: sequenceNumber,
    file_sequence_number: fileSequenceNumber,
    data_file: fileRecord(dataFile, toPartition(dataFile.partition)),
  }));
  return writeAvro(avroRecordSchema('manifest_entry', fields), records, options);
}

export function encodeManifestList({ formatVersion, manifests, options }: ManifestListContent): Uint8Array {
  const records = manifests.map((manifest) => ({
    manifest_path: manifest.manifestPath,
    manifest_length: manifest.manifestLength,
    partition_spec_id: manifest.partitionSpecId,
    content: MANIFEST_CONTENTS.indexOf(manifest.content),
    sequence_number: manifest.sequenceNumber,
    min_sequence_number: manifest.minSequenceNumber,
    added_snapshot_id: manifest.addedSnapshotId,
    added_files_count: manifest.addedFilesCount,
    existing_files_count: manifest.existingFilesCount,
    deleted_files_count: manifest.deletedFilesCount,
    added_rows_count: manifest.addedRowsCount,
    existing_rows_count: manifest.existingRowsCount,
    deleted_rows_count: manifest.deletedRowsCount,
    partitions: manifest.partitions?.map((summary) => ({
      contains_null: summary.containsNull,
      contains_nan: summary.containsNan,
      lower_bound: summary.lowerBound,
      upper_bound: summary.upperBound,
    })),
    key_metadata: manifest.keyMetadata,
    first_row_id: manifest.firstRowId,
  }));
  return writeAvro(avroRecordSchema('manifest_file', manifestFileFields(formatVersion)), records, options);
}
