// Avro files and the types of format version 3, between Bergy and Spark, or pyarrow where Spark lacks a type.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, unordered } from './support/engines';

async function engines() {
  const namespace = freshNamespace();
  const [bergy, spark] = [await openBergy(namespace), await openSpark(namespace)];
  async function expectSame(query: string, rowCount: number) {
    const rows = await spark.sql(query);
    expect(rows).toHaveLength(rowCount);
    expect(unordered(await bergy.sql(query))).toEqual(unordered(rows));
  }
  return { bergy, spark, namespace, expectSame };
}

const properties = (pairs: Record<string, string>) =>
  `TBLPROPERTIES (${Object.entries(pairs).map(([key, value]) => `'${key}' = '${value}'`)})`;

const rows = (
  from: number,
) => `SELECT id, id % 2 = 0 AS flag, CAST(id AS INT) AS \`1st.é\`, (id - 2000) * 4000000000000000 AS big,
  CAST(id / 8 AS FLOAT) AS single, CAST(id * -0.1 AS DECIMAL(9,2)) AS price, CAST(id * 1e25 AS DECIMAL(38,3)) AS huge,
  CASE WHEN id % 7 > 0 THEN repeat('é', id % 90) END AS text, CAST(CAST(id AS STRING) AS BINARY) AS bytes,
  DATE '1969-01-01' + CAST(id AS INT) AS day, timestamp_micros(id * 250001) AS instant,
  CAST(timestamp_micros(-id) AS TIMESTAMP_NTZ) AS clock, named_struct('x', nullif(id % 5, 0), 'tags', array(true, NULL)) AS point,
  map(id % 3, array('a'), 7, NULL) AS by_number, map('k', nullif(id % 2, 0) / 3) AS by_text FROM range(${from}, ${from + 1000})`;

it.each(['gzip', 'snappy', 'zstd'])("each reads the other's Avro data and delete files with %s", async (codec) => {
  const { bergy, spark, namespace, expectSame } = await engines();
  const avro = properties({
    'write.format.default': 'avro',
    'write.avro.compression-codec': codec,
    'write.delete.mode': 'merge-on-read',
  });
  await spark.sql(`CREATE TABLE t USING iceberg ${avro} AS ${rows(0)}`);
  await bergy.sql(`INSERT INTO t ${rows(1000)}`);
  await spark.sql('DELETE FROM t WHERE id % 10 = 3');
  await bergy.sql('DELETE FROM t WHERE id % 10 = 4');
  await expectSame('SELECT * FROM t', 1600);
  await expectSame(
    `SELECT DISTINCT file_format, size(column_sizes), size(value_counts), size(lower_bounds) FROM ${namespace}.t.files`,
    1,
  );
});

const DOCUMENT = `parse_json(concat('{"id":', id, ',"price":', id, '.25,"tags":["a",null,{"b":1e', id, '}],"é":"', repeat('x', id * 9), '"',
  CASE WHEN id % 3 = 0 THEN ',"rare":12345678901234567890.5' ELSE '' END, '}'))`;
const variants = (from: number) => `SELECT id, CASE id % 10 WHEN 0 THEN NULL WHEN 1 THEN parse_json('null')
  WHEN 2 THEN to_variant_object(named_struct('id', 'text', 'd', DATE '2024-03-01', 't', TIMESTAMP '2024-03-01 10:00:00.5', 'b', X'ff', 'f', 1.5F))
  WHEN 3 THEN to_variant_object(map_from_entries(transform(sequence(1, 300), n -> struct(concat('k', n), n * id * 1000))))
  ELSE ${DOCUMENT} END AS v FROM range(${from}, ${from + 20})`;

// Spark fails on a variant in ORC.
it.each(['parquet', 'avro'])("each reads the other's variants in %s", async (format) => {
  const { bergy, spark, expectSame } = await engines();
  await spark.sql(
    `CREATE TABLE t USING iceberg ${properties({ 'format-version': '3', 'write.format.default': format })} AS ${variants(0)}`,
  );
  await bergy.sql(`INSERT INTO t ${variants(20)}`);
  await expectSame('SELECT id, to_json(v), schema_of_variant(v), v:k299::bigint, v:price::decimal(9,2) FROM t', 40);
  await expectSame('SELECT id FROM t WHERE v IS NULL', 4);
});

it('Bergy reads the variants that Spark shreds', async () => {
  const { spark, expectSame } = await engines();
  const shredding = properties({ 'format-version': '3', 'write.parquet.shred-variants': 'true' });
  await spark.sql(`CREATE TABLE t USING iceberg ${shredding} AS ${variants(0)} WHERE id % 10 <> 3`);
  const [name] = readdirSync(`${spark.folder}/t/data`).filter((each) => each.endsWith('.parquet'));
  expect(readFileSync(`${spark.folder}/t/data/${name}`).includes('typed_value')).toBe(true);
  await expectSame('SELECT id, to_json(v), schema_of_variant(v) FROM t', 18);
});

it.each(['parquet', 'avro'])("Spark honours Bergy's defaults and unknown columns in %s", async (format) => {
  const { bergy, spark, expectSame } = await engines();
  await bergy.sql(`CREATE TABLE t (id INT, u VOID, s STRUCT<x: INT>) ${properties({ 'format-version': '3', 'write.format.default': format })};
    INSERT INTO t VALUES (1, NULL, struct(1));
    ALTER TABLE t ADD COLUMNS (c STRING DEFAULT 'US', n DECIMAL(5,2) NOT NULL DEFAULT 1.5, f FLOAT DEFAULT 0.1, b BINARY DEFAULT X'ff',
      t TIMESTAMP DEFAULT '2024-03-01 10:00:00', s.d DATE DEFAULT '2024-03-01');
    ALTER TABLE t ALTER COLUMN c SET DEFAULT 'FR';
    INSERT INTO t (id) VALUES (2)`);
  await spark.sql('INSERT INTO t (id) VALUES (3)');
  await expectSame('SELECT * FROM t', 3);
  expect(await spark.sql('SELECT c FROM t ORDER BY id')).toEqual([['US'], ['FR'], ['FR']]);
});

it("pyarrow reads Bergy's nanoseconds and geometries, with their Parquet types", async () => {
  const { bergy } = await engines();
  await bergy.sql(`CREATE TABLE t (n TIMESTAMP_NS, z TIMESTAMPTZ_NS, g GEOMETRY(3857), h GEOGRAPHY('OGC:CRS84', 'karney')) ${properties({ 'format-version': '3' })};
    INSERT INTO t VALUES (CAST('1969-12-31 23:59:59.999999999' AS TIMESTAMP_NS), CAST('1970-01-01 00:00:01.000000002' AS TIMESTAMPTZ_NS), 'POINT (1 2)', NULL)`);
  const script = `import json, sys, pyarrow.parquet as pq
file = pq.ParquetFile(sys.argv[1])
n, z, g, h = file.read().columns
print(json.dumps([str(n.type), n[0].value, str(z.type), z[0].value, g[0].as_py().hex(), *(str(file.schema.column(i).logical_type) for i in (2, 3))]))`;
  const file = `${bergy.folder}/t/data/${readdirSync(`${bergy.folder}/t/data`)[0]}`;
  expect(JSON.parse(execFileSync('.interop/python/bin/python', ['-c', script, file], { encoding: 'utf8' }))).toEqual([
    ...['timestamp[ns]', -1, 'timestamp[ns, tz=UTC]', 1_000_000_002, '0101000000000000000000f03f0000000000000040'],
    ...['Geometry(crs=EPSG:3857)', 'Geography(crs=OGC:CRS84, algorithm=karney)'],
  ]);
});
