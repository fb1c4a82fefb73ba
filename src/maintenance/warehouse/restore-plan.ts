// What a restore would do with each entry of a backup.
import { locationOf } from '../../catalog/hive/listing';
import * as names from '../../catalog/local/directory';
import type { Directory, TableRecord } from '../../catalog/local/directory';
import type { StoredWarehouse } from '../../catalog/local/stored';
import { displayName } from '../../catalog/names';
import type { Job } from '../../runtime/job';
import { toArray } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import type { BackedUp, BackupIndex } from './backup-index';
import { hiveRowFiles, openEntries, type Opened } from './contents';

export type OnConflict = 'fail' | 'keep' | 'replace';
export type RestoreAction = 'add' | 'unchanged' | 'conflict' | 'keep' | 'replace';

export interface Step {
  readonly entry: BackedUp;
  readonly action: RestoreAction;
  /** The entries here that have its name, or that are the same table under another. */
  readonly rivals: readonly Opened[];
  /** Files that are not in the backup, and that a Hive table would take for its own. */
  readonly strays: readonly string[];
}

export interface RestorePlan {
  readonly steps: readonly Step[];
  /** Those that add or replace an entry. */
  readonly taken: readonly Step[];
  /** What is here now. */
  readonly present: readonly Opened[];
  /** The sizes of the files here. */
  readonly sizes: ReadonlyMap<string, number | undefined>;
}

export async function planRestore(
  stored: StoredWarehouse,
  index: BackupIndex,
  onConflict: OnConflict,
  job: Job,
): Promise<RestorePlan> {
  const state = await stored.entries.state();
  const present = await toArray(openEntries(stored, state, job));
  const byId = new Map(present.map((entry) => [entry.record.id, entry]));
  const listed = await stored.io.inventory!(stored.root, job);
  const sizes = new Map(listed.map(({ location, size }) => [location, size]));
  const hives = await toArray(openEntries(stored, { ...index, entries: index.entries.filter(isHive) }, job));
  const directory = { tables: state.entries.map(({ record }) => record) };

  const steps: Step[] = [];
  for (const entry of index.entries) {
    const { record, pointer } = entry;
    const [itself, namesake] = [byId.get(record.id), byId.get(names.findTable(directory, record.identifier)?.id ?? '')];
    const rivals = [...new Set([itself, namesake])].filter((rival) => rival !== undefined);
    const files = new Set(entry.files.map((path) => stored.root + path));
    const hive = hives.find((each) => each.record === record);
    const strays = hive ? (await hiveRowFiles(hive, job)).filter((file) => !files.has(file)) : [];
    const isSame = itself === namesake && itself?.pointer === pointer && [...files].every((file) => sizes.has(file));
    const clash = onConflict === 'fail' ? 'conflict' : onConflict;
    const action = strays.length > 0 ? clash : rivals.length === 0 ? 'add' : isSame ? 'unchanged' : clash;
    steps.push({ entry, action, rivals, strays });
  }
  return { steps, taken: steps.filter(({ action }) => action === 'add' || action === 'replace'), present, sizes };
}

function isHive({ record }: BackedUp): boolean {
  return record.kind === 'hive';
}

export function replacedBy({ taken }: RestorePlan): Set<Opened> {
  return new Set(taken.flatMap(({ rivals }) => rivals));
}

/** A new file in one of its partitions would be new rows of a Hive table that is to stay as it is. */
export function checkHiveFolders(plan: RestorePlan, added: readonly string[]): void {
  const replaced = replacedBy(plan);
  const folders = new Set(added.map((location) => location.slice(0, location.lastIndexOf('/') + 1)));
  for (const { table, record } of plan.present.filter((entry) => !replaced.has(entry))) {
    const hive = table?.hive;
    if (!hive?.partitions.some((partition) => folders.has(locationOf({ ...table!, hive }, partition)))) continue;
    const message = `The backup would add files to the Hive table ${displayName(record.identifier)}.`;
    throw new BergyError('ALREADY_EXISTS', message, {
      hint: "Drop that table first, or use on_conflict => 'replace'.",
    });
  }
}

/** A namespace that is here keeps its properties, and gains those that it lacks. */
export function restoredDirectory(directory: Directory, index: BackupIndex, plan: RestorePlan): Directory {
  let next = directory;
  for (const { namespace, properties } of index.namespaces) {
    const here = names.findNamespace(next, namespace);
    next = here
      ? names.withNamespaceChanges(next, namespace, { set: new Map([...properties, ...here.properties]) })
      : names.withNamespace(next, namespace, new Map(properties));
  }
  const gone: TableRecord[] = Array.from(replacedBy(plan), ({ record }) => record);
  return plan.taken.map(({ entry }) => entry.record).reduce(names.withTable, gone.reduce(names.withoutTable, next));
}
