// Picks the best storage that this browser allows: OPFS, then IndexedDB, then memory.
import { IndexedDbPointerStore } from '../catalog/local/idb-store';
import { MemoryPointerStore, type PointerStore } from '../catalog/local/store';
import type { Backend } from '../catalog/local/stored';
import { delegatingIO } from '../io/delegate';
import type { FileIO } from '../io/file-io';
import { indexedDbStore } from '../io/indexeddb';
import { MemoryIO } from '../io/memory';
import { openOpfsStore } from '../io/opfs';
import { Room } from '../io/room';
import { storedIO, type FileStore } from '../io/stored';
import { type Claims, lockClaims, memoryClaims } from '../runtime/claims';
import { systemClock } from '../runtime/clock';
import { localWarehouse, type LocalWarehouse } from './warehouse';

const FILES_DATABASE = 'bergy-files';
const RESERVE_PAUSE_MS = 1000;

interface Stores {
  readonly backend: Backend;
  readonly files: FileIO;
  readonly pointers: PointerStore;
  readonly claims: Claims;
}

/** A browser may gain OPFS after it has stored files in IndexedDB. Those stay where they are. */
function withEarlierFiles(opfs: FileStore): FileStore {
  let found: Promise<FileStore | undefined> | undefined;
  const find = async (): Promise<FileStore | undefined> => {
    const databases = await indexedDB.databases?.();
    return databases?.every(({ name }) => name !== FILES_DATABASE) ? undefined : indexedDbStore(FILES_DATABASE);
  };
  const earlier = (): Promise<FileStore | undefined> => (found ??= find());
  return {
    put: opfs.put,
    open: async (location) => (await opfs.open(location)) ?? (await earlier())?.open(location),
    remove: async (location) => void (await Promise.all([opfs.remove(location), (await earlier())?.remove(location)])),
    list: async (folder) => [
      ...new Set([...(await opfs.list(folder)), ...((await (await earlier())?.list(folder)) ?? [])]),
    ],
  };
}

/** Private windows may have the API and still refuse it. */
async function openPointers(): Promise<PointerStore | undefined> {
  try {
    const pointers = new IndexedDbPointerStore();
    await pointers.get('');
    return pointers;
  } catch {
    return undefined;
  }
}

async function openStores(): Promise<Stores> {
  const [opfs, pointers] = await Promise.all([openOpfsStore(), openPointers()]);
  // Without pointers, files in OPFS would only be lost there.
  if (!pointers)
    return { backend: 'memory', files: new MemoryIO(), pointers: new MemoryPointerStore(), claims: memoryClaims() };
  const files = storedIO(opfs ? withEarlierFiles(opfs) : indexedDbStore(FILES_DATABASE));
  return { backend: opfs ? 'opfs' : 'indexeddb', files, pointers, claims: lockClaims() ?? memoryClaims() };
}

/** A warehouse that survives a reload, and that every tab of the origin shares, where the browser allows that. */
export function browserWarehouse(id: string): LocalWarehouse {
  const stores = openStores();
  const files = delegatingIO(async (location) => [(await stores).files, location]);
  const room = new Room(files, () => systemClock.sleep(RESERVE_PAUSE_MS));
  return localWarehouse({
    id,
    room,
    backend: stores.then(({ backend }) => backend),
    files: { ...files, write: (...args) => room.attempt(() => files.write(...args)) },
    pointers: {
      get: async (key) => (await stores).pointers.get(key),
      all: async (prefix) => (await stores).pointers.all(prefix),
      swap: (swaps) => room.attempt(async () => (await stores).pointers.swap(swaps)),
    },
    claims: {
      hold: async (name) => (await stores).claims.hold(name),
      held: async () => (await stores).claims.held(),
    },
    channel: new BroadcastChannel(`bergy-warehouse/${id}`),
  });
}
