// Changelogs of one copy-on-write table, as Spark and Bergy each read them.
import { expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, unordered } from './support/engines';

it("gives Spark's columns and rows for t.changes and each kind of changelog view", async () => {
  const namespace = freshNamespace();
  const [spark, bergy] = [await openSpark(namespace), await openBergy(namespace)];
  await bergy.sql(`CREATE TABLE t (id INT, p INT, s STRING) PARTITIONED BY (p);
    INSERT INTO t VALUES (1, 0, 'a'), (2, 0, 'b'), (3, 1, NULL), (4, 1, 'twice'), (4, 1, 'twice')`);
  await spark.sql("UPDATE t SET s = 'x' WHERE id IN (1, 3)");
  await bergy.sql(`ALTER TABLE t ADD COLUMN n BIGINT; INSERT INTO t VALUES (5, 0, 'e', 5), (4, 1, 'twice', NULL);
    DELETE FROM t WHERE id = 2`);
  await spark.sql(`CALL system.rewrite_data_files('${namespace}.t', options => map('rewrite-all', 'true'))`);
  await bergy.sql("UPDATE t SET s = 'a' WHERE id = 1");
  const snapshots = await bergy.sql(
    'SELECT snapshot_id, unix_millis(committed_at) FROM t.snapshots ORDER BY committed_at',
  );

  const expectSame = async (sql: string, what = sql) => {
    const rows = await spark.sql(sql);
    expect(rows.length, what).toBeGreaterThan(0);
    expect(unordered(await bergy.sql(sql)), what).toEqual(unordered(rows));
  };
  await expectSame(`SELECT * FROM ${namespace}.t.changes`);
  await expectSame(`DESCRIBE ${namespace}.t.changes`);
  for (const args of [
    '',
    ', net_changes => true',
    ", identifier_columns => array('id')",
    `, options => map('start-snapshot-id', '${snapshots[0][0]}', 'end-snapshot-id', '${snapshots[3][0]}'), net_changes => true`,
    `, options => map('start-timestamp', '${snapshots[1][1]}', 'end-timestamp', '${snapshots[4][1]}')`,
  ]) {
    await expectSame(`CALL system.create_changelog_view('${namespace}.t'${args})`);
    await expectSame('SELECT * FROM t_changes', args);
  }
  await expectSame('DESCRIBE t_changes');
});
