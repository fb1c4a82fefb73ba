// One of everything that a warehouse can hold, and queries that show all of it.
const ODD = 'test.`../a b`.`é/..`';

export const FILL_WAREHOUSE = `
  CREATE NAMESPACE shop COMMENT 'kept'; CREATE NAMESPACE shop.old; CREATE NAMESPACE \`../a b\`;
  CREATE TABLE shop.old.v1 PARTITIONED BY (p) TBLPROPERTIES ('format-version' = '1', 'write.format.default' = 'avro')
    AS SELECT id, concat('../', id % 2) AS p FROM range(4);
  CREATE TABLE shop.v2 (id BIGINT, tags ARRAY<STRING>) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read');
  INSERT INTO shop.v2 SELECT id, array(string(id)) FROM range(5);
  ALTER TABLE shop.v2 CREATE TAG first; ALTER TABLE shop.v2 CREATE BRANCH side;
  DELETE FROM shop.v2 WHERE id = 1; INSERT INTO shop.v2.branch_side VALUES (9, NULL);
  CALL system.compute_table_stats('shop.v2');
  CREATE TABLE v3 TBLPROPERTIES ('format-version' = '3', 'write.update.mode' = 'merge-on-read', 'write.format.default' = 'orc')
    AS SELECT id, 0 AS n FROM range(3);
  UPDATE v3 SET n = 7 WHERE id = 2; ALTER TABLE v3 RENAME TO renamed;
  CREATE TABLE ${ODD} AS SELECT 'odd' AS name;
  CREATE VIEW shop.evens AS SELECT id FROM shop.v2 WHERE id % 2 = 0;
  CREATE TABLE plain (n INT, day STRING) USING hive PARTITIONED BY (day);
  INSERT INTO plain VALUES (1, 'mon'), (2, 'tue');
  CALL system.snapshot('shop.v2', 'fork'); INSERT INTO fork VALUES (20, array())`;

export const SHOW_WAREHOUSE = [
  'SHOW TABLES IN db',
  'DESCRIBE NAMESPACE EXTENDED shop',
  'SELECT * FROM shop.old.v1 ORDER BY id',
  'SELECT * FROM shop.v2 ORDER BY id',
  "SELECT * FROM shop.v2 VERSION AS OF 'first' ORDER BY id",
  "SELECT * FROM shop.v2 VERSION AS OF 'side' ORDER BY id",
  'SELECT snapshot_id, parent_id, operation FROM shop.v2.snapshots ORDER BY 1',
  'SELECT *, _row_id FROM renamed ORDER BY id',
  `SELECT * FROM ${ODD}`,
  'SELECT * FROM shop.evens ORDER BY id',
  'SELECT * FROM plain ORDER BY n',
  'SELECT * FROM fork ORDER BY id',
  ...['shop.old.v1', 'shop.v2', 'renamed', 'fork'].map((table) => `CALL system.verify_table('${table}')`),
];

export async function answersOf(sql: (text: string) => Promise<unknown>, queries: readonly string[] = SHOW_WAREHOUSE) {
  const answers: Record<string, unknown> = {};
  for (const query of queries) answers[query] = await sql(query);
  return answers;
}
