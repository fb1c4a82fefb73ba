// The public surface. A program may rely on each line here, so none may change: only add to it.
import { expect, it } from 'vitest';
import { PROCEDURES } from '../../../src/sql/procedures/registry';
import { openSession } from '../../support/session';

it('has the catalog test and the namespace db, in UTC, with ANSI rules', async () => {
  const db = openSession();
  await db.sql(
    'CREATE TABLE test.db.table (n INT); INSERT INTO db.table VALUES (1); INSERT INTO table table VALUES (2)',
  );
  expect(await db.rows('SELECT current_catalog(), current_schema(), current_timezone()')).toEqual([
    ['test', 'db', 'UTC'],
  ]);
  expect(await db.sql('SELECT sum(n), max(n) + 1 FROM test.db.table')).toEqual({
    columns: [
      { name: 'sum(n)', type: 'long' },
      { name: '(max(n) + 1)', type: 'int' },
    ],
    rows: [['3', 3]],
    stats: { manifestsTotal: 2, manifestsRead: 2, filesTotal: 2, filesRead: 2 },
  });
  const planned = { manifestsTotal: 2, manifestsRead: 2, filesTotal: 2, filesRead: 1 };
  expect((await db.sql('EXPLAIN SELECT * FROM db.table WHERE n = 1')).stats).toEqual(planned);
});

it("gives Spark's meaning to a text that Hive has too", async () => {
  const db = openSession();
  await db.sql(`CREATE TABLE s (ts TIMESTAMP, p INT) USING iceberg PARTITIONED BY (p); CREATE TABLE h (ts TIMESTAMP) STORED BY ICEBERG;
    INSERT INTO s VALUES (NULL, 1); INSERT OVERWRITE TABLE s VALUES (NULL, 2)`);
  const { columns, rows } = await db.sql('SELECT * FROM s LEFT JOIN h');
  expect([columns.map(({ type }) => type), rows]).toEqual([['timestamptz', 'int', 'timestamp'], [[null, 2, null]]]);
});

it.each([
  ['true', 'boolean', true],
  ['1Y', 'int', 1],
  ['9007199254740993', 'long', '9007199254740993'],
  ['1.5::decimal(9, 2)', 'decimal(9, 2)', '1.50'],
  ["double('-inf')", 'double', '-Infinity'],
  ["float('NaN')", 'float', 'NaN'],
  ["DATE '2024-03-01'", 'date', '2024-03-01'],
  ["TIME '10:00:00'", 'time', '10:00:00.000000'],
  ["TIMESTAMP_NTZ '2024-03-01 10:00:00'", 'timestamp', '2024-03-01T10:00:00.000000'],
  ["TIMESTAMP '2024-03-01 10:00:00'", 'timestamptz', '2024-03-01T10:00:00.000000+00:00'],
  ["X'0AFF'", 'binary', '0aff'],
  ['NULL', 'unknown', null],
  ["INTERVAL '1' DAY", 'string', "INTERVAL '1' DAY"],
  [`parse_json('{"a":[1]}')`, 'variant', { a: [1] }],
  ["named_struct('a', 1)", { type: 'struct' }, { a: 1 }],
  ['array(1)', { type: 'list' }, [1]],
  ["map('k', 1)", { type: 'map' }, [['k', 1]]],
])('gives %s as its type and value', async (expression, type, value) => {
  expect(await openSession().sql(`SELECT ${expression}`)).toMatchObject({ columns: [{ type }], rows: [[value]] });
});

it.each([
  ['SELEC 1', 'SYNTAX'],
  ['SELECT m FROM t', 'ANALYSIS'],
  ['SELECT * FROM t VERSION AS OF 1', 'NOT_FOUND'],
  ['CREATE TABLE t (n INT)', 'ALREADY_EXISTS'],
  ['SELECT n + 2147483647 FROM t', 'EXECUTION'],
  ['ALTER TABLE t CREATE TAG v; INSERT INTO t.tag_v VALUES (1)', 'READ_ONLY'],
  ['CREATE TABLE u (n INT) USING delta', 'UNSUPPORTED'],
  ['SELECT sequence(1, 2000000000)', 'LIMIT'],
])('rejects %s with %s', async (statement, code) => {
  const error = await openSession().error(`CREATE TABLE t AS SELECT 1 AS n; ${statement}`);
  expect(error).toBeInstanceOf(Error);
  expect(error).toMatchObject({ code, message: expect.any(String), position: { line: 1, column: expect.any(Number) } });
});

it('keeps each procedure, with its parameters in order', () => {
  const signatures = [...PROCEDURES].map(([name, { parameters }]) => `${name}(${Object.keys(parameters).join(', ')})`);
  expect(signatures.sort()).toMatchInlineSnapshot(`
    [
      "add_files(table, source_table, partition_filter, check_duplicate_files, parallelism, dry_run)",
      "advise_layout(table)",
      "ancestors_of(table, snapshot_id)",
      "cherrypick_snapshot(table, snapshot_id)",
      "compute_partition_stats(table, snapshot_id)",
      "compute_table_stats(table, snapshot_id, columns)",
      "create_changelog_view(table, changelog_view, options, compute_updates, identifier_columns, net_changes)",
      "expire_snapshots(table, older_than, retain_last, max_concurrent_deletes, stream_results, snapshot_ids, clean_expired_metadata, created_between, dry_run)",
      "fast_forward(table, branch, to)",
      "merge_branch(table, branch, into)",
      "migrate(table, properties, drop_backup, backup_table_name, parallelism, ignore_missing_files, dry_run)",
      "optimize_table(table, file_size_threshold_mb, dry_run)",
      "publish_changes(table, wap_id)",
      "register_table(table, metadata_file, path_map, io_properties)",
      "remove_dropped_files(dry_run)",
      "remove_orphan_files(table, older_than, location, dry_run, max_concurrent_deletes, file_list_view, equal_schemes, equal_authorities, prefix_mismatch_mode, prefix_listing, stream_results)",
      "restore_warehouse(file, on_conflict, dry_run)",
      "rewrite_data_files(table, strategy, sort_order, options, where, branch, dry_run)",
      "rewrite_manifests(table, use_caching, spec_id, sort_by, dry_run)",
      "rewrite_position_delete_files(table, options, where, dry_run)",
      "rewrite_table_path(table, source_prefix, target_prefix, start_version, end_version, staging_location, create_file_list, dry_run)",
      "rollback_to_snapshot(table, snapshot_id)",
      "rollback_to_timestamp(table, timestamp)",
      "set_current_snapshot(table, snapshot_id, ref)",
      "snapshot(source_table, table, location, properties, parallelism, ignore_missing_files, dry_run)",
      "upsert(table, source, branch)",
      "verify_table(table)",
    ]
  `);
});
