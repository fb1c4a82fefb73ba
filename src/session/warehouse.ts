import type { Catalog } from '../catalog/catalog';
import { LocalCatalog } from '../catalog/local';
import { MemoryPointerStore, type PointerStore } from '../catalog/local/store';
import type { StoredWarehouse } from '../catalog/local/stored';
import type { FileIO } from '../io/file-io';
import { logged } from '../io/logged';
import { MemoryIO } from '../io/memory';
import { metered } from '../io/metered';
import { openRemote } from '../io/remote';
import { routeByScheme } from '../io/router';
import { type Claims, memoryClaims } from '../runtime/claims';
import { memoize } from '../spec/memo';

/** Where a session's tables are. Several sessions can share one. Any catalog will do: `{ catalog }`. */
export interface Warehouse {
  readonly catalog: Catalog;
  /** Unless given, the sessions that have the same catalog object know of each other's work. */
  readonly claims?: Claims;
  /** Calls back after each change, whoever made it. */
  watch?(onChange: () => void): void;
}

export interface LocalWarehouse extends Warehouse {
  readonly catalog: LocalCatalog;
  /** Reaches the warehouse's own files, the web and public buckets. */
  readonly io: FileIO;
  watch(onChange: () => void): void;
}

export interface LocalStorage extends Pick<StoredWarehouse, 'backend' | 'room'> {
  readonly id: string;
  readonly files: FileIO;
  readonly pointers: PointerStore;
  /** Leads to the other tabs that use the same storage. */
  readonly channel?: BroadcastChannel;
  readonly claims?: Claims;
}

/** The claims of this thread's sessions on one store. */
export const claimsOn: (store: Catalog | PointerStore) => Claims = memoize(memoryClaims);

/** The warehouse that the page opens. Stored locations carry this id, so it never changes. */
export const DEFAULT_WAREHOUSE = 'local';

export function localWarehouse({ id, files, pointers, channel, claims, backend, room }: LocalStorage): LocalWarehouse {
  const watchers: (() => void)[] = [];
  const notify = (): void => watchers.forEach((watcher) => watcher());
  const onChange = (): void => {
    channel?.postMessage('changed');
    notify();
  };
  channel?.addEventListener('message', notify);
  const io = routeByScheme({ bergy: logged(metered(files)) }, openRemote());
  return {
    io,
    claims: claims ?? claimsOn(pointers),
    catalog: new LocalCatalog({ warehouse: id, io, store: pointers, onChange, backend, room }),
    watch: (watcher) => void watchers.push(watcher),
  };
}

/** A warehouse that lasts as long as this object, under Node or in a browser. */
export function memoryWarehouse(storage: Partial<LocalStorage> = {}): LocalWarehouse {
  return localWarehouse({
    id: DEFAULT_WAREHOUSE,
    files: new MemoryIO(),
    pointers: new MemoryPointerStore(),
    ...storage,
  });
}
