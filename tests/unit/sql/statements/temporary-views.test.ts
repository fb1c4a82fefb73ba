import { beforeEach, expect, it } from 'vitest';
import { openSession } from '../../../support/session';

let db: ReturnType<typeof openSession>;
beforeEach(async () => {
  db = openSession();
  await db.sql(`CREATE TABLE t (id INT, s STRING) PARTITIONED BY (id); INSERT INTO t VALUES (1, 'a'), (2, 'b')`);
});

it('reads the table as it is now, with the columns that the view was given', async () => {
  await db.sql(`CREATE TEMPORARY VIEW v (a COMMENT 'x', b) AS SELECT * FROM t;
    ALTER TABLE t ADD COLUMN z INT FIRST; INSERT INTO t VALUES (0, 3, 'c')`);
  expect(await db.rows('SELECT * FROM V WHERE v.a > 2')).toEqual([[3, 'c']]);
  expect(await db.rows('DESCRIBE v')).toEqual([
    ['a', 'int', 'x'],
    ['b', 'string', null],
  ]);
  await db.sql('ALTER TABLE t ALTER COLUMN id TYPE BIGINT');
  expect(await db.error('\nSELECT * FROM v')).toMatchObject({
    code: 'ANALYSIS',
    message: 'In view v: Its column a is int, but its query now gives bigint.',
    position: { line: 2, column: 15 },
  });
});

it('lets a filter prune the files below it, and joins a view to itself', async () => {
  await db.sql('CREATE TEMP VIEW v AS SELECT id AS k, s FROM t; CREATE TEMP VIEW w AS SELECT * FROM v');
  expect((await db.sql('SELECT s FROM w WHERE k = 2')).stats).toMatchObject({ filesTotal: 2, filesRead: 1 });
  expect(await db.rows('SELECT x.s, y.s FROM w x JOIN w y ON x.k + 1 = y.k')).toEqual([['a', 'b']]);
});

it('hides a table, gives way to WITH, and keeps the meaning that its names had', async () => {
  await db.sql(`CREATE TEMP VIEW v AS SELECT count(*) n FROM t; CREATE TEMP VIEW t AS SELECT * FROM t WHERE id = 1;
    CREATE NAMESPACE other; USE other`);
  expect(await db.column('SELECT id FROM t')).toEqual([1]);
  expect(await db.value('WITH t AS (SELECT 9) SELECT * FROM t')).toBe(9);
  expect(await db.value('WITH t AS (SELECT 9) SELECT n FROM v')).toBe('2');
  expect((await db.error('DELETE FROM t')).message).toMatch('t is a view');
  await db.sql('DROP TABLE t');
  expect(await db.value('SELECT count(*) FROM db.t')).toBe('2');
});

it('creates, replaces, renames, lists and drops', async () => {
  await db.sql('CREATE TEMP VIEW v AS SELECT 1 a; CREATE GLOBAL TEMP VIEW g AS SELECT 2 a');
  expect((await db.error('CREATE TEMP VIEW V AS SELECT 1')).code).toBe('ALREADY_EXISTS');
  expect((await db.error('SELECT * FROM g')).code).toBe('NOT_FOUND');
  expect(await db.value('SELECT global_temp.g.a FROM global_temp.g')).toBe(2);
  expect(await db.value('CREATE OR REPLACE TEMP VIEW v AS SELECT 3; ALTER VIEW v RENAME TO w; TABLE w')).toBe(3);
  expect(await db.value('ALTER VIEW w AS SELECT 4; TABLE w')).toBe(4);
  expect(await db.rows('SHOW VIEWS IN global_temp')).toEqual([
    ['global_temp', 'g', true],
    ['', 'w', true],
  ]);
  await db.sql('DROP VIEW w; DROP VIEW IF EXISTS w');
  expect((await db.error('DROP VIEW w')).code).toBe('NOT_FOUND');
});

it.each([
  ['CREATE TEMP VIEW x AS SELECT 1, 1', 'two columns'],
  ['CREATE TEMP VIEW x (a, b) AS SELECT 1', 'names 2 columns'],
  ['CREATE TEMP VIEW db.x AS SELECT 1', 'one part'],
  ['CREATE TEMP VIEW IF NOT EXISTS x AS SELECT 1', 'IF NOT EXISTS'],
  ['CREATE OR REPLACE TEMP VIEW v AS SELECT (SELECT max(id) FROM w)', 'would read itself'],
  ['DROP VIEW v; ALTER VIEW w RENAME TO v; TABLE v', 'cycle: v reads v'],
  ['SELECT _file FROM v', '_file'],
  ['SELECT * FROM v VERSION AS OF 1', 'AS OF'],
])('refuses %s', async (sql, message) => {
  await db.sql('CREATE TEMP VIEW v AS SELECT * FROM t; CREATE TEMP VIEW w AS SELECT * FROM v');
  expect((await db.error(sql)).message).toMatch(message);
});
