// Manifest lists and manifests from their bytes.
import { readAvro } from '../formats/avro/container';
import type { Selection } from '../formats/avro/datum';
import type { AvroRecord } from '../formats/avro/schema';
import { BergyError, hasCode } from '../spec/errors';
import type { DataFile, FieldSummary, FileFormat, ManifestEntry, ManifestFile } from '../spec/files';
import type { StructType } from '../spec/types';
import {
  COLUMN_SIZES,
  dataFileFields,
  ENTRY_STATUSES,
  FILE_CONTENTS,
  MANIFEST_CONTENTS,
  manifestEntryFields,
  manifestFileFields,
  METRICS_FIELDS,
  SUMMARY_FIELDS,
} from './fields';
import { Layout } from './layout';
import { partitionReader } from './partition-values';

export interface EncodedFile {
  readonly bytes: Uint8Array;
  readonly location: string;
}

export interface EncodedManifest extends EncodedFile {
  readonly manifest: ManifestFile;
  readonly partitionType: StructType;
  /** The columns whose counts and bounds are wanted. Undefined for all metrics. */
  readonly columns?: readonly number[];
}

const FILE_FORMATS: readonly FileFormat[] = ['PARQUET', 'AVRO', 'ORC', 'PUFFIN'];

/** Names the file in whatever goes wrong with its records. */
function interpret<T>(what: string, location: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (hasCode(cause, 'UNSUPPORTED')) throw cause.withDefaults({ location });
    const fault = hasCode(cause, 'CORRUPT') ? cause.message : 'a field has the wrong type';
    throw new BergyError('CORRUPT', `The ${what} ${location} is damaged: ${fault}.`, { location, cause });
  }
}

/** Some writers put -1 for a count that they do not know. */
function known(count: number | undefined): number | undefined {
  return count !== undefined && count >= 0 ? count : undefined;
}

export function decodeManifestList({ bytes, location }: EncodedFile): ManifestFile[] {
  const { schema, records } = readAvro(bytes, { location });
  const list = new Layout(schema, manifestFileFields(3));
  const summary = new Layout(list.typeOf('partitions'), SUMMARY_FIELDS);
  const toSummary = (record: AvroRecord): FieldSummary => ({
    containsNull: summary.get(record, 'contains_null') ?? true,
    containsNan: summary.get(record, 'contains_nan'),
    lowerBound: summary.get(record, 'lower_bound'),
    upperBound: summary.get(record, 'upper_bound'),
  });
  const toManifest = (record: AvroRecord): ManifestFile => ({
    manifestPath: list.require(record, 'manifest_path'),
    manifestLength: list.number(record, 'manifest_length') ?? 0,
    partitionSpecId: Number(list.require(record, 'partition_spec_id')),
    content: list.code(record, 'content', MANIFEST_CONTENTS),
    sequenceNumber: list.bigint(record, 'sequence_number') ?? 0n,
    minSequenceNumber: list.bigint(record, 'min_sequence_number') ?? 0n,
    addedSnapshotId: list.bigint(record, 'added_snapshot_id'),
    addedFilesCount: known(list.number(record, 'added_files_count')),
    existingFilesCount: known(list.number(record, 'existing_files_count')),
    deletedFilesCount: known(list.number(record, 'deleted_files_count')),
    addedRowsCount: known(list.number(record, 'added_rows_count')),
    existingRowsCount: known(list.number(record, 'existing_rows_count')),
    deletedRowsCount: known(list.number(record, 'deleted_rows_count')),
    partitions: list.get<AvroRecord[]>(record, 'partitions')?.map(toSummary),
    keyMetadata: list.get(record, 'key_metadata'),
    firstRowId: list.bigint(record, 'first_row_id'),
  });
  return interpret('manifest list', location, () => records.map(toManifest));
}

function selectMetrics(columns: readonly number[] | undefined): Selection {
  if (columns === undefined) return {};
  if (columns.length === 0) return { skipFieldIds: METRICS_FIELDS.map((field) => field.id) };
  return { skipFieldIds: [COLUMN_SIZES.id], intMapKeys: columns };
}

/** The spec stores a map as key-value records. A few writers use Avro's own map, with the ids as text. */
function toMap<T>(stored: unknown, convert: (value: unknown) => T | undefined): Map<number, T> | undefined {
  if (stored === undefined) return undefined;
  const pairs = Array.isArray(stored)
    ? (stored as AvroRecord[])
    : Object.entries(stored as AvroRecord).map(([key, value]) => ({ key, value }));
  const map = new Map<number, T>();
  for (const { key, value } of pairs) {
    const converted = value === null ? undefined : convert(value);
    if (converted !== undefined) map.set(Number(key), converted);
  }
  return map;
}

const toCount = (value: unknown): number | undefined => known(Number(value));
const toBound = (value: unknown): Uint8Array | undefined => (value instanceof Uint8Array ? value : undefined);

function toFormat(text: string): FileFormat {
  const upper = text.toUpperCase();
  const format = FILE_FORMATS.find((each) => each === upper);
  if (!format) throw new BergyError('UNSUPPORTED', `A manifest lists a file in the unknown format ${text}.`);
  return format;
}

function fileReader(file: Layout, { manifest, partitionType }: EncodedManifest): (record: AvroRecord) => DataFile {
  const readPartition = partitionReader(file.typeOf('partition'), partitionType);
  return (record) => ({
    content: file.code(record, 'content', FILE_CONTENTS),
    filePath: file.require(record, 'file_path'),
    fileFormat: toFormat(file.require(record, 'file_format')),
    specId: manifest.partitionSpecId,
    partition: readPartition(file.get(record, 'partition')),
    recordCount: Number(file.require(record, 'record_count')),
    fileSizeInBytes: file.number(record, 'file_size_in_bytes') ?? 0,
    columnSizes: toMap(file.get(record, 'column_sizes'), toCount),
    valueCounts: toMap(file.get(record, 'value_counts'), toCount),
    nullValueCounts: toMap(file.get(record, 'null_value_counts'), toCount),
    nanValueCounts: toMap(file.get(record, 'nan_value_counts'), toCount),
    lowerBounds: toMap(file.get(record, 'lower_bounds'), toBound),
    upperBounds: toMap(file.get(record, 'upper_bounds'), toBound),
    keyMetadata: file.get(record, 'key_metadata'),
    splitOffsets: file.get<bigint[]>(record, 'split_offsets')?.map(Number),
    equalityIds: file.get<number[]>(record, 'equality_ids')?.map(Number),
    sortOrderId: file.number(record, 'sort_order_id'),
    firstRowId: file.bigint(record, 'first_row_id'),
    referencedDataFile: file.get(record, 'referenced_data_file'),
    contentOffset: file.number(record, 'content_offset'),
    contentSizeInBytes: file.number(record, 'content_size_in_bytes'),
  });
}

/** Every entry, deleted ones too, with what it inherits from its row of the manifest list. */
export function decodeManifest(input: EncodedManifest): ManifestEntry[] {
  const { bytes, location, manifest } = input;
  const { schema, records, metadata } = readAvro(bytes, { location, ...selectMetrics(input.columns) });
  const entry = new Layout(schema, manifestEntryFields(3, []));
  const readFile = fileReader(new Layout(entry.typeOf('data_file'), dataFileFields(3, input.partitionType)), input);
  const isV1 = !entry.typeOf('sequence_number') && (metadata.get('format-version') ?? '1') === '1';
  let nextRowId = manifest.content === 'data' ? manifest.firstRowId : undefined;

  function toEntry(record: AvroRecord): ManifestEntry {
    entry.require(record, 'status');
    const status = entry.code(record, 'status', ENTRY_STATUSES);
    const snapshotId = entry.bigint(record, 'snapshot_id') ?? manifest.addedSnapshotId;
    if (snapshotId === undefined) throw new BergyError('CORRUPT', 'an entry has no snapshot id, nor one to inherit');
    let dataFile = readFile(entry.require(record, 'data_file'));
    if (nextRowId !== undefined && status !== 'deleted' && dataFile.firstRowId === undefined) {
      dataFile = { ...dataFile, firstRowId: nextRowId };
      nextRowId += BigInt(dataFile.recordCount);
    }
    const inherits = status === 'added' || manifest.sequenceNumber === 0n;
    const inherited = inherits ? manifest.sequenceNumber : isV1 ? 0n : undefined;
    return {
      status,
      snapshotId,
      // An older entry must state its number. If it does not, the lowest keeps older deletes in force.
      sequenceNumber: entry.bigint(record, 'sequence_number') ?? inherited ?? manifest.minSequenceNumber,
      fileSequenceNumber: entry.bigint(record, 'file_sequence_number') ?? inherited,
      dataFile,
    };
  }

  return interpret('manifest', location, () => records.map(toEntry));
}
