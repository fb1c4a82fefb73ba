// Manifest lists and manifests from their bytes.
import { readAvro } from '../formats/avro/container';
import { packAvro, type Packed, type PackOptions } from '../formats/avro/packed';
import type { AvroRecord } from '../formats/avro/schema';
import { BergyError, hasCode } from '../spec/errors';
import type { FieldSummary, ManifestFile } from '../spec/files';
import { COLUMN_SIZES, MANIFEST_CONTENTS, manifestFileFields, METRICS_FIELDS, SUMMARY_FIELDS } from './fields';
import { Layout } from './layout';

export interface EncodedFile {
  readonly bytes: Uint8Array;
  readonly location: string;
}

export interface EncodedManifest extends EncodedFile {
  /** The columns whose counts and bounds are wanted. Undefined for all metrics. */
  readonly columns?: readonly number[];
}

/** Names the file in whatever goes wrong with its records. */
export function interpret<T>(what: string, location: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof BergyError && (cause.code !== 'CORRUPT' || cause.location))
      throw cause.withDefaults({ location });
    const fault = hasCode(cause, 'CORRUPT') ? cause.message : 'a field has the wrong type';
    throw new BergyError('CORRUPT', `The ${what} ${location} is damaged: ${fault}.`, { location, cause });
  }
}

/** Some writers put -1 for a count that they do not know. */
export function known(count: number | undefined): number | undefined {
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

function selectMetrics(columns: readonly number[] | undefined): PackOptions {
  if (columns === undefined) return {};
  if (columns.length === 0) return { skipFieldIds: METRICS_FIELDS.map((field) => field.id), intMapKeys: [] };
  return { skipFieldIds: [COLUMN_SIZES.id], intMapKeys: columns };
}

export function decodeManifest({ bytes, location, columns }: EncodedManifest): Packed {
  return packAvro(bytes, { location, ...selectMetrics(columns) });
}
