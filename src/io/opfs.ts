import type { FileStore } from './stored';

/** The part of a worker's synchronous access handle that is used here. */
interface AccessHandle {
  write(bytes: Uint8Array, options: { at: number }): number;
  truncate(size: number): void;
  flush(): void;
  close(): void;
}

type WorkerFileHandle = FileSystemFileHandle & { createSyncAccessHandle(): Promise<AccessHandle> };

const SCHEME = 'bergy://';

/** OPFS refuses the names ``, `.` and `..`, and any with a backslash. All of them are plain text in a location. */
function entryName(segment: string): string {
  return /^\.{0,2}$/.test(segment) ? `%${segment}` : segment.replace(/[%\\\0]/g, encodeURIComponent);
}

function segmentOf(name: string): string {
  return /^%\.{0,2}$/.test(name) ? name.slice(1) : decodeURIComponent(name);
}

function namesOf(location: string): [folders: string[], file: string] {
  const names = location.slice(SCHEME.length).split('/').map(entryName);
  return [names.slice(0, -1), names.at(-1)!];
}

async function unlessMissing<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (['NotFoundError', 'TypeMismatchError'].includes((error as Error).name)) return undefined;
    throw error;
  }
}

async function writeDurably(file: WorkerFileHandle, bytes: Uint8Array): Promise<void> {
  const handle = await file.createSyncAccessHandle();
  try {
    const written = handle.write(bytes, { at: 0 });
    if (written !== bytes.length) throw new DOMException('The file was written only in part.', 'QuotaExceededError');
    handle.truncate(written);
    handle.flush();
  } finally {
    handle.close();
  }
}

async function filesBelow(folder: FileSystemDirectoryHandle, prefix: string): Promise<string[]> {
  const found: string[][] = [];
  for await (const entry of folder.values()) {
    const location = prefix + segmentOf(entry.name);
    found.push(entry.kind === 'file' ? [location] : await filesBelow(entry, `${location}/`));
  }
  return found.flat();
}

/** The files of `bergy://` locations in the origin's private file system, or undefined where this thread has none. */
export async function openOpfsStore(): Promise<FileStore | undefined> {
  if (!globalThis.FileSystemFileHandle || !('createSyncAccessHandle' in FileSystemFileHandle.prototype))
    return undefined;
  // Other sites may share the origin, so everything goes in one folder.
  const root = await navigator.storage
    .getDirectory()
    .then((origin) => origin.getDirectoryHandle('bergy', { create: true }))
    .catch(() => undefined);
  if (!root) return undefined;

  const folderAt = async (names: readonly string[], create: boolean = false): Promise<FileSystemDirectoryHandle> => {
    let folder = root;
    for (const name of names) folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  };

  return {
    open: (location) =>
      unlessMissing(async () => {
        const [folders, name] = namesOf(location);
        return (await (await folderAt(folders)).getFileHandle(name)).getFile();
      }),

    async put(location, bytes) {
      const [folders, name] = namesOf(location);
      const folder = await folderAt(folders, true);
      const file = (await folder.getFileHandle(name, { create: true })) as WorkerFileHandle;
      try {
        await writeDurably(file, bytes);
      } catch (error) {
        if ((error as Error).name === 'QuotaExceededError') await folder.removeEntry(name);
        throw error;
      }
    },

    remove: (location) =>
      unlessMissing(async () => {
        const [folders, name] = namesOf(location);
        await (await folderAt(folders)).removeEntry(name);
      }),

    list: async (folder) =>
      (await unlessMissing(async () => filesBelow(await folderAt(namesOf(folder)[0]), folder))) ?? [],
  };
}
