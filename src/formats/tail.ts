// Ranged reads of a file that describes itself at its end.
import type { FileIO, IoContext, Tail } from '../io/file-io';
import { concatBytes } from '../spec/bytes';
import type { FileRef } from './format';

/** Up to this size, a second round trip costs more than the bytes that it saves. */
const SMALL_FILE = 256 * 1024;
const FOOTER_GUESS = 64 * 1024;

export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** How many of a file's last bytes its description takes, or undefined if these bytes do not end such a file. */
type SizeOfTail = (bytes: Uint8Array) => number | undefined;

export interface OpenTail extends Tail {
  /** The range lies within the file. The returned buffer belongs to the caller. */
  read(this: void, range: ByteRange): Promise<Uint8Array>;
}

async function readTail(
  io: FileIO,
  { filePath, fileSizeInBytes }: FileRef,
  context: IoContext,
  sizeOf: SizeOfTail,
): Promise<Tail> {
  const count = fileSizeInBytes <= SMALL_FILE ? SMALL_FILE : FOOTER_GUESS;
  const { bytes, length } = await io.readTail(filePath, count, fileSizeInBytes, context);
  const needed = sizeOf(bytes);
  if (needed === undefined) {
    // Where a server hides the length, only the whole file shows that these bytes were not its end.
    const whole = await io.read(filePath, context);
    return { bytes: whole, length: whole.length };
  }
  if (needed <= bytes.length || needed > length) return { bytes, length };
  const start = await io.readRange(filePath, length - needed, length - bytes.length, context);
  return { bytes: concatBytes([start, bytes]), length };
}

/** The end of the file, from its footer on at least. The recorded size is only a hint. */
export async function openTail(io: FileIO, file: FileRef, context: IoContext, sizeOf: SizeOfTail): Promise<OpenTail> {
  const tail = await readTail(io, file, context, sizeOf);
  const tailStart = tail.length - tail.bytes.length;
  async function read({ start, end }: ByteRange): Promise<Uint8Array> {
    if (start >= tailStart) return new Uint8Array(tail.bytes.subarray(start - tailStart, end - tailStart));
    return io.readRange(file.filePath, start, end, context);
  }
  return { ...tail, read };
}
