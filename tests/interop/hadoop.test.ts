// The classic stack: files on HDFS, tables in a Hive Metastore, and the REST server in front of that.
// None of them sends CORS headers, so the page goes through the relay.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Engine, freshNamespace, openSpark, ROOT, unordered } from './support/engines';
import { createCatalog, openPage } from './support/page';
import { startJavaPeer } from './support/peer';
import { addSparkCatalog, startRestServer } from './support/rest';

const running: { stop(): Promise<void> }[] = [];
let webHdfs: string, dataNode: string, hdfs: string, rest: string;
let spark: Engine;

beforeAll(async () => {
  const folder = `${ROOT}/hadoop-${freshNamespace()}`;
  const cluster = await startJavaPeer('hdfs/Hdfs', [], folder);
  running.push(cluster);
  [webHdfs, dataNode, hdfs] = cluster.ready;
  const warehouse = `${hdfs}/warehouse`;
  const metastore = await startJavaPeer('rest/Metastore', [warehouse], folder, { hive: true });
  running.push(metastore);
  const hive = { type: 'hive', uri: metastore.ready[0], warehouse };
  const server = await startRestServer(folder, hive);
  running.push(server);
  rest = server.uri;

  spark = await openSpark(freshNamespace());
  // Hive's locks need tables that only its schema tool makes.
  await addSparkCatalog(spark, 'hms', { ...hive, 'hadoop.iceberg.engine.hive.lock-enabled': 'false' });
  await addSparkCatalog(spark, 'folders', { type: 'hadoop', warehouse: `${hdfs}/folders` });
  for (const catalog of ['hms', 'folders']) {
    await spark.sql(`CREATE NAMESPACE ${catalog}.sales`);
    await spark.sql(`CREATE TABLE ${catalog}.sales.orders USING iceberg PARTITIONED BY (city)
      TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')
      AS SELECT id, element_at(array('Oslo', 'a b+%=я'), int(id % 2) + 1) AS city, sha2(string(id), 256) AS note
      FROM range(30000)`);
    await spark.sql(`DELETE FROM ${catalog}.sales.orders WHERE id % 7 = 0`);
  }
});

afterAll(() => Promise.all(running.map(({ stop }) => stop())));

async function expectSparksRows(sql: (text: string) => Promise<any[][]>, table: string) {
  for (const query of [
    `SELECT city, count(*), sum(id), max(note) FROM ${table} GROUP BY city`,
    `SELECT * FROM ${table} WHERE city = 'a b+%=я' AND id < 20`,
    `SELECT snapshot_id, operation, manifest_list FROM ${table}.snapshots`,
  ]) {
    const expected = await spark.sql(query);
    expect(expected.length).toBeGreaterThan(1);
    expect(unordered(await sql(query))).toEqual(unordered(expected));
  }
}

it('lists and queries a table that Spark wrote to HDFS and registered in a Hive Metastore', async () => {
  const { bench } = await openPage([rest, webHdfs, dataNode]);
  await bench.sql(createCatalog('hms', { type: 'rest', uri: rest, 'webhdfs.endpoint': webHdfs }));
  expect(await bench.sql('SHOW NAMESPACES IN hms')).toEqual([['default'], ['sales']]);
  expect(await bench.sql('SHOW TABLES IN hms.sales')).toEqual([['sales', 'orders', false]]);
  expect(await bench.sql('SELECT manifest_list FROM hms.sales.orders.snapshots LIMIT 1')).toEqual([
    [expect.stringContaining(`${hdfs}/warehouse/sales.db/orders/metadata/`)],
  ]);
  await expectSparksRows((text) => bench.sql(text), 'hms.sales.orders');
});

it('finds the tables of a Hadoop-layout warehouse on HDFS', async () => {
  const { bench } = await openPage([webHdfs, dataNode]);
  await bench.sql(
    createCatalog('folders', { type: 'hadoop', warehouse: `${hdfs}/folders`, 'webhdfs.endpoint': webHdfs }),
  );
  expect(await bench.sql('SHOW TABLES IN folders.sales')).toEqual([['sales', 'orders', false]]);
  await expectSparksRows((text) => bench.sql(text), 'folders.sales.orders');
});
