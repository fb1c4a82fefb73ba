import { describe, expect, it } from 'vitest';
import { inspecting } from '../../../support/inspect';

const create = (version: number, layout = '') =>
  `CREATE TABLE t (id int NOT NULL, v string) ${layout} TBLPROPERTIES ('format-version' = '${version}');
   ALTER TABLE t SET IDENTIFIER FIELDS id; INSERT INTO t VALUES (1, 'old'), (2, 'old')`;
const upsert = (query: string, more = '') =>
  `CREATE OR REPLACE TEMPORARY VIEW s AS ${query}; CALL system.upsert('t', 's'${more})`;
const values = (rows: string) => upsert(`SELECT * FROM VALUES ${rows} AS v(id, v)`);
const ALL = 'SELECT * FROM t ORDER BY id';

describe.each([2, 3])('upsert in format version %i', (version) => {
  it('replaces rows by equality deletes, and reads no data file', async () => {
    const db = await inspecting(create(version));
    const result = await db.sql(values("(2, 'new'), (3, 'new')"));
    expect(result.rows).toEqual([['2', 1, 1, 0]]);
    expect(result.stats.filesRead).toBe(0);
    expect(await db.rows(ALL)).toEqual([
      [1, 'old'],
      [2, 'new'],
      [3, 'new'],
    ]);
    expect(await db.rows('SELECT content, record_count, equality_ids FROM t.delete_files')).toEqual([[2, '2', [1]]]);
    expect(await db.rows("CALL system.verify_table('t')")).toEqual([]);
  });

  it('lets the last row of a key win, across partitions and files, whatever the sort order', async () => {
    const db =
      await inspecting(`${create(version, 'PARTITIONED BY (bucket(2, id))')}; ALTER TABLE t WRITE ORDERED BY v DESC;
      ALTER TABLE t SET TBLPROPERTIES ('write.target-file-size-bytes' = '1')`);
    const [[rows, files]] = await db.rows(
      upsert('SELECT n % 7 AS id, string(n) AS v FROM (SELECT explode(sequence(0, 699)) n)'),
    );
    expect([rows, files > 2]).toEqual(['700', true]);
    expect(await db.rows(ALL)).toEqual([0, 1, 2, 3, 4, 5, 6].map((id) => [id, String(693 + id)]));
    expect(
      await db.rows('SELECT content, file_format, sum(record_count) FROM t.delete_files GROUP BY ALL ORDER BY 1'),
    ).toEqual([
      [1, version === 3 ? 'PUFFIN' : 'PARQUET', '693'],
      [2, 'PARQUET', '7'],
    ]);
  });
});

describe('upsert', () => {
  it.each([
    ['', 'ADD PARTITION FIELD bucket(4, id)'],
    ['PARTITIONED BY (bucket(2, id))', 'REPLACE PARTITION FIELD id_bucket WITH id'],
    ['PARTITIONED BY (v)', 'DROP PARTITION FIELD v'],
  ])('reaches files of an older spec after "%s" and %s', async (layout, change) => {
    const db = await inspecting(
      `${create(2, layout)}; ALTER TABLE t ${change}; ${values("(2, 'a'), (3, 'a')")}; ${values("(3, 'b')")}`,
    );
    expect(await db.rows(ALL)).toEqual([
      [1, 'old'],
      [2, 'a'],
      [3, 'b'],
    ]);
  });

  it('takes a key of several fields, some in a struct', async () => {
    const db =
      await inspecting(`CREATE TABLE t (v int, k struct<note: string, n: int NOT NULL> NOT NULL, b binary NOT NULL) PARTITIONED BY (k.n);
      ALTER TABLE t SET IDENTIFIER FIELDS b, k.n; INSERT INTO t VALUES (1, ('x', 1), X'01'), (2, ('x', 1), X'02')`);
    await db.sql(upsert("VALUES (3, ('y', 1), X'01'), (4, ('z', 1), X'01')"));
    expect(await db.column('SELECT v FROM t ORDER BY v')).toEqual([2, 4]);
  });

  it('matches columns by name, writes to a branch, and commits nothing for no rows', async () => {
    const db =
      await inspecting(`${create(2)}; ALTER TABLE t CREATE BRANCH b; ${upsert("SELECT 'new' v, 1L id", ", 'b'")};
      ${upsert('SELECT 2 id', ", 'b'")}; ${upsert('SELECT * FROM t WHERE false')}`);
    expect(await db.rows('SELECT * FROM t.branch_b ORDER BY id')).toEqual([
      [1, 'new'],
      [2, null],
    ]);
    expect(await db.value('SELECT count(*) FROM t.history')).toBe('1');
  });

  it.each([
    [create(1), values("(1, 'a')"), 'ANALYSIS', 'format version 1'],
    ['CREATE TABLE t (id int, v string)', values("(1, 'a')"), 'ANALYSIS', 'identifier fields'],
    [create(2, 'PARTITIONED BY (v)'), values("(1, 'a')"), 'ANALYSIS', 'partitioned by v'],
    [
      `${create(2, 'PARTITIONED BY (v)')}; ALTER TABLE t REPLACE PARTITION FIELD v WITH id`,
      values("(1, 'a')"),
      'ANALYSIS',
      'still partitioned by v',
    ],
    [create(2), upsert("SELECT 'a' v"), 'ANALYSIS', 'no value for id'],
    [create(2), upsert('SELECT 1 id, 2 w'), 'ANALYSIS', 'w'],
    [create(2), values("(NULL, 'a'), (1, 'a')"), 'EXECUTION', 'id is required'],
    [create(2), "CALL system.upsert('t', 'nothing')", 'NOT_FOUND', 'nothing'],
    [create(2), "CALL system.upsert('t', 'SELECT 1')", 'ANALYSIS', 'not the name of a view'],
  ])('refuses what it cannot do exactly, and leaves no file (%#)', async (script, call, code, words) => {
    const db = await inspecting(script);
    const before = [...db.io.files.keys()];
    expect(await db.error(call)).toMatchObject({ code, message: expect.stringContaining(words) });
    expect([...db.io.files.keys()]).toEqual(before);
  });
});
