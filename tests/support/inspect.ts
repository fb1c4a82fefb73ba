import type { Change } from '../../src/commit/transaction';
import { commitChange } from '../../src/commit/transaction';
import { MemoryIO } from '../../src/io/memory';
import { memoryWarehouse } from '../../src/session/warehouse';
import { serveFiles } from './http';
import { testJob } from './job';
import { openSession } from './session';
import { T } from './tables';

export const TABLE = { catalog: 'test', namespace: ['db'], name: 't' };
export const ALL = { offset: 0, limit: 1000 };
export const MERGE_ON_READ = ['delete', 'update', 'merge']
  .map((name) => `'write.${name}.mode' = 'merge-on-read'`)
  .join(', ');

/** A session that has run `script`, with the files of table `db.t` within reach. */
export async function inspecting(script: string) {
  const io = new MemoryIO();
  const db = openSession({ warehouse: memoryWarehouse({ files: io }) });
  await db.sql(script);
  const { inspect, warehouse } = db;
  const load = () => warehouse.catalog.loadTable(T, testJob());
  const head = async () => (await inspect.overview(TABLE)).current!.snapshotId;
  let lastRunId = 0;
  return {
    ...db,
    io,
    load,
    head,
    /** Oldest first. */
    snapshotIds: async () => (await inspect.history(TABLE, ALL)).items.map(({ snapshotId }) => snapshotId),
    commit: async (change: Change) =>
      commitChange(warehouse.catalog, await load(), change, { job: { ...testJob(), clock: db.clock } }),
    /** The current snapshot's files of one kind. */
    async files(kind = 'data') {
      const { items } = await inspect.files({ table: TABLE, snapshotId: await head() }, ALL);
      return items.filter(({ file }) => file.kind === kind).sort((a, b) => Number(a.sequenceNumber - b.sequenceNumber));
    },
    async traced(text: string) {
      const runId = ++lastRunId;
      await db.run(runId, text);
      return { runId, ...(await inspect.trace(runId)) };
    },
    /** Another session, which has opened `db.t` from a logging server and read nothing but its metadata file. */
    async overHttp() {
      const { metadata, metadataLocation } = await load();
      const files = new Map([...io.files].map(([path, bytes]) => [path.slice(metadata.location.length), bytes]));
      const server = await serveFiles(files);
      const remote = openSession();
      await remote.sql(
        `CALL system.register_table('db.t', '${server.url}${metadataLocation.slice(metadata.location.length)}')`,
      );
      server.requests.length = 0;
      return {
        ...remote,
        server,
        served: files,
        asked: () => [...new Set(server.requests.map(({ url }) => decodeURIComponent(url)))],
      };
    },
  };
}
