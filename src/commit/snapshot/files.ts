// Questions about data and delete files that commits ask.
import type { Table } from '../../catalog/table';
import type { Evaluator } from '../../expr/evaluator';
import type { Expression } from '../../expr/expression';
import { fileEvaluator } from '../../expr/partitions';
import { DeleteIndex } from '../../scan/plan-deletes';
import { type DataFile, isVector } from '../../spec/files';
import type { TableMetadata } from '../../spec/model';

export function isData(file: DataFile): boolean {
  return file.content === 'data';
}

export function isDelete(file: DataFile): boolean {
  return file.content !== 'data';
}

/** Two entries name one file when these are equal. Deletion vectors share a path, and differ by offset. */
export function identityOf(table: Table, file: DataFile): string {
  return `${file.contentOffset ?? ''}:${table.resolve(file.filePath)}`;
}

/** Tests whether a file is one of `files`. */
export function amongFiles(table: Table, files: readonly DataFile[]): (file: DataFile) => boolean {
  const identities = new Set(files.map((file) => identityOf(table, file)));
  return (file) => identities.size > 0 && identities.has(identityOf(table, file));
}

/** Tests whether a file is a deletion vector of a data file at one of `paths`. */
export function amongVectorsOf(table: Table, paths: readonly string[]): (file: DataFile) => boolean {
  const resolved = new Set(paths.map((path) => table.resolve(path)));
  return (file) => isVector(file) && !!file.referencedDataFile && resolved.has(table.resolve(file.referencedDataFile));
}

/** The delete files that would reach any of the data files, if they were newer than those. */
export function deletesReaching(table: Table, deletes: readonly DataFile[], data: readonly DataFile[]): Set<DataFile> {
  const entries = deletes.map((dataFile) => ({ dataFile, sequenceNumber: 1n }));
  const index = new DeleteIndex(table, entries);
  return new Set(deletes.length === 0 ? [] : data.flatMap((file) => index.forDataFile(file, 0n)));
}

/** A delete file's metrics describe the rows that it deletes only in its equality columns. */
function withTellingMetrics(file: DataFile): DataFile {
  if (isData(file)) return file;
  const only = <Item>(metric?: ReadonlyMap<number, Item>): Map<number, Item> =>
    new Map([...(metric ?? [])].filter(([fieldId]) => file.equalityIds?.includes(fieldId)));
  return {
    ...file,
    valueCounts: only(file.valueCounts),
    nullValueCounts: only(file.nullValueCounts),
    nanValueCounts: only(file.nanValueCounts),
    lowerBounds: only(file.lowerBounds),
    upperBounds: only(file.upperBounds),
  };
}

export type RowJudge = Pick<Evaluator<DataFile>, 'mightMatch' | 'mustMatch'>;

/** Judges the rows that a data file holds, or that a delete file deletes. */
export function rowJudge(filter: Expression, metadata: TableMetadata): RowJudge {
  const evaluator = fileEvaluator(filter, metadata);
  return {
    mightMatch: (file) => evaluator.mightMatch(withTellingMetrics(file)),
    mustMatch: (file) => evaluator.mustMatch(withTellingMetrics(file)),
  };
}
