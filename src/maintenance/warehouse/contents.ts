// The warehouse at one moment, and the files that each of its entries needs.
import { listPartition, listVisible } from '../../catalog/hive/listing';
import { LocalCatalog } from '../../catalog/local';
import { kindOf } from '../../catalog/local/directory';
import type { Entry, WarehouseState } from '../../catalog/local/entries';
import { MemoryPointerStore } from '../../catalog/local/store';
import type { StoredWarehouse } from '../../catalog/local/stored';
import type { Table } from '../../catalog/table';
import { filesOfTable, unlessDamaged } from '../../commit/reachable';
import { asFolder } from '../../io/location';
import { tableRootOf } from '../../io/resolver';
import type { Job } from '../../runtime/job';

export interface Opened extends Entry {
  /** The folder of its own files, with a slash at its end. Absent if that is not in the warehouse. */
  readonly folder?: string;
  /** Absent for a view, a remote table, and an entry that cannot be read. */
  readonly table?: Table;
  readonly damaged?: boolean;
}

export interface Needs {
  readonly files: readonly string[];
  /** Earlier metadata files, which a table can do without. */
  readonly logged: readonly string[];
  readonly damaged: boolean;
}

/** A catalog that stays at `state`, whatever others commit. */
async function catalogAt({ id, io }: StoredWarehouse, state: WarehouseState): Promise<LocalCatalog> {
  const catalog = new LocalCatalog({ warehouse: id, io, store: new MemoryPointerStore() });
  const { entries } = catalog.stored;
  await entries.edit((empty) => [
    { ...empty, namespaces: state.namespaces, tables: state.entries.map(({ record }) => record) },
    ...state.entries.map(({ record, pointer }) => entries.move(record, undefined, pointer)),
  ]);
  return catalog;
}

async function open(catalog: LocalCatalog, entry: Entry, job: Job): Promise<Opened> {
  const { record, pointer } = entry;
  const local = (path: string): string | undefined =>
    asFolder(path).startsWith(catalog.stored.root) ? asFolder(path) : undefined;
  if (pointer === undefined) return { ...entry, damaged: true };
  if (record.source !== undefined && !local(pointer)) return entry;
  if (kindOf(record) === 'view') {
    const view = await unlessDamaged(catalog.views.find(record.identifier, job));
    return { ...entry, folder: local(tableRootOf(pointer)), damaged: !view };
  }
  const isHive = kindOf(record) === 'hive';
  const table = await unlessDamaged<Table | undefined>(
    isHive ? catalog.metastore.find(record.identifier) : catalog.loadTable(record.identifier, job),
  );
  if (!table) return { ...entry, folder: isHive ? undefined : local(tableRootOf(pointer)), damaged: true };
  return { ...entry, table, folder: local(record.source ? tableRootOf(pointer) : table.metadata.location) };
}

/** Reads each entry's definition, in the order of `state`. It sends no request. */
export async function* openEntries(stored: StoredWarehouse, state: WarehouseState, job: Job): AsyncGenerator<Opened> {
  const catalog = await catalogAt(stored, state);
  for (const entry of state.entries) {
    job.signal.throwIfAborted();
    yield await open(catalog, entry, job);
  }
}

/** The files whose rows a Hive table of the warehouse has. */
export async function hiveRowFiles({ table, folder }: Opened, job: Job): Promise<string[]> {
  if (!table?.hive || !folder) return [];
  const files: string[][] = [];
  for (const partition of table.hive.partitions) {
    const listed = await listPartition({ ...table, hive: table.hive }, partition, job);
    files.push(listed.map(({ location }) => location));
  }
  return files.flat();
}

/** Only files of the warehouse count, and no remote manifest lists one. */
export async function needsOf({ root, io }: StoredWarehouse, entry: Opened, job: Job): Promise<Needs> {
  const { table, folder, record } = entry;
  let damaged = entry.damaged ?? false;
  const [files, logged] = [new Set<string>(), new Set<string>()];
  if (table && !table.hive) {
    const reached = await filesOfTable(table, job, {
      opens: (path) => table.resolve(path).startsWith(root),
      attempt: async (reading) => (await unlessDamaged(reading)) ?? void (damaged = true),
    });
    for (const [location, { kind }] of reached) {
      if (location.startsWith(root)) (kind === 'metadata' && location !== entry.pointer ? logged : files).add(location);
    }
  }
  if (folder && table?.hive) {
    for (const { location } of await listVisible(io, folder, job)) files.add(location);
  } else if (folder && (damaged || !table || record.source)) {
    // Nothing says which of these matter.
    for (const location of await io.list(folder, job)) files.add(location);
  }
  return { files: [...files], logged: [...logged].filter((location) => !files.has(location)), damaged };
}
