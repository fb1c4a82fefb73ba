// A data or delete file in Parquet, opened for ranged reads.
import { damaged } from '../formats/bytes/damage';
import { concatBytes } from '../formats/bytes/writer';
import type { Footer, RowGroup } from '../formats/parquet/model';
import type { Projection } from '../formats/parquet/projection';
import { footerSize, readFooter } from '../formats/parquet/read-footer';
import { planRowGroup, type ByteRange, type RowGroupBytes } from '../formats/parquet/read-plan';
import type { FileIO, IoContext, Tail } from '../io/file-io';
import { BergyError } from '../spec/errors';
import type { DataFile } from '../spec/files';

/** Up to this size, a second round trip costs more than the bytes that it saves. */
const SMALL_FILE = 256 * 1024;
const FOOTER_GUESS = 64 * 1024;

export interface ParquetFile {
  readonly footer: Footer;
  /** The returned buffers belong to the caller. */
  fetch(group: RowGroup, projections: readonly Projection[]): Promise<RowGroupBytes>;
}

export function requireParquet({ fileFormat, filePath, content }: DataFile): void {
  if (fileFormat === 'PARQUET') return;
  const kind =
    fileFormat === 'PUFFIN' ? 'Deletion vectors' : `${fileFormat} ${content === 'data' ? 'data' : 'delete'} files`;
  throw new BergyError('UNSUPPORTED', `${kind} cannot be read: ${filePath}`, {
    hint: "Bergy reads Parquet files. The table's metadata tables, such as files, can still be queried.",
    location: filePath,
  });
}

/** The end of the file, from its footer on at least. The recorded size is only a hint. */
async function readTail(io: FileIO, { filePath, fileSizeInBytes }: DataFile, context: IoContext): Promise<Tail> {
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

export async function openParquet(io: FileIO, file: DataFile, context: IoContext): Promise<ParquetFile> {
  requireParquet(file);
  const location = file.filePath;
  const tail = await readTail(io, file, context);
  const tailStart = tail.length - tail.bytes.length;

  async function read({ start, end }: ByteRange): Promise<Uint8Array> {
    if (end > tail.length) throw damaged('Parquet file', 'a column chunk lies beyond its end', location);
    if (start >= tailStart) return new Uint8Array(tail.bytes.subarray(start - tailStart, end - tailStart));
    return io.readRange(location, start, end, context);
  }

  return {
    footer: readFooter(tail.bytes, location),
    async fetch(group, projections) {
      try {
        const { ranges, footer } = planRowGroup(group, projections);
        const parts = footer ? [...(await Promise.all(ranges.map(read))), footer] : [];
        return { location, offset: 0, rowCount: group.rowCount, projections, parts };
      } catch (error) {
        throw error instanceof BergyError ? error.withDefaults({ location }) : error;
      }
    },
  };
}
