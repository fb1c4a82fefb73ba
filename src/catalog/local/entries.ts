// A warehouse's directory and pointers, which tables, Hive tables and views share.
import { isStorageFull } from '../../io/errors';
import { BergyError } from '../../spec/errors';
import { displayName } from '../names';
import type { TableIdentifier } from '../table';
import * as names from './directory';
import type { Directory, EntryKind, NamespaceRecord, TableRecord } from './directory';
import { settledSwap } from './settle';
import type { PointerStore, Swap } from './store';

type Edited = [Directory, ...Swap[]];

export interface Entry {
  readonly record: TableRecord;
  /** Absent only if the browser has lost it. */
  readonly pointer?: string;
}

export interface WarehouseState {
  readonly namespaces: readonly NamespaceRecord[];
  readonly entries: readonly Entry[];
}

export class Entries {
  /** The directory as it was last read, in a layout that this build knows. */
  #known: string | undefined;
  /** The ids of entries that were dropped when there was no room to take their names out of the directory. */
  readonly #halfDropped = new Set<string>();

  constructor(
    private readonly warehouse: string,
    private readonly store: PointerStore,
    private readonly onChange?: () => void,
  ) {}

  key(name: string): string {
    return `${this.warehouse}/${name}`;
  }

  async directory(): Promise<Directory> {
    return this.#parse(await this.store.get(this.key('directory')));
  }

  #parse(text: string | undefined): Directory {
    const directory = names.parseDirectory(text);
    this.#known = text;
    if (this.#halfDropped.size === 0) return directory;
    return { ...directory, tables: directory.tables.filter(({ id }) => !this.#halfDropped.has(id)) };
  }

  pointer({ id }: Pick<TableRecord, 'id'>): Promise<string | undefined> {
    return this.store.get(this.key(`tables/${id}`));
  }

  /** All of it as of one moment. */
  async state(): Promise<WarehouseState> {
    const values = await this.store.all(this.key(''));
    const { namespaces, tables } = this.#parse(values.get(this.key('directory')));
    const entries = tables.map((record) => ({ record, pointer: values.get(this.key(`tables/${record.id}`)) }));
    return { namespaces, entries };
  }

  async lookUp(identifier: TableIdentifier, ...kinds: EntryKind[]): Promise<[record: TableRecord, pointer: string]> {
    const record = names.entryIn(await this.directory(), identifier, kinds);
    const pointer = await this.pointer(record);
    if (pointer !== undefined) return [record, pointer];
    // It was dropped between the two reads, and its name may be in use again.
    if (names.entryIn(await this.directory(), identifier, kinds).id !== record.id)
      return this.lookUp(identifier, ...kinds);
    throw new BergyError('STORAGE', `The browser has lost the pointer of table ${displayName(identifier)}.`, {
      hint: 'Drop the table.',
    });
  }

  move(record: TableRecord, expected: string | undefined, value: string | undefined): Swap {
    return { key: this.key(`tables/${record.id}`), expected, value };
  }

  /** `needs` is a table that must still exist. */
  add(record: TableRecord, pointer: string, needs?: TableIdentifier): Promise<void> {
    return this.edit((directory) => {
      if (needs) names.entryIn(directory, needs, ['table']);
      // A seeded id source repeats itself when a session starts again on the same warehouse.
      if (directory.tables.some(({ id }) => id === record.id))
        throw new BergyError('INTERNAL', 'A table id was reused.');
      return [names.withTable(directory, record), this.move(record, undefined, pointer)];
    });
  }

  amend(identifier: TableIdentifier, kinds: EntryKind[], change: (record: TableRecord) => TableRecord): Promise<void> {
    return this.edit((directory) => {
      const record = names.entryIn(directory, identifier, kinds);
      return [names.withTable(names.withoutTable(directory, record), change(record))];
    });
  }

  async remove(identifier: TableIdentifier, ...kinds: EntryKind[]): Promise<TableRecord> {
    let record!: TableRecord;
    let unpoint!: Swap;
    try {
      await this.edit(async (directory) => {
        record = names.entryIn(directory, identifier, kinds);
        unpoint = this.move(record, await this.pointer(record), undefined);
        return [names.withoutTable(directory, record), unpoint];
      });
    } catch (error) {
      // A full store still deletes, and an entry without a pointer is as good as gone.
      if (!isStorageFull(error) || !(await this.swap([unpoint]))) throw error;
      this.#halfDropped.add(record.id);
    }
    return record;
  }

  /** Takes out the names that there was no room to take out, if there is room now. */
  async finishDrops(): Promise<void> {
    if (this.#halfDropped.size === 0) return;
    await this.edit((directory) => [directory]).catch((error) => isStorageFull(error) || Promise.reject(error));
  }

  /** Changes the directory and a pointer together, starting again if another tab was quicker. */
  async edit(change: (directory: Directory) => Edited | Promise<Edited>): Promise<void> {
    const key = this.key('directory');
    for (;;) {
      const expected = await this.store.get(key);
      // Another tab may have restored one.
      for (const id of this.#halfDropped) if (await this.pointer({ id })) this.#halfDropped.delete(id);
      const dropped = [...this.#halfDropped];
      const [directory, ...pointers] = await change(this.#parse(expected));
      if (await this.#swap([{ key, expected, value: JSON.stringify(directory) }, ...pointers]))
        return dropped.forEach((id) => this.#halfDropped.delete(id));
    }
  }

  /** Moves pointers, and only under a directory that this build has read: a newer one may have changed the layout. */
  async swap(swaps: readonly Swap[]): Promise<boolean> {
    for (;;) {
      const known = this.#known;
      if (await this.#swap([...swaps, { key: this.key('directory'), expected: known, value: known }])) return true;
      await this.directory();
      if (this.#known === known) return false;
    }
  }

  async #swap(swaps: readonly Swap[]): Promise<boolean> {
    const swapped = await settledSwap(this.store, swaps);
    try {
      if (swapped) this.onChange?.();
    } catch (error) {
      // The change has happened, so it must not be reported as failed.
      console.error(error);
    }
    return swapped;
  }
}
