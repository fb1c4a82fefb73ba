import type { FileIO } from '../../io/file-io';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import type { Catalog } from '../catalog';
import { displayName } from '../names';
import type { Lender } from '../table';

/** The other catalogs whose credentials reach the files that forks inherit. No credential is stored with a fork. */
export class Lenders {
  readonly #catalogs = new Map<string, { catalog: Catalog; stores: Map<string, FileIO> }>();

  add(catalog: Catalog): void {
    this.#catalogs.set(catalog.name.toLowerCase(), { catalog, stores: new Map() });
  }

  remove(name: string): void {
    this.#catalogs.delete(name.toLowerCase());
  }

  async storeOf({ catalog: name, identifier, uuid }: Lender, job: Job): Promise<FileIO> {
    const lender = this.#catalogs.get(name.toLowerCase());
    if (!lender) {
      throw new BergyError('NOT_FOUND', `This fork reads its source's files through the catalog ${name}.`, {
        hint: `Run CREATE CATALOG ${name} again: catalogs and their secrets last only until the page is closed.`,
      });
    }
    const key = `${uuid} ${displayName(identifier)}`;
    const known = lender.stores.get(key);
    if (known) return known;
    // A transaction keeps a table beyond the statement that loaded it, which may have been cancelled since.
    const lasting = { ...job, signal: new AbortController().signal };
    const { metadata, store, io } = await lender.catalog.loadTable(identifier, lasting);
    if (metadata.tableUuid !== uuid) {
      throw new BergyError('NOT_FOUND', `${name}.${displayName(identifier)} is no longer the table that was forked.`);
    }
    lender.stores.set(key, store ?? io);
    return store ?? io;
  }
}
