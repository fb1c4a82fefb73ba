// The whole warehouse as one zip. Nobody waits for it: claims keep expiry off its files, and if one still goes, it starts again.
import type { StoredWarehouse } from '../../catalog/local/stored';
import { Holder } from '../../commit/in-use';
import { type ZipSink, ZipWriter } from '../../formats/zip/write';
import { type Job, startWork } from '../../runtime/job';
import { ahead } from '../../scan/ahead';
import { BergyError, unlessNotFound } from '../../spec/errors';
import { type BackedUp, encodeIndex, INDEX_PATH, zipPathOf } from './backup-index';
import { needsOf, openEntries, type Opened } from './contents';

const ATTEMPTS = 5;
const READS_AHEAD = { most: 8, budget: 64 * 2 ** 20 };

/** Where one attempt goes. */
export interface BackupTarget extends ZipSink {
  abort(): Promise<void>;
}

export interface Backup<Target> {
  readonly target: Target;
  readonly bytes: number;
  readonly entries: readonly BackedUp[];
}

/** Undefined if a file went while its entry changed. */
async function attempt(
  stored: StoredWarehouse,
  zip: ZipWriter,
  holder: Holder,
  job: Job,
): Promise<BackedUp[] | undefined> {
  const { root, io } = stored;
  const copied = new Set<string>();
  const sizes = new Map((await io.inventory!(root, job)).map(({ location, size }) => [location, size]));
  const read = async (location: string): Promise<[string, Uint8Array | undefined]> => [
    location,
    await unlessNotFound(io.read(location, job)),
  ];
  async function copy(locations: readonly string[], advance?: () => void): Promise<void> {
    const lookahead = { ...READS_AHEAD, weigh: (location: string) => sizes.get(location) ?? 0 };
    for await (const [location, bytes] of ahead(locations, read, lookahead)) {
      job.signal.throwIfAborted();
      advance?.();
      if (!bytes || copied.has(location)) continue;
      await zip.add(zipPathOf(location.slice(root.length)), bytes);
      copied.add(location);
    }
  }

  const state = await stored.entries.state();
  const opened: Opened[] = [];
  for await (const entry of openEntries(stored, state, job)) {
    opened.push(entry);
    if (!entry.table || entry.table.hive) continue;
    await holder.snapshots(entry.table, entry.table.metadata.snapshots, job);
    // No claim keeps this one from the clean-up after a commit.
    await copy([entry.pointer!]);
  }

  const entries: BackedUp[] = [];
  for (const entry of opened) {
    const { record, pointer } = entry;
    const needs = await needsOf(stored, entry, job);
    const all = [...needs.files, ...needs.logged];
    const fresh = all.filter((location) => !copied.has(location));
    await copy(fresh, startWork(job, `Copying ${record.identifier.name}`, fresh.length));
    const lacks = needs.files.some((location) => !copied.has(location));
    const damaged = needs.damaged || lacks;
    // A Hive table's files go without a change of its pointer, and leave no trace in a later listing.
    const isHive = record.kind === 'hive';
    if (isHive && lacks) return undefined;
    if ((damaged || isHive) && (await stored.entries.pointer(record)) !== pointer) return undefined;
    const files = all.flatMap((location) => (copied.has(location) ? location.slice(root.length) : []));
    entries.push({ record, pointer, files, ...(damaged && { damaged }) });
  }
  await zip.add(INDEX_PATH, encodeIndex({ warehouse: stored.id, namespaces: state.namespaces, entries }));
  return entries;
}

/** Holds a few files in memory at a time. `open` gives an empty target for each attempt. */
export async function backUp<Target extends BackupTarget>(
  stored: StoredWarehouse,
  open: () => Promise<Target>,
  job: Job,
): Promise<Backup<Target>> {
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const [holder, target] = [new Holder(), await open()];
    let backup: Backup<Target> | undefined;
    try {
      const zip = new ZipWriter(target, job.clock.now());
      const entries = await attempt(stored, zip, holder, job);
      if (entries) return (backup = { target, entries, bytes: await zip.finish() });
    } finally {
      await holder.release();
      if (!backup) await target.abort().catch(() => {});
    }
  }
  throw new BergyError('COMMIT_CONFLICT', 'Another tab kept deleting files while they were being backed up.', {
    hint: 'Let it finish, and back up again.',
  });
}
