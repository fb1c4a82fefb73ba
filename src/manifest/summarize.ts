// What a manifest list says about a manifest's entries.
import { type Comparator, comparator, compareUuidsSigned } from '../spec/compare';
import type { EntryStatus, FieldSummary, ManifestFile } from '../spec/files';
import { toBytes } from '../spec/single-value';
import type { StructType, Type } from '../spec/types';
import type { Primitive } from '../spec/values';
import type { NewEntry } from './encode';

class FieldRange {
  private readonly compare: Comparator;
  private containsNull = false;
  private containsNan = false;
  private lower: Primitive | undefined;
  private upper: Primitive | undefined;

  constructor(private readonly type: Type) {
    // Java would skip a manifest whose uuid bounds were not in its own order.
    this.compare = type.kind === 'uuid' ? (compareUuidsSigned as Comparator) : comparator(type);
  }

  add(value: Primitive | null): void {
    if (value === null) this.containsNull = true;
    else if (Number.isNaN(value)) this.containsNan = true;
    else {
      if (this.lower === undefined || this.compare(value, this.lower) < 0) this.lower = value;
      if (this.upper === undefined || this.compare(value, this.upper) > 0) this.upper = value;
    }
  }

  summary(): FieldSummary {
    const { type, containsNull, containsNan, lower, upper } = this;
    return {
      containsNull,
      containsNan,
      lowerBound: lower === undefined ? undefined : toBytes(type, lower),
      upperBound: upper === undefined ? undefined : toBytes(type, upper),
    };
  }
}

export const NO_ENTRIES: Readonly<Record<`${EntryStatus}${'Files' | 'Rows'}Count`, number>> = {
  addedFilesCount: 0,
  existingFilesCount: 0,
  deletedFilesCount: 0,
  addedRowsCount: 0,
  existingRowsCount: 0,
  deletedRowsCount: 0,
};

/** Sums entries up as they pass, and keeps none. */
export class ManifestSummary {
  readonly counts: Record<keyof typeof NO_ENTRIES, number> = { ...NO_ENTRIES };
  /** The least that a live entry states. */
  minSequenceNumber: bigint | undefined;
  private readonly ranges: readonly FieldRange[];

  constructor(partitionType: StructType) {
    this.ranges = partitionType.fields.map(({ type }) => new FieldRange(type));
  }

  add({ status, sequenceNumber, dataFile }: NewEntry): void {
    this.counts[`${status}FilesCount`]++;
    this.counts[`${status}RowsCount`] += dataFile.recordCount;
    this.ranges.forEach((range, i) => range.add(dataFile.partition[i] as Primitive | null));
    if (status === 'deleted' || sequenceNumber === undefined) return;
    if (this.minSequenceNumber === undefined || sequenceNumber < this.minSequenceNumber)
      this.minSequenceNumber = sequenceNumber;
  }

  partitions(): NonNullable<ManifestFile['partitions']> {
    return this.ranges.map((range) => range.summary());
  }
}
