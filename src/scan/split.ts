// The unit of scan work that any worker can do: a block, or a slice of a large one, with the deletes that reach it.
import type { Batch, Column } from '../formats/columns/batch';
import { take } from '../formats/columns/select';
import { decodeBlock } from '../formats/data-file';
import type { BlockBytes } from '../formats/format';
import { equalityKey, type EqualityKey } from './equality-keys';
import { inherit, type Inheritance } from './lineage';

export interface EqualityDeletes {
  /** Indexes into the block's projections. */
  readonly columns: readonly number[];
  readonly keys: ReadonlySet<EqualityKey>;
}

/** An index into the block's projections, one whose nulls are filled, or a column that the scan itself makes. */
export type Output = number | (Inheritance & { readonly column: number }) | 'position' | 'deleted';

/** Plain data. */
export interface Split {
  readonly block: BlockBytes;
  /** The position of the split's first row in its file. */
  readonly firstPosition: number;
  /** With `deleted` among them, deleted rows stay and are marked. */
  readonly outputs: readonly Output[];
  /** Counted from the split's first row. */
  readonly deletedRows: Int32Array;
  readonly equalityDeletes: readonly EqualityDeletes[];
}

function markDeleted({ deletedRows, equalityDeletes }: Split, { length, columns }: Batch): Uint8Array | null {
  if (deletedRows.length === 0 && equalityDeletes.length === 0) return null;
  const deleted = new Uint8Array(length);
  for (const row of deletedRows) deleted[row] = 1;
  for (const { columns: indexes, keys } of equalityDeletes) {
    const keyColumns = indexes.map((index) => columns[index]);
    for (let row = 0; row < length; row++)
      if (!deleted[row] && keys.has(equalityKey(keyColumns, row))) deleted[row] = 1;
  }
  return deleted;
}

function positions(first: number, length: number): Column {
  const words = new Uint32Array(2 * length);
  for (let row = 0; row < length; row++) {
    words[2 * row] = first + row;
    words[2 * row + 1] = (first + row) / 2 ** 32;
  }
  return { values: new BigInt64Array(words.buffer), nulls: null };
}

function liveRows(deleted: Uint8Array): Int32Array {
  const rows = new Int32Array(deleted.length);
  let count = 0;
  for (let row = 0; row < deleted.length; row++) if (!deleted[row]) rows[count++] = row;
  return rows.subarray(0, count);
}

/** The split's live rows, with a column for each requested field. The row filter is not applied. */
export async function decodeSplit(split: Split): Promise<Batch> {
  const stored = await decodeBlock(split.block);
  const { length } = stored;
  const deleted = markDeleted(split, stored);
  const columns = split.outputs.map((output): Column => {
    if (output === 'position') return positions(split.firstPosition, length);
    if (output === 'deleted') return { values: Array.from({ length }, (_, row) => deleted?.[row] === 1), nulls: null };
    if (typeof output === 'number') return stored.columns[output];
    return inherit(stored.columns[output.column], output, split.firstPosition, length);
  });
  const batch = { length, columns };
  return deleted?.includes(1) && !split.outputs.includes('deleted') ? take(batch, liveRows(deleted)) : batch;
}
