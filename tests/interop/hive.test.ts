// Hive-layout folders and their migration, with Spark on the other side.
import { cpSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { delegatingIO } from '../../src/io/delegate';
import { nodeFileIO } from '../../src/io/node-fs';
import { memoryWarehouse } from '../../src/session/warehouse';
import { openSession } from '../support/session';
import { freshNamespace, openBergy, openSpark, ROOT, unordered } from './support/engines';

/** Spark's own ORC reader and Iceberg's disagree on timestamps. */
const rowsFor = (
  format: string,
) => `SELECT CAST(id AS INT) AS id, CAST(id / 8 AS DECIMAL(9, 3)) AS price, ${format === 'orc' ? 'id / 3' : 'timestamp_seconds(id * 9999)'} AS other,
  named_struct('tags', array('x', CAST(id AS STRING)), 'sizes', map('w', id)) AS details,
  elt(CAST(id % 3 + 1 AS INT), 'a/b=c:d', 'plain', NULL) AS kind, date_add(DATE '2024-03-01', CAST(id % 2 AS INT)) AS day
  FROM range(24)`;

/** A local warehouse whose files are in a folder, which Spark mounts under the same `bergy://` locations. */
async function openBoth() {
  const id = freshNamespace();
  const [root, folder] = [`bergy://${id}`, `file:${ROOT}/${id}`];
  const files = {
    ...delegatingIO((location) => [nodeFileIO, location.replace(root, folder)]),
    inventory: undefined,
    list: async (at: string) =>
      (await nodeFileIO.list(at.replace(root, folder))).map((each) => each.replace(folder, root)),
  };
  const [bergy, spark] = [openSession({ warehouse: memoryWarehouse({ id, files }) }), await openSpark(id)];
  for (const [key, value] of Object.entries({
    '': 'org.apache.iceberg.spark.SparkCatalog',
    '.type': 'hadoop',
    '.warehouse': `file:${ROOT}/test`,
    '.hadoop.fs.bergy.impl': 'org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme',
    [`.hadoop.fs.viewfs.mounttable.${id}.link./lake`]: `file://${ROOT}/${id}/lake`,
  })) {
    await spark.sql(`SET \`spark.sql.catalog.${id}_mounted${key}\` = ${value}`);
  }
  async function readMigrated(table: string, filter: string) {
    const newest = (await bergy.column(`SELECT file FROM ${table}.metadata_log_entries`)).at(-1);
    cpSync(newest.replace(root, `${ROOT}/${id}`), `${spark.folder}/${table}/metadata/v1.metadata.json`);
    return spark.sql(`SELECT * FROM ${id}_mounted.${id}.${table} WHERE ${filter}`);
  }
  return { bergy, spark, readMigrated, local: `${root}/lake/h`, onDisk: `${folder}/lake/h` };
}

describe.each(['parquet', 'orc', 'avro'])('in %s', (format) => {
  it("Spark reads Bergy's Hive table, and the Iceberg table that it becomes", async () => {
    const { bergy, spark, readMigrated, local, onDisk } = await openBoth();
    await bergy.sql(
      `CREATE TABLE h USING hive PARTITIONED BY (kind, day) STORED AS ${format} LOCATION '${local}' AS ${rowsFor(format)}`,
    );
    const expected = unordered(await spark.sql(rowsFor(format)));
    // Plain Spark has no reader for Avro files.
    if (format !== 'avro') {
      await spark.sql(`CREATE TEMPORARY VIEW folder USING ${format} OPTIONS (path '${onDisk}')`);
      expect(unordered(await spark.sql('TABLE folder'))).toEqual(expected);
    }
    await bergy.sql("CALL system.migrate('h'); ALTER TABLE h RENAME COLUMN price TO cost");
    expect(unordered(await readMigrated('h', 'true'))).toEqual(expected);
    expect(await readMigrated('h', "cost = 2.25 AND kind = 'a/b=c:d'")).toHaveLength(1);
  });
});

describe.each(['parquet', 'orc'])("Spark's folder of %s files", (format) => {
  it('opens with the same types, and add_files records what Spark does', async () => {
    const { bergy, spark, local, onDisk } = await openBoth();
    await spark.sql(`CREATE TABLE spark_catalog.default.${freshNamespace()} USING ${format} PARTITIONED BY (kind, day) LOCATION '${onDisk}'
      AS ${rowsFor(format)}`);
    await spark.sql(`CREATE TEMPORARY VIEW folder USING ${format} OPTIONS (path '${onDisk}')`);
    await bergy.sql(`CREATE TABLE h USING hive LOCATION '${local}'`);
    expect((await bergy.rows('DESCRIBE h')).slice(0, 6)).toEqual(await spark.sql('DESCRIBE folder'));
    const expected = unordered(await spark.sql('TABLE folder'));
    expect(unordered(await bergy.rows('TABLE h'))).toEqual(expected);

    const namespace = spark.folder.split('/').at(-1)!;
    const outcomes = [];
    for (const engine of [spark, await openBergy(namespace)]) {
      const table = `${namespace}.by_${engine.name}`;
      await engine.sql(`CREATE TABLE ${table} USING iceberg PARTITIONED BY (kind, day) AS ${rowsFor(format)} LIMIT 0`);
      const counts = await engine.sql(
        `CALL system.add_files('${table}', '\`${format}\`.\`${onDisk}\`', map('kind', 'plain'))`,
      );
      const metrics =
        'readable_metrics.id.lower_bound, readable_metrics.price.upper_bound, readable_metrics.id.null_value_count';
      const files = await spark.sql(
        `SELECT partition, record_count, file_size_in_bytes, ${metrics} FROM ${table}.files`,
      );
      outcomes.push({ counts, files: unordered(files), rows: unordered(await spark.sql(`TABLE ${table}`)) });
    }
    expect(outcomes[0].rows).toHaveLength(8);
    expect(outcomes[1]).toEqual(outcomes[0]);
  });
});
