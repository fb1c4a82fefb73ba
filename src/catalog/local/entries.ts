// A warehouse's directory and pointers, which tables, Hive tables and views share.
import { BergyError } from '../../spec/errors';
import { displayName } from '../names';
import type { TableIdentifier } from '../table';
import * as names from './directory';
import type { Directory, EntryKind, TableRecord } from './directory';
import type { PointerStore, Swap } from './store';

type Edited = [Directory, ...Swap[]];

export class Entries {
  constructor(
    private readonly warehouse: string,
    private readonly store: PointerStore,
    private readonly onChange?: () => void,
  ) {}

  key(name: string): string {
    return `${this.warehouse}/${name}`;
  }

  async directory(): Promise<Directory> {
    return names.parseDirectory(await this.store.get(this.key('directory')));
  }

  #pointer(record: TableRecord): Promise<string | undefined> {
    return this.store.get(this.key(`tables/${record.id}`));
  }

  async lookUp(identifier: TableIdentifier, ...kinds: EntryKind[]): Promise<[record: TableRecord, pointer: string]> {
    const record = names.entryIn(await this.directory(), identifier, kinds);
    const pointer = await this.#pointer(record);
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
    await this.edit(async (directory) => {
      record = names.entryIn(directory, identifier, kinds);
      return [names.withoutTable(directory, record), this.move(record, await this.#pointer(record), undefined)];
    });
    return record;
  }

  /** Changes the directory and a pointer together, starting again if another tab was quicker. */
  async edit(change: (directory: Directory) => Edited | Promise<Edited>): Promise<void> {
    const key = this.key('directory');
    for (;;) {
      const expected = await this.store.get(key);
      const [directory, ...pointers] = await change(names.parseDirectory(expected));
      if (await this.swap([{ key, expected, value: JSON.stringify(directory) }, ...pointers])) return;
    }
  }

  async swap(swaps: readonly Swap[]): Promise<boolean> {
    const swapped = await this.store.swap(swaps);
    try {
      if (swapped) this.onChange?.();
    } catch (error) {
      // The change has happened, so it must not be reported as failed.
      console.error(error);
    }
    return swapped;
  }
}
