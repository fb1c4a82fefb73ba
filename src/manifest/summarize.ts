// What a manifest list says about a manifest's entries.
import { type Comparator, comparator, compareUuidsSigned } from '../spec/compare';
import type { EntryStatus, FieldSummary, ManifestFile } from '../spec/files';
import { toBytes } from '../spec/single-value';
import type { StructType, Type } from '../spec/types';
import type { Primitive, Value } from '../spec/values';
import type { NewEntry } from './encode';

function summarizeField(type: Type, values: readonly Value[]): FieldSummary {
  // Java would skip a manifest whose uuid bounds were not in its own order.
  const compare = type.kind === 'uuid' ? (compareUuidsSigned as Comparator) : comparator(type);
  let lower: Primitive | undefined;
  let upper: Primitive | undefined;
  for (const value of values as (Primitive | null)[]) {
    if (value === null || Number.isNaN(value)) continue;
    if (lower === undefined || compare(value, lower) < 0) lower = value;
    if (upper === undefined || compare(value, upper) > 0) upper = value;
  }
  return {
    containsNull: values.includes(null),
    containsNan: values.includes(NaN),
    lowerBound: lower === undefined ? undefined : toBytes(type, lower),
    upperBound: upper === undefined ? undefined : toBytes(type, upper),
  };
}

export function summarizePartitions(type: StructType, entries: readonly NewEntry[]): FieldSummary[] {
  return type.fields.map((field, i) =>
    summarizeField(
      field.type,
      entries.map(({ dataFile }) => dataFile.partition[i]),
    ),
  );
}

type Counts = Required<Pick<ManifestFile, `${EntryStatus}${'Files' | 'Rows'}Count`>>;

export function countEntries(entries: readonly NewEntry[]): Counts {
  const counts = {
    addedFilesCount: 0,
    existingFilesCount: 0,
    deletedFilesCount: 0,
    addedRowsCount: 0,
    existingRowsCount: 0,
    deletedRowsCount: 0,
  };
  for (const { status, dataFile } of entries) {
    counts[`${status}FilesCount`]++;
    counts[`${status}RowsCount`] += dataFile.recordCount;
  }
  return counts;
}
