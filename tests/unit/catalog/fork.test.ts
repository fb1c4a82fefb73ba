import { describe, expect, it } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { MemoryPointerStore } from '../../../src/catalog/local/store';
import { MemoryIO } from '../../../src/io/memory';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { serveFiles } from '../../support/http';
import { openSession } from '../../support/session';

const MERGE_ON_READ = `TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')`;

function openLocal() {
  const storage = { files: new MemoryIO(), pointers: new MemoryPointerStore() };
  const reload = () => openSession({ warehouse: memoryWarehouse(storage) });
  return { db: reload(), reload, files: storage.files.files };
}

/** A remote table with a delete file, whose data lies outside its location and has moved since. */
async function openRemote() {
  const io = new MemoryIO();
  const writer = openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: 'file:/w', io }) } as any });
  await writer.sql(`CREATE TABLE lake.t (id int) ${MERGE_ON_READ};
    ALTER TABLE lake.t SET TBLPROPERTIES ('write.data.path' = 'file:/old', 'gc.enabled' = 'false');
    INSERT INTO lake.t VALUES (1), (2), (3), (4); DELETE FROM lake.t WHERE id = 2`);
  const served = [...io.files].map(([at, bytes]) => [at.replace('file:/old', '/new').replace('file:/w', ''), bytes]);
  const server = await serveFiles(new Map(served as any));
  const local = openLocal();
  await local.db.sql(
    `CALL system.register_table('db.t', '${server.url}/lake/t', map('file:/old', '${server.url}/new'))`,
  );
  return { ...local, server };
}

const ids = (db, table) => db.column(`SELECT id FROM ${table} ORDER BY id`);

describe('a fork of a remote table', () => {
  it('copies no file, and inherits delete files and the path map across a reload', async () => {
    const { db, reload, files } = await openRemote();
    const result = await db.sql(`CALL test.system.snapshot('db.t', 'db.mine')`);
    expect(result).toMatchObject({ columns: [{ name: 'imported_files_count', type: 'long' }], rows: [['1']] });
    expect([...files.keys()]).toEqual([expect.stringMatching(/metadata\.json$/)]);
    await db.sql('DELETE FROM mine WHERE id = 3; INSERT INTO mine VALUES (5)');
    expect(await ids(db, 't')).toEqual([1, 3, 4]);
    await db.sql('DROP TABLE t');
    expect(await ids(reload(), 'mine')).toEqual([1, 4, 5]);
  });

  it('only ever reads from the source, and is purged without asking it', async () => {
    const { db, reload, files, server } = await openRemote();
    await db.sql(`CALL system.snapshot('t', 'mine'); ALTER TABLE mine ADD PARTITION FIELD bucket(2, id);
      MERGE INTO mine USING (SELECT 1 AS k) ON id = k WHEN MATCHED THEN UPDATE SET id = 10`);
    expect(await ids(db, 'mine')).toEqual([3, 4, 10]);
    expect(new Set(server.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
    await server.close();
    await reload().sql('DROP TABLE mine PURGE');
    expect(files.size).toBe(0);
  });

  it('can be forked in turn, and the second outlives the first', async () => {
    const { db, reload } = await openRemote();
    await db.sql(`CALL system.snapshot('t', 'a'); INSERT INTO a VALUES (7); CALL system.snapshot('a', 'b');
      INSERT INTO a VALUES (8); DELETE FROM b WHERE id = 1; DROP TABLE a PURGE`);
    expect(await ids(reload(), 'b')).toEqual([3, 4, 7]);
  });
});

describe('a fork of a local table', () => {
  async function openForked() {
    const local = openLocal();
    await local.db.sql(`CREATE TABLE t (id int) ${MERGE_ON_READ}; INSERT INTO t VALUES (1), (2);
      ALTER TABLE t CREATE TAG first; DELETE FROM t WHERE id = 1`);
    const before = [...local.files.keys()];
    await local.db.sql(`CALL system.snapshot('t', 'f', properties => map('owner-team', 'x'))`);
    return { ...local, before };
  }

  it("leaves the source's files as they were when it is purged", async () => {
    const { db, files, before } = await openForked();
    await db.sql('INSERT OVERWRITE f VALUES (9); CREATE OR REPLACE TABLE f AS SELECT 1 AS k; DROP TABLE f PURGE');
    expect([...files.keys()]).toEqual(before);
  });

  it('keeps its rows and history when the source is purged, which deletes the rest', async () => {
    const { db, reload, files } = await openForked();
    await db.sql('INSERT INTO t VALUES (3); ALTER TABLE f RENAME TO g');
    const later = await db.value('SELECT _file FROM t WHERE id = 3');
    await db.sql('DROP TABLE t PURGE');
    expect(files.has(later)).toBe(false);
    expect(await ids(reload(), 'g')).toEqual([2]);
    expect(await ids(reload(), "g VERSION AS OF 'first'")).toEqual([1, 2]);
  });

  it("cannot be made to write or delete in the source's folder", async () => {
    const { db, before } = await openForked();
    const folder = before[0].replace(/\/metadata\/.*/, '');
    const moved = await db.error(`ALTER TABLE f SET TBLPROPERTIES ('write.data.path' = '${folder}')`);
    expect(moved.code).toBe('UNSUPPORTED');
    expect((await db.error(`CALL system.snapshot('t', 'g', '${folder}/inner')`)).message).toMatch('overlaps');
    const job: any = { signal: new AbortController().signal };
    const { io } = await db.warehouse.catalog.loadTable({ namespace: ['db'], name: 'f' }, job);
    await expect(io.delete(before[0])).rejects.toMatchObject({ code: 'READ_ONLY' });
  });

  it('needs a free name and a source that exists, which may be empty', async () => {
    const { db } = await openForked();
    expect((await db.error(`CALL system.snapshot('t', 'f')`)).code).toBe('ALREADY_EXISTS');
    expect((await db.error(`CALL system.snapshot('none', 'g')`)).code).toBe('NOT_FOUND');
    expect(await db.value(`CREATE TABLE e (id int); CALL system.snapshot('e', 'g')`)).toBe('0');
  });
});
