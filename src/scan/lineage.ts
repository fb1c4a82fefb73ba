// Row lineage by inheritance: a row that its file gives no id or sequence number takes them from the manifest entry.
import type { Column } from '../formats/columns/batch';
import { LAST_UPDATED_COLUMN, ROW_ID_COLUMN } from './metadata-columns';
import type { FileScanTask } from './plan-types';

/** How the nulls of a stored lineage column are filled. Plain data. */
export interface Inheritance {
  /** Undefined for a file that no snapshot has given row ids yet, whose lineage is null whatever it stores. */
  readonly base?: bigint;
  readonly addsPosition: boolean;
}

/** Undefined for any other field. */
export function inheritanceOf(fieldId: number, { file, sequenceNumber }: FileScanTask): Inheritance | undefined {
  if (fieldId === ROW_ID_COLUMN.id) return { base: file.firstRowId, addsPosition: true };
  if (fieldId !== LAST_UPDATED_COLUMN.id) return undefined;
  return { base: file.firstRowId === undefined ? undefined : sequenceNumber, addsPosition: false };
}

export function inherit(
  stored: Column,
  { base, addsPosition }: Inheritance,
  firstPosition: number,
  length: number,
): Column {
  if (base !== undefined && !stored.nulls) return stored;
  const values = new BigInt64Array(length);
  if (base === undefined) return { values, nulls: new Uint8Array(length).fill(1) };
  for (let row = 0; row < length; row++) {
    if (!stored.nulls![row]) values[row] = stored.values[row] as bigint;
    else values[row] = addsPosition ? base + BigInt(firstPosition + row) : base;
  }
  return { values, nulls: null };
}
