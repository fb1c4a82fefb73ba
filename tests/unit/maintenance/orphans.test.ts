import { describe, expect, it } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { MemoryIO } from '../../../src/io/memory';
import { storedIO } from '../../../src/io/stored';
import { orphanTest } from '../../../src/maintenance/orphans/match';
import { manualClock } from '../../../src/runtime/clock';
import { BergyError } from '../../../src/spec/errors';
import { DAY, openStore, reachableFiles } from '../../support/retention';
import { openSession } from '../../support/session';

const TABLE = `CREATE TABLE t (id INT, _p INT) PARTITIONED BY (_p) LOCATION 'bergy://local/db/t'; INSERT INTO t VALUES (1, 1)`;
const remove = (args = '') => `CALL system.remove_orphan_files('t'${args && `, ${args}`})`;

describe('false orphans (pitfall 45)', () => {
  it('lists the folder with its slash, and spares recent and hidden files', async () => {
    const db = await openStore(TABLE);
    const old = [await db.plant('data/_p=2/a.parquet'), await db.plant('metadata/b.avro')];
    for (const path of ['bergy://local/db/t2/c.parquet', 'data/.d.crc', '_temporary/e.parquet']) await db.plant(path);
    db.clock.advance(DAY);
    const recent = await db.plant('data/f.parquet');
    db.clock.advance(2 * DAY + 1000);
    const before = db.stored();
    const { preview } = await db.run(1, remove('dry_run => true'));
    expect(preview).toMatchObject({ summary: 'Would delete 2 orphan files (6 B).', storage: { freedBytes: 6 } });
    expect(db.stored()).toEqual(before);
    expect(await db.column(remove())).toEqual(old);
    expect(db.stored()).toEqual(before.filter((file) => !old.includes(file)));
    expect(await db.column(remove('older_than => now() - INTERVAL 25 HOURS'))).toEqual([recent]);
  });

  it('takes statistics, logged metadata files and the version hint as live, and s3a as s3', async () => {
    const io = new MemoryIO();
    const clock = manualClock(Date.now());
    const open = (warehouse: string, files: any) =>
      openSession({ clock, warehouse: { catalog: new HadoopCatalog({ warehouse, io: files }) } as any });
    await open('s3a://b', io)
      .sql(`CREATE NAMESPACE db; CREATE TABLE t (id INT) PARTITIONED BY (id); INSERT INTO t VALUES (1);
      CALL system.compute_table_stats('t'); CALL system.compute_partition_stats('t')`);
    const listed = new MemoryIO();
    for (const [file, bytes] of io.files) await listed.write(file.replace('s3a:', 's3:'), bytes, { clock });
    await listed.write('s3://b/db/t/data/stray.parquet', Uint8Array.of(1), { clock });
    clock.advance(4 * DAY);
    expect(await open('s3://b', listed).column(remove())).toEqual(['s3://b/db/t/data/stray.parquet']);
    expect(listed.files.size).toBe(io.files.size);
  });

  it('fails where only the scheme or the authority differs, unless told what that means', () => {
    const test = (options: object, listed: string) => orphanTest(['s3n://b/t//f', '/t/g'], options)(listed);
    expect(['s3://B/t/f', 'hdfs://h/t/g', 's3://b/t/h'].map((listed) => test({}, listed))).toEqual([
      false,
      false,
      true,
    ]);
    expect(() => test({}, 'gs://b/t/f')).toThrow('with the scheme s3');
    expect(() => test({}, 's3://c/t/f')).toThrow('with the authority b');
    expect(test({ equalSchemes: new Map([['oss, gs', 's3']]) }, 'gs://b/t/f')).toBe(false);
    expect(test({ equalAuthorities: new Map([['c', 'b']]) }, 's3://c/t/f')).toBe(false);
    expect(['IGNORE', 'DELETE'].map((mismatchMode) => test({ mismatchMode }, 's3://c/t/f'))).toEqual([false, true]);
  });
});

describe('work in progress', () => {
  it.each(['write', 'prepare'] as const)(
    'spares a writer that is paused at %s, however old its files',
    async (step) => {
      const db = await openStore(TABLE);
      const writer = await db.pausedAt(step, 'INSERT INTO t VALUES (2, 2)');
      db.clock.advance(9 * DAY);
      expect(await db.tab().rows(remove())).toEqual([]);
      await writer.finish();
      expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([1, 2]);
      expect(await db.warehouse.claims!.held()).toEqual([]);
    },
  );

  it("removes a crashed writer's files once they are old", async () => {
    const db = await openStore(TABLE);
    (await db.pausedAt('prepare', 'INSERT INTO t VALUES (2, 2)')).crash();
    expect(await db.rows(remove())).toEqual([]);
    db.clock.advance(4 * DAY);
    expect(await db.rows(remove())).toHaveLength(3);
    expect(db.stored()).toEqual(await reachableFiles(db));
  });

  it.each(['COMMIT', 'ROLLBACK'])('spares an open transaction, which holds nothing after %s', async (end) => {
    const db = await openStore(TABLE);
    const other = db.tab();
    await other.sql('BEGIN; INSERT INTO t VALUES (2, 2); UPDATE t SET id = id + 1');
    await other.error('INSERT INTO t VALUES (1 / 0, 1)');
    db.clock.advance(9 * DAY);
    expect(await db.rows(remove())).toEqual([]);
    await other.sql(end);
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual(end === 'COMMIT' ? [2, 3] : [1]);
    expect(await db.warehouse.claims!.held()).toEqual([]);
  });

  it('spares a metadata file that is written and not yet pointed at', async () => {
    const db = await openStore(`${TABLE}; SET spark.testing = true`);
    const write = db.io.write.bind(db.io);
    let removed;
    db.io.write = async (file, ...rest) => {
      await write(file, ...rest);
      if (file.endsWith('.json')) removed = await db.rows(remove('older_than => now() + INTERVAL 1 DAY'));
    };
    await db.tab().sql('INSERT INTO t VALUES (2, 2)');
    expect(removed).toEqual([]);
    expect(await db.tab().value('SELECT count(*) FROM t')).toBe('2');
  });
});

it('spares other tables that keep files in the folder', async () => {
  const db = await openStore(`${TABLE}; CREATE TABLE inner LOCATION 'bergy://local/db/t/inner' AS SELECT 1 AS id;
    CREATE TABLE h USING hive LOCATION 'bergy://local/db/t/h' AS SELECT 4 AS id;
    CREATE TABLE guest TBLPROPERTIES ('write.data.path' = 'bergy://local/db/t/data') AS SELECT 2 AS id;
    CREATE TABLE dropped LOCATION 'bergy://local/db/t/dropped' AS SELECT 3 AS id; DROP TABLE dropped`);
  const stray = await db.plant('data/stray');
  db.clock.advance(4 * DAY);
  expect(await db.column(remove())).toEqual([stray]);
});

it('removes the metadata files that have left the log, unless each commit has', async () => {
  const inserts = 'INSERT INTO t VALUES (1, 1);'.repeat(3);
  const db = await openStore(
    `${TABLE}; ALTER TABLE t SET TBLPROPERTIES ('write.metadata.previous-versions-max' = '2'); ${inserts}`,
  );
  db.clock.advance(4 * DAY);
  expect(await db.column(remove())).toEqual(['0', '1', '2'].map((n) => expect.stringContaining(`/0000${n}-`)));
  await db.sql(`ALTER TABLE t SET TBLPROPERTIES ('write.metadata.delete-after-commit.enabled' = 'true'); ${inserts}`);
  expect(db.stored(/json$/)).toHaveLength(3);
  expect(db.stored()).toEqual(await reachableFiles(db));
});

it('takes a location, and a view in place of a listing', async () => {
  const db = await openStore(TABLE);
  const [a, b, c] = [await db.plant('data/a'), await db.plant('data/b'), await db.plant('other/c')];
  db.clock.advance(4 * DAY);
  await db.sql(`CREATE TEMP VIEW listing AS SELECT file_path, TIMESTAMP '2020-01-01' AS last_modified FROM t.files
    UNION ALL VALUES ('${a}', TIMESTAMP '2020-01-01'), ('${b}', now()), ('bergy://local/db/t2/d', TIMESTAMP '2020-01-01')`);
  expect(await db.column(remove(`file_list_view => 'listing'`))).toEqual([a]);
  expect(await db.column(remove(`location => '${db.location}/other'`))).toEqual([c]);
  expect(db.stored()).toEqual([b, ...(await reachableFiles(db))].sort());
});

it.each([
  [remove('older_than => now() - INTERVAL 23 HOURS'), '24 hours'],
  [remove(`location => 'bergy://local/db'`), 'holds more'],
  [remove(`location => 'bergy://local/db/t/../t'`), 'in full'],
  [remove(`prefix_mismatch_mode => 'NONE'`), 'ERROR, IGNORE or DELETE'],
  [remove(`file_list_view => 't'`), 'no column file_path'],
  [`ALTER TABLE t SET TBLPROPERTIES ('gc.enabled' = 'false'); ${remove()}`, 'gc.enabled'],
  [
    `CALL system.snapshot('t', 'f'); CALL system.remove_orphan_files('f', location => 'bergy://local/db/t')`,
    'only its own',
  ],
])('refuses %s', async (text, words) => {
  const db = await openStore(TABLE);
  const stray = await db.plant('data/stray');
  db.clock.advance(4 * DAY);
  expect(await db.error(text)).toMatchObject({ code: 'ANALYSIS', message: expect.stringContaining(words) });
  expect(db.stored()).toContain(stray);
});

it.each(['listing', 'manifest', 'fork'])('deletes nothing if a %s cannot be read', async (fault) => {
  const db = await openStore(`${TABLE}; CALL system.snapshot('t', 'f'); INSERT INTO f VALUES (2, 2)`);
  await db.plant('data/stray');
  db.clock.advance(4 * DAY);
  if (fault === 'listing') db.io.inventory = () => Promise.reject(new BergyError('STORAGE', 'The listing broke off.'));
  else db.io.files.delete(db.stored(fault === 'fork' ? /\/f-.*-m0/ : /\/t\/.*-m0/)[0]);
  const before = db.stored();
  expect(await db.tab().error(remove())).toMatchObject({ code: fault === 'listing' ? 'STORAGE' : 'NOT_FOUND' });
  expect(db.stored()).toEqual(before);
});

it("dates a file in the browser's storage by an injected clock, and else as the browser does", async () => {
  const files = new Map<string, Blob>();
  const io = storedIO({
    open: async (file) => files.get(file),
    put: async (file, bytes) => void files.set(file, new File([bytes as any], '', { lastModified: 7 })),
    remove: async (file) => void files.delete(file),
    list: async () => [...files.keys()],
  });
  await io.write('bergy://w/a', Uint8Array.of(1));
  await io.write('bergy://w/b', Uint8Array.of(1), { clock: manualClock(99) });
  expect((await io.inventory!('bergy://w')).map(({ modifiedMs }) => modifiedMs)).toEqual([7, 99]);
});
