import { createStore, get, promisifyRequest, type UseStore } from 'idb-keyval';
import { BergyError } from '../../spec/errors';
import type { PointerStore, Swap } from './store';

function storageFault(cause: unknown): never {
  const reason = cause instanceof Error ? cause.message : 'the transaction was aborted';
  throw new BergyError('STORAGE', `The browser's storage failed: ${reason}`, {
    hint: 'Free some disk space, and check that this site may store data.',
    cause,
  });
}

export class IndexedDbPointerStore implements PointerStore {
  readonly #store: UseStore;

  constructor(database: string = 'bergy-catalog') {
    this.#store = createStore(database, 'pointers');
  }

  async get(key: string): Promise<string | undefined> {
    try {
      return await get<string>(key, this.#store);
    } catch (error) {
      return storageFault(error);
    }
  }

  async swap(swaps: readonly Swap[]): Promise<boolean> {
    try {
      return await this.#store('readwrite', (store) => swapIn(store, swaps));
    } catch (error) {
      return storageFault(error);
    }
  }
}

/** Reads and writes in one transaction, which IndexedDB orders against those of every other tab. */
async function swapIn(store: IDBObjectStore, swaps: readonly Swap[]): Promise<boolean> {
  const reads = swaps.map(({ key }) => store.get(key));
  let matched = false;
  reads.at(-1)?.addEventListener('success', () => {
    matched = swaps.every(({ expected }, i) => reads[i].result === expected);
    for (const { key, value } of matched ? swaps : []) {
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    }
  });
  await promisifyRequest(store.transaction);
  return matched;
}
