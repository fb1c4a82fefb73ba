import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

const REMOVE = `CALL system.remove_orphan_files('t', older_than => now() + INTERVAL 1 MINUTE)`;

test("maintenance spares another tab's open transaction, until that tab is closed", async ({ bench, context }) => {
  const other = new Workbench(await context.newPage(), bench.url);
  await Promise.all([bench.open(), other.open()]);
  await bench.sql('CREATE TABLE t AS SELECT 1 AS id; SET spark.testing = true');
  await other.sql('BEGIN; INSERT INTO t VALUES (2)');

  const expiry = await bench.sql(
    `INSERT OVERWRITE t VALUES (3); CALL system.expire_snapshots('t', now() + INTERVAL 1 MINUTE)`,
  );
  expect(expiry).toEqual([['0', '0', '0', '0', '0', '0']]);
  expect(await bench.sql(REMOVE)).toEqual([]);
  expect(await other.sql('SELECT id FROM t ORDER BY id')).toEqual([[1], [2]]);

  await other.page.close();
  const claims = () =>
    bench.page.evaluate(async () =>
      (await navigator.locks.query()).held!.filter(({ name }) => name!.startsWith('bergy-claim')),
    );
  await expect.poll(claims).toEqual([]);
  expect(await bench.sql(`CALL system.remove_orphan_files('t')`)).toEqual([]);
  // A data file, a manifest and a manifest list each of the expired snapshot and of the unfinished one.
  expect(await bench.sql(REMOVE)).toHaveLength(6);
  expect(await bench.sql(`CALL system.compute_table_stats('t'); CALL system.verify_table('t')`)).toEqual([]);
});
