import { describe, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

async function tableOf(definition: string, ...rows: string[]) {
  const db = openSession();
  await db.sql([`CREATE TABLE t ${definition}`, ...rows.map((row) => `INSERT INTO t VALUES ${row}`)].join(';'));
  return db;
}

describe('changing columns', () => {
  it('follows ids through drops, renames and re-added names (pitfall 24)', async () => {
    const db = await tableOf('(a INT, b INT)', '(1, 2)');
    await db.sql('ALTER TABLE t DROP COLUMN a; ALTER TABLE t RENAME COLUMN b TO a; ALTER TABLE t ADD COLUMN b INT');
    expect(await db.rows('SELECT a, b FROM t WHERE a = 2')).toEqual([[2, null]]);
  });

  it('adds and renames at any depth (pitfall 25)', async () => {
    const db = await tableOf(
      '(p STRUCT<x: INT>, l ARRAY<STRUCT<x: INT>>)',
      `(named_struct('x', 1), array(named_struct('x', 2)))`,
    );
    await db.sql(`ALTER TABLE t ADD COLUMNS (m MAP<STRING, ARRAY<INT>>, l.element.z INT FIRST);
      ALTER TABLE t RENAME COLUMN p.x TO y; ALTER TABLE t ALTER COLUMN p.y TYPE BIGINT`);
    expect(await db.rows('TABLE t')).toEqual([[{ y: '1' }, [{ z: null, x: 2 }], null]]);
  });

  it("takes a restated nested type, and points the way into a list's element", async () => {
    const db = await tableOf('(l ARRAY<STRUCT<x: INT>>)');
    await db.sql('ALTER TABLE t ALTER COLUMN l TYPE ARRAY<STRUCT<x: INT>>');
    expect((await db.error('ALTER TABLE t ADD COLUMN l.y INT')).hint).toBe('Did you mean l.element.y?');
  });

  it('comments, moves and relaxes', async () => {
    const db = await tableOf('(a INT NOT NULL, b INT)');
    await db.sql(`ALTER TABLE t ALTER COLUMN a COMMENT 'x', b FIRST; ALTER TABLE t ALTER a DROP NOT NULL;
      INSERT INTO t VALUES (1, NULL)`);
    expect(await db.rows('DESCRIBE t')).toEqual([
      ['b', 'int', null],
      ['a', 'int', 'x'],
    ]);
  });

  it("renames, widens and moves with Hive's CHANGE COLUMN", async () => {
    const db = await tableOf('(a INT, ts TIMESTAMP, l ARRAY<INT>) STORED BY ICEBERG', '(1, NULL, NULL)');
    await db.sql(`ALTER TABLE t CHANGE COLUMN a b BIGINT COMMENT 'x' AFTER ts;
      ALTER TABLE t CHANGE ts at TIMESTAMP; ALTER TABLE t CHANGE l m ARRAY<INT>`);
    expect(await db.rows('DESCRIBE t')).toEqual([
      ['at', 'timestamp_ntz', null],
      ['b', 'bigint', 'x'],
      ['m', 'array<int>', null],
    ]);
    expect(await db.rows('SELECT b FROM t')).toEqual([['1']]);
  });

  it('keeps the values of the columns that REPLACE COLUMNS lists', async () => {
    const db = await tableOf('(a INT, b INT, c STRING)', `(1, 2, 'x')`);
    await db.sql('ALTER TABLE t REPLACE COLUMNS (a INT, c STRING)');
    expect(await db.rows('TABLE t')).toEqual([[1, 'x']]);
  });

  it.each([
    ['ADD COLUMN c INT NOT NULL', 'NOT NULL'],
    ['ADD COLUMNS (c INT, a INT)', 'already exists'],
    ['ALTER COLUMN a TYPE STRING', 'from int to string'],
    ['ALTER COLUMN a TYPE SMALLINT', 'from int to smallint'],
    ['ALTER COLUMN a SET NOT NULL', 'nulls'],
    ['DROP COLUMN b', 'partition field'],
    ['DROP COLUMN zz', 'zz'],
    ['RENAME COLUMN a TO A', 'already has that name'],
    ['SET IDENTIFIER FIELDS a', 'a'],
    ['REPLACE COLUMNS (b INT, a INT)', 'move a'],
    ['REPLACE COLUMNS (a BIGINT, b INT)', 'type of a'],
    ['REPLACE COLUMNS (a INT, b INT, c INT)', 'add c'],
    [`SET TBLPROPERTIES ('sort-order' = 'a')`, 'reserved'],
    [`SET TBLPROPERTIES ('current-snapshot-id' = 'x')`, "snapshot's id"],
    ['DROP PARTITION FIELD a', 'no partition field a'],
    ['DROP PARTITION (a = 1)', 'not partitioned by the value of a'],
  ])('refuses %s, and commits nothing', async (change, reason) => {
    const db = await tableOf('(a INT, b INT) PARTITIONED BY (b)');
    expect(await db.error(`ALTER TABLE t ${change}`)).toMatchObject({
      code: 'ANALYSIS',
      message: expect.stringContaining(reason),
    });
    expect(await db.value('SELECT count(*) FROM t.metadata_log_entries')).toBe('1');
  });
});

describe('changing the layout', () => {
  it('reads old files after their partition source is dropped (pitfall 22)', async () => {
    const db = await tableOf('(a INT, b INT) PARTITIONED BY (bucket(8, a))', '(1, 2)');
    await db.sql(`ALTER TABLE t REPLACE PARTITION FIELD bucket(8, a) WITH bucket(4, b);
      ALTER TABLE t DROP COLUMN a; INSERT INTO t VALUES (3)`);
    expect(await db.column('SELECT b FROM t WHERE b IN (2, 3) ORDER BY b')).toEqual([2, 3]);
    expect((await db.error('ALTER TABLE t DROP COLUMN b')).code).toBe('ANALYSIS');
  });

  it('adds, drops and replaces partition fields', async () => {
    const db = await tableOf('(a INT, s STRING) PARTITIONED BY (a)', `(1, 'xy')`);
    await db.sql(`ALTER TABLE t ADD PARTITION FIELD truncate(1, s) AS initial; INSERT INTO t VALUES (2, 'yz');
      ALTER TABLE t DROP PARTITION FIELD initial; INSERT INTO t VALUES (NULL, 'z');
      ALTER TABLE t SET PARTITION SPEC (s); INSERT INTO t VALUES (4, 'w')`);
    expect(await db.column('SHOW PARTITIONS t')).toEqual(['a=1', 'a=2/initial=y', 'a=null', 's=w']);
  });

  it.each([
    ['ORDERED BY a DESC, bucket(2, a)', 'a DESC NULLS LAST, bucket(2, a) ASC NULLS FIRST', 'range'],
    ['LOCALLY ORDERED BY a NULLS LAST', 'a ASC NULLS LAST', undefined],
    ['DISTRIBUTED BY PARTITION ORDERED BY a', 'a ASC NULLS FIRST', 'hash'],
    ['DISTRIBUTED BY PARTITION', undefined, 'hash'],
    ['UNORDERED', undefined, 'none'],
  ])('sets WRITE %s', async (clause, order, mode) => {
    const db = await tableOf('(a INT) WRITE ORDERED BY a');
    const properties = Object.fromEntries(await db.rows(`ALTER TABLE t WRITE ${clause}; SHOW TBLPROPERTIES t`));
    expect([properties['sort-order'], properties['write.distribution-mode']]).toEqual([order, mode]);
  });

  it('deletes whole partitions', async () => {
    const db = await tableOf(
      '(a INT, b STRING) PARTITIONED BY (a, b)',
      `(1, 'x'), (2, 'x'), (2, 'y'), (3, NULL), (4, 'z')`,
    );
    await db.sql(
      `ALTER TABLE t DROP PARTITION (a > 1, b == 'x'), PARTITION (b = NULL); TRUNCATE TABLE t PARTITION (A = 4)`,
    );
    expect(await db.rows('SELECT * FROM t ORDER BY a')).toEqual([
      [1, 'x'],
      [2, 'y'],
    ]);
    expect(await db.rows('TRUNCATE TABLE t; TABLE t')).toEqual([]);
  });
});

describe('properties', () => {
  it('are set and unset, whatever their names', async () => {
    const db = await tableOf(`(a INT) TBLPROPERTIES ('format-version' = 1, k = 'v')`);
    await db.sql(`ALTER TABLE t SET TBLPROPERTIES ('__proto__' = 'x', 'format-version' = '2');
      ALTER TABLE t UNSET TBLPROPERTIES ('k', 'never-set')`);
    expect(await db.rows('SHOW TBLPROPERTIES t')).toEqual([
      ['__proto__', 'x'],
      ['current-snapshot-id', 'none'],
      ['format', 'iceberg/parquet'],
      ['format-version', '2'],
      ['write.parquet.compression-codec', 'zstd'],
    ]);
  });

  it('move main through current-snapshot-id', async () => {
    const db = await tableOf('(a INT)', '(1)', '(2)');
    const first = await db.value('SELECT snapshot_id FROM t.snapshots WHERE parent_id IS NULL');
    expect(await db.rows(`ALTER TABLE t SET TBLPROPERTIES ('current-snapshot-id' = '${first}'); TABLE t`)).toEqual([
      [1],
    ]);
  });
});

describe('branches and tags', () => {
  it('keep the retention that a REPLACE does not restate', async () => {
    const db = await tableOf('(a INT)', '(1)');
    await db.sql(`ALTER TABLE t CREATE BRANCH b RETAIN 1 HOURS WITH SNAPSHOT RETENTION 2 SNAPSHOTS 3 MINUTES;
      INSERT INTO t VALUES (2); ALTER TABLE t REPLACE BRANCH b RETAIN 1 DAYS`);
    const retention = 'max_reference_age_in_ms, min_snapshots_to_keep, max_snapshot_age_in_ms';
    expect(await db.rows(`SELECT ${retention} FROM t.refs WHERE name = 'b'`)).toEqual([['86400000', 2, '180000']]);
    expect(await db.value('SELECT count(*) FROM t.b')).toBe('2');
  });

  it("start from a tag or a time, in Hive's words", async () => {
    const db = await tableOf('(a INT)', '(1)');
    const time = new Date(db.clock.now() + 500).toISOString().slice(0, -1);
    await db.clock.sleep(1000);
    await db.sql(`ALTER TABLE t CREATE TAG g; INSERT INTO t VALUES (2);
      ALTER TABLE t CREATE BRANCH b FOR TAG AS OF g; ALTER TABLE t CREATE TAG h FOR SYSTEM_TIME AS OF '${time} Etc/UTC'`);
    expect(await db.column('TABLE t.b UNION ALL TABLE t.h')).toEqual([1, 1]);
  });

  it('say so when nothing had to change', async () => {
    const db = await tableOf('(a INT)', '(1)');
    const message = async (change: string) => (await db.run(1, `ALTER TABLE t ${change}`)).message;
    expect(await message('CREATE TAG IF NOT EXISTS g')).toBe('Created tag g of test.db.t.');
    expect(await message('CREATE TAG IF NOT EXISTS g')).toBe('Nothing in test.db.t had to change.');
    expect(await message('DROP TAG IF EXISTS g')).toBe('Dropped tag g of test.db.t.');
    expect(await message('DROP TAG IF EXISTS g')).toBe('Nothing in test.db.t had to change.');
  });

  it.each([
    ['CREATE BRANCH main', 'ALREADY_EXISTS'],
    ['CREATE TAG g AS OF VERSION 1', 'NOT_FOUND'],
    ['REPLACE BRANCH b', 'NOT_FOUND'],
    ['DROP TAG g', 'NOT_FOUND'],
    ['DROP BRANCH main', 'ANALYSIS'],
  ])('refuse %s', async (change, code) => {
    const db = await tableOf('(a INT)', '(1)');
    expect((await db.error(`ALTER TABLE t ${change}`)).code).toBe(code);
  });
});

describe("other engines' spellings", () => {
  it('take a key beside its column, a comment on a column and SET DATA TYPE', async () => {
    const db = await tableOf('(a INT PRIMARY KEY NOT ENFORCED, b INT) STORED AS ICEBERG');
    await db.sql("COMMENT ON COLUMN db.t.b IS 'note'; ALTER TABLE t ALTER COLUMN b SET DATA TYPE BIGINT");
    expect(await db.rows('DESCRIBE t')).toContainEqual(['b', 'bigint', 'note']);
    expect(await db.rows("SHOW TBLPROPERTIES t ('identifier-fields')")).toEqual([['identifier-fields', '[a]']]);
    expect(await db.error("COMMENT ON COLUMN b IS 'note'")).toMatchObject({ code: 'SYNTAX' });
  });

  it('take PARTITION after the columns, and AS OF SYSTEM_VERSION', async () => {
    const db = await tableOf('(a INT, b INT) PARTITIONED BY (b)');
    await db.sql('INSERT INTO t (a) PARTITION (b = 2) VALUES (1)');
    const first = await db.value('SELECT snapshot_id FROM t.snapshots');
    await db.sql(
      `TRUNCATE t; ALTER TABLE t CREATE BRANCH x; ALTER TABLE t REPLACE BRANCH x AS OF SYSTEM_VERSION ${first}`,
    );
    expect(await db.rows('TABLE t.x')).toEqual([[1, 2]]);
    expect(await db.error("INSERT INTO t WITH ('a' = 'b') VALUES (1, 2)")).toMatchObject({ code: 'UNSUPPORTED' });
  });
});
