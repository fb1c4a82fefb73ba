import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

const typesOf = async (db: ReturnType<typeof openSession>, table: string) =>
  (await db.sql(`SELECT * FROM ${table}`)).columns.map((column) => column.type);

describe('CREATE TABLE', () => {
  it('makes a table with columns, no rows and no snapshot (pitfall 2)', async () => {
    const db = openSession();
    const { message } = await db.run(
      1,
      'CREATE TABLE t (a TINYINT, b VARCHAR(3), c TIMESTAMP, d TIMESTAMP_NTZ, e UUID)',
    );
    expect(message).toBe('Created table test.db.t.');
    expect(await typesOf(db, 'test.db.t')).toEqual(['int', 'string', 'timestamptz', 'timestamp', 'uuid']);
    expect(await db.rows('SELECT * FROM db.t')).toEqual([]);
    expect(await db.rows('SELECT * FROM t.snapshots')).toEqual([]);
  });

  it("gives TIMESTAMP no zone in Hive's and Impala's forms alone", async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE h (a TIMESTAMP, b TIMESTAMP WITH LOCAL TIME ZONE) PARTITIONED BY (c INT) STORED BY ICEBERG;
      CREATE TABLE i (a TIMESTAMP) PARTITIONED BY SPEC (month(a)) STORED AS ICEBERG;
      CREATE TABLE s (a TIMESTAMP) STORED AS PARQUET`);
    expect(await typesOf(db, 'h')).toEqual(['timestamp', 'timestamptz', 'int']);
    expect(await typesOf(db, 'i')).toEqual(['timestamp']);
    expect(await typesOf(db, 's')).toEqual(['timestamptz']);
  });

  it('partitions by every transform', async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (i INT, s STRING, y DATE, m DATE, d DATE, h TIMESTAMP)
        PARTITIONED BY (i, bucket(16, i), truncate(s, 2), years(y), month(m), date(d), hours(h));
      INSERT INTO t VALUES (34, 'abc', DATE '2024-03-01', DATE '2024-03-01', DATE '2024-03-01', TIMESTAMP '2024-03-01 10:30:00')`);
    expect(await db.column('SHOW PARTITIONS t')).toEqual([
      'i=34/i_bucket=3/s_trunc=ab/y_year=2024/m_month=2024-03/d_day=2024-03-01/h_hour=2024-03-01-10',
    ]);
  });

  it('copies a definition with LIKE', async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (a INT NOT NULL COMMENT 'x') PARTITIONED BY (bucket(2, a)); INSERT INTO t VALUES (1);
      CREATE TABLE u LIKE t STORED BY ICEBERG`);
    expect(await db.rows('DESCRIBE u')).toEqual(await db.rows('DESCRIBE t'));
    expect(await db.rows('TABLE u')).toEqual([]);
  });

  it("keeps version 3 with LIKE, as the model's columns may need it", async () => {
    const db = openSession();
    await db.sql(`CREATE TABLE t (a INT, d INT DEFAULT 5, v VARIANT) TBLPROPERTIES ('format-version' = '3');
      CREATE TABLE u LIKE t STORED BY ICEBERG; INSERT INTO u (a) VALUES (1)`);
    expect(await db.rows('TABLE u')).toEqual([[1, 5, null]]);
  });

  it('makes a primary key the identifier fields', async () => {
    const db = openSession();
    await db.sql('CREATE TABLE t (a INT, b INT, PRIMARY KEY (a) NOT ENFORCED) STORED AS ICEBERG');
    expect(await db.rows(`SHOW TBLPROPERTIES t ('identifier-fields')`)).toEqual([['identifier-fields', '[a]']]);
  });

  it('leaves a table alone under IF NOT EXISTS, and does not run the query', async () => {
    const db = openSession();
    await db.sql('CREATE TABLE t AS SELECT 1 AS a; CREATE TABLE IF NOT EXISTS t (b INT)');
    await db.sql(`CREATE TABLE IF NOT EXISTS t AS SELECT CAST('x' || id AS INT) AS c FROM range(1)`);
    expect(await db.rows('SELECT a FROM t')).toEqual([[1]]);
  });

  it('replaces a table from itself, and keeps its history and refs', async () => {
    const db = openSession();
    await db.sql(`CREATE OR REPLACE TABLE t AS SELECT 1 AS a; ALTER TABLE t CREATE TAG old;
      REPLACE TABLE t PARTITIONED BY (b) AS SELECT a + 1 AS b FROM t`);
    expect(await db.rows('SELECT b FROM t')).toEqual([[2]]);
    expect(await db.rows('SELECT a FROM t.old')).toEqual([[1]]);
  });

  it.each([
    ['CREATE TABLE t (a INT)', 'ALREADY_EXISTS', 'db.t'],
    ['CREATE TABLE nowhere.u (a INT)', 'NOT_FOUND', 'nowhere'],
    ['REPLACE TABLE u (a INT)', 'NOT_FOUND', 'db.u'],
    ['CREATE TABLE u', 'ANALYSIS', 'column'],
    ['CREATE TABLE u (a INT, A INT)', 'ANALYSIS', 'A'],
    ['CREATE TABLE u (a INT) PARTITIONED BY (b)', 'ANALYSIS', 'b'],
    ['CREATE TABLE u (a INT) PARTITIONED BY (day(a))', 'ANALYSIS', 'day'],
    ['CREATE TABLE u (a INT) PARTITIONED BY (bucket(0, a))', 'ANALYSIS', 'at least 1'],
    ['CREATE TABLE u (a INT) AS SELECT 1', 'ANALYSIS', 'from the query'],
    ['CREATE TABLE u (a ARRAY<INTERVAL DAY>)', 'ANALYSIS', 'interval day'],
    ['CREATE TABLE u LIKE t', 'UNSUPPORTED', 'LIKE'],
    [`CREATE TABLE u AS SELECT CAST('x' || id AS INT) AS a FROM range(1)`, 'EXECUTION', 'x0'],
  ])('refuses %s', async (text, code, cause) => {
    const db = openSession();
    await db.sql('CREATE TABLE t (a INT)');
    expect(await db.error(text)).toMatchObject({
      code,
      message: expect.stringContaining(cause),
      position: { line: 1 },
    });
    expect(await db.rows('SHOW TABLES')).toEqual([['db', 't', false]]);
  });
});

describe('DROP and RENAME', () => {
  it('drops a table, with or without its files', async () => {
    const db = openSession();
    await db.sql('CREATE TABLE t AS SELECT 1 a; CREATE TABLE u AS SELECT 1 a');
    expect((await db.run(1, 'DROP TABLE t')).message).toBe('Dropped table test.db.t. Its files were kept.');
    expect((await db.run(2, 'DROP TABLE u PURGE')).message).toBe('Dropped table test.db.u and deleted 4 files.');
    await db.sql('DROP TABLE IF EXISTS t; DROP TABLE IF EXISTS nowhere.t PURGE');
    expect((await db.error('DROP TABLE t')).code).toBe('NOT_FOUND');
  });

  it('keeps a renamed table in its namespace, unless told another', async () => {
    const db = openSession();
    await db.sql('CREATE NAMESPACE n; CREATE TABLE n.t AS SELECT 1 a; ALTER TABLE n.t RENAME TO u');
    expect(await db.rows('TABLE n.u')).toEqual([[1]]);
    await db.sql('ALTER TABLE n.u RENAME TO test.db.v');
    expect(await db.rows('TABLE v')).toEqual([[1]]);
    expect(await db.rows('SHOW TABLES IN n')).toEqual([]);
  });
});
