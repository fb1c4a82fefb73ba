// Manifest lists and manifests as bytes.
import { compress } from '../formats/avro/codecs';
import {
  assembleAvro,
  type AvroBlock,
  BLOCK_SIZE,
  encodeBlocks,
  writeAvro,
  type WriteOptions,
} from '../formats/avro/container';
import type { AvroRecord } from '../formats/avro/schema';
import type { Job } from '../runtime/job';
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
import { compressBlockTask } from './tasks';

/** An entry to write. An added one inherits the numbers that it leaves out, so a retried commit can reuse it. */
export type NewEntry = Pick<ManifestEntry, 'status' | 'dataFile'> & Partial<ManifestEntry>;

interface Container {
  readonly formatVersion: FormatVersion;
  readonly options: WriteOptions;
}

export interface ManifestContent extends Container {
  readonly partitionType: StructType;
  readonly entries: Iterable<NewEntry>;
}

export interface ManifestListContent extends Container {
  readonly manifests: readonly ManifestFile[];
}

/** Version 1 requires a block size, which no reader uses. */
const V1_BLOCK_SIZE = 64 * 1024 * 1024;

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
    block_size_in_bytes: V1_BLOCK_SIZE,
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

function* entryRecords({ partitionType, entries }: ManifestContent): Generator<AvroRecord> {
  const toPartition = partitionWriter(partitionType);
  for (const { status, snapshotId, sequenceNumber, fileSequenceNumber, dataFile } of entries) {
    yield {
      status: ENTRY_STATUSES.indexOf(status),
      snapshot_id: snapshotId,
      sequence_number: sequenceNumber,
      file_sequence_number: fileSequenceNumber,
      data_file: fileRecord(dataFile, toPartition(dataFile.partition)),
    };
  }
}

/** Takes the entries a block at a time, so that only their compressed bytes add up. */
export async function encodeManifest(content: ManifestContent, { codecs, signal }: Job): Promise<Uint8Array> {
  const { formatVersion, partitionType, options } = content;
  const { codec = 'deflate' } = options;
  const fields = manifestEntryFields(formatVersion, dataFileFields(formatVersion, partitionType));
  const schema = avroRecordSchema('manifest_entry', fields);
  const compressed = async ({ count, bytes }: AvroBlock): Promise<AvroBlock> => ({
    count,
    // The last block is short, and most manifests have no other. It is not worth a worker's start.
    bytes:
      bytes.length < BLOCK_SIZE
        ? compress(codec, bytes)
        : await codecs.run(compressBlockTask, { codec, bytes }, { signal }),
  });
  const blocks: Promise<AvroBlock>[] = [];
  for (const block of encodeBlocks(schema, entryRecords(content))) {
    const pending = compressed(block);
    // Its failure is reported below, unless an earlier one ends the loop first.
    pending.catch(() => {});
    blocks.push(pending);
    await blocks.at(-1 - 2 * codecs.parallelism);
  }
  return assembleAvro(schema, await Promise.all(blocks), options);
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
