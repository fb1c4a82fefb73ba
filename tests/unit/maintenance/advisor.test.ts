import { describe, expect, it } from 'vitest';
import { inspecting } from '../../support/inspect';
import { openSession } from '../../support/session';

type Db = Awaited<ReturnType<typeof inspecting>>;

const ADVISE = "CALL system.advise_layout('db.t')";
const table = (layout = '') => `
  CREATE TABLE t (x INT, y BIGINT, \`the day\` DATE, s STRUCT<city: STRING>, pad STRING) ${layout}
    TBLPROPERTIES ('write.target-file-size-bytes' = '12000');
  INSERT INTO t SELECT pmod(hash(id, 1), 1024), pmod(hash(id, 2), 1024), DATE '2024-01-01' + pmod(hash(id, 3), 360),
    named_struct('city', 'c' || pmod(hash(id, 4), 6)), md5(string(id)) FROM range(6000)`;
const queries = (conditions: string[]) => conditions.map((each) => `SELECT max(pad) FROM t WHERE ${each}`);

async function skipped(db: Db, conditions: string[]) {
  const total = Number(await db.value('SELECT sum(file_size_in_bytes) FROM t.data_files'));
  let read = 0;
  for (const query of queries(conditions)) {
    const { runId } = await db.traced(`EXPLAIN ${query}`);
    const { items } = await db.inspect.scanFiles({ runId, scan: 0 }, { only: 'kept' }, { offset: 0, limit: 1000 });
    read += items.reduce((sum, { bytes }) => sum + bytes, 0);
  }
  return 1 - read / conditions.length / total;
}

describe('advise_layout', () => {
  it.each([
    ['ranges of one column', '', ['x < 100', 'x BETWEEN 500 AND 550'], { order: 'x' }],
    ['either of two columns', '', ['x < 128', 'y >= 896', 'x >= 896', 'y < 128'], { order: 'zorder(x, y)' }],
    [
      'a nested field and a date',
      'PARTITIONED BY (bucket(3, y))',
      ["s.city = 'c1'", "`the day` = DATE '2024-05-05'"],
      { spec: expect.stringContaining('s.city') },
    ],
  ])(
    'predicts what queries on %s skip once its statements have run',
    async (_, layout, conditions, best: Record<string, string>) => {
      const db = await inspecting(`${table(layout)}; ${queries(conditions).join(';')}`);
      const rows = await db.rows(ADVISE);
      const [, spec, order, predicted, , statements] = rows[0];
      expect({ spec, order }).toMatchObject(best);
      expect(rows.map((row) => row[3])).toEqual(rows.map((row) => row[3]).sort((a, b) => b - a));
      const before = await skipped(db, conditions);
      expect(rows.find((row) => row[5] === null)![3]).toBeCloseTo(before, 2);
      await db.sql(statements);
      const after = await skipped(db, conditions);
      expect(after).toBeGreaterThan(before + 0.5);
      expect(Math.abs(after - predicted)).toBeLessThan(0.05);
      expect(await db.value('SELECT count(*) FROM t')).toBe('6000');
    },
  );

  it('expects no skipping from a sort where files have no bounds', async () => {
    const db = await inspecting(
      `${table()}; ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = 'avro'); ${queries(['x < 9'])[0]}`,
    );
    expect(new Set((await db.rows(ADVISE)).map((row) => row[3]))).toEqual(new Set([0]));
  });

  it('counts only filtered scans of this table that ran, and follows a changed schema', async () => {
    const db = await inspecting(`${table()}; CREATE TABLE u AS SELECT 1 AS x;
      SELECT * FROM u WHERE x = 1; SELECT max(x) FROM t; EXPLAIN SELECT * FROM t WHERE x = 1`);
    expect((await db.error(ADVISE)).message).toMatch(/No query in the history filters test.db.t/);
    await db.sql(`${queries(['x = 5', 'y = 5', 'y = 6']).join(';')}; ALTER TABLE t DROP COLUMN y;
      ALTER TABLE t ALTER COLUMN x TYPE BIGINT; ALTER TABLE t RENAME COLUMN x TO w`);
    expect((await db.rows(ADVISE))[0].slice(1, 3).join()).toMatch(/\bw\b/);
  });

  it('takes the history from before a reload without running it, and forgets a cleared one', async () => {
    const db = openSession({ warehouse: (await inspecting(table())).warehouse });
    await db.recall([
      'SELECT * FROM t WHERE y > 1000; DELETE FROM t WHERE x > 0',
      'SELECT t WHERE (',
      'SELECT * FROM t WHERE gone = 1',
    ]);
    expect((await db.rows(ADVISE))[0][2]).toBe('y');
    expect(await db.value('SELECT count(*) FROM t WHERE x >= 0')).toBe('6000');
    await db.recall([]);
    expect((await db.error(ADVISE)).code).toBe('ANALYSIS');
  });
});
