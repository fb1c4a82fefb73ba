import { describe, expect, it } from 'vitest';
import { sessionAfter } from './support';

describe('INSERT', () => {
  const flat = 'CREATE TABLE t (id int NOT NULL, s string, d decimal(5,2))';

  it('takes columns by position, by list and by name, and casts as Spark does', async () => {
    const db = await sessionAfter(`${flat};
      INSERT INTO t VALUES (1.9, 5, 1.005);
      INSERT INTO t (d, ID) VALUES (3, 2);
      INSERT INTO t BY NAME SELECT 'x' AS S, 3 AS id;
      INSERT INTO t VALUES (4, DEFAULT, DEFAULT);
      INSERT INTO t SELECT 5, DEFAULT, 1`);
    expect(await db.all()).toEqual([
      [1, '5', '1.01'],
      [2, null, '3.00'],
      [3, 'x', null],
      [4, null, null],
      [5, null, '1.00'],
    ]);
  });

  it.each([
    ["VALUES (6, 'a')", 'ANALYSIS', /2 values for the 3 columns/],
    ["(s) VALUES ('a')", 'ANALYSIS', /no value for id/],
    ['(id, id) VALUES (1, 1)', 'ANALYSIS', /id twice/],
    ['BY NAME SELECT 1 AS id, 2 AS other', 'ANALYSIS', /other/],
    ["VALUES ('7', 'a', 1)", 'ANALYSIS', /string to id/i],
    ["VALUES (2147483648, 'a', 1)", 'EXECUTION', /\bid\b/],
    ["VALUES (7, 'a', 1000)", 'EXECUTION', /\bd\b/],
    ["VALUES (NULL, 'a', 1)", 'EXECUTION', /\bid\b/],
  ])('refuses %s and names the column', async (rest, code, message) => {
    const db = await sessionAfter(flat);
    expect(await db.error(`INSERT INTO t ${rest}`)).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it('matches the fields of structs by position, and by name under BY NAME', async () => {
    const value = "named_struct('b', 1, 'a', 2)";
    const db = await sessionAfter(`CREATE TABLE t (id int, p struct<a: int, b: int>, l array<struct<a: int, b: int>>);
      INSERT INTO t VALUES (1, ${value}, array(${value}));
      INSERT INTO t BY NAME SELECT 2 id, ${value} p, array(${value}) l`);
    expect(await db.all()).toEqual([
      [1, { a: 1, b: 2 }, [{ a: 1, b: 2 }]],
      [2, { a: 2, b: 1 }, [{ a: 2, b: 1 }]],
    ]);
    expect((await db.error("INSERT INTO t BY NAME SELECT named_struct('b', 1) p")).message).toMatch(
      /lacks the field a/,
    );
  });
});

describe('INSERT OVERWRITE', () => {
  const table = `CREATE TABLE t (id int, p int, q string) PARTITIONED BY (p, q);
    INSERT INTO t VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'a'), (4, NULL, 'a')`;
  const dynamic = 'SET spark.sql.sources.partitionOverwriteMode = dynamic;';

  it.each([
    ["INSERT OVERWRITE t VALUES (9, 1, 'a')", [9]],
    ["INSERT OVERWRITE t PARTITION (p = '1', q) VALUES (9, 'a')", [3, 4, 9]],
    ["INSERT OVERWRITE t PARTITION (p = NULL) VALUES (9, 'z')", [1, 2, 3, 9]],
    [`${dynamic} INSERT OVERWRITE t PARTITION (p = 1, q) VALUES (9, 'a')`, [2, 3, 4, 9]],
    [`${dynamic} INSERT OVERWRITE t SELECT * FROM t WHERE false`, [1, 2, 3, 4]],
    ["INSERT INTO t REPLACE WHERE q = 'a' VALUES (9, 5, 'z')", [2, 9]],
  ])('%s leaves the right rows', async (statement, ids) => {
    const db = await sessionAfter(`${table}; ${statement}`);
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual(ids);
  });

  it.each([
    ["INSERT INTO t PARTITION (id = 1) VALUES (1, 'a')", /id is not a partition column/],
    ["INSERT INTO t REPLACE WHERE id % 2 = 1 VALUES (6, 1, 'a')", /only compare columns with constants/],
  ])('refuses %s', async (statement, message) => {
    expect((await (await sessionAfter(table)).error(statement)).message).toMatch(message);
  });
});
