import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';
import { forEachCommand, MODES, sessionAfter } from './support';

describe.each(MODES)('under %s', (mode) => {
  const table = `CREATE TABLE t (id int, p string) PARTITIONED BY (p) ${forEachCommand('mode', mode)};
    INSERT INTO t VALUES (1, 'a'), (2, 'a'), (3, 'b')`;

  /** `rival` commits after `statement` has written its files. Gives the ids that are left, or the conflict. */
  async function race(isolation: string, statement: string, rival: string) {
    const db = await sessionAfter(`${table}; ALTER TABLE t SET ${forEachCommand('isolation-level', isolation)}`);
    let written: readonly string[] = [];
    const late = openSession({
      warehouse: db.warehouse,
      clock: db.clock,
      async onStep(step) {
        if (step.kind !== 'write') return;
        written = step.files;
        await db.sql(rival);
      },
    });
    const error = await late.sql(statement).then(
      () => undefined,
      (error) => error,
    );
    if (!error) return db.column('SELECT id FROM t ORDER BY id');
    const snapshots = await db.snapshots();
    expect(snapshots).toHaveLength(2);
    expect(error.message).toContain(String(snapshots[1].snapshotId));
    expect(error.message).toMatch(/\.parquet/);
    expect(written).not.toEqual([]);
    expect(db.files().filter((file) => written.includes(file))).toEqual([]);
    return error.code;
  }

  const update = "UPDATE t SET id = id + 10 WHERE p = 'a' AND id <> 2";

  it.each([
    ['serializable', "INSERT INTO t VALUES (4, 'a')", 'COMMIT_CONFLICT'],
    ['snapshot', "INSERT INTO t VALUES (4, 'a')", [2, 3, 4, 11]],
    ['serializable', "INSERT INTO t VALUES (4, 'b')", [2, 3, 4, 11]],
    ['serializable', "UPDATE t SET id = 5 WHERE p = 'b'", [2, 5, 11]],
    ['serializable', 'DELETE FROM t WHERE id = 1', 'COMMIT_CONFLICT'],
    ['snapshot', 'DELETE FROM t WHERE id = 1', 'COMMIT_CONFLICT'],
    ['snapshot', "DELETE FROM t WHERE p = 'a'", 'COMMIT_CONFLICT'],
  ])('a %s UPDATE that meets %s gives %j (pitfall 43)', async (isolation, rival, outcome) => {
    expect(await race(isolation, update, rival)).toEqual(outcome);
  });

  it('an append outlives any other commit (pitfall 42)', async () => {
    expect(await race('serializable', "INSERT INTO t VALUES (4, 'a')", 'TRUNCATE TABLE t')).toEqual([4]);
  });

  const changes = `INSERT INTO t VALUES (4, 'a'), (5, 'a'); DELETE FROM t WHERE id IN (1, 4);
    MERGE INTO t USING (SELECT 5 id) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET id = 6`;

  it('a transaction reads its own writes, and others see them all at once', async () => {
    const db = await sessionAfter(`${table}; BEGIN; ${changes}`);
    const other = openSession({ warehouse: db.warehouse, clock: db.clock });
    const ids = 'SELECT id FROM t ORDER BY id';
    expect((await db.error('UPDATE t SET id = 1 / (id - 6)')).code).toBe('EXECUTION');
    expect([await db.column(ids), await other.column(ids)]).toEqual([
      [2, 3, 6],
      [1, 2, 3],
    ]);
    await other.sql('ALTER TABLE t ADD COLUMN later int');
    await db.sql('COMMIT');
    expect(await other.column(ids)).toEqual([2, 3, 6]);
  });

  it('ROLLBACK leaves no file', async () => {
    const db = await sessionAfter(table);
    const before = db.files();
    await db.sql(`BEGIN; ${changes}; ROLLBACK`);
    expect(db.files()).toEqual(before);
  });

  it('merge_branch joins changes to different files, and names a file that both sides changed', async () => {
    const db = await sessionAfter(`${table}; ALTER TABLE t CREATE BRANCH apart; ALTER TABLE t CREATE BRANCH clash;
      UPDATE t.branch_apart SET id = 30 WHERE id = 3; UPDATE t.branch_clash SET id = 20 WHERE id = 1;
      UPDATE t SET id = 10 WHERE id = 1; CALL system.merge_branch('t', 'apart', 'main')`);
    const error = await db.error("CALL system.merge_branch('t', 'clash', 'main')");
    expect(error).toMatchObject({ code: 'COMMIT_CONFLICT', message: expect.stringContaining('.parquet') });
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([2, 10, 30]);
  });
});
