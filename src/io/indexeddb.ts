import { createStore, del, get, promisifyRequest, set } from 'idb-keyval';
import type { FileStore, StoredFile } from './stored';

/** Files in IndexedDB, keyed by location. */
export function indexedDbStore(database: string): FileStore {
  const store = createStore(database, 'files');
  return {
    open: (location) => get<StoredFile>(location, store),
    // A File is read in ranges and has a time, but some private windows refuse to store one.
    put: (location, bytes) =>
      set(location, new File([bytes as Uint8Array<ArrayBuffer>], ''), store).catch(() =>
        set(location, bytes.slice(), store),
      ),
    remove: (location) => del(location, store),
    list: (folder) =>
      store('readonly', (files) => {
        // `0` is the character after `/`.
        const range = IDBKeyRange.bound(folder, `${folder.slice(0, -1)}0`, false, true);
        return promisifyRequest(files.getAllKeys(range)) as Promise<string[]>;
      }),
  };
}
