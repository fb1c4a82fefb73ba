import { entryName, segmentOf } from './segments';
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
/** Other sites may share the origin, so everything goes in one folder. */
const ROOT = 'bergy';

function namesOf(location: string): [folders: string[], file: string] {
  const names = location.slice(SCHEME.length).split('/').map(entryName);
  return [[ROOT, ...names.slice(0, -1)], names.at(-1)!];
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

/** Folder handles, kept because each look-up is a round trip to another process. */
class Folders {
  private readonly known = new Map<string, FileSystemDirectoryHandle>();

  async at(names: readonly string[], create: boolean = false): Promise<FileSystemDirectoryHandle> {
    if (names.length === 0) return navigator.storage.getDirectory();
    const key = names.join('/');
    let folder = this.known.get(key);
    folder ??= await (await this.at(names.slice(0, -1), create)).getDirectoryHandle(names.at(-1)!, { create });
    this.known.set(key, folder);
    return folder;
  }

  forget(): void {
    this.known.clear();
  }
}

/** The files of `bergy://` locations in the origin's private file system, or undefined where this thread has none. */
export async function openOpfsStore(): Promise<FileStore | undefined> {
  if (!globalThis.FileSystemFileHandle || !('createSyncAccessHandle' in FileSystemFileHandle.prototype))
    return undefined;
  const folders = new Folders();
  // Private windows may have the API and still refuse it.
  if (!(await folders.at([ROOT], true).catch(() => undefined))) return undefined;

  const put = async (location: string, bytes: Uint8Array): Promise<void> => {
    const [path, name] = namesOf(location);
    const folder = await folders.at(path, true);
    const file = (await folder.getFileHandle(name, { create: true })) as WorkerFileHandle;
    try {
      await writeDurably(file, bytes);
    } catch (error) {
      if ((error as Error).name === 'QuotaExceededError') await folder.removeEntry(name);
      throw error;
    }
  };

  return {
    open: (location) =>
      unlessMissing(async () => {
        const [path, name] = namesOf(location);
        return (await (await folders.at(path)).getFileHandle(name)).getFile();
      }),

    put: (location, bytes) =>
      put(location, bytes).catch((error: Error) => {
        if (error.name !== 'NotFoundError') throw error;
        // The site's data was cleared while the page was open.
        folders.forget();
        return put(location, bytes);
      }),

    remove: (location) =>
      unlessMissing(async () => {
        const [path, name] = namesOf(location);
        await (await folders.at(path)).removeEntry(name);
      }),

    list: async (folder) =>
      (await unlessMissing(async () => filesBelow(await folders.at(namesOf(folder)[0]), folder))) ?? [],
  };
}
