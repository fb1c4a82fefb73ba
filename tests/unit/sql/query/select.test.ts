import { beforeAll, describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

const db = openSession();
beforeAll(
  () =>
    db.sql(`CREATE TABLE t (id INT, amount INT, place STRUCT<city: STRING>) USING iceberg;
      INSERT INTO t VALUES (1, 10, NULL), (5, NULL, NULL)`),
  60_000,
);

describe('an error in a query', () => {
  it.each([
    ['SELECT id,\n  amuont FROM t', 2, 3, 'amount'],
    ['SELECT a.id FROM t a WHERE a.amout > 1', 1, 28, 'a.amount'],
    ['SELECT place.ctiy FROM t', 1, 8, 'city'],
    ['SELECT 1 + coalesec(id, 0) FROM t', 1, 12, 'coalesce'],
    ['SELECT id FROM t a, t b', 1, 8, 'a.id or b.id'],
    ['SELECT id, amount FROM t GROUP BY id', 1, 12, 'GROUP BY'],
    ['SELECT id FROM t WHERE sum(id) > 1', 1, 24, 'HAVING'],
    ['SELECT rank() OVER wnd FROM t WINDOW wind AS (ORDER BY id)', 1, 8, 'wind'],
    ['SELECT * FROM t a JOIN t b USING (idd)', 1, 19, 'id'],
    ["SELECT mask('a', lower => 'y')", 1, 18, 'lowerChar'],
  ])('has a position and a hint: %s', async (sql, line, column, hint) => {
    expect(await db.error(sql)).toMatchObject({
      code: 'ANALYSIS',
      position: { line, column },
      hint: expect.stringContaining(hint),
    });
  });

  it.each([
    ['SELECT explode(array(id)) AS v FROM t GROUP BY id HAVING v = 1', 'before it is generated'],
    ['SELECT explode(array(id)) AS v, rank() OVER (ORDER BY v) FROM t GROUP BY id', 'before it is generated'],
    ['SELECT transform(array(1), x -> x IN (SELECT id FROM t b WHERE b.id = a.id)) FROM t a', 'lambda'],
    ["SELECT listagg(id, ',', 1, 2) FROM t", 'at most 2'],
  ])('names the cause: %s', async (sql, message) => {
    expect(await db.error(sql)).toMatchObject({ code: 'ANALYSIS', message: expect.stringContaining(message) });
  });
});

describe('random values', () => {
  it('are the same in every use of a WITH query', async () => {
    expect(
      await db.rows(`WITH r AS (SELECT id, rand() AS v FROM range(50))
        SELECT count(*), max(a.v) = (SELECT max(v) FROM r) FROM r a JOIN r b ON a.id = b.id AND a.v = b.v`),
    ).toEqual([['50', true]]);
  });

  it('are the same in every use of an alias', async () => {
    expect(await db.value('SELECT every(v = w) FROM (SELECT rand() AS v, v AS w FROM range(50))')).toBe(true);
  });
});

describe('where Spark loses rows or fails for no reason of the query', () => {
  it('a left lateral join keeps a row for which a generator gives none', async () => {
    expect(await db.rows('SELECT id, v FROM t LEFT JOIN LATERAL explode(array_compact(array(amount))) e(v)')).toEqual([
      [1, 10],
      [5, null],
    ]);
  });

  it("an aggregate in ORDER BY reads the column that an item's alias hides", async () => {
    expect(await db.column('SELECT sum(-id) AS id FROM t GROUP BY amount ORDER BY max(id) DESC')).toEqual(['-5', '-1']);
  });
});

describe('a very large query', { timeout: 120_000 }, () => {
  const many = (count: number, item: (i: number) => string, separator = ', ') =>
    Array.from({ length: count }, (_, i) => item(i)).join(separator);

  it.each([
    ['100,000 rows of VALUES', () => `SELECT count(*) FROM VALUES ${many(100_000, (i) => `(${i}, 'x')`)}`, '100000'],
    ['an IN list of 10,000', () => `SELECT sum(id) FROM t WHERE id IN (${many(10_000, (i) => `${i + 2}`)})`, '5'],
    ['10,000 ORs', () => `SELECT sum(id) FROM t WHERE ${many(10_000, (i) => `id = ${i} AND amount > 0`, ' OR ')}`, '1'],
    [
      '5,000 WHENs',
      () => `SELECT max(CASE ${many(5000, (i) => `WHEN id = ${4999 - i} THEN ${i}`, ' ')} END) FROM t`,
      4998,
    ],
    ['2,000 UNIONs', () => `SELECT count(*) FROM (${many(2000, (i) => `SELECT ${i % 7}`, ' UNION ')})`, '7'],
    [
      '2,000 columns',
      () => `SELECT max(c1999) FROM (SELECT DISTINCT ${many(2000, (i) => `id + ${i} AS c${i}`)} FROM t)`,
      2004,
    ],
  ])('may have %s', async (_, sql, expected) => {
    expect(await db.value(sql())).toBe(expected);
  });
});
