// Writes a backup's files, opens its tables, and only then lets them all appear in one swap.
import { checkAtHome } from '../../catalog/local/fork';
import { checkLocations } from '../../catalog/local/locations';
import type { Swap } from '../../catalog/local/store';
import type { StoredWarehouse } from '../../catalog/local/stored';
import { displayName } from '../../catalog/names';
import { readZip, type ZipEntry, type ZipSource } from '../../formats/zip/read';
import { isStorageFull } from '../../io/errors';
import { storageQuota } from '../../io/quota';
import { type Job, startWork } from '../../runtime/job';
import { formatBytes } from '../../spec/amounts';
import { sumOf, toArray } from '../../spec/collections';
import { BergyError, hasCode } from '../../spec/errors';
import { compareBytes } from '../../spec/values';
import { alone } from './alone';
import { type BackupIndex, decodeIndex, INDEX_PATH, zipPathOf } from './backup-index';
import { needsOf, openEntries, type Opened } from './contents';
import { checkHiveFolders, planRestore, replacedBy, restoredDirectory } from './restore-plan';
import type { OnConflict, RestorePlan } from './restore-plan';

const LARGEST_INDEX = 256 * 2 ** 20;
const NAMES_SHOWN = 5;

export interface OpenedBackup {
  readonly name: string;
  readonly index: BackupIndex;
  /** By location. */
  readonly files: ReadonlyMap<string, ZipEntry>;
}

function damaged(name: string, how: string): BergyError {
  return new BergyError('CORRUPT', `The backup ${name} is damaged: ${how}.`, { location: name });
}

function noRoom(name: string, bytes: number, cause?: unknown): BergyError {
  const message = `The backup ${name} needs ${formatBytes(bytes)}, and the browser's storage has less room than that.`;
  return new BergyError('LIMIT', message, { hint: 'Free some space, and restore it again.', location: name, cause });
}

export async function openBackup(stored: StoredWarehouse, source: ZipSource, name: string): Promise<OpenedBackup> {
  const zip = new Map((await readZip(source, name, (await storageQuota()).quota)).map((entry) => [entry.path, entry]));
  const found = zip.get(INDEX_PATH);
  if (!found) {
    const hint = 'To read the tables in another zip, drop it on the page.';
    throw new BergyError('UNSUPPORTED', `${name} is no backup of Bergy's: it has no ${INDEX_PATH}.`, { hint });
  }
  if (found.size > LARGEST_INDEX)
    throw new BergyError('LIMIT', `The index of the backup ${name} is larger than ${formatBytes(LARGEST_INDEX)}.`);
  const index = decodeIndex(await found.read(), name, stored.id);
  const files = new Map<string, ZipEntry>();
  for (const path of index.entries.flatMap((entry) => entry.files)) {
    const entry = zip.get(zipPathOf(path));
    if (!entry) throw damaged(name, `it lacks ${path}`);
    files.set(stored.root + path, entry);
  }
  return { name, index, files };
}

function checkNoConflict({ steps }: RestorePlan): void {
  const names = steps.flatMap(({ action, entry }) =>
    action === 'conflict' ? displayName(entry.record.identifier) : [],
  );
  if (names.length === 0) return;
  const list = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ' and more' : '');
  throw new BergyError('ALREADY_EXISTS', `The backup differs from what is here in ${list}, so nothing was restored.`, {
    hint: "Add on_conflict => 'keep' to keep what is here, or on_conflict => 'replace' to take the backup's.",
  });
}

/** By location, an entry that needs the file. */
async function usersOf(stored: StoredWarehouse, entries: readonly Opened[], job: Job): Promise<Map<string, Opened>> {
  const users = new Map<string, Opened>();
  for (const entry of entries) for (const file of (await needsOf(stored, entry, job)).files) users.set(file, entry);
  return users;
}

/** Notes each file in `written` first. A file that a table needs is never changed. */
async function writeFiles(
  stored: StoredWarehouse,
  backup: OpenedBackup,
  plan: RestorePlan,
  { wanted, written }: { wanted: readonly string[]; written: string[] },
  job: Job,
): Promise<void> {
  let users: Map<string, Opened> | undefined;
  const advance = startWork(job, 'Restoring files', wanted.length);
  for (const location of wanted) {
    job.signal.throwIfAborted();
    advance();
    const bytes = await backup.files.get(location)!.read();
    if (plan.sizes.has(location)) {
      if (compareBytes(bytes, await stored.io.read(location, job)) === 0) continue;
      // An earlier restore may have been cut short in this file.
      const user = (users ??= await usersOf(stored, plan.present, job)).get(location);
      if (user) {
        const name = displayName(user.record.identifier);
        throw new BergyError('ALREADY_EXISTS', `The backup has other bytes for a file of ${name}.`, {
          hint: 'Drop that table first, and reload the page.',
          location,
        });
      }
    }
    written.push(location);
    await stored.io.write(location, bytes, job);
  }
}

/** Each new entry must open, stay inside the warehouse, and have all its files. */
async function checkWhole(
  stored: StoredWarehouse,
  { name, index }: OpenedBackup,
  plan: RestorePlan,
  job: Job,
): Promise<void> {
  const entries = plan.taken.map(({ entry }) => entry);
  const root = stored.root.slice(0, -1);
  for (const { record, pointer } of entries) {
    if (record.source === undefined && record.kind !== 'hive' && pointer?.startsWith(stored.root) === false)
      throw damaged(name, `${displayName(record.identifier)} lies outside the warehouse`);
    if (record.fork) checkLocations(root, { location: record.fork.home, properties: new Map() });
  }
  const sound = entries.filter((entry) => !entry.damaged);
  const opened = await toArray(openEntries(stored, { ...index, entries: sound }, job));
  const here = new Set(await stored.io.list(stored.root, job));
  for (const entry of opened) {
    const { table, record } = entry;
    if (table && !table.hive && record.source === undefined) checkLocations(root, table.metadata);
    if (table && record.fork) checkAtHome(record.fork, table.metadata);
    const needs = await needsOf(stored, entry, job);
    if (needs.damaged || needs.files.some((file) => !here.has(file)))
      throw damaged(name, `a file of ${displayName(record.identifier)} is missing or cannot be read`);
  }
}

function publish({ entries }: StoredWarehouse, index: BackupIndex, plan: RestorePlan): Promise<void> {
  const swaps = new Map<string, Swap>();
  for (const { record, pointer } of replacedBy(plan)) swaps.set(record.id, entries.move(record, pointer, undefined));
  for (const { record, pointer } of plan.taken.map(({ entry }) => entry))
    swaps.set(record.id, entries.move(record, swaps.get(record.id)?.expected, pointer));
  return entries.edit(async (directory) => {
    const now = await Promise.all(Array.from(swaps.keys(), (id) => entries.pointer({ id })));
    if ([...swaps.values()].some(({ expected }, i) => expected !== now[i])) {
      throw new BergyError('COMMIT_CONFLICT', 'Another tab changed a table meanwhile, so nothing was restored.', {
        hint: 'Run the statement again.',
      });
    }
    return [restoredDirectory(directory, index, plan), ...swaps.values()];
  });
}

async function checkStraysUnused(stored: StoredWarehouse, plan: RestorePlan, job: Job): Promise<void> {
  const strays = plan.taken.flatMap((step) => step.strays);
  if (strays.length === 0) return;
  const replaced = replacedBy(plan);
  const users = await usersOf(
    stored,
    plan.present.filter((entry) => !replaced.has(entry)),
    job,
  );
  const location = strays.find((file) => users.has(file));
  if (location === undefined) return;
  const name = displayName(users.get(location)!.record.identifier);
  throw new BergyError('ALREADY_EXISTS', `Replacing a Hive table would delete files that ${name} uses.`, {
    hint: "Drop that table first, or use on_conflict => 'keep'.",
    location,
  });
}

export function restore(
  stored: StoredWarehouse,
  backup: OpenedBackup,
  onConflict: OnConflict,
  job: Job,
): Promise<RestorePlan> {
  return alone(stored, job, async () => {
    const plan = await planRestore(stored, backup.index, onConflict, job);
    checkNoConflict(plan);
    const wanted = [...new Set(plan.taken.flatMap(({ entry }) => entry.files))].map((path) => stored.root + path);
    const added = wanted.filter((location) => !plan.sizes.has(location));
    const bytes = sumOf(added, (location) => backup.files.get(location)!.size);
    if (bytes > (await storageQuota()).free) throw noRoom(backup.name, bytes);
    checkHiveFolders(plan, added);
    await checkStraysUnused(stored, plan, job);
    const written: string[] = [];
    try {
      await writeFiles(stored, backup, plan, { wanted, written }, job);
      await checkWhole(stored, backup, plan, job);
      job.signal.throwIfAborted();
      await publish(stored, backup.index, plan);
    } catch (error) {
      // The tables may have appeared, and then need their files.
      if (hasCode(error, 'COMMIT_UNKNOWN')) throw error;
      for (const location of written) await stored.io.delete(location).catch(() => {});
      throw isStorageFull(error) ? noRoom(backup.name, bytes, error) : error;
    }
    // A Hive table is its folder, so the rows that the backup lacks have to go.
    for (const location of plan.taken.flatMap(({ strays }) => strays)) await stored.io.delete(location);
    return plan;
  });
}
