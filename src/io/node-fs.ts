// Files on disk, for the build and for tests with other engines. The browser bundle never imports this.
import { link, mkdir, open, readdir, readFile, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import path from 'node:path';
import { randomIds } from '../runtime/ids';
import { BergyError } from '../spec/errors';
import { checkRange, fileNotFound } from './errors';
import type { FileIO, IoContext, ListedFile } from './file-io';
import { asFolder } from './location';

/** Takes `file:/a`, `file:///a` and `/a`. As in Hadoop, nothing in the path is escaped. */
function pathOf(location: string): string {
  return location.replace(/^file:(\/\/[^/]*)?/, '');
}

function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
}

async function guarded<T>(
  location: string,
  context: IoContext | undefined,
  work: (file: string) => Promise<T>,
): Promise<T> {
  context?.signal?.throwIfAborted();
  try {
    return await work(pathOf(location));
  } catch (error) {
    if (error instanceof BergyError) throw error;
    if (isMissing(error)) throw fileNotFound(location);
    const { code, message } = error as NodeJS.ErrnoException;
    throw new BergyError(code === 'EACCES' ? 'ACCESS_DENIED' : 'STORAGE', message, { location, cause: error });
  }
}

async function withFile<T>(file: string, flags: string, use: (handle: FileHandle) => Promise<T>): Promise<T> {
  const handle = await open(file, flags);
  try {
    return await use(handle);
  } finally {
    await handle.close();
  }
}

async function readAt(handle: FileHandle, start: number, end: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(end - start);
  for (let at = 0; at < bytes.length;) {
    const { bytesRead } = await handle.read(bytes, at, bytes.length - at, start + at);
    if (bytesRead === 0) throw new Error('The file shrank while it was read.');
    at += bytesRead;
  }
  return bytes;
}

async function unlessMissing<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (isMissing(error) ? undefined : Promise.reject(error)));
}

/** Writes a draft and then gives it its name, so that no reader sees half of a file. */
async function publish(file: string, bytes: Uint8Array, name: typeof rename): Promise<void> {
  const draft = path.join(path.dirname(file), `.${randomIds.uuid()}.tmp`);
  await mkdir(path.dirname(file), { recursive: true });
  try {
    await withFile(draft, 'wx', async (handle) => {
      await handle.writeFile(bytes);
      await handle.sync();
    });
    await name(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export const nodeFileIO: FileIO = {
  read: (location, context) => guarded(location, context, async (file) => new Uint8Array(await readFile(file))),

  readRange: (location, start, end, context) =>
    guarded(location, context, (file) =>
      withFile(file, 'r', async (handle) => {
        checkRange(location, start, end, (await handle.stat()).size);
        return readAt(handle, start, end);
      }),
    ),

  readTail: (location, count, _lengthHint, context) =>
    guarded(location, context, (file) =>
      withFile(file, 'r', async (handle) => {
        const { size } = await handle.stat();
        return { bytes: await readAt(handle, Math.max(0, size - count), size), length: size };
      }),
    ),

  exists: (location, context) =>
    guarded(location, context, async (file) => (await unlessMissing(stat(file)))?.isFile() ?? false),

  write: (location, bytes, context) => guarded(location, context, (file) => publish(file, bytes, rename)),

  // Unlike a rename, a link fails if its name is taken.
  create: (location, bytes) =>
    guarded(location, undefined, (file) =>
      publish(file, bytes, link).then(
        () => true,
        (error: NodeJS.ErrnoException) =>
          error.syscall === 'link' && error.code === 'EEXIST' ? false : Promise.reject(error),
      ),
    ),

  delete: (location) => guarded(location, undefined, (file) => rm(file, { force: true })),

  list: (folder, context) =>
    guarded(folder, context, async (root) => {
      const entries = (await unlessMissing(readdir(root, { recursive: true, withFileTypes: true }))) ?? [];
      return entries
        .filter((entry) => entry.isFile())
        .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)))
        .map((file) => asFolder(folder) + file.split(path.sep).join('/'))
        .sort();
    }),

  async inventory(folder, context) {
    const describe = async (location: string): Promise<ListedFile[]> => {
      const status = await guarded(location, context, (file) => unlessMissing(stat(file)));
      return status ? [{ location, size: status.size, modifiedMs: status.mtimeMs }] : [];
    };
    return (await Promise.all((await nodeFileIO.list(folder, context)).map(describe))).flat();
  },
};
