import { describe, expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, scanWithPyIceberg, unordered } from './support/engines';
import { LINEAGE, readMetadata, shapeOf, snapshotIdsOf, withBirths } from './support/metadata';

const ROWS = (from: number, to: number) =>
  `SELECT id, concat('name ', id % 4) AS name, timestamp_seconds(id * 20000 - 90000) AS ts,
     named_struct('x', CAST(id AS INT), 'tags', array('a', CAST(id AS STRING))) AS point
   FROM (SELECT explode(sequence(${from}L, ${to}L)) AS id)`;

const TURNS = [
  `INSERT INTO t ${ROWS(0, 11)}`,
  `INSERT INTO t ${ROWS(12, 19)}`,
  'DELETE FROM t WHERE id IN (1, 13)',
  'DELETE FROM t WHERE id IN (2, 14)',
  "UPDATE t SET point.x = -point.x WHERE name = 'name 3'",
  `MERGE INTO t USING (${ROWS(17, 22)}) s ON t.id = s.id
   WHEN MATCHED AND s.id = 18 THEN DELETE WHEN MATCHED THEN UPDATE SET name = 'merged' WHEN NOT MATCHED THEN INSERT *`,
  'ALTER TABLE t ADD PARTITION FIELD bucket(2, id)',
  'ALTER TABLE t ALTER COLUMN point.x TYPE bigint',
  `INSERT INTO t ${ROWS(30, 33)}`,
  'ALTER TABLE t RENAME COLUMN name TO label',
  'UPDATE t SET label = upper(label) WHERE id % 3 = 0',
  "DELETE FROM t WHERE ts < TIMESTAMP '1970-01-01 00:00:00'",
  'DELETE FROM t WHERE id IN (SELECT max(id) FROM t GROUP BY label)',
];

const [COPY, MERGE] = ['copy-on-write', 'merge-on-read'];

describe.each([
  { version: 1, modes: [COPY, COPY, COPY] },
  { version: 2, modes: [MERGE, MERGE, MERGE] },
  { version: 3, modes: [MERGE, COPY, MERGE] },
])('a table of version $version', ({ version, modes }) => {
  async function relay(format: string, first: number) {
    const properties = ['delete', 'update', 'merge'].map((command, i) => `'write.${command}.mode' = '${modes[i]}'`);
    const create = `CREATE TABLE t (id bigint NOT NULL, name string, ts timestamp, point struct<x: int, tags: array<string>>)
      USING iceberg PARTITIONED BY (day(ts))
      TBLPROPERTIES ('format-version' = '${version}', 'write.format.default' = '${format}', ${properties.join(', ')})`;
    const namespace = freshNamespace();
    const [bergy, spark] = [await openBergy(namespace), await openSpark(namespace)];
    for (const [turn, statement] of [create, ...TURNS].entries())
      await [bergy, spark][(first + turn) % 2].sql(statement);

    const metadata = readMetadata(`${bergy.folder}/t`);
    const versions = [];
    for (const id of snapshotIdsOf(metadata)) {
      const query = `SELECT *${version > 2 ? `, ${LINEAGE}` : ''} FROM t VERSION AS OF ${id}`;
      const rows = await spark.sql(query);
      expect(unordered(await bergy.sql(query)), `${format}: ${query}`).toEqual(unordered(rows));
      versions.push(unordered(version > 2 ? withBirths(rows, metadata.snapshots) : rows));
    }
    expect(versions).toHaveLength(TURNS.filter((turn) => !turn.startsWith('ALTER')).length);
    expect(versions.at(-1)).toHaveLength(10);
    if (format === 'parquet') {
      expect(unordered(await scanWithPyIceberg(`${bergy.folder}/t`))).toEqual(
        unordered(await bergy.sql('SELECT * FROM t')),
      );
    }
    return { versions, shape: { ...shapeOf(metadata), properties: undefined } };
  }

  it('ends up alike in each file format, whether Bergy or Spark takes the first turn', async () => {
    // Each statement is run by both, so this compares their rows, lineage, operations and summaries.
    const parquet = await relay('parquet', version);
    expect(await relay('orc', version + 1)).toEqual(parquet);
    // Avro files have no column metrics, so a delete drops fewer of them whole, and the summaries differ.
    expect((await relay('avro', Math.floor(version / 2))).versions).toEqual(parquet.versions);
  });
});
