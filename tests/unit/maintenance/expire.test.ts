import { describe, expect, it } from 'vitest';
import { HadoopCatalog } from '../../../src/catalog/hadoop';
import { MemoryIO } from '../../../src/io/memory';
import { serveFiles } from '../../support/http';
import { DAY, openStore, reachableFiles } from '../../support/retention';
import { openSession } from '../../support/session';

const CREATE = 'CREATE TABLE t (id INT)';
const overwrites = (...ids: number[]) => ids.map((id) => `INSERT OVERWRITE t VALUES (${id})`).join('; ');
const expire = (args = '', table = 't') =>
  `CALL system.expire_snapshots('${table}', older_than => now()${args && `, ${args}`})`;
const NOTHING = [['0', '0', '0', '0', '0', '0']];

describe('which snapshots stay', () => {
  it('keeps a tag, its snapshot and its file, and refuses without gc.enabled (pitfall 44)', async () => {
    const db = await openStore(`${CREATE}; ${overwrites(1)}; ALTER TABLE t CREATE TAG kept; ${overwrites(2, 3)}`);
    const [first, , third] = await db.ids();
    await db.sql(`ALTER TABLE t SET TBLPROPERTIES ('gc.enabled' = 'false')`);
    expect(await db.error(expire())).toMatchObject({
      code: 'ANALYSIS',
      message: expect.stringContaining('gc.enabled'),
    });
    await db.sql(`ALTER TABLE t UNSET TBLPROPERTIES ('gc.enabled')`);
    expect(await db.rows(expire())).toEqual([['1', '0', '0', '2', '1', '0']]);
    expect(await db.ids()).toEqual([first, third]);
    expect(await db.column(`SELECT id FROM t VERSION AS OF 'kept'`)).toEqual([1]);
    expect(db.stored()).toEqual(await reachableFiles(db));
  });

  it('goes by five days and one snapshot, or by the properties', async () => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2, 3, 4)}`);
    const left = async () => (await db.sql(`CALL system.expire_snapshots('t')`), (await db.ids()).length);
    db.clock.advance(5 * DAY - 1000);
    expect(await left()).toBe(4);
    await db.sql(
      `ALTER TABLE t SET TBLPROPERTIES ('history.expire.max-snapshot-age-ms' = '1000', 'history.expire.min-snapshots-to-keep' = '3')`,
    );
    expect(await left()).toBe(3);
    await db.sql(
      `ALTER TABLE t UNSET TBLPROPERTIES ('history.expire.max-snapshot-age-ms', 'history.expire.min-snapshots-to-keep')`,
    );
    db.clock.advance(1000);
    expect(await left()).toBe(1);
  });

  it("drops refs past their age, and lets a branch's retention beat the arguments", async () => {
    const db =
      await openStore(`${CREATE}; ${overwrites(1)}; ALTER TABLE t CREATE TAG brief RETAIN 1 DAYS; ${overwrites(2, 3)};
      ALTER TABLE t CREATE BRANCH two WITH SNAPSHOT RETENTION 2 SNAPSHOTS; ${overwrites(4, 5)}`);
    const ids = await db.ids();
    db.clock.advance(2 * DAY);
    const { message } = await db.run(1, expire());
    expect(message).toContain('tag brief');
    expect(await db.column('SELECT name FROM t.refs ORDER BY name')).toEqual(['main', 'two']);
    expect(await db.ids()).toEqual([ids[1], ids[2], ids[4]]);
  });

  it('keeps a staged snapshot by its age alone', async () => {
    const db = await openStore(`${CREATE} TBLPROPERTIES ('write.wap.enabled' = 'true'); ${overwrites(1)};
      SET spark.wap.id = old; INSERT INTO t VALUES (2)`);
    db.clock.advance(6 * DAY);
    await db.sql(`SET spark.wap.id = new; INSERT INTO t VALUES (3); RESET spark.wap.id;
      CALL system.expire_snapshots('t', retain_last => 9); CALL system.publish_changes('t', 'new')`);
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([1, 3]);
    expect(db.stored(/parquet$/)).toHaveLength(2);
  });

  it.each([
    [`CALL system.expire_snapshots('t', snapshot_ids => array($1, $2, 7))`],
    [`ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS('$1, $2')`],
    [`ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS BETWEEN '@1' AND ('@2')`],
  ])('%s removes young snapshots from the middle', async (text) => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2, 3, 4)}`);
    const [ids, times] = [await db.ids(), await db.column('SELECT committed_at FROM t.snapshots ORDER BY 1')];
    await db.sql(text.replace(/([$@])(\d)/g, (_, sign, i) => (sign === '$' ? ids : times)[i]));
    expect(await db.ids()).toEqual([ids[0], ids[3]]);
    expect(db.stored()).toEqual(await reachableFiles(db));
  });

  it('removes unused schemas and specs, but not the type of a dropped partition column', async () => {
    const db =
      await openStore(`CREATE TABLE t (id INT, a INT, b INT) PARTITIONED BY (a); ALTER TABLE t REPLACE PARTITION FIELD a WITH b;
      ALTER TABLE t DROP COLUMN a; INSERT INTO t VALUES (1, 1); ALTER TABLE t DROP PARTITION FIELD b; ALTER TABLE t DROP COLUMN b;
      INSERT INTO t VALUES (2)`);
    const { preview } = await db.run(1, expire('clean_expired_metadata => true, dry_run => true'));
    expect(preview!.counts.map(Object.values)).toEqual([
      ['Snapshots', 2, 1],
      ['Schemas', 3, 2],
      ['Partition specs', 3, 2],
    ]);
    await db.sql(preview!.statement!);
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([1, 2]);
    expect(await db.rows(`CALL system.verify_table('t')`)).toEqual([]);
  });

  it.each([
    [`CALL system.expire_snapshots('t', snapshot_ids => array($id))`, 'ANALYSIS', 'branch main'],
    [expire('retain_last => 0'), 'ANALYSIS', 'above 0'],
    [
      `ALTER TABLE t SET TBLPROPERTIES ('history.expire.max-ref-age-ms' = '9 days'); ${expire()}`,
      'ANALYSIS',
      'whole number',
    ],
    [`BEGIN; ${expire()}`, 'UNSUPPORTED', 'transaction'],
  ])('refuses %s', async (text, code, words) => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2)}`);
    const error = await db.error(text.replace('$id', (await db.ids())[1]));
    expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(await db.ids()).toHaveLength(2);
  });
});

describe('which files go', () => {
  it('a dry run changes nothing, and foretells the counts and the bytes', async () => {
    const db =
      await openStore(`${CREATE} TBLPROPERTIES ('write.delete.mode' = 'merge-on-read'); INSERT INTO t VALUES (1), (2);
      DELETE FROM t WHERE id = 1; ${overwrites(3)}`);
    const before = new Map(db.io.files);
    const { preview } = await db.run(1, expire('dry_run => true'));
    const foretold = await db.session.rows(1, 0, 1);
    expect(db.io.files).toEqual(before);
    expect(await db.rows(preview!.statement!)).toEqual(foretold);
    expect(foretold).toEqual([['1', '1', '0', '2', '2', '0']]);
    const gone = [...before].filter(([file]) => !db.io.files.has(file) && !file.includes('/snap-'));
    expect(preview!.storage.freedBytes).toBe(gone.reduce((sum, [, bytes]) => sum + bytes.length, 0));
  });

  it('changes nothing if a retained manifest cannot be read', async () => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2)}`);
    db.io.files.set(await db.value('SELECT max(path) FROM t.manifests'), Uint8Array.of(0));
    const before = db.stored();
    expect(await db.tab().error(expire())).toMatchObject({ code: 'CORRUPT' });
    expect(db.stored()).toEqual(before);
  });

  it('lets a damaged snapshot expire, and then deletes nothing', async () => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2)}`);
    db.io.files.delete(await db.value('SELECT min_by(manifest_list, committed_at) FROM t.snapshots'));
    expect(await db.tab().error(expire())).toMatchObject({
      code: 'NOT_FOUND',
      message: expect.stringContaining('Expired 1 snapshot, but deleted no file'),
    });
    expect(db.stored(/parquet$/)).toHaveLength(2);
    expect(await db.ids()).toHaveLength(1);
  });

  it('counts only the files that it could delete', async () => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2)}`);
    const remove = db.io.delete.bind(db.io);
    db.io.delete = (file) =>
      file.endsWith('.parquet') ? Promise.reject(new Error('The disk is locked.')) : remove(file);
    expect((await db.run(1, expire())).message).toContain('could not be deleted');
    expect(await db.session.rows(1, 0, 1)).toEqual([['0', '0', '0', '1', '1', '0']]);
  });

  it('keeps a snapshot that is tagged while the expiry is under way', async () => {
    const db = await openStore(`${CREATE}; ${overwrites(1, 2)}`);
    const expiry = await db.pausedAt('prepare', expire());
    await db.sql(`ALTER TABLE t CREATE TAG late AS OF VERSION ${(await db.ids())[0]}`);
    expect((await expiry.finish()).rows).toEqual(NOTHING);
    expect(await db.column(`SELECT id FROM t VERSION AS OF 'late'`)).toEqual([1]);
  });

  it('spares what an open transaction reads, through two expiries, until it ends', async () => {
    const db = await openStore(`${CREATE}; INSERT INTO t VALUES (1)`);
    const other = db.tab();
    await other.sql('BEGIN; SELECT count(*) FROM t');
    await db.sql(`INSERT INTO t VALUES (2); ${expire()}; ${overwrites(3)}`);
    expect((await db.run(1, expire())).message).toContain('still needs 2 files');
    db.clock.advance(4 * DAY);
    expect(await db.rows(`CALL system.remove_orphan_files('t')`)).toEqual([]);
    expect(await other.column('SELECT id FROM t')).toEqual([1]);
    await other.sql('COMMIT');
    expect(await db.rows(`CALL system.remove_orphan_files('t')`)).toHaveLength(3);
    expect(db.stored()).toEqual(await reachableFiles(db));
  });

  it('spares the snapshot that a write in progress reads', async () => {
    const db = await openStore(`${CREATE}; INSERT INTO t VALUES (1)`);
    const writer = await db.pausedAt('read', 'INSERT INTO t SELECT id + 10 FROM t');
    expect(await db.rows(`${overwrites(2)}; ${expire()}`)).toEqual(NOTHING);
    await writer.finish();
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([2, 11]);
  });
});

describe('forks', () => {
  it('a source spares what its forks need, and a fork deletes only its own', async () => {
    const db =
      await openStore(`${CREATE}; INSERT INTO t VALUES (1); CALL system.snapshot('t', 'f'); INSERT INTO f VALUES (2);
      CALL system.snapshot('f', 'g'); INSERT OVERWRITE f VALUES (3); INSERT OVERWRITE f VALUES (4); ${overwrites(5, 6)}`);
    expect(await db.rows(expire('', 'f'))).toEqual([['1', '0', '0', '3', '1', '0']]);
    expect(await db.rows(expire())).toEqual([['1', '0', '0', '2', '1', '0']]);
    db.clock.advance(4 * DAY);
    for (const name of ['t', 'f']) expect(await db.rows(`CALL system.remove_orphan_files('${name}')`)).toEqual([]);
    expect(await db.column('SELECT id FROM g ORDER BY id')).toEqual([1, 2]);
    await db.sql(`DROP TABLE g PURGE; CALL system.remove_orphan_files('t'); CALL system.remove_orphan_files('f')`);
    expect(db.stored()).toEqual([...(await reachableFiles(db)), ...(await reachableFiles(db, 'f'))].sort());
  });

  it('a migrated table spares the files that a snapshot of the Hive table needs', async () => {
    const db = await openStore(`CREATE TABLE t USING hive AS SELECT 1 AS id; CALL system.snapshot('t', 's');
      CALL system.migrate('t', drop_backup => true); ${overwrites(2)}`);
    expect(await db.rows(expire())).toEqual([['0', '0', '0', '1', '1', '0']]);
    expect(await db.column('SELECT id FROM s')).toEqual([1]);
  });

  it('sends nothing to the source of a fork, which itself allows only a dry run', async () => {
    const io = new MemoryIO();
    const writer = openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: 'file:/w', io }) } as any });
    await writer.sql(`CREATE NAMESPACE db; ${CREATE}; ${overwrites(1, 2)}`);
    const lake = await serveFiles(new Map([...io.files].map(([file, bytes]) => [file.replace('file:/w', ''), bytes])));
    const db = await openStore(
      `CALL system.register_table('r', '${lake.url}/db/t'); CALL system.snapshot('r', 't'); ${overwrites(3, 4)}`,
    );
    db.clock.advance(6 * DAY);
    const requests = lake.requests.length;
    expect(await db.rows(expire())).toEqual([['1', '0', '0', '2', '1', '0']]);
    await db.sql(`CALL system.remove_orphan_files('t')`);
    expect(lake.requests).toHaveLength(requests);
    expect(await db.error(expire('', 'r'))).toMatchObject({ code: 'READ_ONLY' });
    expect((await db.run(1, expire('dry_run => true', 'r'))).preview!.summary).toContain('Would expire 1 snapshot');
  });
});
