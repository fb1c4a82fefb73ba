// Bergy and Spark as clients of Iceberg's reference REST server.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { RestCatalog } from '../../src/catalog/rest';
import { nodeFileIO } from '../../src/io/node-fs';
import { createSession } from '../../src/session/session';
import { type Engine, freshNamespace, openSpark, ROOT, unordered } from './support/engines';
import { addSparkCatalog, startRestServer } from './support/rest';

let server: Awaited<ReturnType<typeof startRestServer>>;
let spark: Engine;

beforeAll(async () => {
  [server, spark] = await Promise.all([
    startRestServer(`${ROOT}/rest-${freshNamespace()}`),
    openSpark(freshNamespace()),
  ]);
  const io = 'org.apache.iceberg.hadoop.HadoopFileIO';
  await addSparkCatalog(spark, 'rest', { type: 'rest', uri: server.uri, 'io-impl': io });
});

afterAll(() => server?.stop());

/** The warehouse is a folder, which no page could reach, so the catalog is given its store. */
async function openBergy() {
  const properties = new Map([
    ['uri', server.uri],
    ['rest-page-size', '2'],
  ]);
  const catalog = await RestCatalog.connect({ name: 'rest', properties, openStore: () => nodeFileIO }, {});
  const session = createSession({ warehouse: { catalog } });
  const sql = async (text: string) => (await session.sql(text)).rows;
  return { sql, codeOf: (text: string) => sql(text).catch((error) => error.code) };
}

it('manages nested namespaces and their tables', async () => {
  const { sql, codeOf } = await openBergy();
  await sql("CREATE NAMESPACE a; CREATE NAMESPACE a.`b c+ж` WITH PROPERTIES ('k' = 'v'); USE a.`b c+ж`");
  await sql("ALTER NAMESPACE a.`b c+ж` SET PROPERTIES ('k' = 'w')");
  expect(await sql('DESCRIBE NAMESPACE EXTENDED a.`b c+ж`')).toContainEqual([
    'Properties',
    expect.stringContaining('(k,w)'),
  ]);
  expect(await sql('SHOW NAMESPACES IN a')).toEqual([['a.`b c+ж`']]);
  for (const name of ['t1', 't2', 't3']) await sql(`CREATE TABLE ${name} (id int)`);
  await sql('ALTER TABLE T3 RENAME TO u');
  expect((await sql('SHOW TABLES')).map((row) => row[1])).toEqual(['t1', 't2', 'u']);
  expect(await codeOf('CREATE TABLE t1 (id int)')).toBe('ALREADY_EXISTS');
  expect(await codeOf('ALTER TABLE t1 RENAME TO u')).toBe('ALREADY_EXISTS');
  expect(await codeOf('CREATE NAMESPACE a')).toBe('ALREADY_EXISTS');
  expect(await codeOf('DROP NAMESPACE a.`b c+ж`')).toBe('ANALYSIS');
  await sql('DROP NAMESPACE a.`b c+ж` CASCADE');
  expect(await codeOf('SELECT * FROM t1')).toBe('NOT_FOUND');
});

it('creates, evolves and registers a table that Spark then reads', async () => {
  const { sql } = await openBergy();
  await sql(`CREATE NAMESPACE e; USE e;
    CREATE TABLE t PARTITIONED BY (bucket(2, id)) TBLPROPERTIES ('format-version' = '1', 'x' = 'y')
      AS SELECT * FROM VALUES (1, 'a'), (2, 'b'), (3, 'c') AS v(id, s);
    ALTER TABLE t CREATE TAG first RETAIN 7 DAYS; ALTER TABLE t CREATE BRANCH gone; ALTER TABLE t DROP BRANCH gone;
    ALTER TABLE t SET TBLPROPERTIES ('format-version' = '2', 'write.update.mode' = 'merge-on-read');
    ALTER TABLE t UNSET TBLPROPERTIES ('x'); ALTER TABLE t ADD COLUMN n bigint;
    ALTER TABLE t ADD PARTITION FIELD truncate(1, s); ALTER TABLE t WRITE ORDERED BY s DESC;
    UPDATE t SET n = 7 WHERE id = 2`);
  await spark.sql("INSERT INTO rest.e.t VALUES (4, 'd', 8)");
  const [[file]] = await sql('SELECT max_by(file, timestamp) FROM t.metadata_log_entries');
  await sql(`DROP TABLE t; CALL system.register_table('e.u', '${file}')`);
  const expected = [
    [1, 'a', null],
    [2, 'b', '7'],
    [3, 'c', null],
    [4, 'd', '8'],
  ];
  expect(unordered(await sql('SELECT * FROM u'))).toEqual(unordered(expected));
  expect(unordered(await spark.sql('SELECT * FROM rest.e.u'))).toEqual(unordered(expected));
  expect(await spark.sql("SELECT max(id) FROM rest.e.u VERSION AS OF 'first'")).toEqual([[3]]);
  await sql('CREATE OR REPLACE TABLE u AS SELECT 5 AS k');
  expect(await spark.sql('SELECT k FROM rest.e.u')).toEqual([[5]]);
});

it('takes row ids and vectors in format version 3, in turn with Spark', async () => {
  const { sql } = await openBergy();
  await sql(`CREATE NAMESPACE l; USE l;
    CREATE TABLE t TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read')
      AS SELECT explode(sequence(0, 2)) AS id`);
  await spark.sql('INSERT INTO rest.l.t VALUES (3)');
  await sql('BEGIN; INSERT INTO t VALUES (4); DELETE FROM t WHERE id = 1; INSERT INTO t VALUES (5); COMMIT');
  const expected = unordered([0, 2, 3, 4, 5].map((id) => [id, String(id)]));
  expect(unordered(await sql('SELECT id, _row_id FROM t'))).toEqual(expected);
  await spark.sql('REFRESH TABLE rest.l.t');
  expect(unordered(await spark.sql('SELECT id, _row_id FROM rest.l.t'))).toEqual(expected);
});
