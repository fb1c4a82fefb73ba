// Keeps what was read of remote tables' immutable files: in memory, and for public files across reloads too.
import { ByteCache } from './bounded-cache';
import { delegatingIO } from './delegate';
import type { DiskCache } from './disk-cache';
import type { FileIO, IoContext } from './file-io';
import { isWebPage } from './web-page';

const MEMORY_BYTES = 64 * 2 ** 20;
/** A larger read would push out many small ones, each of which costs a round trip. */
const LARGEST_ENTRY = 16 * 2 ** 20;
const LENGTH_BYTES = 8;

const memory = new ByteCache(MEMORY_BYTES);
let disk: DiskCache | undefined;
let storesMade = 0;

/** Without this, the cache lasts as long as the thread. */
export function keepFilesIn(cache: DiskCache | undefined): void {
  disk = cache;
}

async function forget(matches: (key: string) => boolean): Promise<void> {
  memory.deleteWhere(matches);
  await disk?.deleteWhere(matches);
}

export async function diskCacheBytes(): Promise<number> {
  return disk?.size() ?? 0;
}

export async function clearDiskCache(): Promise<void> {
  await disk?.deleteWhere(() => true);
}

/** Drops all that is kept of a table's files. */
export async function forgetFiles(tableUuid: string | undefined): Promise<void> {
  if (tableUuid !== undefined) await forget((key) => key.startsWith(`${tableUuid} `));
}

/** A damaged file may be mended at its store. It goes by name, as an error may give its recorded path. */
export function forgetDamaged(path: string): Promise<void> {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return forget((key) => key.includes(name));
}

/**
 * Keeps the reads whose context has an `identity`. What one store has in memory no other sees. Only a store that reads
 * without credentials has a `publicName`, under which its files are shared with later visits.
 */
export function cached(io: FileIO, publicName?: string): FileIO {
  const store = ++storesMade;

  async function through(
    part: string,
    location: string,
    context: IoContext | undefined,
    read: () => Promise<Uint8Array>,
  ): Promise<Uint8Array> {
    const key = `${context!.identity} ${part} ${location}`;
    const [inMemory, onDisk] = [`${key} ${store}`, `${key} ${publicName}`];
    const shared = publicName === undefined ? undefined : disk;
    context?.signal?.throwIfAborted();
    const known = memory.get(inMemory) ?? (await shared?.get(onDisk));
    const bytes = known ?? (await read());
    // A sign-in page in a file's place is a passing fault.
    if (bytes.length > LARGEST_ENTRY || (part === 'all' && isWebPage(bytes))) return bytes;
    // A scan that does not fit would push out everything, its own start included.
    if (!known && (context?.scanBytes ?? 0) > MEMORY_BYTES) return bytes;
    memory.set(inMemory, bytes);
    if (!known) shared?.set(onDisk, bytes);
    return bytes.slice();
  }

  const isKept = (context: IoContext | undefined): boolean => context?.identity !== undefined && !context.uncached;

  return {
    ...delegatingIO((location) => [io, location]),
    read: (at, context) =>
      isKept(context) ? through('all', at, context, () => io.read(at, context)) : io.read(at, context),
    readRange(at, start, end, context) {
      const read = (): Promise<Uint8Array> => io.readRange(at, start, end, context);
      return isKept(context) ? through(`${start}-${end}`, at, context, read) : read();
    },
    async readTail(at, count, hint, context) {
      if (!isKept(context)) return io.readTail(at, count, hint, context);
      const packed = await through(`${count}/${hint}`, at, context, async () => {
        const { bytes, length } = await io.readTail(at, count, hint, context);
        const both = new Uint8Array(bytes.length + LENGTH_BYTES);
        both.set(bytes);
        new DataView(both.buffer).setFloat64(bytes.length, length);
        return both;
      });
      const end = packed.length - LENGTH_BYTES;
      return { bytes: packed.subarray(0, end), length: new DataView(packed.buffer).getFloat64(end) };
    },
  };
}
