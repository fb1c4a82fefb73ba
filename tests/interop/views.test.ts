// Views that Bergy and Spark share through Iceberg's reference REST server.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { RestCatalog } from '../../src/catalog/rest';
import { nodeFileIO } from '../../src/io/node-fs';
import { createSession } from '../../src/session/session';
import { type Engine, freshNamespace, openSpark, ROOT, unordered } from './support/engines';
import { addSparkCatalog, startRestServer } from './support/rest';

let server: Awaited<ReturnType<typeof startRestServer>>;
let spark: Engine;
let bergy: Pick<Engine, 'sql'>;

beforeAll(async () => {
  [server, spark] = await Promise.all([
    startRestServer(`${ROOT}/views-${freshNamespace()}`),
    openSpark(freshNamespace()),
  ]);
  await addSparkCatalog(spark, 'views', {
    type: 'rest',
    uri: server.uri,
    'io-impl': 'org.apache.iceberg.hadoop.HadoopFileIO',
  });
  const properties = new Map([['uri', server.uri]]);
  const catalog = await RestCatalog.connect({ name: 'views', properties, openStore: () => nodeFileIO }, {});
  const session = createSession({ warehouse: { catalog } });
  bergy = { sql: async (text) => (await session.sql(text)).rows };
  await bergy.sql(`CREATE NAMESPACE a; CREATE NAMESPACE b; USE a;
    CREATE TABLE t AS FROM VALUES (1, 'x', 1.5), (2, 'x', 2.5), (3, 'y', NULL) v(id, s, d)`);
  await spark.sql('USE views.a');
});

afterAll(() => server?.stop());

async function expectSame(sql: string) {
  const rows = await spark.sql(sql);
  expect(unordered(await bergy.sql(sql)), sql).toEqual(unordered(rows));
  return rows;
}

it.each([
  ['Bergy', () => bergy],
  ['Spark', () => spark],
])('both read and describe a view that %s made in another namespace', async (name, maker) => {
  const view = `b.by_${name.toLowerCase()}`;
  await maker().sql(`CREATE VIEW ${view} (s COMMENT 'kind', n, parts) COMMENT 'totals' TBLPROPERTIES ('k' = 'v') AS
    SELECT s, count(*), named_struct('top', max(d), 'ids', sort_array(collect_list(id))) FROM t GROUP BY s`);
  expect(await expectSame(`SELECT * FROM ${view} WHERE s = 'x'`)).toEqual([['x', '2', { top: '2.5', ids: [1, 2] }]]);
  for (const statement of ['DESCRIBE EXTENDED', 'SHOW CREATE TABLE', 'SHOW TBLPROPERTIES'])
    await expectSame(`${statement} ${view}`);
  await expectSame('SHOW VIEWS IN b');
});

it('takes turns with Spark at replacing, altering, renaming and dropping one', async () => {
  await bergy.sql('CREATE VIEW v AS SELECT 1 AS n');
  for (const [engine, query, value] of [
    [spark, 'SELECT max(id) AS n FROM t', 3],
    [bergy, 'SELECT min(s) AS text FROM t', 'x'],
    [bergy, 'SELECT 2 AS n', 2],
    [bergy, 'SELECT 1 AS n', 1],
  ] as const) {
    await engine.sql(`CREATE OR REPLACE VIEW v AS ${query}`);
    expect(await expectSame('SELECT * FROM v')).toEqual([[value]]);
  }
  await bergy.sql(
    "ALTER VIEW V SET TBLPROPERTIES ('p' = '1', 'q' = '2'); ALTER VIEW v UNSET TBLPROPERTIES ('p'); ALTER VIEW v RENAME TO w",
  );
  expect((await expectSame('SHOW TBLPROPERTIES w')).filter(([key]) => key.length === 1)).toEqual([['q', '2']]);
  for (const sql of ['CREATE VIEW t AS SELECT 1', 'CREATE TABLE w (a INT)', 'ALTER VIEW w RENAME TO t'])
    await expect(bergy.sql(sql), sql).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
  await bergy.sql('DROP VIEW w');
  expect(await spark.sql('SHOW VIEWS')).toEqual([]);
});
