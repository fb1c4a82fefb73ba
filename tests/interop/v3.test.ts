import { describe, expect, it } from 'vitest';
import { freshNamespace, openBergy, openSpark, unordered, type Engine } from './support/engines';
import { readMetadata, shapeOf, snapshotIdsOf } from './support/metadata';

const modes = (mode: string) => ['delete', 'update', 'merge'].map((command) => `'write.${command}.mode' = '${mode}'`);
const create = (version: number, mode: string, format: string, layout = '') =>
  `CREATE TABLE t (id int NOT NULL, v string) USING iceberg ${layout}
   TBLPROPERTIES ('format-version' = '${version}', 'write.format.default' = '${format}', ${modes(mode)})`;
const rows = (from: number, to: number) => `SELECT explode(sequence(${from}, ${to})) AS id, 'new' AS v`;
const UPGRADE = "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')";
const LINEAGE = 'SELECT id, v, _row_id, _last_updated_sequence_number FROM t';

async function engines(namespace = freshNamespace()) {
  return [await openBergy(namespace), await openSpark(namespace)];
}

async function agreedRows([bergy, spark]: Engine[], query: string) {
  const [ours, theirs] = await Promise.all([bergy.sql(query), spark.sql(query)]);
  expect(unordered(ours), query).toEqual(unordered(theirs));
  return ours;
}

const CHANGES = [
  'DELETE FROM t WHERE id IN (2, 3)',
  "UPDATE t SET v = 'updated' WHERE id IN (4, 5)",
  `MERGE INTO t USING (${rows(5, 10)}) s ON t.id = s.id
   WHEN MATCHED AND s.id = 6 THEN DELETE WHEN MATCHED AND s.id < 8 THEN UPDATE SET v = 'merged' WHEN NOT MATCHED THEN INSERT *`,
];

describe.each([
  ['merge-on-read', 'parquet', 2],
  ['copy-on-write', 'orc', 3],
  ['merge-on-read', 'avro', 3],
])('a %s table of %s files, created in version %i', (mode, format, version) => {
  it('has the same deletes and lineage whether Bergy or Spark takes the first turn', async () => {
    const turns = [create(version, mode, format), `INSERT INTO t ${rows(0, 9)}`, 'DELETE FROM t WHERE id = 1'];
    turns.push(...(version < 3 ? [UPGRADE] : []), ...CHANGES);
    const outcomes = [];
    for (const first of [0, 1]) {
      const namespace = freshNamespace();
      const both = await engines(namespace);
      for (const [turn, statement] of turns.entries()) await both[(first + turn) % 2].sql(statement);
      const metadata = readMetadata(`${both[0].folder}/t`);
      const versions = [];
      for (const id of snapshotIdsOf(metadata).slice(1)) {
        // New ids follow the order of files and of rows in them, which is each writer's own.
        const seen = await agreedRows(both, `${LINEAGE} VERSION AS OF ${id}`);
        versions.push(unordered(seen.map(([id, v, rowId, updated]) => [id, v, id < 10 ? rowId : 'new', updated])));
      }
      await agreedRows(both, `SELECT * FROM ${namespace}.t.position_deletes`);
      await agreedRows(
        both,
        `SELECT file_path, first_row_id, referenced_data_file, content_offset, content_size_in_bytes FROM ${namespace}.t.files`,
      );
      expect(await both[0].sql("CALL system.verify_table('t')")).toEqual([]);
      outcomes.push({ versions, shape: shapeOf(metadata), nextRowId: metadata['next-row-id'] });
    }
    expect(outcomes[0].versions.at(-1)).toHaveLength(7);
    expect(outcomes[0]).toEqual(outcomes[1]);
  });
});

it('reads vectors with every kind of container, whichever engine wrote them', async () => {
  const both = await engines();
  await both[0].sql(`${create(3, 'merge-on-read', 'parquet')}; INSERT INTO t ${rows(0, 299_999)}`);
  const conditions = ['id < 65536 AND id % 3 = 0 OR id BETWEEN 100000 AND 140000 OR id % 1000 = 1', 'id % 1000 = 2'];
  for (const [turn, condition] of conditions.entries()) {
    await both[turn].sql(`DELETE FROM t WHERE ${condition}`);
    const [[count, , wrong]] = await agreedRows(
      both,
      `SELECT count(*), sum(id), count_if(${conditions.slice(0, turn + 1).join(' OR ')}) FROM t`,
    );
    expect([count, wrong]).toEqual([['237915', '237677'][turn], '0']);
  }
});

it.each([2, 3])("lets Spark read and change Bergy's upserts in format version %i", async (version) => {
  const both = await engines();
  const [bergy, spark] = both;
  await bergy.sql(`${create(version, 'merge-on-read', 'parquet', 'PARTITIONED BY (bucket(2, id))')};
    ALTER TABLE t SET IDENTIFIER FIELDS id; CREATE TEMPORARY VIEW s AS VALUES (1, 'a'), (2, 'a'), (1, 'b'), (7, 'a'), (8, 'a')`);
  await spark.sql(`INSERT INTO t ${rows(0, 3)}`);
  await bergy.sql("CALL system.upsert('t', 's')");
  await spark.sql('DELETE FROM t WHERE id IN (2, 3)');
  const seen = await agreedRows(both, version === 3 ? LINEAGE : 'SELECT * FROM t');
  expect(seen.map(([id, v]) => `${id} ${v}`).sort()).toEqual(['0 new', '1 b', '7 a', '8 a']);
});
