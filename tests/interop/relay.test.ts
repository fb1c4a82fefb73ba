import { describe, expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, scanWithPyIceberg, unordered } from './support/engines';
import { readMetadata, shapeOf, snapshotIdsOf } from './support/metadata';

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

describe.each(['copy-on-write', 'merge-on-read'])('a %s table', (mode) => {
  const modes = ['delete', 'update', 'merge'].map((command) => `'write.${command}.mode' = '${mode}'`);
  const create = `CREATE TABLE t (id bigint NOT NULL, name string, ts timestamp, point struct<x: int, tags: array<string>>)
    USING iceberg PARTITIONED BY (day(ts)) TBLPROPERTIES (${modes.join(', ')})`;

  it('ends up alike whether Bergy or Spark takes the first turn, and all three engines read it', async () => {
    const outcomes = [];
    for (const first of [0, 1]) {
      const namespace = freshNamespace();
      const [bergy, spark] = [await openBergy(namespace), await openSpark(namespace)];
      for (const [turn, statement] of [create, ...TURNS].entries())
        await [bergy, spark][(first + turn) % 2].sql(statement);

      const metadata = readMetadata(`${bergy.folder}/t`);
      const versions = [];
      for (const id of snapshotIdsOf(metadata)) {
        const query = `SELECT * FROM t VERSION AS OF ${id}`;
        versions.push(unordered(await spark.sql(query)));
        expect(unordered(await bergy.sql(query)), query).toEqual(versions.at(-1));
      }
      const rows = await scanWithPyIceberg(`${bergy.folder}/t`);
      expect(unordered(rows)).toEqual(versions.at(-1));
      expect(rows).toHaveLength(10);
      outcomes.push({ versions, shape: shapeOf(metadata) });
    }
    // Each statement has now been run by both, so this compares their rows, operations and summaries.
    expect(outcomes[0].versions).toHaveLength(TURNS.filter((turn) => !turn.startsWith('ALTER')).length);
    expect(outcomes[0]).toEqual(outcomes[1]);
  });
});
