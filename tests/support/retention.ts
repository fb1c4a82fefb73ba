// A warehouse whose stored files a test can see, and tabs on it that pause or crash.
import { MemoryPointerStore } from '../../src/catalog/local/store';
import type { CommitStep } from '../../src/commit/steps';
import { MemoryIO } from '../../src/io/memory';
import { manualClock } from '../../src/runtime/clock';
import { memoryWarehouse } from '../../src/session/warehouse';
import { openSession } from './session';

export const DAY = 24 * 3_600_000;

export async function openStore(script: string) {
  const io = new MemoryIO();
  const storage = { files: io, pointers: new MemoryPointerStore() };
  const shared = { warehouse: memoryWarehouse(storage), clock: manualClock() };
  const db = openSession(shared);
  await db.sql(script);
  const location = /LOCATION '(.*)'/.exec(await db.value('SHOW CREATE TABLE t'))![1];
  return {
    ...db,
    io,
    location,
    stored: (pattern = /./) => [...io.files.keys()].filter((file) => pattern.test(file)).sort(),
    ids: (table = 't') => db.column(`SELECT snapshot_id FROM ${table}.snapshots ORDER BY committed_at`),
    /** Writes a stray file at the clock's time. */
    async plant(path: string) {
      const file = path.includes(':') ? path : `${location}/${path}`;
      await io.write(file, Uint8Array.of(1, 2, 3), { clock: shared.clock });
      return file;
    },
    /** Another tab, which has cached no manifest. */
    tab: () => openSession({ ...shared, warehouse: memoryWarehouse(storage) }),
    /** Runs a statement in another tab up to a step of its commit. */
    async pausedAt(kind: CommitStep['kind'], statement: string) {
      const lifetime = new AbortController();
      let [arrive, resume] = [() => {}, () => {}];
      const arrived = new Promise<void>((resolve) => (arrive = resolve));
      const resumed = new Promise<void>((resolve) => (resume = resolve));
      const onStep = (step: CommitStep) => (step.kind === kind ? (arrive(), resumed) : undefined);
      const running = openSession({ ...shared, onStep, lifetime: lifetime.signal }).sql(statement);
      await Promise.race([arrived, running]);
      return { finish: () => (resume(), running), crash: () => lifetime.abort() };
    },
  };
}

/** By the metadata tables, which share no code with the procedures that delete. */
export async function reachableFiles(db: Pick<ReturnType<typeof openSession>, 'column' | 'warehouse'>, table = 't') {
  const paths = await db.column(`SELECT file_path FROM ${table}.all_files UNION SELECT path FROM ${table}.all_manifests
    UNION SELECT manifest_list FROM ${table}.snapshots UNION SELECT file FROM ${table}.metadata_log_entries`);
  const { metadata } = await db.warehouse.catalog.loadTable({ namespace: ['db'], name: table }, {} as any);
  return [
    ...paths,
    ...[...metadata.statistics, ...metadata.partitionStatistics].map((file) => file.statisticsPath),
  ].sort();
}
