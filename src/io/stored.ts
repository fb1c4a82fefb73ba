import pLimit from 'p-limit';
import { systemClock } from '../runtime/clock';
import { checkRange, fileNotFound, storageError } from './errors';
import type { FileIO, IoContext, ListedFile } from './file-io';
import { asFolder } from './location';

/** A file's content, which may still be on disk. */
export type StoredFile = Blob | Uint8Array;

/** The little that differs between the browser's stores. */
export interface FileStore {
  open(location: string): Promise<StoredFile | undefined>;
  put(location: string, bytes: Uint8Array): Promise<void>;
  remove(location: string): Promise<void>;
  /** The locations that start with `folder`, which ends in a slash. */
  list(folder: string): Promise<string[]>;
}

function sizeOf(file: StoredFile): number {
  return file instanceof Uint8Array ? file.length : file.size;
}

async function cut(file: StoredFile, start: number, end: number): Promise<Uint8Array> {
  return file instanceof Uint8Array
    ? file.slice(start, end)
    : new Uint8Array(await file.slice(start, end).arrayBuffer());
}

const FILES_OPENED_AT_ONCE = 32;

async function guarded<T>(location: string, context: IoContext | undefined, work: () => Promise<T>): Promise<T> {
  context?.signal?.throwIfAborted();
  try {
    return await work();
  } catch (error) {
    throw error instanceof RangeError ? error : storageError(error, location);
  }
}

/** A FileIO over one of the browser's stores, whose own failures become `STORAGE`. */
export function storedIO(store: FileStore): FileIO {
  const withFile = <T>(
    location: string,
    context: IoContext | undefined,
    use: (file: StoredFile) => Promise<T>,
  ): Promise<T> =>
    guarded(location, context, async () => {
      const file = await store.open(location);
      if (!file) throw fileNotFound(location);
      return use(file);
    });
  /** The browser dates a file by the system's clock, so the times of any other are kept here. */
  const times = new Map<string, number>();
  const list = async (folder: string): Promise<string[]> => (await store.list(asFolder(folder))).sort();
  async function describe(location: string): Promise<ListedFile[]> {
    const file = await store.open(location);
    if (!file) return [];
    return [{ location, size: sizeOf(file), modifiedMs: times.get(location) ?? (file as Partial<File>).lastModified }];
  }
  return {
    read: (location, context) => withFile(location, context, (file) => cut(file, 0, sizeOf(file))),
    readRange: (location, start, end, context) =>
      withFile(location, context, (file) => {
        checkRange(location, start, end, sizeOf(file));
        return cut(file, start, end);
      }),
    readTail: (location, count, _lengthHint, context) =>
      withFile(location, context, async (file) => {
        const length = sizeOf(file);
        return { bytes: await cut(file, Math.max(0, length - count), length), length };
      }),
    exists: (location, context) => guarded(location, context, async () => (await store.open(location)) !== undefined),
    write(location, bytes, context) {
      if (context?.clock && context.clock !== systemClock) times.set(location, context.clock.now());
      return guarded(location, context, () => store.put(location, bytes));
    },
    delete(location) {
      times.delete(location);
      return guarded(location, undefined, () => store.remove(location));
    },
    list: (folder, context) => guarded(folder, context, () => list(folder)),
    inventory: (folder, context) =>
      guarded(folder, context, async () =>
        (await pLimit(FILES_OPENED_AT_ONCE).map(await list(folder), describe)).flat(),
      ),
  };
}
