// Decodes columns that are in no list, map or struct, a morsel at a time and without parquet-wasm.
import { damaged } from '../../bytes/damage';
import { constantColumn } from '../../columns/batch';
import type { Morsel } from '../../columns/morsel';
import type { BlockBytes } from '../../format';
import { converter } from '../convert';
import type { LeafNode } from '../model';
import { readPages, readPagesToEnd } from '../pages';
import { loadUnpack, type Unpack } from './codecs';
import { ColumnReader } from './column';
import { bytesOf, type FlatLayout } from './fetch';

type FlatBlock = BlockBytes<LeafNode, FlatLayout>;

function readersOf(
  { parts, layout, projections }: FlatBlock,
  unpacks: readonly Unpack[],
): (ColumnReader | undefined)[] {
  let next = 0;
  return projections.map((projection) => {
    if (projection.kind !== 'leaf') return undefined;
    const unpack = unpacks[next];
    const { dictionary, pages: span, firstRow, endRow } = layout.runs[next++];
    // Pages that an index found are all counted, which shows whether it is right about their rows.
    const pages = dictionary
      ? [dictionary, span].flatMap((each) => readPagesToEnd(bytesOf(each, parts)))
      : readPages(bytesOf(span, parts), endRow);
    const leaf = { node: projection.leaf, convert: converter(projection.leaf, projection.type)!, unpack };
    return new ColumnReader(leaf, pages, firstRow, endRow);
  });
}

/** A morsel has up to `size` rows, and serves until the next is taken. */
export async function flatMorsels(block: FlatBlock, size: number): Promise<Iterable<Morsel>> {
  const { offset, rowCount, projections, location } = block;
  function guarded<T>(decode: () => T): T {
    try {
      return decode();
    } catch (error) {
      // Running out of memory is no fault of the file.
      throw error instanceof RangeError ? error : damaged('Parquet file', error, location);
    }
  }
  const unpacks = await Promise.all(block.layout.runs.map(({ codec }) => loadUnpack(codec)));
  const readers = guarded(() => readersOf(block, unpacks));
  const lead = readers.find(Boolean)!;

  const morselAt = (start: number, end: number): Morsel => ({
    length: end - start,
    column(index, rows) {
      const projection = projections[index];
      if (projection.kind === 'constant') return constantColumn(projection.value, rows?.length ?? end - start);
      return guarded(() => readers[index]!.column(start, end, rows));
    },
    encoding: (index) => guarded(() => readers[index]?.encoding(start, end)),
  });
  function* morsels(): Iterable<Morsel> {
    const last = offset + rowCount;
    for (let start = offset; start < last;) {
      const end = start + size >= last ? last : lead.lastBreak(start, start + size);
      yield morselAt(start, end);
      start = end;
      for (const reader of readers) reader?.release(end === last ? Infinity : end);
    }
  }
  return morsels();
}
