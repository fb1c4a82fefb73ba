// A data or delete file in Parquet, opened for ranged reads.
import type { FileIO, IoContext } from '../../io/file-io';
import { sumOf } from '../../spec/collections';
import { damaged } from '../bytes/damage';
import type { Block, FileRef, StoredFile } from '../format';
import { leavesOf } from '../stored';
import { openTail, type ByteRange } from '../tail';
import { converter } from './convert';
import type { Layout } from './decode';
import { describeFooter } from './describe';
import { fetchChunks, flatChunks, pageFetcher } from './flat/fetch';
import type { LeafNode, RowGroup } from './model';
import { storedFields } from './projection';
import { footerSize, readFooter } from './read-footer';
import { planRowGroup } from './read-plan';
import { leafType } from './read-schema';
import { boundValue } from './statistics';

export async function openParquet(
  io: FileIO,
  file: FileRef,
  context: IoContext,
): Promise<StoredFile<LeafNode, Layout>> {
  const location = file.filePath;
  const tail = await openTail(io, file, context, footerSize);

  async function read(range: ByteRange): Promise<Uint8Array> {
    if (range.end > tail.length) throw damaged('Parquet file', 'a column chunk lies beyond its end', location);
    return tail.read(range);
  }

  const blockOf = (group: RowGroup): Block<LeafNode, Layout> => ({
    rowCount: group.rowCount,
    stats(leaf, type) {
      const { min, max, nullCount } = group.chunks[leaf.column].statistics ?? {};
      const [lower, upper] = [min, max].map((bound) => bound && boundValue(bound, leaf, type));
      // A writer that lets NaN into one bound has spoilt the other too.
      return lower === undefined || upper === undefined ? { nullCount } : { nullCount, lower, upper };
    },
    columnSize: (leaf) => group.chunks[leaf.column].size,
    sizeOf(projections) {
      const chunks = leavesOf(storedFields(projections)).map((leaf) => group.chunks[leaf.column]);
      return {
        stored: sumOf(chunks, (chunk) => chunk.size),
        decoded: sumOf(chunks, (chunk) => chunk.uncompressedSize + 8 * chunk.valueCount),
      };
    },
    async fetch(projections) {
      const flat = flatChunks(group, projections);
      if (flat) return fetchChunks(flat, group.rowCount, read);
      const { ranges, footer, chunks } = planRowGroup(group, projections);
      return { parts: [...(await Promise.all(ranges.map(read))), footer], layout: { chunks } };
    },
    rowFetcher(projections) {
      const flat = flatChunks(group, projections);
      return flat && pageFetcher(flat, read, location);
    },
  });

  const footer = readFooter(tail.bytes, location);
  return {
    fields: footer.fields,
    blocks: () => footer.rowGroups.map(blockOf),
    typeOf: leafType,
    storageOf: ({ physical }) => physical,
    canRead: (leaf, type) => converter(leaf, type) !== undefined,
    describe: (show) => describeFooter(footer, show),
  };
}
