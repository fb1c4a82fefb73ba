// A decoded manifest. It stays in columns, and makes objects of only the entries that are asked for.
import type { JudgedFile, MetricLookup } from '../expr/metrics';
import type { AvroNode } from '../formats/avro/fields';
import { type Packed, PackedColumns } from '../formats/avro/packed';
import { FORMATS } from '../formats/registry';
import { BergyError } from '../spec/errors';
import type { DataFile, EntryStatus, FileContent, FileFormat, ManifestEntry, ManifestFile } from '../spec/files';
import type { StructType } from '../spec/types';
import type { Value } from '../spec/values';
import { interpret, known } from './decode';
import { EntryFields, type MetricField } from './entry-fields';
import { ENTRY_STATUSES, FILE_CONTENTS } from './fields';
import { partitionReader } from './partition-values';

/** What a manifest's own bytes say. */
export interface ManifestColumns {
  readonly location: string;
  readonly length: number;
  readonly columns: PackedColumns;
  readonly fields: EntryFields;
  readonly isV1: boolean;
}

export function manifestColumns({ metadata, length, buffer }: Packed, location: string): ManifestColumns {
  const fields = interpret('manifest', location, () => EntryFields.of(metadata.get('avro.schema')!));
  const isV1 = !fields.sequenceNumber && (metadata.get('format-version') ?? '1') === '1';
  return { location, length, columns: new PackedColumns(buffer), fields, isV1 };
}

const FILE_FORMATS: readonly FileFormat[] = [...FORMATS.map(({ name }) => name), 'PUFFIN'];

/** Spares the decoder the spelling that nearly every writer uses. */
function toFormat(bytes: Uint8Array, text: () => string): FileFormat {
  const isSpelled = (name: string): boolean =>
    name.length === bytes.length && bytes.every((byte, i) => byte === name.charCodeAt(i));
  const format = FILE_FORMATS.find(isSpelled) ?? FILE_FORMATS.find((each) => each === text().toUpperCase());
  if (!format) throw new BergyError('UNSUPPORTED', `A manifest lists a file in the unknown format ${text()}.`);
  return format;
}

function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new BergyError('CORRUPT', `a record has no ${name}`);
  return value;
}

function wordFor<Word>(code: number, name: string, words: readonly Word[]): Word {
  if (words[code] === undefined) throw new BergyError('CORRUPT', `a record has the ${name} ${code}`);
  return words[code];
}

type ReadMetric<T> = (columns: PackedColumns, value: AvroNode, item: number) => T | undefined;

const readCount: ReadMetric<number> = (columns, value, item) => known(columns.number(value, item));
const viewBound: ReadMetric<Uint8Array> = (columns, value, item) =>
  value.kind === 'leaf' && (value.avro === 'bytes' || value.avro === 'fixed') ? columns.binary(value, item) : undefined;
const copyBound: ReadMetric<Uint8Array> = (columns, value, item) => viewBound(columns, value, item)?.slice();

function keyAt(columns: PackedColumns, { key }: MetricField, item: number): number {
  return key.kind === 'leaf' && key.avro === 'string' ? Number(columns.text(key, item)) : columns.number(key, item)!;
}

/** One metric of the row that a `FileCursor` is at. */
class MetricCursor<T> implements MetricLookup<T> {
  constructor(
    private readonly at: { readonly row: number },
    private readonly columns: PackedColumns,
    private readonly field: MetricField | undefined,
    private readonly read: ReadMetric<T>,
  ) {}

  get(fieldId: number): T | undefined {
    const { columns, field } = this;
    const { row } = this.at;
    if (!field || !columns.has(field.map, row)) return undefined;
    // From the end, as the last of equal keys counts.
    for (let item = columns.firstItem(field.map, row + 1), first = columns.firstItem(field.map, row); item-- > first;) {
      const value = keyAt(columns, field, item) === fieldId ? this.read(columns, field.value, item) : undefined;
      if (value !== undefined) return value;
    }
    return undefined;
  }
}

/** Shows an evaluator the file in any row, without making it. */
export class FileCursor implements JudgedFile {
  row = 0;
  readonly specId: number;
  readonly valueCounts: MetricLookup<number>;
  readonly nullValueCounts: MetricLookup<number>;
  readonly nanValueCounts: MetricLookup<number>;
  readonly lowerBounds: MetricLookup<Uint8Array>;
  readonly upperBounds: MetricLookup<Uint8Array>;

  constructor(private readonly entries: ManifestEntries) {
    const { columns, fields } = entries.stored;
    this.specId = entries.manifest.partitionSpecId;
    this.valueCounts = new MetricCursor(this, columns, fields.valueCounts, readCount);
    this.nullValueCounts = new MetricCursor(this, columns, fields.nullValueCounts, readCount);
    this.nanValueCounts = new MetricCursor(this, columns, fields.nanValueCounts, readCount);
    this.lowerBounds = new MetricCursor(this, columns, fields.lowerBounds, viewBound);
    this.upperBounds = new MetricCursor(this, columns, fields.upperBounds, viewBound);
  }

  get partition(): readonly Value[] {
    return this.entries.partition(this.row);
  }

  get recordCount(): number {
    return this.entries.recordCount(this.row);
  }

  get splitOffsets(): readonly number[] | undefined {
    const { columns, fields } = this.entries.stored;
    return columns.numbers(fields.splitOffsets, this.row);
  }
}

/** Every entry, deleted ones too, with what it inherits from its row of the manifest list. */
export class ManifestEntries {
  readonly length: number;
  private readonly columns: PackedColumns;
  private readonly fields: EntryFields;
  private readonly readPartition: ReturnType<typeof partitionReader>;
  /** The columns whose counts and bounds the entries get. All metrics if undefined. */
  private readonly wanted: ReadonlySet<number> | undefined;
  private inheritedRowIds: BigInt64Array | undefined;

  constructor(
    readonly stored: ManifestColumns,
    readonly manifest: ManifestFile,
    partitionType: StructType,
    wanted?: readonly number[],
  ) {
    this.length = stored.length;
    this.columns = stored.columns;
    this.fields = stored.fields;
    this.readPartition = partitionReader(stored.fields.partitionSchema, partitionType);
    this.wanted = wanted && new Set(wanted);
  }

  all(): ManifestEntry[] {
    return Array.from({ length: this.length }, (_, row) => this.entry(row));
  }

  /** The rows whose files are in the snapshot. */
  liveRows(): number[] {
    return Array.from({ length: this.length }, (_, row) => row).filter((row) => this.status(row) !== 'deleted');
  }

  status(row: number): EntryStatus {
    return wordFor(required(this.columns.number(this.fields.status, row), 'status'), 'status', ENTRY_STATUSES);
  }

  snapshotId(row: number): bigint {
    const snapshotId = this.columns.bigint(this.fields.snapshotId, row) ?? this.manifest.addedSnapshotId;
    if (snapshotId === undefined) throw new BergyError('CORRUPT', 'an entry has no snapshot id, nor one to inherit');
    return snapshotId;
  }

  /** An older entry must state its number. If it does not, the lowest keeps older deletes in force. */
  sequenceNumber(row: number): bigint {
    const stated = this.columns.bigint(this.fields.sequenceNumber, row);
    return stated ?? this.inheritedSequenceNumber(row) ?? this.manifest.minSequenceNumber;
  }

  content(row: number): FileContent {
    return wordFor(this.columns.number(this.fields.content, row) ?? 0, 'content', FILE_CONTENTS);
  }

  partition(row: number): Value[] {
    return this.readPartition((_, position) => this.columns.value(this.fields.partition[position], row));
  }

  recordCount(row: number): number {
    return required(this.columns.number(this.fields.recordCount, row), 'record_count');
  }

  fileSizeInBytes(row: number): number {
    return this.columns.number(this.fields.fileSizeInBytes, row) ?? 0;
  }

  entry(row: number): ManifestEntry {
    return {
      status: this.status(row),
      snapshotId: this.snapshotId(row),
      sequenceNumber: this.sequenceNumber(row),
      fileSequenceNumber: this.columns.bigint(this.fields.fileSequenceNumber, row) ?? this.inheritedSequenceNumber(row),
      dataFile: this.dataFile(row),
    };
  }

  dataFile(row: number): DataFile {
    const { columns, fields } = this;
    const format = required(columns.binary(fields.fileFormat, row), 'file_format');
    return {
      content: this.content(row),
      filePath: required(columns.text(fields.filePath, row), 'file_path'),
      fileFormat: toFormat(format, () => columns.text(fields.fileFormat, row)!),
      specId: this.manifest.partitionSpecId,
      partition: this.partition(row),
      recordCount: this.recordCount(row),
      fileSizeInBytes: this.fileSizeInBytes(row),
      columnSizes: this.wanted ? undefined : this.metric(fields.columnSizes, row, readCount),
      valueCounts: this.metric(fields.valueCounts, row, readCount),
      nullValueCounts: this.metric(fields.nullValueCounts, row, readCount),
      nanValueCounts: this.metric(fields.nanValueCounts, row, readCount),
      lowerBounds: this.metric(fields.lowerBounds, row, copyBound),
      upperBounds: this.metric(fields.upperBounds, row, copyBound),
      keyMetadata: columns.binary(fields.keyMetadata, row)?.slice(),
      splitOffsets: columns.numbers(fields.splitOffsets, row),
      equalityIds: columns.numbers(fields.equalityIds, row),
      sortOrderId: columns.number(fields.sortOrderId, row),
      firstRowId: columns.bigint(fields.firstRowId, row) ?? this.inheritedRowId(row),
      referencedDataFile: columns.text(fields.referencedDataFile, row),
      contentOffset: columns.number(fields.contentOffset, row),
      contentSizeInBytes: columns.number(fields.contentSizeInBytes, row),
    };
  }

  private metric<T>(field: MetricField | undefined, row: number, read: ReadMetric<T>): Map<number, T> | undefined {
    const { columns, wanted } = this;
    if (!field || wanted?.size === 0 || !columns.has(field.map, row)) return undefined;
    const map = new Map<number, T>();
    for (
      let item = columns.firstItem(field.map, row), end = columns.firstItem(field.map, row + 1);
      item < end;
      item++
    ) {
      const key = keyAt(columns, field, item);
      const value = !wanted || wanted.has(key) ? read(columns, field.value, item) : undefined;
      if (value !== undefined) map.set(key, value);
    }
    return map;
  }

  private inheritedSequenceNumber(row: number): bigint | undefined {
    const { sequenceNumber } = this.manifest;
    return this.status(row) === 'added' || sequenceNumber === 0n ? sequenceNumber : this.stored.isV1 ? 0n : undefined;
  }

  private inheritedRowId(row: number): bigint | undefined {
    const { content, firstRowId } = this.manifest;
    if (content !== 'data' || firstRowId === undefined || this.status(row) === 'deleted') return undefined;
    if (!this.inheritedRowIds) {
      this.inheritedRowIds = new BigInt64Array(this.length);
      for (let each = 0, next = firstRowId; each < this.length; each++) {
        this.inheritedRowIds[each] = next;
        if (this.status(each) !== 'deleted' && !this.columns.has(this.fields.firstRowId, each))
          next += BigInt(this.recordCount(each));
      }
    }
    return this.inheritedRowIds[row];
  }
}
