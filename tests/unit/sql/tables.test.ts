import { describe, expect, it } from 'vitest';
import { seededIds } from '../../../src/runtime/ids';
import { openSession } from '../../support/session';

const HEAD = `SELECT snapshot_id FROM t.refs WHERE name = 'main'`;

describe('names', () => {
  it('default the catalog and the namespace, and ignore case', async () => {
    const db = openSession();
    await db.sql('CREATE TABLE t AS SELECT 1 a');
    expect(await db.column('SELECT test.db.t.a FROM t UNION ALL TABLE DB.T UNION ALL TABLE Test.db.t')).toEqual([
      1, 1, 1,
    ]);
  });

  it('mean a table before a suffix, and a metadata table before a ref', async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t AS SELECT 1 a; ALTER TABLE t CREATE BRANCH files; ALTER TABLE t CREATE TAG branch_x;
      CREATE NAMESPACE db.t; CREATE TABLE db.t.history AS SELECT 2 a`);
    expect(
      await db.column('TABLE db.t.history UNION ALL TABLE db.t.branch_files UNION ALL TABLE db.t.branch_x'),
    ).toEqual([2, 1, 1]);
    expect(await db.column('SELECT record_count FROM db.t.files')).toEqual(['1']);
  });

  it.each([
    ['TABLE trps', 'NOT_FOUND', 'Did you mean trips?'],
    ['TABLE db.trps.snapshots', 'NOT_FOUND', 'Did you mean trips?'],
    ['TABLE db.trips.snapshot', 'NOT_FOUND', 'Did you mean snapshots?'],
    ['TABLE trips.branch_audt', 'NOT_FOUND', 'Did you mean audit?'],
    ['DELETE FROM trips.tag_audit', 'READ_ONLY', expect.stringContaining('CREATE BRANCH')],
    ['DELETE FROM trips.branch_v1', 'READ_ONLY', expect.stringContaining('CREATE BRANCH')],
    [`FROM trips.audit VERSION AS OF 'v1'`, 'ANALYSIS', 'Keep one of them.'],
    ['ALTER TABLE trips.audit ADD COLUMN b INT', 'ANALYSIS', 'Name the table alone: test.db.trips.'],
    ['DELETE FROM trips.v1', 'READ_ONLY', expect.stringContaining('CREATE BRANCH')],
    ['DELETE FROM trips.files', 'READ_ONLY', undefined],
  ])('explain what is wrong with %s', async (text, code, hint) => {
    const db = openSession();
    await db.sql(
      'CREATE TABLE trips AS SELECT 1 a; ALTER TABLE trips CREATE BRANCH audit; ALTER TABLE trips CREATE TAG v1',
    );
    const error = await db.error(text);
    expect([error.code, error.hint, error.position?.column]).toEqual([code, hint, text.search(/(db\.)?tri?ps/) + 1]);
  });
});

describe('time travel', () => {
  it('tells apart ids that are one double (pitfall 1)', async () => {
    let next = 2n ** 62n;
    const db = openSession({ ids: { ...seededIds(1), snapshotId: () => ++next } });
    const first = await db.value(`CREATE TABLE t AS SELECT 1 a; ${HEAD}`);
    const second = await db.value(`INSERT INTO t VALUES (2); ${HEAD}`);
    expect(Number(first)).toBe(Number(second));
    expect(await db.value(`SELECT count(*) FROM t VERSION AS OF ${first}`)).toBe('1');
    expect(await db.value(`SELECT count(*) FROM t.snapshot_id_${second}`)).toBe('2');
  });

  it("reads a snapshot with its own schema, and a branch with the table's (pitfall 46)", async () => {
    const db = openSession();
    const first = await db.value(`CREATE TABLE t AS SELECT 1 a, 2 b; ${HEAD}`);
    await db.sql(`ALTER TABLE t CREATE TAG g; ALTER TABLE t CREATE BRANCH r; ALTER TABLE t DROP COLUMN b`);
    for (const name of [
      `t VERSION AS OF ${first}`,
      `t VERSION AS OF 'g'`,
      't.tag_g',
      't TIMESTAMP AS OF now() + INTERVAL 1 DAY',
    ]) {
      expect(await db.rows(`SELECT * FROM ${name} WHERE b = 2`), name).toEqual([[1, 2]]);
    }
    await db.sql(`INSERT INTO t VALUES (3); ROLLBACK TABLE t TO SNAPSHOT ${first}`);
    for (const name of ['t', 't.r', `t VERSION AS OF 'r'`]) expect(await db.rows(`FROM ${name}`), name).toEqual([[1]]);
  });

  it('looks a time up in the snapshot log (pitfall 47)', async () => {
    const db = openSession();
    await db.sql('CREATE TABLE t (v STRING)');
    const start = db.clock.now();
    const later = (text: string) => db.clock.sleep(100_000).then(() => db.rows(text));
    const [[a]] = await later(`INSERT INTO t VALUES ('A'); ${HEAD}`);
    await later(`INSERT OVERWRITE t VALUES ('B')`);
    await later(`ROLLBACK TABLE t TO SNAPSHOT ${a}; ALTER TABLE t CREATE BRANCH b; INSERT INTO t.b VALUES ('C')`);
    const at = (seconds: number) => `TABLE t.at_timestamp_${start + seconds * 1000}`;
    expect(await db.column(`${at(250)} UNION ALL ${at(350)} UNION ALL TABLE t`)).toEqual(['B', 'A', 'A']);
    expect((await db.error(at(50))).code).toBe('NOT_FOUND');
  });

  it('takes digits for an id before a ref, and applies to metadata tables', async () => {
    const db = openSession();
    const first = await db.value(`CREATE TABLE t AS SELECT 1 a; ${HEAD}`);
    await db.sql(`INSERT INTO t VALUES (2); ALTER TABLE t CREATE TAG '${first}'; ALTER TABLE t CREATE TAG '2024'`);
    expect(await db.value(`SELECT count(*) FROM t.files VERSION AS OF '${first}'`)).toBe('1');
    expect(await db.value(`SELECT count(*) FROM t VERSION AS OF '2024'`)).toBe('2');
  });
});

describe('write-audit-publish', () => {
  const AUDITED = `CREATE TABLE t TBLPROPERTIES ('write.wap.enabled' = true) AS SELECT 1 a`;
  const ALL = 'SELECT a FROM t ORDER BY a';

  it('sends writes and reads to spark.wap.branch, in tables that allow it', async () => {
    const db = openSession();
    await db.sql(`${AUDITED}; CREATE TABLE u (a INT); SET spark.wap.branch = audit`);
    expect(await db.column(ALL)).toEqual([1]);
    expect(await db.column(`INSERT INTO t VALUES (2); INSERT INTO u VALUES (2); ${ALL}`)).toEqual([1, 2]);
    expect(await db.column(`RESET spark.wap.branch; TABLE t UNION ALL TABLE u`)).toEqual([1, 2]);
    expect(await db.column(`CALL system.fast_forward('t', 'main', 'audit'); ${ALL}`)).toEqual([1, 2]);
  });

  it('stages under spark.wap.id until publish_changes, which works once', async () => {
    const db = openSession();
    expect(await db.column(`${AUDITED}; SET spark.wap.id = w1; INSERT INTO t VALUES (2); ${ALL}`)).toEqual([1]);
    await db.sql(`RESET spark.wap.id; INSERT INTO t VALUES (3); CALL system.publish_changes('t', 'w1')`);
    expect(await db.column(ALL)).toEqual([1, 2, 3]);
    expect((await db.error(`CALL system.publish_changes('t', 'w1')`)).code).toBe('ANALYSIS');
  });

  it('refuses spark.wap.id under spark.wap.branch', async () => {
    const script = `${AUDITED}; SET spark.wap.branch = b; SET spark.wap.id = w; INSERT INTO t VALUES (2)`;
    expect((await openSession().error(script)).code).toBe('ANALYSIS');
  });

  it('writes to a branch that the statement names, whatever spark.wap.branch says', async () => {
    const script = `${AUDITED}; SET spark.wap.branch = b; INSERT INTO t.branch_main VALUES (2); RESET spark.wap.branch`;
    expect(await openSession().column(`${script}; ${ALL}`)).toEqual([1, 2]);
  });
});
