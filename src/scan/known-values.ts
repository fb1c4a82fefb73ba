// What a manifest entry proves of one top-level column. Each answer is exact, or undefined.
import { decodeBounds } from '../expr/bounds';
import type { Reference } from '../expr/expression';
import type { DataFile } from '../spec/files';
import { specById } from '../spec/metadata';
import type { TableMetadata } from '../spec/model';
import { isFloating } from '../spec/types';
import type { Value } from '../spec/values';

/** Bounds of text and bytes may be cut short, and writers disagree on the order of uuids. */
const WHOLE_BOUNDS = /^(boolean|int|long|float|double|decimal|date|time)/;

/** The value of every row, if the file is partitioned by the column itself. */
function identityValue(metadata: TableMetadata, file: DataFile, { fieldId }: Reference): Value | undefined {
  const { fields } = specById(metadata, file.specId);
  return file.partition[fields.findIndex((each) => each.sourceId === fieldId && each.transform.kind === 'identity')];
}

/** How many of the file's rows are not null. */
export function knownValueCount(metadata: TableMetadata, file: DataFile, term: Reference): number | undefined {
  const constant = identityValue(metadata, file, term);
  if (constant !== undefined) return constant === null ? 0 : file.recordCount;
  const nulls = file.nullValueCounts?.get(term.fieldId);
  if (nulls === undefined || nulls > file.recordCount) return undefined;
  if (file.valueCounts?.get(term.fieldId) !== file.recordCount) return undefined;
  // Bounds show a value, whatever the counts say.
  return nulls === file.recordCount && file.lowerBounds?.has(term.fieldId) ? undefined : file.recordCount - nulls;
}

/** The least or the greatest value in the file, or null if it has none. */
export function knownExtreme(
  metadata: TableMetadata,
  file: DataFile,
  term: Reference,
  which: 'lower' | 'upper',
): Value | undefined {
  const constant = identityValue(metadata, file, term);
  if (constant !== undefined) return constant;
  const { fieldId, type } = term;
  const values = knownValueCount(metadata, file, term);
  if (values === 0) return null;
  // Only Parquet's statistics are values of the column. ORC's keep timestamps to the millisecond.
  if (values === undefined || file.fileFormat !== 'PARQUET' || !WHOLE_BOUNDS.test(type.kind)) return undefined;
  const bound = decodeBounds(type, file.lowerBounds?.get(fieldId), file.upperBounds?.get(fieldId))[which];
  // Bounds leave NaN out, and Parquet widens a zero to both of its signs.
  return isFloating(type) && (file.nanValueCounts?.get(fieldId) !== 0 || bound === 0) ? undefined : bound;
}
