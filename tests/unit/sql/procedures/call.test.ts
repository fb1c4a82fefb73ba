import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

/** Two snapshots, a minute apart, and a branch at the first. */
async function history() {
  const db = openSession();
  await db.sql('CREATE TABLE t AS SELECT 1 a; ALTER TABLE t CREATE BRANCH b');
  await db.clock.sleep(60_000);
  const [first, second] = await db.column('INSERT INTO t VALUES (2); SELECT snapshot_id FROM t.history');
  const call = async (text: string) => {
    const { columns, rows } = await db.sql(text);
    return rows.map((row) => Object.fromEntries(columns.map(({ name }, i) => [name, row[i]])));
  };
  return { db, call, first, second, all: () => db.column('SELECT a FROM t ORDER BY a') };
}

describe('procedures', () => {
  it.each([
    `CALL test.system.rollback_to_snapshot('db.t', $first)`,
    `CALL system.ROLLBACK_TO_SNAPSHOT(SNAPSHOT_ID => '$first', table => 'test.db.t')`,
    `CALL system.rollback_to_timestamp('t', now() - INTERVAL 1 SECOND)`,
    `CALL system.set_current_snapshot('t', ref => 'b')`,
    `CALL system.set_current_snapshot('t', $first, NULL)`,
    `ALTER TABLE t EXECUTE ROLLBACK($first)`,
  ])('%s moves main', async (text) => {
    const { call, first, second, all } = await history();
    expect(await call(text.replace('$first', first))).toEqual([
      { previous_snapshot_id: second, current_snapshot_id: first },
    ]);
    expect(await all()).toEqual([1]);
  });

  it('fast_forward moves a branch, or makes it', async () => {
    const { call, first, second } = await history();
    expect(await call(`CALL system.fast_forward('t', 'b', 'main')`)).toEqual([
      { branch_updated: 'b', previous_ref: first, updated_ref: second },
    ]);
    expect(await call(`ALTER TABLE t EXECUTE FAST-FORWARD 'c' 'b'`)).toEqual([
      { branch_updated: 'c', previous_ref: null, updated_ref: second },
    ]);
  });

  it('cherrypick_snapshot repeats an append on main', async () => {
    const { db, call, all } = await history();
    const picked = await db.value(`INSERT INTO t.b VALUES (3); SELECT snapshot_id FROM t.refs WHERE name = 'b'`);
    const [result] = await call(`CALL system.cherrypick_snapshot('t', ${picked})`);
    const head = await db.value(`SELECT snapshot_id FROM t.refs WHERE name = 'main'`);
    expect(result).toEqual({ source_snapshot_id: picked, current_snapshot_id: head });
    expect(await all()).toEqual([1, 2, 3]);
  });

  it('merge_branch merges where fast_forward cannot', async () => {
    const { db, call, second, all } = await history();
    expect((await db.error(`INSERT INTO t.b VALUES (3); CALL system.fast_forward('t', 'main', 'b')`)).code).toBe(
      'ANALYSIS',
    );
    expect(await call(`CALL system.merge_branch('t', 'b', into => 'main')`)).toMatchObject([
      { branch_updated: 'main', previous_ref: second },
    ]);
    expect(await all()).toEqual([1, 2, 3]);
  });

  it('ancestors_of lists a snapshot and those before it', async () => {
    const { db, first, second } = await history();
    expect(await db.column(`CALL system.ancestors_of('t')`)).toEqual([second, first]);
    const made = await db.value(`SELECT unix_millis(committed_at) FROM t.snapshots WHERE parent_id IS NULL`);
    expect(await db.rows(`CALL system.ancestors_of('t', ${first})`)).toEqual([[first, made]]);
  });

  it('register_table opens a metadata file as a read-only table', async () => {
    const { db, call, second } = await history();
    const file = (await db.column('SELECT file FROM t.metadata_log_entries')).at(-1);
    expect(
      await call(`CALL system.register_table(table => 'db.r', metadata_file => '${file}', path_map => map())`),
    ).toEqual([{ current_snapshot_id: second, total_records_count: '2', total_data_files_count: '2' }]);
    expect(await db.value('REFRESH TABLE r; SELECT sum(a) FROM r')).toBe('3');
    for (const text of ['INSERT INTO r VALUES (3)', 'ALTER TABLE r CREATE TAG g'])
      expect((await db.error(text)).code).toBe('READ_ONLY');
  });

  it.each([
    [`fast_foward('t')`, 'ANALYSIS', 'Did you mean fast_forward?'],
    [`ancestors_of('t', snapshot => 1)`, 'ANALYSIS', 'ancestors_of takes table, [snapshot_id].'],
    [`ancestors_of('t', 1, 2)`, 'ANALYSIS', 'only 2 parameters'],
    [`ancestors_of('t', table => 't')`, 'ANALYSIS', 'twice'],
    [`ancestors_of(table => 't', 1)`, 'ANALYSIS', 'cannot follow'],
    [`ancestors_of('t', 'x')`, 'ANALYSIS', 'snapshot_id must be a constant bigint'],
    [`ancestors_of(t)`, 'ANALYSIS', 'single quotes'],
    [`ancestors_of('a-b')`, 'ANALYSIS', 'backticks'],
    [`ancestors_of(NULL)`, 'ANALYSIS', 'needs the argument table'],
    [`ancestors_of('u')`, 'NOT_FOUND', 'db.u'],
    [`ancestors_of('t', 1)`, 'NOT_FOUND', 'snapshot 1'],
    [`set_current_snapshot('t')`, 'ANALYSIS', 'exactly one'],
    [`rollback_to_timestamp('t', '1999-01-01')`, 'NOT_FOUND', 'before that time'],
  ])('refuses %s', async (text, code, words) => {
    const error = await (await history()).db.error(`CALL system.${text}`);
    expect([error.code, `${error.message} ${error.hint}`]).toEqual([code, expect.stringContaining(words)]);
  });
});
