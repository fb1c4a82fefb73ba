import { describe, expect, it } from 'vitest';
import { inspecting } from '../../../support/inspect';
import { seededRandom } from '../../../support/random';
import { openSession } from '../../../support/session';
import { MODES } from './support';

const create = (mode: string, version = 3, format = 'parquet', layout = '') =>
  `CREATE TABLE t (id int, v int) ${layout} TBLPROPERTIES ('format-version' = '${version}', 'write.format.default' = '${format}',
   ${['delete', 'update', 'merge'].map((command) => `'write.${command}.mode' = '${mode}'`)})`;
const lineage = (from = 't') => `SELECT id, int(_row_id), int(_last_updated_sequence_number) FROM ${from} ORDER BY id`;
const insert = (ids: number[], into = 't') => `INSERT INTO ${into} VALUES ${ids.map((id) => `(${id}, 0)`)}`;
const COW = create('copy-on-write');

describe('row ids', () => {
  it('count on from next-row-id (pitfall 40)', async () => {
    const db = await inspecting(`${COW}; INSERT INTO t SELECT explode(sequence(0, 9)), 0; ${insert([20, 21, 22])}`);
    const { metadata } = await db.load();
    expect(metadata.snapshots[1]).toMatchObject({ firstRowId: 10n, addedRows: 3n });
    expect(metadata.nextRowId).toBe(13n);
    expect((await db.rows(lineage())).slice(10)).toEqual([
      [20, 10, 2],
      [21, 11, 2],
      [22, 12, 2],
    ]);
    expect(await db.column('SELECT id FROM t WHERE _row_id = 11')).toEqual([21]);
    expect((await db.sql('SELECT * FROM t')).columns).toHaveLength(2);
  });

  it('are stored by a rewrite, with a null sequence number for an updated row (pitfall 40)', async () => {
    const db = await inspecting(`${COW}; ${insert([1, 2, 3])}; UPDATE t SET v = 1 WHERE id = 2`);
    expect(await db.rows(lineage())).toEqual([
      [1, 0, 1],
      [2, 1, 2],
      [3, 2, 1],
    ]);
    const path = await db.value('SELECT file_path FROM t.files');
    const stored = await db.inspect.fileRows(await db.inspect.openFile('f.parquet', await db.io.read(path)), {
      offset: 0,
      limit: 9,
    });
    expect(stored.columns.map(({ id }) => id)).toEqual([1, 2, 2147483540, 2147483539]);
    expect(stored.items.map(({ values }) => values).sort()).toEqual([
      [1, 0, '0', '1'],
      [2, 1, '1', null],
      [3, 0, '2', '1'],
    ]);
  });

  it('come with the first commit after an upgrade, and no earlier snapshot has any', async () => {
    const db = await inspecting(`${create('copy-on-write', 1)}; ${insert([1, 2])}`);
    expect((await db.error('SELECT _row_id FROM t')).code).toBe('ANALYSIS');
    await db.sql("ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3'); ALTER TABLE t CREATE TAG old");
    const none = [
      [1, null, null],
      [2, null, null],
    ];
    expect(await db.rows(lineage())).toEqual(none);
    await db.sql(insert([3]));
    expect(await db.rows(lineage())).toEqual([
      [1, 1, 0],
      [2, 2, 0],
      [3, 0, 1],
    ]);
    expect(await db.rows(lineage('t.tag_old'))).toEqual(none);
  });

  it('are taken afresh when a transaction loses its race (pitfall 42)', async () => {
    const db = await inspecting(COW);
    const late = openSession({
      warehouse: db.warehouse,
      clock: db.clock,
      onStep: async ({ kind, attempt }) => void (kind === 'prepare' && attempt === 1 && (await db.sql(insert([1, 2])))),
    });
    await late.sql(`BEGIN; ${insert([3])}; ${insert([4, 5])}; COMMIT`);
    expect(await db.rows(lineage())).toEqual([
      [1, 0, 1],
      [2, 1, 1],
      [3, 2, 2],
      [4, 3, 3],
      [5, 4, 3],
    ]);
  });

  it.each(MODES)('fail a %s transaction that copied ids which another commit then took', async (mode) => {
    const db = await inspecting(
      `${create(mode, 3, 'parquet', 'PARTITIONED BY (truncate(10, id))')}; ${insert([21, 22])}`,
    );
    const late = openSession({ warehouse: db.warehouse, clock: db.clock });
    const begin = (id: number) => late.sql(`BEGIN; ${insert([11, 12])}; UPDATE t SET v = 1 WHERE id = ${id}`);
    await begin(12);
    await db.sql(insert([1]));
    expect(await late.error('COMMIT')).toMatchObject({
      code: 'COMMIT_CONFLICT',
      message: expect.stringContaining('row ids'),
    });
    await begin(22);
    await db.sql(insert([2]));
    await late.sql('COMMIT');
    expect(await db.rows(lineage())).toEqual([
      [1, 2, 2],
      [2, 3, 3],
      [11, 4, 4],
      [12, 5, 4],
      [21, 0, 1],
      [22, 1, 5],
    ]);
  });

  it('stay with a merged branch, and are new after a cherry-pick', async () => {
    const db = await inspecting(`${COW}; ${insert([1])}; ALTER TABLE t CREATE BRANCH a; ALTER TABLE t CREATE BRANCH b;
      ${insert([2], 't.branch_a')}; ${insert([3], 't.branch_b')}; ${insert([4])}; CALL system.merge_branch('t', 'a')`);
    await db.sql(
      `CALL system.cherrypick_snapshot('t', ${await db.value("SELECT snapshot_id FROM t.refs WHERE name = 'b'")})`,
    );
    expect((await db.rows(lineage())).map((row) => row[1])).toEqual([0, 1, 5, 3]);
  });

  it('count on in a fork, and after REPLACE TABLE', async () => {
    const db = await inspecting(`${COW}; ${insert([1, 2])}; CALL system.snapshot('t', 'u'); ${insert([3], 'u')};
      REPLACE TABLE t AS SELECT 7 AS id`);
    expect(await db.rows(lineage('u'))).toEqual([
      [1, 0, 1],
      [2, 1, 1],
      [3, 2, 2],
    ]);
    expect(await db.rows(lineage())).toEqual([[7, 2, 2]]);
  });

  it.each(MODES)('pair the rows of a %s update in table_diff, though it has no key and values shift', async (mode) => {
    const db = await inspecting(`${create(mode)}; ${insert([1, 2, 9])}; ALTER TABLE t CREATE TAG a;
      UPDATE t SET id = id + 1 WHERE id < 9; ALTER TABLE t CREATE TAG b; INSERT OVERWRITE t SELECT * FROM t`);
    expect(await db.rows("SELECT id, _change_type FROM table_diff('t', 'a', 'b')")).toEqual([
      [1, 'UPDATE_BEFORE'],
      [2, 'UPDATE_AFTER'],
      [2, 'UPDATE_BEFORE'],
      [3, 'UPDATE_AFTER'],
    ]);
    expect(await db.rows("SELECT * FROM table_diff('t', 'b', 'main')")).toEqual([]);
  });
});

const SEEDS = Array.from({ length: Number(process.env.LINEAGE_SEEDS ?? 6) }, (_, i) => i + 1);
const FORMATS = ['parquet', 'orc', 'avro'];

it.each(SEEDS)('keeps lineage as a plain model does (seed %i)', async (seed) => {
  const random = seededRandom(seed);
  const script = [
    create(
      MODES[seed % 2],
      3,
      FORMATS[Math.floor(seed / 2) % FORMATS.length],
      random.pick(['', 'PARTITIONED BY (bucket(2, v))']),
    ),
    "ALTER TABLE t SET TBLPROPERTIES ('commit.manifest.min-count-to-merge' = '3')",
    ...(random.chance(0.5) ? ['ALTER TABLE t WRITE ORDERED BY v DESC, id DESC'] : []),
  ];
  const db = await inspecting(script.join(';'));
  const model = new Map<number, { rowId?: number; updated: number }>();
  const everUsed = new Set<number>();
  let lastId = 0;
  for (let step = 0; step < 20; step++) {
    const [some, fresh] = [random.some([...model.keys()], 1 + random.int(3)), random.times(1, 4, () => ++lastId)];
    const mode = random.pick(MODES);
    const [statement, added, updated, deleted] = random.pick<[string, number[], number[], number[]]>([
      [insert(fresh), fresh, [], []],
      [`DELETE FROM t WHERE id IN (${[0, ...some]})`, [], [], some],
      [`UPDATE t SET v = v + 1 WHERE id IN (${[0, ...some]})`, [], some, []],
      [
        `MERGE INTO t USING (SELECT explode(array(${[...some, ...fresh]})) id) s ON t.id = s.id
         WHEN MATCHED AND t.id = ${some[0] ?? 0} THEN DELETE WHEN MATCHED AND t.id = ${some[1] ?? 0} THEN UPDATE SET v = 5
         WHEN NOT MATCHED THEN INSERT (id, v) VALUES (id, 0)`,
        fresh,
        some.slice(1, 2),
        some.slice(0, 1),
      ],
      ["CALL system.rewrite_data_files('t', options => map('rewrite-all', 'true'))", [], [], []],
      ["CALL system.rewrite_manifests('t')", [], [], []],
      [
        `ALTER TABLE t SET TBLPROPERTIES ('write.${random.pick(['delete', 'update', 'merge'])}.mode' = '${mode}')`,
        [],
        [],
        [],
      ],
    ]);
    script.push(statement);
    await db.sql(statement);
    const now = Number((await db.load()).metadata.lastSequenceNumber);
    for (const id of deleted) model.delete(id);
    for (const id of [...added, ...updated]) model.set(id, { ...model.get(id), updated: now });
    const rows = await db.rows(lineage());
    for (const [id, rowId] of rows.filter(([id]) => added.includes(id))) {
      expect(everUsed.has(rowId) || rowId === null, script.join(';\n')).toBe(false);
      everUsed.add((model.get(id)!.rowId = rowId));
    }
    expect(rows, script.join(';\n')).toEqual([...model].map(([id, row]) => [id, row.rowId, row.updated]));
  }
  expect(await db.rows("CALL system.verify_table('t')")).toEqual([]);
});
