import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

const MOR = `'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.merge.mode' = 'merge-on-read'`;

async function tableWith(properties = "'a' = 'b'") {
  const db = openSession();
  await db.sql(`CREATE TABLE t (id INT, s STRING) TBLPROPERTIES (${properties})`);
  const ids: string[] = [];
  const commit = async (...statements: string[]) => {
    for (const sql of statements) {
      await db.clock.sleep(1000);
      await db.sql(sql);
      ids.push(await db.value("SELECT snapshot_id FROM t.refs WHERE name = 'main'"));
    }
  };
  await commit(
    "INSERT INTO t VALUES (1, 'a'), (2, 'b')",
    "UPDATE t SET s = 'x' WHERE id = 1",
    "INSERT INTO t VALUES (3, 'c')",
    'DELETE FROM t WHERE id = 3',
  );
  const lines = async (from: string) =>
    (await db.rows(`SELECT _change_ordinal, _change_type, id, s FROM ${from} ORDER BY ALL`)).map((row) =>
      row.join(' '),
    );
  const view = async (args = '') => lines(await db.value(`CALL system.create_changelog_view('t'${args})`));
  return { db, ids, commit, lines, view };
}

describe('table_appends', () => {
  it('gives the rows of appends as they were added, after one snapshot and up to another', async () => {
    const { db, ids, commit } = await tableWith(MOR);
    await db.sql(`ALTER TABLE t CREATE TAG seen AS OF VERSION ${ids[0]}`);
    await commit("INSERT INTO t VALUES (4, 'd')");
    const appended = (from: string, to: string) =>
      db.column(`SELECT id FROM table_appends('db.t', ${from}, ${to}) ORDER BY id`);
    expect(await appended("'seen'", "'main'")).toEqual([3, 4]);
    expect(await appended('NULL', ids[2])).toEqual([1, 2, 3]);
    expect(await appended(ids[4], "'main'")).toEqual([]);
    const { rows, stats } = await db.sql("SELECT s FROM table_appends('t', NULL, 'main') WHERE id > 3");
    expect([rows, stats.filesTotal, stats.filesRead]).toEqual([[['d']], 3, 1]);
    expect((await db.error(`SELECT * FROM table_appends('t', ${ids[2]}, ${ids[0]})`)).message).toMatch(
      'not an ancestor',
    );
    expect((await db.error("SELECT * FROM table_appends('t', 7, 'main')")).code).toBe('NOT_FOUND');
  });

  it('passes over older files in a merged manifest, and starts after a snapshot that has expired', async () => {
    const { db, ids, commit } = await tableWith("'commit.manifest.min-count-to-merge' = '2'");
    await commit("INSERT INTO t VALUES (4, 'd')", "INSERT INTO t VALUES (5, 'e')");
    await db.sql(`CALL system.expire_snapshots('t', snapshot_ids => array(${ids.slice(0, 4)}))`);
    expect(await db.value('SELECT count(*) FROM t.manifests')).toBe('1');
    expect(await db.column(`SELECT id FROM table_appends('t', ${ids[3]}, 'main') ORDER BY id`)).toEqual([4, 5]);
  });
});

const ROWS = ['0 INSERT 1 a', '0 INSERT 2 b', '1 DELETE 1 a', '1 INSERT 1 x', '2 INSERT 3 c', '3 DELETE 3 c'];

it('has the rows that copy-on-write carried over in t.changes', async () => {
  const { db, ids, lines } = await tableWith();
  expect(await lines('t.changes')).toEqual([...ROWS, '1 DELETE 2 b', '1 INSERT 2 b'].sort());
  expect(await db.value('SELECT count(*) FROM t.changes')).toBe('8');
  expect(await db.column('SELECT DISTINCT _commit_snapshot_id FROM t.changes WHERE id = 3')).toEqual(ids.slice(2));
  expect((await db.error('DELETE FROM t.changes')).code).toBe('READ_ONLY');
});

describe.each([
  ['copy-on-write', undefined],
  ['merge-on-read', MOR],
])('a changelog view under %s', (_, properties) => {
  it('hides carried-over rows, pairs updates, and nets changes', async () => {
    const { view } = await tableWith(properties);
    expect(await view()).toEqual(ROWS);
    expect((await view(", identifier_columns => array('ID')")).slice(2, 4)).toEqual([
      '1 UPDATE_AFTER 1 x',
      '1 UPDATE_BEFORE 1 a',
    ]);
    expect((await view(', net_changes => true')).map((line) => line.slice(2)).sort()).toEqual([
      'INSERT 1 x',
      'INSERT 2 b',
    ]);
  });

  it('takes a range by ids or by times, and sees later commits if it has no end', async () => {
    const { db, ids, view, commit, lines } = await tableWith(properties);
    const times = await db.column('SELECT unix_millis(committed_at) FROM t.snapshots ORDER BY 1');
    const middle = ['0 DELETE 1 a', '0 INSERT 1 x', '1 INSERT 3 c'];
    expect(await view(`, options => map('start-snapshot-id', '${ids[0]}', 'end-snapshot-id', '${ids[2]}')`)).toEqual(
      middle,
    );
    expect(await view(`, options => map('start-timestamp', '${times[0]}', 'end-timestamp', '${times[2]}')`)).toEqual(
      middle,
    );
    expect(await view(`, 'later', map('start-snapshot-id', '${ids[3]}')`)).toEqual([]);
    await commit("INSERT INTO t VALUES (4, 'd')");
    expect(await lines('later')).toEqual(['0 INSERT 4 d']);
  });

  it('reads a snapshot whose parent has expired, while its files last', async () => {
    const { db, ids, view } = await tableWith(properties);
    await db.sql(
      `ALTER TABLE t CREATE BRANCH keep AS OF VERSION ${ids[0]}; CALL system.expire_snapshots('t', snapshot_ids => array(${ids[1]}))`,
    );
    expect(await view()).toEqual(['0 INSERT 3 c', '1 DELETE 3 c']);
    await db.sql(`CALL system.expire_snapshots('t', snapshot_ids => array(${ids[2]}))`);
    expect((await db.error('TABLE t_changes')).hint).toMatch(`'start-snapshot-id', '${ids[3]}'`);
  });
});

it('finds the deletes of the oldest snapshot in its own manifests', async () => {
  const { db, ids, view } = await tableWith(MOR);
  await db.sql(`CALL system.expire_snapshots('t', snapshot_ids => array(${ids[0]}))`);
  expect((await view()).slice(0, 2)).toEqual(['0 DELETE 1 a', '0 INSERT 1 x']);
});

it.each([
  ['compute_updates => true', 'without identifier columns'],
  ["identifier_columns => array('id'), net_changes => true", 'not both'],
  ["identifier_columns => array('nope')", 'nope'],
  ["options => map('start-snapshot', '1')", 'no option named'],
  ["options => map('start-snapshot-id', '1', 'start-timestamp', '1')", 'not both'],
  ["options => map('start-timestamp', '2', 'end-timestamp', '1')", 'must be before'],
  ["changelog_view => 'db.v'", 'one part'],
])('refuses %s', async (args, message) => {
  const { db } = await tableWith();
  expect((await db.error(`CALL system.create_changelog_view('t', ${args})`)).message).toMatch(message);
});

it('refuses to pair updates by a key that is not unique', async () => {
  const { commit, view } = await tableWith();
  await commit("INSERT INTO t VALUES (1, 'y')", "UPDATE t SET s = 'z' WHERE id = 1");
  await expect(view(", identifier_columns => array('id')")).rejects.toMatchObject({ code: 'EXECUTION' });
});
