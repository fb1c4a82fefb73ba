// The unit of scan work that any worker can do: a block, or a slice of a large one, with the deletes that reach it.
import type { Batch, Column } from '../formats/columns/batch';
import { selected, type Morsel, type Selection } from '../formats/columns/morsel';
import { takeColumn } from '../formats/columns/select';
import { blockMorsels } from '../formats/data-file';
import type { BlockBytes } from '../formats/format';
import { keyMatcher, type KeySet } from './equality-keys';
import { inherit, type Inheritance } from './lineage';

export interface EqualityDeletes extends KeySet {
  /** Indexes into the block's projections. */
  readonly columns: readonly number[];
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

/** A morsel with a column for each requested field, and its live rows. The row filter is not applied. */
export interface LiveMorsel {
  readonly morsel: Morsel;
  readonly rows: Selection;
}

function positions(first: number, length: number, rows: Selection): Column {
  const words = new Uint32Array(2 * (rows?.length ?? length));
  for (let i = 0; 2 * i < words.length; i++) {
    const position = first + (rows ? rows[i] : i);
    words[2 * i] = position;
    words[2 * i + 1] = position / 2 ** 32;
  }
  return { values: new BigInt64Array(words.buffer), nulls: null };
}

function liveRows(deleted: Uint8Array): Int32Array {
  const rows = new Int32Array(deleted.length);
  let count = 0;
  for (let row = 0; row < deleted.length; row++) {
    rows[count] = row;
    count += deleted[row] ^ 1;
  }
  return rows.subarray(0, count);
}

function withOutputs(
  stored: Morsel,
  outputs: readonly Output[],
  first: number,
  deleted: Uint8Array | undefined,
): Morsel {
  const { length } = stored;
  return {
    length,
    column(index, rows) {
      const output = outputs[index];
      if (typeof output === 'number') return stored.column(output, rows);
      if (output === 'position') return positions(first, length, rows);
      const all =
        output === 'deleted'
          ? { values: Array.from({ length }, (_, row) => deleted?.[row] === 1), nulls: null }
          : inherit(stored.column(output.column), output, first, length);
      return rows ? takeColumn(all, rows) : all;
    },
    encoding(index) {
      const output = outputs[index];
      return typeof output === 'number' ? stored.encoding(output) : undefined;
    },
  };
}

/** About `size` rows at a time, where the format can. A morsel serves until the next is taken. */
export async function* splitMorsels(split: Split, size: number): AsyncGenerator<LiveMorsel> {
  const { block, outputs, deletedRows, equalityDeletes } = split;
  const matchers = equalityDeletes.map(keyMatcher);
  const marks = deletedRows.length > 0 || matchers.length > 0 ? new Uint8Array(block.rowCount) : undefined;
  for (let i = 0; i < deletedRows.length; i++) marks![deletedRows[i]] = 1;
  let start = 0;
  for (const stored of await blockMorsels(block, size)) {
    const deleted = marks?.subarray(start, start + stored.length);
    matchers.forEach((mark, i) => mark(selected(stored, equalityDeletes[i].columns, undefined), deleted!));
    yield {
      morsel: withOutputs(stored, outputs, split.firstPosition + start, deleted),
      rows: deleted?.includes(1) && !outputs.includes('deleted') ? liveRows(deleted) : undefined,
    };
    start += stored.length;
  }
}

/** All the split's live rows. */
export async function decodeSplit(split: Split): Promise<Batch> {
  const { morsel, rows } = (await splitMorsels(split, Infinity).next()).value as LiveMorsel;
  return selected(morsel, [...split.outputs.keys()], rows);
}
