import { expect, it } from 'vitest';
import { writeDeletionVector } from '../../../src/formats/puffin/deletion-vector';
import { produceSnapshot } from '../../../src/commit/snapshot/produce';
import { writePositionDeletes } from '../../../src/commit/write/position-deletes';
import { ALL, inspecting, MERGE_ON_READ, TABLE } from '../../support/inspect';
import { testJob } from '../../support/job';

const SCRIPT = `CREATE TABLE t PARTITIONED BY (p) TBLPROPERTIES ('format-version' = '3', ${MERGE_ON_READ})
  AS SELECT id, int(id / 10) AS p FROM range(20); DELETE FROM t WHERE id IN (0, 1, 2, 5, 13)`;
const valuesOf = (fields: { name: string; value?: string | null }[]) =>
  Object.fromEntries(fields.map((each) => [each.name, each.value]));

it("shows a table's vector alone, and all the vectors of a dropped file", async () => {
  const db = await inspecting(SCRIPT);
  const { file } = (await db.files('position-deletes')).find(({ partition }) => partition === 'p=0')!;
  const decoded = await db.inspect.decode(file);
  expect(decoded).toMatchObject({ kind: 'deletion-vector', format: 'PUFFIN', records: { title: 'Blobs', count: 2 } });
  expect(valuesOf(decoded.header)['deleted positions']).toBe('0–2, 5');
  const page = await db.inspect.fileRows(file, { offset: 2, limit: 9 });
  expect([page.total, page.items.map(({ values }) => values[1])]).toEqual([4, ['2', '5']]);

  const dropped = await db.inspect.openFile('d.puffin', await db.io.read(file.path));
  expect((await db.inspect.fileRows(dropped, { offset: 3, limit: 9 })).items.map(({ values }) => values[1])).toEqual([
    '5',
    '3',
  ]);
  expect(valuesOf((await db.inspect.records(dropped, ALL)).items[1].fields)).toMatchObject({
    cardinality: '1',
    fields: '_pos',
  });
});

it('opens a vector with no Puffin file around it, and reports a file that was cut short', async () => {
  const db = await inspecting(SCRIPT);
  const bare = await db.inspect.decode(await db.inspect.openFile('v.bin', writeDeletionVector(Float64Array.of(7, 9))));
  expect(valuesOf(bare.header)).toEqual({ 'deleted positions': '7–8' });
  const bytes = await db.io.read((await db.files('position-deletes'))[0].file.path);
  const cut = await db.inspect.decode(await db.inspect.openFile('cut.puffin', bytes.slice(0, -1)));
  expect(cut.error).toMatchObject({ code: 'CORRUPT', location: 'cut.puffin' });
});

it("tells a row's id, its last change and the vector that hides it", async () => {
  const db = await inspecting(`${SCRIPT}; ALTER TABLE t SET TBLPROPERTIES ('write.update.mode' = 'copy-on-write');
    UPDATE t SET id = 99 WHERE id = 3; DELETE FROM t WHERE id = 4`);
  const [{ file, position }] = (await db.inspect.findRows(TABLE, { where: 'id = 4', includeDeleted: true, limit: 1 }))
    .rows;
  expect((await db.inspect.rowProvenance(file, position)).explanation).toMatch(
    /that S3 .* wrote\. Its _row_id is 4, and it last changed in S1 .*A deletion vector of S4/,
  );
});

it('has verify_table report a second vector for a data file, and a wrong count', async () => {
  const db = await inspecting(SCRIPT);
  const filePath = await db.value('SELECT file_path FROM t.data_files WHERE partition.p = 0');
  await db.commit(async (table) => {
    const [vector] = await writePositionDeletes(
      table,
      [{ file: { filePath, specId: 0, partition: [0] }, positions: [9] }],
      testJob(),
    );
    const added = [{ ...vector, recordCount: 2 }];
    return { name: 'careless', apply: (context) => produceSnapshot(context, {}, { operation: 'delete', added }) };
  });
  expect((await db.rows("CALL system.verify_table('t')")).map((row) => row[3])).toEqual([
    'The manifest records 2 positions, and the vector has 1.',
    expect.stringContaining(`has 2 deletion vectors for ${filePath}`),
  ]);
});

it('shows the first row id that an entry inherits, and links an entry to its own vector', async () => {
  const db = await inspecting(SCRIPT);
  const second = async (kind: string, name: string) => {
    const { file } = (await db.files(kind))[0];
    const { items } = await db.inspect.records({ ...file, kind: 'manifest', path: file.manifest! }, ALL);
    return items[1].fields.find((field) => field.name === 'data_file')!.children!.find((field) => field.name === name)!;
  };
  expect(await second('data', 'first_row_id')).toMatchObject({ inherited: true, value: '10' });
  expect((await db.inspect.fileRows((await second('position-deletes', 'file_path')).link!, ALL)).total).toBe(1);
});

it("decodes a table's Theta sketches", async () => {
  const db = await inspecting(SCRIPT);
  const file = {
    table: TABLE,
    kind: 'statistics' as const,
    path: await db.value("CALL system.compute_table_stats('t')"),
  };
  const { items } = await db.inspect.records(file, ALL);
  expect(items.map(({ title, fields }) => [title, valuesOf(fields).estimate])).toEqual([
    ['Theta sketch of id', '15'],
    ['Theta sketch of p', '2'],
  ]);
});
