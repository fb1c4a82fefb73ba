// Statistics and copies that Spark reads, and deletes through real servers. scripts/retention.sql compares expiries.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { HadoopCatalog } from '../../src/catalog/hadoop';
import { RestCatalog } from '../../src/catalog/rest';
import { readBlob, readPuffinFooter } from '../../src/formats/puffin/container';
import { nodeFileIO } from '../../src/io/node-fs';
import { remoteIO } from '../../src/io/remote';
import { manualClock, systemClock } from '../../src/runtime/clock';
import { toHex } from '../../src/spec/text';
import { DAY } from '../support/retention';
import { openSession } from '../support/session';
import { freshNamespace, openBergy, openSpark, ROOT, sparkColumns, unordered } from './support/engines';
import { LINEAGE, readMetadata, snapshotIdsOf } from './support/metadata';
import { addSparkCatalog, startRestServer } from './support/rest';
import { BUCKET, startS3 } from './support/s3';

const onDisk = (location: string) => location.replace(/^file:/, '');

async function openBoth() {
  const namespace = freshNamespace();
  return { namespace, bergy: await openBergy(namespace), spark: await openSpark(namespace) };
}

function sketchesIn([[location]]: string[][]) {
  const file = readFileSync(onDisk(location));
  return readPuffinFooter(file).blobs.map((blob) => ({
    about: [blob.type, blob.fields, blob.snapshotId, blob.sequenceNumber, blob.compressionCodec],
    ndv: Number(blob.properties.get('ndv')),
    hex: toHex(readBlob(file, blob)),
  }));
}

it("writes Spark's sketches byte for byte, and Spark plans with them", async () => {
  const { bergy, spark } = await openBoth();
  await bergy.sql(`CREATE TABLE t AS SELECT id % 4096 AS l, CAST(id % 7 - 3 AS INT) AS i, id % 2 = 0 AS b, CAST(id % 5 AS FLOAT) AS f,
      IF(id = 0, double('NaN'), id % 9 / 4) AS d, CAST(id % 300 - 150 AS DECIMAL(20, 2)) AS n, repeat('é', CAST(id % 40 AS INT)) AS s,
      CAST(CAST(id % 11 AS STRING) AS BINARY) AS x, date_add(DATE '1969-12-01', CAST(id % 50 AS INT)) AS day, timestamp_seconds(id % 60) AS ts,
      'one' AS single, CAST(NULL AS INT) AS none, named_struct('a', id % 3) AS nested, id AS many
    FROM range(20000)`);
  const compute = `CALL system.compute_table_stats('t')`;
  const [theirs, ours] = [sketchesIn(await spark.sql(compute)), sketchesIn(await bergy.sql(compute))];
  expect(ours).toHaveLength(13);
  expect(ours.slice(0, -1)).toEqual(theirs.slice(0, -1));

  // Beyond 4,096 values, the hashes that Spark keeps depend on how it split the work.
  const { hex, ndv } = ours.at(-1)!;
  const [[read, merged]] = await spark.sql(
    `SELECT theta_sketch_estimate(X'${hex}'), theta_sketch_estimate(theta_union(X'${hex}', X'${theirs.at(-1)!.hex}'))`,
  );
  expect(Math.abs(read - ndv)).toBeLessThanOrEqual(1);
  for (const count of [ndv, merged]) expect(Math.abs(count / 20_000 - 1)).toBeLessThan(0.05);

  await spark.sql('SET spark.sql.cbo.enabled = true');
  const [[plan]] = await spark.sql("EXPLAIN COST SELECT l FROM t WHERE s = 'é'");
  expect(plan).toMatch(new RegExp(`Filter.*rowCount=${Math.ceil(20_000 / 39)}\\)`));
});

it.each([
  [2, 'parquet'],
  [3, 'parquet'],
  [2, 'avro'],
])('writes partition statistics that Spark brings up to date (version %i, %s)', async (version, format) => {
  const { namespace, bergy, spark } = await openBoth();
  const compute = `CALL system.compute_partition_stats('t')`;
  const read = async ([[location]]: string[][]) => spark.sql(`SELECT * FROM parquet.\`${location}\``);
  await bergy.sql(`CREATE TABLE t (id INT, p STRING, ts TIMESTAMP) PARTITIONED BY (p) TBLPROPERTIES
      ('format-version' = '${version}', 'write.format.default' = '${format}', 'write.delete.mode' = 'merge-on-read');
    INSERT INTO t VALUES (1, 'b', now()), (2, 'b', now()), (3, NULL, NULL);
    ALTER TABLE t ADD PARTITION FIELD day(ts); INSERT INTO t VALUES (4, 'gone', now());
    INSERT INTO t VALUES (5, 'a', TIMESTAMP '2024-03-01 10:00:00'); DELETE FROM t WHERE id = 1; ${compute};
    DELETE FROM t WHERE p = 'gone'; ALTER TABLE t SET TBLPROPERTIES ('write.format.default' = 'parquet'); INSERT INTO t VALUES (6, 'c', NULL);
    UPDATE t SET id = 8 WHERE id = 6`);
  const theirs = await read(await spark.sql(compute));
  // Java starts afresh if it cannot read the earlier file, and would then know nothing of this partition.
  expect(theirs.find(([{ p }]) => p === 'gone')?.slice(1, 5)).toEqual([1, '0', 0, '0']);

  await bergy.sql(`ALTER TABLE t CREATE BRANCH b; INSERT INTO ${namespace}.t.branch_b VALUES (7, 'z', NULL)`);
  const head = snapshotIdsOf(readMetadata(`${bergy.folder}/t`)).at(-1);
  const ours = await read(await bergy.sql(`CALL system.compute_partition_stats('t', ${head})`));
  expect(ours.filter(([{ p }]) => p !== 'z')).toEqual(theirs.filter(([{ p }]) => p !== 'gone'));
});

it.each([
  [2, 2, 'orc'],
  [3, 3, 'parquet'],
  [2, 3, 'avro'],
])("stages a copy of Spark's table that Spark reads (version %i, then %i, %s)", async (first, version, format) => {
  const { bergy, spark } = await openBoth();
  for (const statement of [
    `CREATE TABLE t (id BIGINT, p BIGINT) PARTITIONED BY (p) 
      TBLPROPERTIES ('format-version' = '${first}', 'write.format.default' = '${format}', 'write.delete.mode' = 'merge-on-read')`,
    'INSERT INTO t SELECT id, id % 2 FROM range(8)',
    'DELETE FROM t WHERE id IN (1, 2)',
    `ALTER TABLE t SET TBLPROPERTIES ('format-version' = '${version}')`,
    'INSERT INTO t SELECT id, id % 2 FROM range(8, 12)',
    'DELETE FROM t WHERE id IN (3, 8, 9)',
    `CALL system.compute_table_stats('t')`,
  ])
    await spark.sql(statement);
  const [source, target] = [`file:${bergy.folder}/t`, `file:${bergy.folder}/moved_elsewhere`];
  const stage = async (engine: typeof spark, more = '') => {
    const [[latest, list, ...counts]] = await engine.sql(
      `CALL system.rewrite_table_path('t', '${source}', '${target}'${more})`,
    );
    const pairs = readFileSync(onDisk(list), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    return { pairs, outcome: { latest, counts, targets: pairs.map(([, to]) => to).sort() } };
  };
  // Spark crashes on the snapshots from before an upgrade to version 3.
  for (const versions of first === version ? ['', `, 'v3.metadata.json', 'v5.metadata.json'`] : []) {
    expect((await stage(bergy, versions)).outcome).toEqual((await stage(spark, versions)).outcome);
  }
  const { pairs } = await stage(bergy);

  const history = async (table: string) => {
    const columns = version > 2 ? `*, ${LINEAGE}` : '*';
    const ids = snapshotIdsOf(readMetadata(`${bergy.folder}/${table}`));
    return unordered(
      await spark.sql(
        ids.map((id) => `SELECT ${id}, ${columns} FROM ${table} VERSION AS OF ${id}`).join(' UNION ALL '),
      ),
    );
  };
  const expected = await history('t');
  for (const [from, to] of pairs) cpSync(onDisk(from), onDisk(to));
  rmSync(onDisk(source), { recursive: true });
  expect(await history('moved_elsewhere')).toEqual(expected);
  expect(await bergy.sql(`CALL system.verify_table('moved_elsewhere')`)).toEqual([]);
});

it("gives each maintenance procedure Spark's output columns", async () => {
  const { namespace, bergy } = await openBoth();
  await bergy.sql('CREATE TABLE t PARTITIONED BY (id) AS SELECT 1 AS id');
  const db = openSession({
    clock: systemClock,
    warehouse: { catalog: new HadoopCatalog({ warehouse: `file:${ROOT}/test`, io: nodeFileIO }) } as any,
  });
  const calls = `expire_snapshots remove_orphan_files compute_table_stats compute_partition_stats rewrite_data_files
    rewrite_manifests rewrite_position_delete_files`
    .split(/\s+/)
    .map((name) => `${name}('${namespace}.t')`);
  for (const call of [...calls, `rewrite_table_path('${namespace}.t', 'file:${ROOT}', 'file:/elsewhere')`]) {
    const { columns } = await db.sql(`CALL system.${call}`);
    const ours = columns.map(({ name, type }) => `${name} ${type === 'long' ? 'bigint' : (type as string)}`);
    expect(ours, call).toEqual(await sparkColumns(`CALL system.${call}`));
  }
});

it('expires snapshots and sets statistics through a REST server', async () => {
  const server = await startRestServer(`${ROOT}/rest-${freshNamespace()}`);
  try {
    const properties = new Map([['uri', server.uri]]);
    const catalog = await RestCatalog.connect({ name: 'rest', properties, openStore: () => nodeFileIO }, {});
    const db = openSession({ clock: systemClock, warehouse: { catalog } as any });
    await db.sql(`CREATE NAMESPACE db; CREATE TABLE t (id INT) PARTITIONED BY (id); INSERT INTO t VALUES (1); CALL system.compute_table_stats('t');
      CALL system.compute_partition_stats('t'); ALTER TABLE t ADD COLUMN v INT; ALTER TABLE t CREATE TAG old;
      ALTER TABLE t SET TBLPROPERTIES ('history.expire.max-ref-age-ms' = '1'); INSERT OVERWRITE t VALUES (2, 2)`);
    expect(await db.rows(`CALL system.expire_snapshots('t', now(), clean_expired_metadata => true)`)).toEqual([
      ['1', '0', '0', '1', '1', '2'],
    ]);
    expect(
      await db.rows(`SET spark.testing = true; CALL system.remove_orphan_files('t', now() + INTERVAL 1 DAY)`),
    ).toEqual([]);
    const spark = await openSpark(freshNamespace());
    await addSparkCatalog(spark, 'rest', {
      type: 'rest',
      uri: server.uri,
      'io-impl': 'org.apache.iceberg.hadoop.HadoopFileIO',
    });
    expect(await spark.sql('SELECT id, name FROM rest.db.t, rest.db.t.refs')).toEqual([[2, 'main']]);
  } finally {
    await server.stop();
  }
});

it('removes orphans from a real S3 server by the times that it lists (pitfall 45)', async () => {
  const s3 = await startS3();
  try {
    const [io, clock] = [remoteIO(s3.properties), manualClock(Date.now())];
    const open = (scheme: string) =>
      openSession({
        clock,
        warehouse: { catalog: new HadoopCatalog({ warehouse: `${scheme}://${BUCKET}/w`, io }) } as any,
      });
    await open('s3a').sql(
      `CREATE NAMESPACE db; CREATE TABLE t PARTITIONED BY (p) AS SELECT 'a b+ж%' AS p; CREATE TABLE t2 AS SELECT 1 AS id`,
    );
    const stray = `s3a://${BUCKET}/w/db/t/data/p=a b+ж%/stray.parquet`;
    await io.write(stray, Uint8Array.of(1));
    const [db, before] = [open('s3'), await io.list(`s3a://${BUCKET}/w`)];
    expect(await db.rows(`CALL system.remove_orphan_files('t')`)).toEqual([]);
    clock.advance(4 * DAY);
    expect(await db.rows(`CALL system.remove_orphan_files('t')`)).toHaveLength(1);
    expect(await io.list(`s3a://${BUCKET}/w`)).toEqual(before.filter((file) => file !== stray));
  } finally {
    await s3.stop();
  }
});
