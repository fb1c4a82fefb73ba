import { describe, expect, it } from 'vitest';
import { forEachCommand, MODES, sessionAfter } from './support';

const merge = (source: string, clauses: string, how = '') =>
  `MERGE ${how} INTO t USING (${source}) s ON t.id = s.id ${clauses}`;

describe.each(MODES)('MERGE under %s', (mode) => {
  const table = `CREATE TABLE t (id int, s string) ${forEachCommand('mode', mode)};
    INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')`;

  it('takes the first clause that fits, and counts its rows under Spark’s keys', async () => {
    const clauses = `WHEN MATCHED AND t.id = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *
      WHEN NOT MATCHED BY SOURCE AND id = 3 THEN UPDATE SET s = 'alone'`;
    const db = await sessionAfter(`${table}; ${merge("SELECT explode(array(1, 2, 5, 6)) id, 'new' s", clauses)}`);
    expect(await db.all()).toEqual([
      [2, 'new'],
      [3, 'alone'],
      [4, 'd'],
      [5, 'new'],
      [6, 'new'],
    ]);
    const counts = Object.entries(await db.summary()).filter(([key]) => key.startsWith('spark.merge-into.'));
    expect(Object.fromEntries(counts.map(([key, count]) => [key.split('rows-')[1], Number(count)]))).toEqual({
      copied: mode === 'copy-on-write' ? 1 : 0,
      inserted: 2,
      updated: 2,
      deleted: 1,
      'matched-updated': 1,
      'matched-deleted': 1,
      'not-matched-by-source-updated': 1,
      'not-matched-by-source-deleted': 0,
    });
  });

  it('lets a row be matched twice only if it is deleted either way, or not changed at all', async () => {
    const db = await sessionAfter(table);
    const twice = "SELECT explode(array(1, 1)) id, 'x' s";
    for (const clause of ['WHEN MATCHED THEN UPDATE SET *', "WHEN MATCHED AND s.s = 'x' THEN DELETE"]) {
      expect(await db.error(merge(twice, clause))).toMatchObject({
        code: 'EXECUTION',
        message: expect.stringContaining('id = 1'),
      });
    }
    await db.sql(merge(twice, 'WHEN NOT MATCHED THEN INSERT *'));
    await db.sql(merge(twice, 'WHEN MATCHED THEN DELETE'));
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([2, 3, 4]);
  });
});

describe('MERGE WITH SCHEMA EVOLUTION', () => {
  const table = `CREATE TABLE t (id int, s string, p struct<a: int>) PARTITIONED BY (id); INSERT INTO t VALUES (1, 'a', struct(1))`;
  const evolving = (source: string, clauses: string) => merge(source, clauses, 'WITH SCHEMA EVOLUTION');

  it('adds and widens columns for *, and leaves alone those that the source lacks', async () => {
    const source = "SELECT explode(array(1L, 5000000000L)) id, named_struct('b', 3, 'a', 2) p, true AS added";
    const db = await sessionAfter(
      `${table}; ${evolving(source, 'WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *')}`,
    );
    expect(await db.all()).toEqual([
      ['1', 'a', { a: 2, b: 3 }, true],
      ['5000000000', null, { a: 2, b: 3 }, true],
    ]);
  });

  it('adds only what is assigned under its own name', async () => {
    const source = "SELECT 1 id, 7 x, 8 y, named_struct('e', 1, 'f', 2) p";
    const db = await sessionAfter(
      `${table}; ${evolving(source, 'WHEN MATCHED THEN UPDATE SET x = s.x, p.e = s.p.e, s = y')}`,
    );
    expect(await db.all()).toEqual([[1, '8', { a: 1, e: 1 }, 7]]);
  });

  it('leaves the schema as it was if the rows fail', async () => {
    const db = await sessionAfter(table);
    const before = db.files();
    const error = await db.error(evolving('SELECT explode(array(1, 1)) id, 7 x', 'WHEN MATCHED THEN UPDATE SET *'));
    expect(error.code).toBe('EXECUTION');
    expect(db.files()).toEqual(before);
    expect(await db.all()).toEqual([[1, 'a', { a: 1 }]]);
  });
});
