// ORC files between Bergy and ORC's two libraries: Java's in Spark, and C++'s in pyarrow, under PyIceberg.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, scanWithPyIceberg, unordered } from './support/engines';

const ROWS = 25_000;

/** Most rise with the id, so that a filter skips row groups and the reader must seek in every stream. */
const COLUMNS = {
  flag: 'id > 12000 AND id % 3 = 0',
  small: 'CAST(id - 15000 AS INT)',
  big: '(id - 15000) * 600000000000000',
  single: 'CAST(id / 8 AS FLOAT)',
  twice: "CASE WHEN id = 22 THEN CAST('NaN' AS DOUBLE) ELSE CAST(id - 15000 AS DOUBLE) END",
  price: 'CAST(id * 0.1 AS DECIMAL(9,2))',
  huge: 'CAST(id * 1000000000000000000000000.5 AS DECIMAL(38,3))',
  word: "concat('é', id DIV 1000)",
  text: "concat(lpad(id, 5, '0'), repeat('x', CASE WHEN id % 10000 = 9999 THEN 2000 ELSE id % 50 END))",
  bytes: 'CAST(CAST(id AS STRING) AS BINARY)',
  day: "DATE '1950-01-01' + CAST(id AS INT)",
  instant: 'timestamp_micros((id - 15000) * 250001)',
  clock: 'CAST(timestamp_micros((id - 15000) * 86400000123) AS TIMESTAMP_NTZ)',
  point: "named_struct('x', CASE WHEN id % 5 > 0 THEN id END, 'tags', array(id % 2 = 0, NULL))",
  lookup: 'map(id % 3, array(CAST(id AS STRING)), 7, NULL)',
};
const VALUES = Object.entries(COLUMNS).map(([name, value], i) => [name, `CASE WHEN id % 37 <> ${i} THEN ${value} END`]);
const select = (rows: number) =>
  `SELECT id, ${VALUES.map(([name, value]) => `${value} AS ${name}`)} FROM range(${rows})`;

async function engines() {
  const namespace = freshNamespace();
  return { bergy: await openBergy(namespace), spark: await openSpark(namespace) };
}

const create = (properties: string, query: string) =>
  `CREATE TABLE t USING iceberg TBLPROPERTIES ('write.format.default' = 'orc', ${properties}) AS ${query}`;

describe.each([
  ['zlib', ''],
  ['none', '*'],
])('Bergy writes %s, with bloom filters on "%s"', (codec, bloom) => {
  it('and Spark finds each row by each column (pitfall 36)', async () => {
    const { bergy, spark } = await engines();
    await bergy.sql(
      create(`'write.orc.compression-codec' = '${codec}', 'write.orc.bloom.filter.columns' = '${bloom}'`, select(ROWS)),
    );
    expect(readdirSync(`${bergy.folder}/t/data`)).toEqual([expect.stringMatching(/\.orc$/)]);
    const filters = [
      // The edges of row groups, and the last second of 1969.
      ...[9999, 10_000, 14_998, 19_999, 20_000].map((id) =>
        VALUES.slice(0, 13)
          .map(([name, value]) => `${name} <=> ${value.replace(/\bid\b/g, `CAST(${id} AS BIGINT)`)}`)
          .join(' AND '),
      ),
      'flag AND id < 12010',
      "twice = CAST('NaN' AS DOUBLE)",
      'point.x IS NULL AND id > 24950',
      'id >= 24990',
    ];
    const query = filters.map((filter) => `SELECT * FROM t WHERE ${filter}`).join(' UNION ALL ');
    const found = await spark.sql(query);
    expect(found.length).toBeGreaterThan(filters.length);
    expect(unordered(found)).toEqual(unordered(await bergy.sql(query)));
  });
});

it.each(['zlib', 'snappy', 'zstd', 'lz4'])('Spark and pyarrow read what Bergy writes with %s', async (codec) => {
  const { bergy, spark } = await engines();
  await bergy.sql(create(`'write.orc.compression-codec' = '${codec}'`, select(300)));
  await bergy.sql("INSERT INTO t (id, instant) VALUES (-1, TIMESTAMP '1969-12-31 23:59:59.999999')");
  const expected = unordered(await bergy.sql('SELECT * FROM t'));
  expect(unordered(await spark.sql('SELECT * FROM t'))).toEqual(expected);
  expect(unordered(await scanWithPyIceberg(`${bergy.folder}/t`))).toEqual(expected);
});

it('Spark finds dates and times before the Gregorian calendar as Bergy wrote them, and the reverse', async () => {
  const { bergy, spark } = await engines();
  const row = "DATE '1000-03-01' AS d, TIMESTAMP '1500-06-07 08:09:10.123456' AS t";
  await bergy.sql(create("'format-version' = '2'", `SELECT ${row}`));
  await spark.sql(`INSERT INTO t SELECT ${row}`);
  const expected = await bergy.sql(`SELECT ${row} UNION ALL SELECT ${row}`);
  expect(await spark.sql('SELECT * FROM t')).toEqual(expected);
  expect(await bergy.sql("SELECT * FROM t WHERE d = DATE '1000-03-01' AND t < TIMESTAMP '1500-06-08'")).toEqual(
    expected,
  );
});

it.each(['zlib', 'lzo'])(
  "Bergy reads Spark's %s data and delete files, and Spark reads Bergy's deletes",
  async (codec) => {
    const { bergy, spark } = await engines();
    // Java's writer moves the last second of 1969, so the rows stop before it.
    await spark.sql(
      create(`'write.orc.compression-codec' = '${codec}', 'write.delete.mode' = 'merge-on-read'`, select(1500)),
    );
    await spark.sql('DELETE FROM t WHERE id % 10 = 3');
    await bergy.sql("ALTER TABLE t SET TBLPROPERTIES ('write.orc.compression-codec' = 'snappy')");
    await bergy.sql('DELETE FROM t WHERE id % 10 = 4');
    expect(await bergy.sql('SELECT DISTINCT file_format FROM t.files')).toEqual([['ORC']]);
    const expected = unordered(await bergy.sql(`${select(1500)} WHERE id % 10 NOT IN (3, 4)`));
    expect(unordered(await bergy.sql('SELECT * FROM t'))).toEqual(expected);
    await spark.sql('REFRESH TABLE t');
    expect(unordered(await spark.sql('SELECT * FROM t'))).toEqual(expected);
  },
);
