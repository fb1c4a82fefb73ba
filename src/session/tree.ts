// A remote catalog may be slow or down, and the tree must not wait for it.
import type { Catalog } from '../catalog/catalog';
import { toBergyError } from '../spec/errors';
import type { CatalogEntry } from './api';
import { listCatalog } from './browse';

const PATIENCE_MS = 1000;

interface Listing {
  last?: CatalogEntry;
  pending?: Promise<void>;
  /** Whether a caller went without the listing that is under way, or that ended last. */
  missed?: boolean;
}

export class CatalogTree {
  readonly #listings = new WeakMap<Catalog, Listing>();
  readonly #watchers: (() => void)[] = [];

  /** Calls back when a listing arrives that came too late for `list`. */
  watch(onChange: () => void): void {
    this.#watchers.push(onChange);
  }

  /** The first catalog is the local one. */
  list([local, ...remote]: Iterable<Catalog>): Promise<CatalogEntry[]> {
    return Promise.all([listCatalog(local), ...remote.map((catalog) => this.#listRemote(catalog))]);
  }

  async #listRemote(catalog: Catalog): Promise<CatalogEntry> {
    const { name } = catalog;
    const listing = this.#listings.get(catalog) ?? {};
    this.#listings.set(catalog, listing);
    if (listing.missed) {
      // Listing again for the caller who was called back would go on for ever.
      listing.missed = listing.pending !== undefined;
    } else {
      listing.pending ??= listCatalog(catalog)
        .catch((error: unknown) => ({ name, namespaces: [], error: toBergyError(error).toData() }))
        .then((entry) => {
          [listing.last, listing.pending] = [entry, undefined];
          if (listing.missed) this.#watchers.forEach((watcher) => watcher());
        });
      await Promise.race([listing.pending, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
      listing.missed = listing.pending !== undefined;
    }
    return listing.last ?? { name, namespaces: [], loading: true };
  }
}
