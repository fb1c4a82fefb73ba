// Folders and zips that the user handed to the page. They are read where they lie, as `local://<name>/…`.
import { firstNotBefore } from '../spec/collections';
import { BergyError, hasCode } from '../spec/errors';
import { delegatingIO } from './delegate';
import type { FileIO } from './file-io';
import { asFolder } from './location';
import { storedIO, type StoredFile } from './stored';

export const DROPPED_SCHEME = 'local';

export interface DroppedFile {
  /** From the top of the folder. */
  readonly path: string;
  readonly size: number;
  readonly modifiedMs?: number;
  open(): Promise<StoredFile>;
}

const folders = new Map<string, FileIO>();

function folderIO(root: string, dropped: readonly DroppedFile[]): FileIO {
  const files = new Map(dropped.map((file) => [`${root}/${file.path}`, file]));
  const locations = [...files.keys()].sort();
  const firstFrom = (text: string): number => firstNotBefore(locations, (each) => each < text);
  // `0` is the character after `/`.
  const list = async (folder: string): Promise<string[]> =>
    locations.slice(firstFrom(folder), firstFrom(`${folder.slice(0, -1)}0`));
  const refuse = async (location: string): Promise<never> => {
    throw new BergyError('READ_ONLY', `Bergy cannot change ${location}: it only reads dropped files.`, {
      location,
      hint: 'Fork the table with CALL system.snapshot, and change the fork.',
    });
  };
  const io = storedIO({ open: async (location) => files.get(location)?.open(), put: refuse, remove: refuse, list });
  const reading = <T>(location: string, read: Promise<T>): Promise<T> =>
    read.catch((cause: unknown) => {
      if (!hasCode(cause, 'STORAGE')) throw cause;
      const hint = 'The browser refuses a file that has changed or moved since it was dropped. Drop it again.';
      throw new BergyError('STORAGE', `The browser could not read ${location}.`, { location, hint, cause });
    });
  return {
    ...io,
    read: (at, context) => reading(at, io.read(at, context)),
    readRange: (at, start, end, context) => reading(at, io.readRange(at, start, end, context)),
    readTail: (at, count, hint, context) => reading(at, io.readTail(at, count, hint, context)),
    exists: async (location) => files.has(location),
    inventory: async (folder) =>
      (await list(asFolder(folder))).map((location) => {
        const { size, modifiedMs } = files.get(location)!;
        return { location, size, modifiedMs };
      }),
  };
}

export function isDropped(name: string): boolean {
  return folders.has(name);
}

/** Gives the folder's location. It lasts as long as the thread. */
export function addDropped(name: string, files: readonly DroppedFile[]): string {
  const root = `${DROPPED_SCHEME}://${name}`;
  folders.set(name, folderIO(root, files));
  return root;
}

export const droppedIO: FileIO = delegatingIO((location) => {
  const name = location.split('/')[2];
  const folder = folders.get(name);
  if (folder) return [folder, location];
  // As `NOT_FOUND` it would pass for a missing file, or for an empty table.
  throw new BergyError('STORAGE', `The folder ${name} is not open, so ${location} cannot be read.`, {
    location,
    hint: 'Drop the folder or zip on the page again. It stays open only until the page is closed or reloaded.',
  });
});
