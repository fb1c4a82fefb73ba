// ORC files inside tables.
import { describe, expect, it } from 'vitest';
import { rowGroupVerdicts } from '../../../../src/scan/row-groups';
import {
  addFile,
  evolve,
  field,
  fixture,
  list,
  memoryTable,
  planOf,
  readPlan,
  readRows,
  struct,
  term,
  writeRows,
} from '../../../support/data-files';
import { testJob } from '../../../support/job';
import { openOrc } from '../../../support/orc';
import { openSession } from '../../../support/session';
import { fromBytes } from '../../../../src/spec/single-value';
import type { NestedField } from '../../../../src/spec/types';

const orcTable = (fields: NestedField[], properties = {}) =>
  memoryTable(fields, { properties: { 'write.format.default': 'orc', ...properties } });

/** Ids from 0 in stripes of 100. */
async function withStripes(properties = '') {
  const db = openSession();
  await db.sql(`CREATE TABLE t USING iceberg TBLPROPERTIES ('write.format.default' = 'orc', 'write.orc.stripe-size-bytes' = '1' ${properties})
    AS SELECT id, CASE WHEN id = 150 THEN CAST('NaN' AS DOUBLE) ELSE 3D END AS x FROM range(300)`);
  return db;
}

describe('a file without ids', () => {
  const first = async (fields: NestedField[], properties = {}) => {
    const table = orcTable(fields, properties);
    return (await readRows(table, [await addFile(table, 'a.orc', fixture('stripes.orc'), { fileFormat: 'ORC' })]))[0];
  };

  it('is read through the name mapping (pitfall 26)', async () => {
    const mapping = JSON.stringify([{ 'field-id': 2, names: ['key', 'id'] }]);
    expect(
      await first([field(1, 'id', 'int'), field(2, 'renamed', 'long')], { 'schema.name-mapping.default': mapping }),
    ).toEqual([null, 0n]);
  });

  it('is read by name if there is no mapping, as in Java', async () => {
    expect(await first([field(1, 'data', 'string'), field(2, 'added', 'int'), field(3, 'id', 'int')])).toEqual([
      'row 00',
      null,
      0,
    ]);
  });
});

it('skips stripes by their statistics', async () => {
  const table = orcTable([field(1, 'id', 'int'), field(2, 'data', 'string')]);
  const file = await addFile(table, 'a.orc', fixture('stripes.orc'), { fileFormat: 'ORC' });
  const plan = planOf(table, [file], { filter: { op: 'eq', term: term(table, 'data'), value: 'row 15' } });
  expect(await readPlan(plan)).toHaveLength(10);
  expect(rowGroupVerdicts(plan.tasks[0])!.map(({ read }) => read)).toEqual([false, true, false]);
});

it('fetches only the columns that are wanted', async () => {
  const table = orcTable([field(1, 'text', 'string'), field(2, 'id', 'int')], {
    'write.orc.compression-codec': 'none',
  });
  const [file] = await writeRows(
    table,
    Array.from({ length: 1000 }, (_, i) => [`${i}`.repeat(400), i]),
  );
  let fetched = 0;
  const readRange = table.io.readRange.bind(table.io);
  table.io.readRange = (location, start, end, context) => (
    (fetched += end - start),
    readRange(location, start, end, context)
  );
  expect(await readPlan(planOf(table, [file]), [field(2, 'id', 'int')], testJob())).toHaveLength(1000);
  expect(fetched).toBeLessThan(file.fileSizeInBytes / 10);
});

it.each([0, 600, 2_000_000])('reads a file whose size is recorded as %i (pitfall 6)', async (fileSizeInBytes) => {
  const table = orcTable([field(1, 'id', 'int')]);
  const file = await addFile(table, 'a.orc', fixture('stripes.orc'), { fileFormat: 'ORC', fileSizeInBytes });
  expect(await readRows(table, [file])).toHaveLength(30);
});

it('keeps the stripe that has a NaN (pitfall 15)', async () => {
  expect(await (await withStripes()).column('SELECT id FROM t WHERE x > 10')).toEqual(['150']);
});

it('counts positions through skipped stripes, for deletes that are ORC too (pitfall 33)', async () => {
  const db = await withStripes(", 'write.delete.mode' = 'merge-on-read'");
  await db.sql('DELETE FROM t WHERE id = 250');
  expect(await db.rows('SELECT file_format, size(split_offsets) FROM t.files ORDER BY content')).toEqual([
    ['ORC', 3],
    ['ORC', 1],
  ]);
  expect(await db.column('SELECT _pos FROM t WHERE id BETWEEN 249 AND 251')).toEqual(['249', '251']);
});

it('widens promoted columns, and their statistics (pitfall 20)', async () => {
  const table = orcTable([
    field(1, 'a', 'int'),
    field(2, 'b', 'float'),
    field(3, 'c', 'decimal(5, 2)'),
    field(4, 'd', 'date'),
  ]);
  const files = await writeRows(table, [[-34, Math.fround(0.1), -128n, -1]]);
  const wider = evolve(table, [
    field(1, 'a', 'long'),
    field(2, 'b', 'double'),
    field(3, 'c', 'decimal(30, 2)'),
    field(4, 'd', 'timestamp'),
  ]);
  const row = [-34n, 0.10000000149011612, -128n, -86_400_000_000n];
  for (const [i, name] of ['a', 'b', 'c', 'd'].entries()) {
    expect(await readRows(wider, files, { filter: { op: 'eq', term: term(wider, name), value: row[i] } })).toEqual([
      row,
    ]);
    expect(await readRows(wider, files, { filter: { op: 'gt', term: term(wider, name), value: row[i] } })).toEqual([]);
  }
});

it('matches fields by id at every depth (pitfall 24)', async () => {
  const table = orcTable([field(1, 'a', 'int'), field(2, 'b', struct(field(3, 'x', 'int')))]);
  const files = await writeRows(table, [
    [1, [2]],
    [3, null],
  ]);
  const changed = evolve(table, [
    field(2, 'a', struct(field(5, 'x', list(6, 'int')), field(3, 'y', 'int'))),
    field(4, 'b', 'int'),
  ]);
  expect(await readRows(changed, files)).toEqual([
    [[null, 2], null],
    [null, null],
  ]);
});

it('records metrics, in which a field of a null struct is null', async () => {
  const table = orcTable([field(1, 's', struct(field(3, 'x', 'double'))), field(2, 'l', list(4, 'int'))]);
  const [file] = await writeRows(table, [
    [[NaN], [1]],
    [[-2], null],
    [null, []],
    [[null], [2]],
    [[5], []],
  ]);
  expect([file.valueCounts, file.nullValueCounts, file.nanValueCounts]).toEqual(
    [5, 2, 1].map((count) => new Map([[3, count]])),
  );
  expect([file.lowerBounds, file.upperBounds].map((bounds) => fromBytes({ kind: 'double' }, bounds!.get(3)!))).toEqual([
    -2, 5,
  ]);
  expect([...file.columnSizes!.keys()].sort()).toEqual([3, 4]);
});

it('keeps every time around 1970', async () => {
  const rows = [
    -2_000_001n,
    -1_000_001n,
    -1_000_000n,
    -999_001n,
    -999_000n,
    -500_000n,
    -1000n,
    -999n,
    -1n,
    0n,
    500_000n,
  ].map((micros) => [micros]);
  const table = orcTable([field(1, 't', 'timestamp')]);
  expect(await readRows(table, await writeRows(table, rows))).toEqual(rows);
});

it.each(['zlib', 'snappy', 'zstd', 'lz4', 'none'])('writes with the codec %s', async (codec) => {
  const table = orcTable([field(1, 'a', 'string')], { 'write.orc.compression-codec': codec });
  const rows = Array.from({ length: 12_000 }, (_, i) => [`a fairly long text, number ${i}`]);
  const files = await writeRows(table, rows);
  expect(await readRows(table, files)).toEqual(rows);
  const { header } = await (await openOrc(await table.io.read(files[0].filePath))).stored.describe(() => '');
  expect(header).toContainEqual(expect.objectContaining({ name: 'compression', value: codec.toUpperCase() }));
  expect(files[0].fileSizeInBytes < 200_000).toBe(codec !== 'none');
});

it('names a codec that it does not write', async () => {
  const table = orcTable([field(1, 'a', 'int')], { 'write.orc.compression-codec': 'lzo' });
  await expect(writeRows(table, [[1]])).rejects.toMatchObject({
    code: 'UNSUPPORTED',
    message: expect.stringContaining('lzo'),
  });
});

it("stores version 3's types as the spec maps them", async () => {
  const types = ['unknown', 'variant', 'geometry', 'geography', 'timestamp_ns', 'timestamptz_ns'];
  const fields = [
    ...types.map((type, i) => field(i + 1, `c${i}`, type)),
    field(7, 's', struct(field(8, 'u', 'unknown'))),
  ];
  const table = orcTable(fields, { 'format-version': '3' });
  const point = Uint8Array.from({ length: 21 }, (_, i) => Number(i < 2));
  const rows = [
    [null, [Uint8Array.of(1, 0, 0), Uint8Array.of(12, 34)], point, point, -1n, 2n ** 63n - 1n, [null]],
    fields.map(() => null),
  ];
  const files = await writeRows(table, rows);
  expect(await readRows(table, files)).toEqual(rows);
  const { stored } = await openOrc(await table.io.read(files[0].filePath));
  expect(stored.fields).toMatchObject([
    {
      id: 2,
      variant: true,
      children: ['metadata', 'value'].map((name) => ({ name, id: undefined, storage: 'binary' })),
    },
    ...types.slice(2).map((kind) => ({ type: { kind } })),
    { id: 7, children: [] },
  ]);
});

it("migrates a Hive table, with metrics from its files' statistics", async () => {
  const db = openSession();
  await db.sql(`CREATE TABLE t (id INT, data STRING) USING hive STORED AS ORC;
    INSERT INTO t VALUES (1, 'a'), (5, NULL); CALL system.migrate('db.t')`);
  expect(
    await db.rows(
      `SELECT file_format, readable_metrics.id.upper_bound, readable_metrics.data.null_value_count FROM t.files`,
    ),
  ).toEqual([['ORC', 5, '1']]);
  expect(await db.column('SELECT data FROM t WHERE id = 1')).toEqual(['a']);
});
