import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

const TABLE = `CREATE TABLE t (id BIGINT NOT NULL COMMENT 'the id', \`a b\` STRING, p STRUCT<x: INT NOT NULL, y: ARRAY<INT>>, ts TIMESTAMP)
  PARTITIONED BY (bucket(4, id), day(ts), truncate(3, \`a b\`)) COMMENT 'it''s' TBLPROPERTIES ('k' = 'v')`;

describe('namespaces', () => {
  it('nest, and USE chooses where names resolve', async () => {
    const db = openSession();
    await db.sql(
      'CREATE DATABASE a; CREATE NAMESPACE test.a.b; CREATE SCHEMA IF NOT EXISTS a; USE A.b; CREATE TABLE t (x INT)',
    );
    expect(await db.rows('SHOW CURRENT NAMESPACE')).toEqual([['test', 'a.b']]);
    expect(await db.rows('SHOW NAMESPACES IN a')).toEqual([['a.b']]);
    expect(await db.column(`SHOW NAMESPACES LIKE 'A*|d.'`)).toEqual(['a', 'db']);
    expect(await db.rows('USE test.db; SHOW TABLES IN test.a.b')).toEqual([['a.b', 't', false]]);
  });

  it('keep properties', async () => {
    const db = openSession();
    await db.sql(`CREATE NAMESPACE n COMMENT 'c' WITH PROPERTIES (a = 1, b = 2);
      ALTER NAMESPACE n SET PROPERTIES (c = 3); ALTER NAMESPACE n UNSET PROPERTIES (a)`);
    expect(await db.rows('DESCRIBE NAMESPACE EXTENDED n')).toEqual([
      ['Catalog Name', 'test'],
      ['Namespace Name', 'n'],
      ['Comment', 'c'],
      ['Properties', '((b,2), (c,3))'],
    ]);
  });

  it('are dropped with what they hold only under CASCADE', async () => {
    const db = openSession();
    await db.sql('CREATE NAMESPACE a.b; CREATE TABLE a.b.t (x INT)');
    expect((await db.error('DROP NAMESPACE a')).code).toBe('ANALYSIS');
    await db.sql('DROP NAMESPACE a CASCADE; DROP NAMESPACE IF EXISTS a');
    expect(await db.column('SHOW NAMESPACES')).not.toContain('a');
  });

  it.each([
    ['CREATE NAMESPACE db', 'ALREADY_EXISTS'],
    ['CREATE NAMESPACE test', 'ANALYSIS'],
    ['USE nowhere', 'NOT_FOUND'],
    ['SET CATALOG nowhere', 'NOT_FOUND'],
    ['SHOW TABLES IN nowhere', 'NOT_FOUND'],
    ['DROP NAMESPACE nowhere', 'NOT_FOUND'],
  ])('refuse %s', async (text, code) => expect((await openSession().error(text)).code).toBe(code));
});

describe('SHOW and DESCRIBE', () => {
  it.each([
    ['SHOW CATALOGS', ['catalog'], [['test']]],
    [`SHOW TABLES LIKE 'T*'`, ['namespace', 'tableName', 'isTemporary'], [['db', 't', false]]],
    [`SHOW FUNCTIONS LIKE 'coalesce|abs|sum'`, ['function'], [['abs'], ['coalesce'], ['sum']]],
    ['SHOW COLUMNS IN t', ['col_name'], [['id'], ['a b'], ['p'], ['ts']]],
    [`SHOW TBLPROPERTIES t ('z')`, ['key', 'value'], [['z', 'Table test.db.t does not have property: z']]],
    [
      'DESCRIBE t ID',
      ['info_name', 'info_value'],
      [
        ['col_name', 'id'],
        ['data_type', 'bigint'],
        ['comment', 'the id'],
      ],
    ],
    ['DESCRIBE SELECT id + 1 FROM t', ['col_name', 'data_type', 'comment'], [['(id + 1)', 'bigint', null]]],
    [
      'DESCRIBE t',
      ['col_name', 'data_type', 'comment'],
      [
        ['id', 'bigint', 'the id'],
        ['a b', 'string', null],
        ['p', 'struct<x:int,y:array<int>>', null],
        ['ts', 'timestamp', null],
        ['', '', ''],
        ['# Partitioning', '', ''],
        ['Part 0', 'bucket(4, id)', ''],
        ['Part 1', 'days(ts)', ''],
        ['Part 2', 'truncate(3, `a b`)', ''],
      ],
    ],
  ])("%s gives Spark's answer", async (text, names, rows) => {
    const result = await openSession().sql(`${TABLE}; ${text}`);
    expect([result.columns.map((column) => column.name), result.rows]).toEqual([names, rows]);
  });

  it('lists identity partitions as columns, and details under EXTENDED', async () => {
    const rows = await openSession().rows('CREATE TABLE t (a INT) PARTITIONED BY (a); DESCRIBE EXTENDED t');
    expect(rows.slice(1, 4)).toEqual([
      ['# Partition Information', '', ''],
      ['# col_name', 'data_type', 'comment'],
      ['a', 'int', null],
    ]);
    expect(rows).toContainEqual(['_partition', 'struct<a:int>', '']);
    expect(rows).toContainEqual(['Name', 'test.db.t', '']);
    expect(rows.at(-1)).toEqual(['Statistics', '0 bytes, 0 rows', null]);
  });

  it('shows a CREATE TABLE that makes the same table', async () => {
    const db = openSession();
    const text = await db.value(`${TABLE}; SHOW CREATE TABLE t`);
    expect(text).toContain("CREATE TABLE test.db.t (\n  id BIGINT NOT NULL COMMENT 'the id',\n  `a b` STRING,\n");
    expect(await db.value(`DROP TABLE t PURGE; ${text}; SHOW CREATE TABLE t`)).toBe(text);
  });

  it("gives Impala's history, between two times", async () => {
    const db = openSession();
    await db.sql('CREATE TABLE t AS SELECT 1 a');
    await db.clock.sleep(2000);
    await db.sql('INSERT INTO t VALUES (2)');
    const history = await db.rows('SELECT * FROM t.history');
    expect(await db.rows('DESCRIBE HISTORY t')).toEqual(history);
    expect(await db.rows('DESCRIBE HISTORY t FROM now() - INTERVAL 1 SECOND')).toEqual(history.slice(1));
  });
});

describe('SET', () => {
  it('keeps a value until RESET', async () => {
    const db = openSession();
    expect(await db.rows(`SET mine = 'a b'`)).toEqual([['mine', `'a b'`]]);
    expect(await db.rows(`SET spark.sql.shuffle.partitions=1; SET TIME ZONE 'UTC'; RESET mine; SET`)).toEqual([
      ['spark.sql.session.timeZone', 'UTC'],
      ['spark.sql.shuffle.partitions', '1'],
    ]);
    expect(await db.rows('RESET; SET spark.sql.shuffle.partitions')).toEqual([
      ['spark.sql.shuffle.partitions', '<undefined>'],
    ]);
  });

  it.each([
    ['SET spark.sql.ansi.enabled = false', 'UNSUPPORTED'],
    [`SET TIME ZONE 'Asia/Tokyo'`, 'UNSUPPORTED'],
    ['SET spark.sql.legacy.timeParserPolicy = LEGACY', 'UNSUPPORTED'],
    ['SET spark.wap.brnch = audit', 'UNSUPPORTED'],
    ['SET spark.sql.sources.partitionOverwriteMode = both', 'ANALYSIS'],
  ])('refuses %s', async (text, code) => {
    const db = openSession();
    expect((await db.error(text)).code).toBe(code);
    expect(await db.rows('SET')).toEqual([]);
  });
});
