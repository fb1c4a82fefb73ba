// A file's bytes, a block at a time and out of any gzip.
import type { FileIO, IoContext } from '../../io/file-io';
import { concatBytes } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';

/** Only a file's last block is smaller. */
export const BLOCK_BYTES = 2 ** 20;
/** Little enough that what it inflates to fits in memory. */
const GZIP_STEP = 2 ** 15;

export interface ByteSource {
  readonly io: FileIO;
  readonly location: string;
  readonly size: number;
  readonly gzipped: boolean;
}

async function* inflate(blocks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async (): Promise<void> => {
    for await (const block of blocks)
      for (let at = 0; at < block.length; at += GZIP_STEP) await writer.write(block.slice(at, at + GZIP_STEP));
    await writer.close();
  };
  let failure: unknown;
  // The reader reports it.
  feed()
    .catch((error: unknown) => writer.abort((failure = error)))
    .catch(() => {});
  const read = (): Promise<Uint8Array | undefined> =>
    reader.read().then(
      ({ value }) => value,
      (cause: unknown) => {
        if (failure instanceof BergyError || (failure as Error | undefined)?.name === 'AbortError') throw failure;
        const hint = 'Unpack it with gunzip, or fetch it again.';
        throw new BergyError('CORRUPT', 'The gzip data is damaged, cut short or in several parts.', { hint, cause });
      },
    );
  try {
    let [parts, size]: [Uint8Array[], number] = [[], 0];
    for (let part = await read(); part; part = await read()) {
      parts.push(part);
      if ((size += part.length) < BLOCK_BYTES) continue;
      yield concatBytes(parts);
      [parts, size] = [[], 0];
    }
    if (size > 0) yield concatBytes(parts);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** `advance` counts stored bytes. */
export function readBlocks(
  { io, location, size, gzipped }: ByteSource,
  context: IoContext,
  advance?: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  async function* stored(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < size; start += BLOCK_BYTES) {
      const block = await io.readRange(location, start, Math.min(size, start + BLOCK_BYTES), context);
      advance?.(block.length);
      yield block;
    }
  }
  return gzipped ? inflate(stored()) : stored();
}
