import { createStore, entries, get, promisifyRequest, type UseStore } from 'idb-keyval';
import { storageError } from '../../io/errors';
import type { PointerStore, Swap } from './store';

const STORE = 'pointers';

export class IndexedDbPointerStore implements PointerStore {
  readonly #store: UseStore;

  constructor(database: string = 'bergy-catalog') {
    this.#store = createStore(database, STORE);
  }

  async get(key: string): Promise<string | undefined> {
    try {
      return await get<string>(key, this.#store);
    } catch (error) {
      throw storageError(error);
    }
  }

  async all(prefix: string): Promise<Map<string, string>> {
    try {
      const pairs = await entries<string, string>(this.#store);
      return new Map(pairs.filter(([key]) => key.startsWith(prefix)));
    } catch (error) {
      throw storageError(error);
    }
  }

  async swap(swaps: readonly Swap[]): Promise<boolean> {
    try {
      const database = await this.#store('readonly', (store) => store.transaction.db);
      // The default lets a power cut undo a swap that was acknowledged, and after which files were deleted.
      return await swapIn(database.transaction(STORE, 'readwrite', { durability: 'strict' }).objectStore(STORE), swaps);
    } catch (error) {
      throw storageError(error);
    }
  }
}

/** Reads and writes in one transaction, which IndexedDB orders against those of every other tab. */
async function swapIn(store: IDBObjectStore, swaps: readonly Swap[]): Promise<boolean> {
  const reads = swaps.map(({ key }) => store.get(key));
  let matched = false;
  reads.at(-1)?.addEventListener('success', () => {
    matched = swaps.every(({ expected }, i) => reads[i].result === expected);
    // A transaction that only deletes is allowed on a full disk.
    for (const { key, value } of matched ? swaps.filter((swap) => swap.value !== swap.expected) : []) {
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    }
  });
  await promisifyRequest(store.transaction);
  return matched;
}
