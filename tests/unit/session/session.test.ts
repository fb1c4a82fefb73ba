import { tableFromIPC } from 'apache-arrow';
import { expect, it, vi } from 'vitest';
import { MemoryIO } from '../../../src/io/memory';
import { seededIds } from '../../../src/runtime/ids';
import { memoryWarehouse } from '../../../src/session/warehouse';
import { openSession } from '../../support/session';

const CREATE = 'CREATE TABLE t (n INT, day DATE) USING iceberg PARTITIONED BY (month(day))';
const INSERT = "INSERT INTO t VALUES (1, DATE '2024-01-05'), (2, DATE '2024-02-05')";

/** A session whose first insert waits at a step of its commit. */
async function pausedAt(kind: string) {
  const pause: { armed?: boolean; resume?: () => void } = {};
  const onStep = async (step) => {
    if (pause.armed && !pause.resume && step.kind === kind) await new Promise<void>((go) => (pause.resume = go));
  };
  const db = openSession({ onStep });
  await db.sql(CREATE);
  pause.armed = true;
  const insert = db.run(1, INSERT);
  await vi.waitFor(() => expect(pause.resume).toBeDefined(), 30_000);
  return { db, insert, resume: pause.resume! };
}

it("gives the last statement's columns, rows and counts", async () => {
  expect(
    await openSession().sql(`${CREATE}; ${INSERT}; SELECT * FROM t; SELECT n FROM t WHERE day > '2024-02-01'`),
  ).toEqual({
    columns: [{ name: 'n', type: 'int' }],
    rows: [[2]],
    stats: { manifestsTotal: 1, manifestsRead: 1, filesTotal: 2, filesRead: 1 },
  });
});

it('gives the planned counts for EXPLAIN', async () => {
  const { stats } = await openSession().sql(`${CREATE}; ${INSERT}; EXPLAIN SELECT n FROM t WHERE day > '2024-02-01'`);
  expect(stats).toEqual({ manifestsTotal: 1, manifestsRead: 1, filesTotal: 2, filesRead: 1 });
});

it('gives a result as an Arrow stream', async () => {
  const table = tableFromIPC(await openSession().arrow("SELECT 9007199254740993 AS n, INTERVAL '1' DAY AS i, 1Y AS b"));
  expect(table.get(0)!.toJSON()).toEqual({ n: 9007199254740993n, i: "INTERVAL '1' DAY", b: 1 });
});

it('runs calls in the order that they were made, past one that fails', async () => {
  const db = openSession();
  const calls = [db.sql(CREATE), db.error('SELECT nope FROM t'), db.sql(INSERT), db.value('SELECT sum(n) FROM t')];
  expect(await Promise.all(calls)).toMatchObject([{}, { code: 'ANALYSIS' }, {}, '3']);
});

it.each(['', ' -- nothing\n;', undefined])('refuses %j, which holds no statement', async (text) => {
  expect(await openSession().error(text as string)).toMatchObject({ code: 'SYNTAX' });
});

it('holds a result until it is released', async () => {
  const { session } = openSession();
  expect(await session.run(7, 'SELECT id FROM range(100)')).toMatchObject({ rowCount: 100 });
  expect(await session.rows(7, 98, 200)).toEqual([['98'], ['99']]);
  await session.release(7);
  await expect(session.rows(7, 0, 1)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

it('does not hold the result of a run that was released before it ended', async () => {
  const { session } = openSession();
  await Promise.all([session.run(7, 'SELECT 1'), session.release(7)]);
  await expect(session.rows(7, 0, 1)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

it('cancels a run that is waiting at once, and a running one before its swap', async () => {
  const { db, insert, resume } = await pausedAt('write');
  const waiting = db.run(2, 'DROP TABLE t');
  await db.cancel(2);
  await expect(waiting).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(await db.progress(1)).toBeDefined();
  await db.cancel(1);
  resume();
  await expect(insert).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(await db.progress(1)).toBeUndefined();
  expect(await db.rows('SELECT * FROM t')).toEqual([]);
});

it('ignores a cancel that comes after the swap', async () => {
  const { db, insert, resume } = await pausedAt('swap');
  await db.cancel(1);
  resume();
  await insert;
  expect(await db.value('SELECT count(*) FROM t')).toBe('2');
});

it("shows a session another's commits, but not its current namespace", async () => {
  const one = openSession();
  const two = openSession({ warehouse: one.warehouse });
  const changed = vi.fn();
  await two.watch(changed);
  await one.sql(`CREATE NAMESPACE a.b; USE a.b; ${CREATE}; ${INSERT}`);
  expect(changed).toHaveBeenCalledTimes(3);
  expect([(await one.current()).namespace, (await two.current()).namespace]).toEqual([['a', 'b'], ['db']]);

  const [{ namespaces }] = await two.catalogs();
  expect(namespaces.map((each) => each.namespace)).toEqual([['a'], ['a', 'b'], ['db']]);
  expect(await two.describe(namespaces[1].tables[0])).toMatchObject({
    columns: [{ name: 'n', sqlType: 'int' }, { name: 'day' }],
    partitionFields: ['month(day)'],
    refs: [{ name: 'main', type: 'branch' }],
    snapshots: [{ operation: 'append', summary: { 'added-records': '2' } }],
  });
});

it('writes the same bytes from the same clock and ids', async () => {
  const stores = [new MemoryIO(), new MemoryIO()];
  for (const files of stores) {
    await openSession({ warehouse: memoryWarehouse({ files }), ids: seededIds(5) }).sql(`${CREATE}; ${INSERT}`);
  }
  expect(stores[0].files.size).toBeGreaterThan(4);
  expect(stores[0].files).toEqual(stores[1].files);
});
