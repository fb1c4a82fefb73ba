import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../support/random';
import { forEachCommand, MODES, sessionAfter } from './support';

describe.each(MODES)('under %s', (mode) => {
  const properties = forEachCommand('mode', mode);

  it.each(['x <> 5', 'x NOT IN (5, 6)', 'NOT (x = 5)'])(
    'DELETE WHERE %s keeps nulls (pitfall 17)',
    async (condition) => {
      const db = await sessionAfter(`CREATE TABLE t (x int) ${properties};
      INSERT INTO t VALUES (NULL), (5); INSERT INTO t VALUES (NULL), (7); INSERT INTO t VALUES (NULL);
      DELETE FROM t WHERE ${condition}`);
      expect((await db.all()).flat()).toEqual([null, null, null, 5]);
    },
  );

  it.each([
    'UPDATE t SET v = 1 WHERE _deleted OR id = 0',
    'MERGE INTO t x USING range(3) s ON x.id = s.id WHEN MATCHED AND x._deleted THEN UPDATE SET v = 1',
  ])('%s cannot bring a deleted row back', async (statement) => {
    const db = await sessionAfter(`CREATE TABLE t ${properties} AS SELECT int(id) AS id, 0 AS v FROM range(3);
      ALTER TABLE t SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read'); DELETE FROM t WHERE id = 1`);
    expect(await db.error(statement)).toMatchObject({ code: 'ANALYSIS', message: expect.stringContaining('_deleted') });
    await db.sql('UPDATE t SET v = 2');
    expect(await db.column('SELECT id FROM t ORDER BY id')).toEqual([0, 2]);
  });

  it('a delete of whole files reads and writes no data', async () => {
    const db = await sessionAfter(`CREATE TABLE t (id int, p int) PARTITIONED BY (p) ${properties};
      INSERT INTO t VALUES (1, 1), (2, 1), (3, 2)`);
    const dataFiles = () => db.files().filter((file) => file.endsWith('.parquet'));
    const before = dataFiles();
    expect((await db.sql('DELETE FROM t WHERE p = 1')).stats.filesRead).toBe(0);
    expect(dataFiles()).toEqual(before);
    expect(await db.summary()).toMatchObject({ 'deleted-records': '2', 'total-records': '1' });
  });

  it('a delete of one row in three is summarised as Java does (pitfall 38)', async () => {
    const db = await sessionAfter(`CREATE TABLE t (id int) ${properties};
      INSERT INTO t VALUES (1), (2), (3); INSERT INTO t VALUES (4), (5); DELETE FROM t WHERE id = 2`);
    const copies = mode === 'copy-on-write';
    expect((await db.operations()).at(-1)).toBe(copies ? 'overwrite' : 'delete');
    expect(await db.summary()).toMatchObject(
      copies
        ? { 'added-records': '2', 'deleted-records': '3', 'total-records': '4' }
        : { 'added-position-deletes': '1', 'total-records': '5' },
    );
  });

  it('UPDATE reads the old row, and sets fields of a struct that is null', async () => {
    const db = await sessionAfter(`CREATE TABLE t (a int, b int, p struct<x: int, y: int>) ${properties};
      INSERT INTO t VALUES (1, 2, NULL), (3, 4, struct(5, 6));
      UPDATE t SET a = b, b = a, p.x = a`);
    expect(await db.all()).toEqual([
      [2, 1, { x: 1, y: null }],
      [4, 3, { x: 3, y: 6 }],
    ]);
  });

  it.each([
    ['UPDATE t SET id = NULL WHERE id = 3000', 'EXECUTION', /\bid\b/],
    ['UPDATE t SET n = id * 1000000L', 'EXECUTION', /\bn\b/],
    ["UPDATE t SET n = 'many'", 'ANALYSIS', /string to n/i],
    ['UPDATE t SET n = 1, N = 2', 'ANALYSIS', /n is set more than once/],
    ['INSERT INTO t SELECT nullif(id, 3000), n FROM t', 'EXECUTION', /\bid\b/],
    [
      'MERGE INTO t USING (SELECT id FROM t UNION ALL SELECT 3000) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = 1',
      'EXECUTION',
      /id = 3000/,
    ],
    ['CREATE OR REPLACE TABLE t AS SELECT 1 / (id - 3000) AS id FROM t', 'EXECUTION', /zero/],
  ])('%s fails with the cause, changes nothing and leaves no file', async (statement, code, message) => {
    const db = await sessionAfter(`CREATE TABLE t (id int NOT NULL, n int) PARTITIONED BY (id) ${properties};
      ALTER TABLE t SET TBLPROPERTIES ('write.target-file-size-bytes' = '1');
      INSERT INTO t VALUES (3000, 0); INSERT INTO t VALUES (1, 0), (2, 0)`);
    const before = db.files();
    expect(await db.error(statement)).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(db.files()).toEqual(before);
    expect(await db.all()).toEqual([
      [1, 0],
      [2, 0],
      [3000, 0],
    ]);
  });

  it.each(['write', 'validate', 'prepare'])(
    'a cancel after the step %s changes nothing and leaves no file',
    async (kind) => {
      let armed = false;
      const db = await sessionAfter(`CREATE TABLE t (id int) ${properties}; INSERT INTO t VALUES (1), (2)`, {
        onStep: async (step) => void (armed && step.kind === kind && (await db.cancel(1))),
      });
      const before = db.files();
      armed = true;
      await expect(db.run(1, 'UPDATE t SET id = 5 WHERE id = 1')).rejects.toMatchObject({ code: 'CANCELLED' });
      expect(db.files()).toEqual(before);
      expect(await db.all()).toEqual([[1], [2]]);
    },
  );

  it.each([1, 2, 3])('a table holds the same rows as a plain array (seed %i)', async (seed) => {
    const random = seededRandom(seed);
    const script = [`CREATE TABLE t (id int, n int) PARTITIONED BY (bucket(3, id)) ${properties}`];
    const db = await sessionAfter(script[0]);
    let model: number[][] = [];
    for (let step = 0; step < 30; step++) {
      const rows = random.some([...Array(12).keys()], 3).map((id) => [id, random.int(9)]);
      const [values, limit] = [`VALUES ${rows.map((row) => `(${row})`)}`, random.int(9)];
      const partner = (id: number, among: number[][]) => among.find((row) => row[0] === id);
      const [statement, next] = random.pick<[string, number[][]]>([
        [`INSERT INTO t ${values}`, [...model, ...rows]],
        [`DELETE FROM t WHERE n = ${limit}`, model.filter(([, n]) => n !== limit)],
        [`DELETE FROM t WHERE id IN (SELECT col1 FROM ${values})`, model.filter(([id]) => !partner(id, rows))],
        [`UPDATE t SET id = n, n = id WHERE n < ${limit}`, model.map(([id, n]) => (n < limit ? [n, id] : [id, n]))],
        [
          `MERGE INTO t USING (SELECT col1 id, col2 n FROM ${values}) s ON t.id = s.id
           WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *
           WHEN NOT MATCHED BY SOURCE AND n = ${limit} THEN DELETE`,
          [
            ...model.flatMap(([id, n]) => (partner(id, rows) ? [partner(id, rows)!] : n === limit ? [] : [[id, n]])),
            ...rows.filter(([id]) => !partner(id, model)),
          ],
        ],
      ]);
      script.push(statement);
      await db.sql(statement);
      model = next.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
      expect(await db.rows('SELECT * FROM t ORDER BY id, n'), script.join(';\n')).toEqual(model);
    }
  });
});

it('format version 1 refuses merge-on-read, unless whole files go', async () => {
  const db = await sessionAfter(`
    CREATE TABLE t TBLPROPERTIES ('format-version' = '1', 'write.delete.mode' = 'merge-on-read') AS VALUES (1), (2)`);
  const before = db.files();
  expect((await db.error('DELETE FROM t WHERE col1 = 1')).message).toMatch(/format version 1/i);
  expect(db.files()).toEqual(before);
  await db.sql('DELETE FROM t WHERE col1 < 5');
  expect(await db.all()).toEqual([]);
});

it('a statement that changes no row commits as it does in Spark', async () => {
  const db = await sessionAfter(`CREATE TABLE t (id int); INSERT INTO t VALUES (1), (3);
    INSERT INTO t SELECT 1 WHERE false; DELETE FROM t WHERE id = 9; DELETE FROM t WHERE id = 2;
    UPDATE t SET id = 0 WHERE id = 9; DELETE FROM t WHERE false`);
  expect(await db.operations()).toEqual(['append', 'append', 'delete', 'overwrite', 'overwrite']);
});

it('under spark.wap.id even a delete of whole files is only staged', async () => {
  const db = await sessionAfter(`CREATE TABLE t TBLPROPERTIES ('write.wap.enabled' = 'true') AS VALUES (1);
    SET spark.wap.id = first; DELETE FROM t WHERE col1 = 1`);
  expect(await db.all()).toEqual([[1]]);
  await db.sql("CALL system.publish_changes('t', 'first')");
  expect(await db.all()).toEqual([]);
});

it('the totals of a branch that spark.wap.branch creates go on from those of main', async () => {
  const db = await sessionAfter(`CREATE TABLE t TBLPROPERTIES ('write.wap.enabled' = 'true') AS VALUES (1), (2);
    SET spark.wap.branch = audit; INSERT INTO t VALUES (3); RESET spark.wap.branch`);
  expect(await db.summary()).toMatchObject({ 'total-records': '3' });
  expect(await db.all()).toEqual([[1], [2]]);
});
