import { describe, expect, it } from 'vitest';
import { ALL, inspecting, MERGE_ON_READ, TABLE } from '../../support/inspect';
import { seededRandom } from '../../support/random';
import { compact, equalityDelete } from '../../support/tables';

const texts = (rows: unknown[][]) => rows.map((row) => JSON.stringify(row)).sort();

describe('table_diff', () => {
  it.each([1, 2, 3, 4, 5, 6])('turns snapshot a into snapshot b (seed %i)', { timeout: 120_000 }, async (seed) => {
    const random = seededRandom(seed);
    const db = await inspecting(`CREATE TABLE t (id INT NOT NULL, p STRING) ${seed % 3 ? 'PARTITIONED BY (p)' : ''}
      TBLPROPERTIES (${seed % 2 ? MERGE_ON_READ : "'write.delete.mode' = 'copy-on-write'"})`);
    if (seed > 3) await db.sql('ALTER TABLE t SET IDENTIFIER FIELDS id');
    const [id, p] = [() => random.int(5), () => random.pick(['a', 'b'])];
    const insert = () => db.sql(`INSERT INTO t VALUES ${random.times(2, 6, () => `(${id()}, '${p()}')`).join(', ')}`);
    const steps = [
      insert,
      () => db.sql(`DELETE FROM t WHERE id = ${id()}`),
      () => db.sql(`UPDATE t SET p = '${p()}' WHERE id = ${id()}`),
      () =>
        db.sql(
          `MERGE INTO t USING (SELECT ${id()} AS id, '${p()}' AS p) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`,
        ),
      () => db.commit(equalityDelete(`${id()}${p()}`)),
      async () => (await db.files()).length > 0 && db.commit(compact()),
      async () => db.sql(`CALL system.set_current_snapshot('db.t', ${random.pick(await db.snapshotIds())})`),
    ];
    await insert();
    await insert();
    for (const step of [...random.some(steps, steps.length), ...random.some(steps, 4)]) await step();

    const ids = await db.snapshotIds();
    const states = new Map<bigint, string[]>();
    for (const each of ids) states.set(each, texts(await db.rows(`SELECT * FROM t VERSION AS OF ${each}`)));
    const pairs = [
      ...ids.slice(1).map((b, i) => [ids[i], b]),
      ...random.times(10, 10, () => [random.pick(ids), random.pick(ids)]),
    ];
    for (const [a, b] of pairs) {
      const changes = await db.rows(`SELECT * FROM table_diff('db.t', ${a}, ${b})`);
      const of = (...types: string[]) =>
        texts(changes.filter((row) => types.includes(row[2])).map((row) => row.slice(0, 2)));
      const [gone, come] = [of('DELETE', 'UPDATE_BEFORE'), of('INSERT', 'UPDATE_AFTER')];
      const rows = [...states.get(a)!];
      for (const row of gone) {
        expect(rows).toContain(row);
        rows.splice(rows.indexOf(row), 1);
      }
      expect([...rows, ...come].sort()).toEqual(states.get(b));
      expect(gone.filter((row) => come.includes(row))).toEqual([]);
    }
  });

  it('shows no changed row for a compaction', async () => {
    const db = await inspecting(`CREATE TABLE t (id INT, p STRING) TBLPROPERTIES (${MERGE_ON_READ});
      INSERT INTO t VALUES (1, 'a'), (1, 'a'), (2, 'b'); INSERT INTO t VALUES (3, 'c'); DELETE FROM t WHERE id = 2; ALTER TABLE t CREATE TAG was`);
    await db.commit(compact());
    expect(await db.rows("SELECT * FROM table_diff('db.t', 'was', 'main')")).toEqual([]);
    const { dataFiles } = await db.inspect.diff({ table: TABLE, from: 'was', to: 'main' });
    expect([dataFiles.added.files, dataFiles.dropped.files]).toEqual([1, 2]);
  });

  it('pairs updates by identifier fields, across a change of schema', async () => {
    const { sql, inspect } =
      await inspecting(`CREATE TABLE t (id INT NOT NULL, v STRING) TBLPROPERTIES (${MERGE_ON_READ});
      ALTER TABLE t SET IDENTIFIER FIELDS id; INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'); ALTER TABLE t CREATE TAG was;
      ALTER TABLE t RENAME COLUMN v TO w; ALTER TABLE t ALTER COLUMN id TYPE BIGINT; ALTER TABLE t ADD COLUMN n ARRAY<INT>;
      UPDATE t SET n = array(7) WHERE id = 1; DELETE FROM t WHERE id = 2`);
    const { columns, rows } = await sql(
      "SELECT d.* FROM table_diff('t', 'was', 'main') d ORDER BY id, _change_type DESC",
    );
    expect(columns.map(({ name }) => name)).toEqual(['id', 'w', 'n', '_change_type']);
    expect(rows).toEqual([
      ['1', 'a', null, 'UPDATE_BEFORE'],
      ['1', 'a', [7], 'UPDATE_AFTER'],
      ['2', 'b', null, 'DELETE'],
    ]);
    const diff = { table: TABLE, from: 'was', to: 'main' };
    expect((await inspect.diff(diff)).schema.map(({ kind }) => kind)).toEqual(['retyped', 'renamed', 'added']);
    const { items, counts } = await inspect.diffRows(diff, ALL);
    expect(counts).toEqual({ inserted: 0, deleted: 1, updated: 1 });
    expect(items[0].changedColumns).toEqual([2]);
    expect((await inspect.rowProvenance(items[2].file, items[2].position)).deletedBy).toMatchObject([
      { addedBy: { label: 'S3' } },
    ]);
  });

  it('reads only the files that differ', async () => {
    const db = await inspecting(`CREATE TABLE t (id INT, p STRING) PARTITIONED BY (p) TBLPROPERTIES (${MERGE_ON_READ});
      INSERT INTO t VALUES (1, 'a'), (2, 'a'), (3, 'b'); ALTER TABLE t CREATE TAG was; DELETE FROM t WHERE id = 2; INSERT INTO t VALUES (4, 'c')`);
    const { sql, asked } = await db.overHttp();
    const { rows, stats } = await sql("SELECT * FROM table_diff('db.t', 'was', 'main') ORDER BY id");
    expect(rows).toEqual([
      [2, 'a', 'DELETE'],
      [4, 'c', 'INSERT'],
    ]);
    expect(asked().filter((path) => /p(=|%3D)b/.test(path))).toEqual([]);
    expect(stats.filesRead).toBe(2);
  });

  it.each([
    ["'db.t', 'main'", 'ANALYSIS', 'takes 3 arguments'],
    ["'db.t', NULL, 'main'", 'ANALYSIS', 'is null'],
    ["'db.t', main, 'main'", 'ANALYSIS', 'must be constants'],
    ["'db.t', 'mian', 'main'", 'NOT_FOUND', 'mian'],
    ["'db.t', 7, 'main'", 'NOT_FOUND', 'snapshot 7'],
    ["'db.u', 'main', 'main'", 'NOT_FOUND', 'db.u'],
  ])('refuses (%s)', async (args, code, message) => {
    const { error } = await inspecting('CREATE TABLE t (id INT); INSERT INTO t VALUES (1)');
    expect(await error(`SELECT * FROM table_diff(${args})`)).toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });
});
