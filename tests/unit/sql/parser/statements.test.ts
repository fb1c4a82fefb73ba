import { describe, expect, it } from 'vitest';
import { tree } from '../../../support/syntax';

describe('spellings of one statement', () => {
  it.each([
    ['INSERT INTO TABLE t TABLE s', 'INSERT INTO t SELECT * FROM s'],
    ['INSERT INTO table VALUES (1)', 'INSERT INTO `table` VALUES 1'],
    ['FROM s INSERT INTO t SELECT a WHERE b', 'INSERT INTO t SELECT a FROM s WHERE b'],
    ['CREATE EXTERNAL TABLE t (a INT) USING iceberg', 'CREATE TABLE t (a INT)'],
    [
      'CREATE TABLE t (a INT) STORED AS ICEBERG',
      `CREATE TABLE t (a INT) STORED BY 'org.apache.iceberg.mr.hive.HiveIcebergStorageHandler'`,
    ],
    ['CREATE TABLE t (a INT) STORED AS ORC', `CREATE TABLE t (a INT) TBLPROPERTIES (write.format.default 'orc')`],
    ['CREATE TABLE t (a INT) PARTITIONED BY (b DATE)', 'CREATE TABLE t (a INT, b DATE) PARTITIONED BY (b)'],
    ['CREATE TABLE t (a INT) CLUSTERED BY (a) INTO 4 BUCKETS', 'CREATE TABLE t (a INT) PARTITIONED BY (bucket(4, a))'],
    [
      'CREATE TABLE t PARTITIONED BY SPEC (YEARS(a), date(b), date_hour(c), truncate(d, 2), identity(e)) SELECT 1',
      'CREATE TABLE t PARTITIONED BY (year(a), day(b), hour(c), truncate(2, d), e) AS SELECT 1',
    ],
    ['CREATE SCHEMA n', 'CREATE NAMESPACE n'],
    ['SHOW DATABASES FROM c "a*"', `SHOW NAMESPACES IN c LIKE 'a*'`],
    ['SHOW COLUMNS FROM t IN db', 'SHOW COLUMNS IN db.t'],
    ['DESC TABLE FORMATTED t', 'DESCRIBE EXTENDED t'],
    ['DESCRIBE history', 'DESCRIBE TABLE `history`'],
    ['DESCRIBE SELECT 1', 'DESCRIBE QUERY SELECT 1'],
    ['START TRANSACTION', 'BEGIN'],
    ['ALTER TABLE t ADD COLUMN a INT, b INT', 'ALTER TABLE t ADD COLUMNS (a INT, b INT)'],
    ['ALTER TABLE t CHANGE a TYPE LONG', 'ALTER TABLE t ALTER COLUMN a TYPE BIGINT'],
    [
      'ALTER TABLE t WRITE ORDERED BY (a, b DESC)',
      'ALTER TABLE t WRITE ORDERED BY a ASC NULLS FIRST, b DESC NULLS LAST',
    ],
    [
      `ALTER TABLE t CREATE TAG 'g' FOR SYSTEM_VERSION AS OF 1 RETAIN 24 HOURS`,
      'ALTER TABLE t CREATE TAG g AS OF VERSION 1 RETAIN 1 DAYS',
    ],
    ['ALTER TABLE t DROP PARTITION (a = 1)', 'ALTER TABLE t DROP IF EXISTS PARTITION (a == 1)'],
    [`ROLLBACK TABLE db.t TO SNAPSHOT '7'`, `CALL system.rollback_to_snapshot(table => 'db.t', snapshot_id => 7L)`],
    ['ALTER TABLE t EXECUTE ROLLBACK(7)', 'ROLLBACK TABLE t TO SNAPSHOT 7'],
    [`ALTER TABLE t EXECUTE ROLLBACK('2024-01-01')`, `ROLLBACK TABLE t TO TIMESTAMP '2024-01-01'`],
    [`ALTER TABLE t EXECUTE FAST-FORWARD 'b'`, `CALL system.fast_forward(table => 't', branch => 'main', to => 'b')`],
    ['ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS', `CALL system.expire_snapshots(table => 't')`],
    [
      'ALTER TABLE t EXECUTE expire_snapshots(now())',
      `CALL system.expire_snapshots(table => 't', older_than => now())`,
    ],
    [
      'ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 3',
      `CALL system.expire_snapshots(table => 't', retain_last => 3)`,
    ],
    ['ALTER TABLE t EXECUTE DELETE ORPHAN-FILES', `CALL system.remove_orphan_files(table => 't')`],
    [
      `ALTER TABLE t EXECUTE remove_orphan_files('2024-01-01')`,
      `ALTER TABLE t EXECUTE DELETE ORPHAN-FILES OLDER THAN ('2024-01-01')`,
    ],
    ['ALTER TABLE t EXECUTE CHERRY-PICK 7', `CALL system.cherrypick_snapshot(table => 't', snapshot_id => 7L)`],
  ])('%s is %s', (text, plain) => expect(tree(text)).toEqual(tree(plain)));
});

describe('statements', () => {
  it.each([
    [
      'INSERT OVERWRITE t PARTITION (a = 1, b) (c) SELECT 1',
      { overwrite: true, partition: [{ value: { value: 1 } }, { column: 'b' }], columns: [{ parts: ['c'] }] },
    ],
    ['INSERT INTO t (SELECT 1)', { query: { body: { kind: 'query' } } }],
    ['INSERT INTO t BY NAME SELECT 1', { byName: true, overwrite: false }],
    ['INSERT INTO t REPLACE WHERE a SELECT 1', { overwrite: true, replaceWhere: { parts: ['a'] } }],
    ['WITH c AS (SELECT 1) INSERT INTO t TABLE c', { kind: 'insert', query: { ctes: [{ name: 'c' }] } }],
    [
      'FROM s INSERT INTO a SELECT x INSERT OVERWRITE b SELECT y',
      { inserts: [{ overwrite: false }, { query: { body: { from: { parts: ['s'] } } } }] },
    ],
    ['WITH c AS (SELECT 1) DELETE FROM t u WHERE a', { kind: 'delete', alias: 'u', ctes: [{ name: 'c' }] }],
    ['UPDATE t SET p.x = 1, b = a = 2', { assignments: [{ target: { parts: ['p', 'x'] } }, { value: { op: '=' } }] }],
    ['CREATE OR REPLACE TABLE t (SELECT 1)', { kind: 'create-as', mode: 'create-or-replace' }],
    [
      'ALTER TABLE t CHANGE comment first STRING AFTER b',
      { change: { changes: [{ parts: ['comment'], name: 'first', position: { after: 'b' } }] } },
    ],
    [
      'ALTER TABLE t WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY a',
      { change: { distribution: 'hash', order: [{}] } },
    ],
    [
      'ALTER TABLE t CREATE BRANCH b WITH SNAPSHOT RETENTION 2 SNAPSHOTS 1 MINUTES',
      { change: { minSnapshotsToKeep: 2, maxSnapshotAgeMs: 60_000n } },
    ],
    ['SET spark.wap.branch = audit-1 -- why', { key: 'spark.wap.branch', value: 'audit-1' }],
    ['SET a=', { key: 'a', value: '' }],
    ['EXPLAIN EXTENDED DELETE FROM t', { mode: 'extended', statement: { kind: 'delete' } }],
  ])('reads %s', (text, statement) => expect(tree(text)).toMatchObject(statement));

  it('reads every clause of MERGE', () => {
    const { clauses, alias, source } = tree(`MERGE INTO t a USING (SELECT 1) s ON x
      WHEN MATCHED AND y THEN DELETE WHEN MATCHED THEN UPDATE SET *
      WHEN NOT MATCHED BY TARGET AND y THEN INSERT (b) VALUES (1) WHEN NOT MATCHED THEN INSERT *
      WHEN NOT MATCHED BY SOURCE THEN UPDATE SET b = 2`);
    expect([alias, source.alias]).toEqual(['a', 's']);
    expect(clauses).toMatchObject([
      { when: 'matched', condition: {}, action: { kind: 'delete' } },
      { when: 'matched', action: { kind: 'update', assignments: 'star' } },
      {
        when: 'not-matched',
        action: { kind: 'insert', assignments: [{ target: { parts: ['b'] }, value: { value: 1 } }] },
      },
      { when: 'not-matched', action: { kind: 'insert', assignments: 'star' } },
      { when: 'not-matched-by-source', action: { kind: 'update' } },
    ]);
  });
});
