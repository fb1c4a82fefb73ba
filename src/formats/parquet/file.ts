// A data or delete file in Parquet, opened for ranged reads.
import type { FileIO, IoContext, Tail } from '../../io/file-io';
import { damaged } from '../bytes/damage';
import { concatBytes } from '../bytes/writer';
import type { Block, FileRef, StoredFile } from '../format';
import { leavesOf } from '../stored';
import { converter } from './convert';
import { describeFooter } from './describe';
import type { LeafNode, RowGroup } from './model';
import { storedFields } from './projection';
import { footerSize, readFooter } from './read-footer';
import { planRowGroup, type ByteRange } from './read-plan';
import { leafType } from './read-schema';
import { boundValue } from './statistics';

/** Up to this size, a second round trip costs more than the bytes that it saves. */
const SMALL_FILE = 256 * 1024;
const FOOTER_GUESS = 64 * 1024;

/** The end of the file, from its footer on at least. The recorded size is only a hint. */
async function readTail(io: FileIO, { filePath, fileSizeInBytes }: FileRef, context: IoContext): Promise<Tail> {
  const count = fileSizeInBytes <= SMALL_FILE ? SMALL_FILE : FOOTER_GUESS;
  const { bytes, length } = await io.readTail(filePath, count, fileSizeInBytes, context);
  const needed = footerSize(bytes);
  if (needed === undefined) {
    // Where a server hides the length, only the whole file shows that these bytes were not its end.
    const whole = await io.read(filePath, context);
    return { bytes: whole, length: whole.length };
  }
  if (needed <= bytes.length || needed > length) return { bytes, length };
  const start = await io.readRange(filePath, length - needed, length - bytes.length, context);
  return { bytes: concatBytes([start, bytes]), length };
}

export async function openParquet(
  io: FileIO,
  file: FileRef,
  context: IoContext,
): Promise<StoredFile<LeafNode, undefined>> {
  const location = file.filePath;
  const tail = await readTail(io, file, context);
  const tailStart = tail.length - tail.bytes.length;

  async function read({ start, end }: ByteRange): Promise<Uint8Array> {
    if (end > tail.length) throw damaged('Parquet file', 'a column chunk lies beyond its end', location);
    if (start >= tailStart) return new Uint8Array(tail.bytes.subarray(start - tailStart, end - tailStart));
    return io.readRange(location, start, end, context);
  }

  const blockOf = (group: RowGroup): Block<LeafNode, undefined> => ({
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
        stored: chunks.reduce((sum, chunk) => sum + chunk.size, 0),
        decoded: chunks.reduce((sum, chunk) => sum + chunk.uncompressedSize + 8 * chunk.valueCount, 0),
      };
    },
    async fetch(projections) {
      const { ranges, footer } = planRowGroup(group, projections);
      return { parts: [...(await Promise.all(ranges.map(read))), footer], layout: undefined };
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
