import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

async function twoSessions() {
  const db = openSession();
  await db.sql('CREATE TABLE t (a INT NOT NULL); INSERT INTO t VALUES (1); CREATE TABLE u (a INT)');
  return [db, openSession({ warehouse: db.warehouse })];
}

const ALL = 'SELECT a FROM t ORDER BY a';

describe('a transaction', () => {
  it('reads its own writes, and shows them to others in one commit', async () => {
    const [db, other] = await twoSessions();
    await db.sql('BEGIN; INSERT INTO t VALUES (2); ALTER TABLE t ADD COLUMN b INT; UPDATE t SET b = a * 10');
    expect(await db.column('SELECT b FROM t ORDER BY a')).toEqual([10, 20]);
    expect(await other.rows('TABLE t')).toEqual([[1]]);
    await db.sql('COMMIT');
    expect(await other.column('SELECT b FROM t ORDER BY a')).toEqual([10, 20]);
    expect(await other.value('SELECT count(*) FROM t.metadata_log_entries')).toBe('3');
  });

  it('leaves nothing after ROLLBACK', async () => {
    const [db] = await twoSessions();
    expect(await db.column(`BEGIN; DELETE FROM t; INSERT INTO t VALUES (2); ROLLBACK; ${ALL}`)).toEqual([1]);
  });

  it('stays as it was when a statement fails', async () => {
    const [db] = await twoSessions();
    await db.error('BEGIN; INSERT INTO u VALUES (1 / 0)');
    await db.error('INSERT INTO t VALUES (2); INSERT INTO t VALUES (3), (NULL)');
    expect(await db.column(`COMMIT; ${ALL}`)).toEqual([1, 2]);
  });

  it('repeats its reads, and keeps the appends of others', async () => {
    const [db, other] = await twoSessions();
    await db.sql('BEGIN; TABLE t');
    await other.sql('INSERT INTO t VALUES (3)');
    expect(await db.column(`INSERT INTO t VALUES (2); ${ALL}`)).toEqual([1, 2]);
    expect(await db.column(`COMMIT; ${ALL}`)).toEqual([1, 2, 3]);
  });

  it('conflicts with a change made after its first read, and is then over', async () => {
    const [db, other] = await twoSessions();
    await db.sql('BEGIN; TABLE t');
    await other.sql('UPDATE t SET a = a + 10');
    await db.sql('UPDATE t SET a = a + 1');
    expect(await db.error('COMMIT')).toMatchObject({
      code: 'COMMIT_CONFLICT',
      message: expect.stringContaining('rolled back'),
    });
    expect(await db.column(`BEGIN; ${ALL}`)).toEqual([11]);
  });

  it.each([
    ['BEGIN; INSERT INTO t VALUES (2); INSERT INTO u VALUES (2)', 'UNSUPPORTED'],
    ['BEGIN; CREATE TABLE v (a INT)', 'UNSUPPORTED'],
    ['BEGIN; DROP TABLE t', 'UNSUPPORTED'],
    ['BEGIN; BEGIN', 'ANALYSIS'],
    ['COMMIT', 'ANALYSIS'],
    ['ROLLBACK', 'ANALYSIS'],
  ])('refuses %s', async (script, code) => {
    const [db] = await twoSessions();
    expect((await db.error(script)).code).toBe(code);
  });
});
