import { beforeEach, expect, it } from 'vitest';
import { testJob } from '../../../support/job';
import { openSession } from '../../../support/session';

let db: ReturnType<typeof openSession>;
beforeEach(async () => {
  db = openSession();
  await db.sql(`CREATE TABLE t (id INT, s STRING) PARTITIONED BY (id); INSERT INTO t VALUES (1, 'a'), (2, 'b');
    CREATE VIEW v (k COMMENT 'key', s) COMMENT 'hello' TBLPROPERTIES ('a' = 'b') AS SELECT * FROM t -- all\n`);
});

const views = () => db.warehouse.catalog.views!;
const load = async (name = 'v') => (await views().find({ namespace: ['db'], name }, testJob()))!;

async function storedJson() {
  const bytes = await (db.warehouse as any).io.read((await load()).metadataLocation);
  return JSON.parse(new TextDecoder().decode(bytes));
}

it("writes the spec's metadata, which another session reads from another namespace", async () => {
  expect(await storedJson()).toMatchObject({
    'format-version': 1,
    'current-version-id': 1,
    properties: { a: 'b', comment: 'hello', 'spark.query-column-names': 'id,s' },
    schemas: [
      {
        'schema-id': 0,
        fields: [
          { id: 1, name: 'k', type: 'int', doc: 'key' },
          { id: 2, name: 's' },
        ],
      },
    ],
    versions: [
      {
        'version-id': 1,
        'default-namespace': ['db'],
        representations: [{ type: 'sql', dialect: 'spark', sql: 'SELECT * FROM t' }],
      },
    ],
    'version-log': [{ 'version-id': 1 }],
  });
  const other = openSession({ warehouse: db.warehouse });
  const { rows, stats } = await other.sql(`CREATE NAMESPACE n; USE n; CREATE TEMP VIEW t AS SELECT 0, 'no';
    SELECT db.v.s FROM db.V WHERE k = 2`);
  expect([rows, stats.filesTotal, stats.filesRead]).toEqual([[['b']], 2, 1]);
});

it('keeps versions and schemas, reuses them, and expires the oldest', async () => {
  const replace = (query: string) => db.sql(`CREATE OR REPLACE VIEW v AS ${query}`);
  for (const query of ['SELECT 1 a', 'SELECT 2 a', 'SELECT 1 a']) await replace(query);
  let { metadata } = await load();
  expect(metadata.versions.map((each) => [each.versionId, each.schemaId])).toEqual([
    [1, 0],
    [2, 1],
    [3, 1],
  ]);
  expect(metadata.versionLog.map((each) => each.versionId)).toEqual([1, 2, 3, 2]);
  expect(metadata.properties.get('a')).toBe('b');
  await db.sql("ALTER VIEW v SET TBLPROPERTIES ('version.history.num-entries' = '1')");
  ({ metadata } = await load());
  expect([metadata.versions.length, metadata.versionLog.length, await db.value('TABLE v')]).toEqual([1, 1, 1]);
});

it('loses no change when two sessions race', async () => {
  const other = openSession({ warehouse: db.warehouse });
  await Promise.all([db, other].map((each, i) => each.sql(`ALTER VIEW v SET TBLPROPERTIES ('k${i}' = 'x')`)));
  expect([...(await load()).metadata.properties.keys()]).toEqual(expect.arrayContaining(['k0', 'k1']));
});

it('describes, lists, renames and drops', async () => {
  expect(await db.rows('DESCRIBE v')).toEqual([
    ['k', 'int', 'key'],
    ['s', 'string', ''],
  ]);
  expect(await db.rows('DESCRIBE EXTENDED v')).toContainEqual(['Comment', 'hello', '']);
  expect(await db.rows("SHOW TBLPROPERTIES v ('a')")).toEqual([['a', 'b']]);
  expect(await db.column('SHOW TABLES')).toHaveLength(1);
  const text = await db.value('SHOW CREATE TABLE v');
  await db.sql("ALTER VIEW v UNSET TBLPROPERTIES ('a'); ALTER VIEW v RENAME TO w");
  expect(await db.column('SHOW TBLPROPERTIES w')).toEqual(['format-version', 'location', 'provider']);
  await db.sql(`${text}; CREATE VIEW IF NOT EXISTS v AS SELECT 1`);
  expect(await db.value('SHOW CREATE TABLE v')).toBe(text);
  expect(await db.rows("SHOW VIEWS LIKE 'w*'")).toEqual([['db', 'w', false]]);
  expect(await db.rows('DROP VIEW w; DROP VIEW IF EXISTS w; SHOW VIEWS')).toEqual([['db', 'v', false]]);
  expect(await db.column('DROP NAMESPACE db CASCADE; SHOW NAMESPACES')).toEqual([]);
});

it("takes its query's columns by position, and only widens them", async () => {
  await db.sql('ALTER TABLE t RENAME COLUMN s TO text; ALTER TABLE t ADD COLUMN z INT');
  expect(await db.rows('SELECT * FROM v WHERE k = 1')).toEqual([[1, 'a']]);
  await db.sql('ALTER TABLE t DROP COLUMN text');
  expect((await db.sql('TABLE v')).columns[1]).toEqual({ name: 's', type: 'string' });
  await db.sql('ALTER TABLE t DROP COLUMN z');
  expect((await db.error('TABLE v')).message).toMatch('no longer gives one column for s');
});

it("refuses to drop another engine's dialect, or to misread it", async () => {
  const version = {
    fields: [{ id: 1, name: 's', type: { kind: 'string' } as const, required: false }],
    timestampMs: 0,
    summary: new Map(),
    representations: [{ dialect: 'trino', sql: 'SELECT "s" FROM t' }],
    defaultNamespace: ['db'],
  };
  await views().create({ namespace: ['db'], name: 'x' }, { version, set: new Map() }, testJob());
  expect((await db.error('TABLE x')).code).toBe('UNSUPPORTED');
  expect((await db.error('CREATE OR REPLACE VIEW x AS SELECT 1')).message).toMatch('lose its SQL for trino');
  await db.sql("CREATE OR REPLACE VIEW x TBLPROPERTIES ('replace.drop-dialect.allowed' = 'true') AS SELECT 1");
});

it.each([
  ['CREATE VIEW v AS SELECT 1', 'ALREADY_EXISTS', 'db.v'],
  ['CREATE OR REPLACE VIEW t AS SELECT 1', 'ALREADY_EXISTS', 'db.t'],
  ['CREATE TABLE v (a INT)', 'ALREADY_EXISTS', 'db.v'],
  ['CREATE VIEW nowhere.x AS SELECT 1', 'NOT_FOUND', 'nowhere'],
  ['CREATE TEMP VIEW x AS SELECT 1; CREATE VIEW y AS TABLE x', 'ANALYSIS', 'temporary view x'],
  ['CREATE VIEW w AS TABLE v; CREATE OR REPLACE VIEW v AS TABLE w', 'ANALYSIS', 'would read itself'],
  ['CREATE VIEW w AS TABLE v; DROP VIEW v; ALTER VIEW w RENAME TO v; TABLE v', 'ANALYSIS', 'cycle'],
  ['DROP TABLE t; TABLE v', 'NOT_FOUND', 'In view test.db.v: Table db.t'],
  ['ALTER VIEW v AS SELECT 1', 'ANALYSIS', 'does not apply'],
  ["ALTER VIEW v SET TBLPROPERTIES ('location' = 'x')", 'ANALYSIS', 'reserved'],
  ["ALTER VIEW v UNSET TBLPROPERTIES ('x')", 'ANALYSIS', 'no property x'],
  ['INSERT INTO v VALUES (1, 1)', 'ANALYSIS', 'is a view'],
  ['DROP TABLE v', 'NOT_FOUND', 'is a view'],
  ['DROP VIEW t', 'NOT_FOUND', 'View t'],
  ['DROP TABLE t; DROP NAMESPACE db', 'ANALYSIS', 'db.v'],
])('refuses %s', async (sql, code, message) => {
  expect(await db.error(sql)).toMatchObject({ code, message: expect.stringContaining(message) });
});
