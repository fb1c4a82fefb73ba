import { describe, expect, it, vi } from 'vitest';
import { writePositionDeletes } from '../../../src/commit/write/position-deletes';
import { rowsOf } from '../../../src/formats/columns/batch';
import { readFooter } from '../../../src/formats/parquet/read-footer';
import { writeFooter } from '../../../src/formats/parquet/write-footer';
import { DELETED_COLUMN, POSITION_COLUMN } from '../../../src/scan/metadata-columns';
import { readBatches } from '../../../src/scan/read';
import { concatBytes } from '../../../src/spec/bytes';
import type { DataFile } from '../../../src/spec/files';
import type { NestedField } from '../../../src/spec/types';
import type { Value } from '../../../src/spec/values';
import {
  addFile,
  evolve,
  field,
  list,
  memoryTable,
  planOf,
  readRows,
  struct,
  term,
  writeRows,
  type MemoryTable,
} from '../../support/data-files';
import { testJob } from '../../support/job';

const [ID, DATA] = [field(1, 'id', 'int'), field(2, 'data', 'string')];

async function equalityDelete(
  table: MemoryTable,
  fields: NestedField[],
  equalityIds: number[],
  rows: Value[][],
): Promise<DataFile> {
  const [file] = await writeRows(evolve(table, fields), rows);
  return { ...file, content: 'equality-deletes', equalityIds };
}

describe('equality deletes', () => {
  it('match null with null only (pitfall 31)', async () => {
    const table = memoryTable([ID, DATA]);
    const files = await writeRows(table, [
      [1, 'a'],
      [2, 'b'],
      [3, null],
      [4, 'null'],
    ]);
    const without = async (value: Value) =>
      readRows(table, files, { fields: [DATA], deletes: [await equalityDelete(table, [DATA], [2], [[value]])] });
    expect(await without('a')).toEqual([['b'], [null], ['null']]);
    expect(await without(null)).toEqual([['a'], ['b'], ['null']]);
  });

  it('match whole tuples, each file on its own columns (pitfall 31)', async () => {
    const table = memoryTable([ID, DATA]);
    const files = await writeRows(table, [
      [1, 'a'],
      [1, 'b'],
      [2, 'a'],
      [3, null],
      [3, 'null'],
      [4, 'c'],
    ]);
    const deletes = [
      await equalityDelete(table, [ID, DATA], [1, 2], [[1, 'a']]),
      await equalityDelete(table, [DATA, ID], [2, 1], [[null, 3]]),
      await equalityDelete(table, [ID], [1], [[4]]),
    ];
    expect(await readRows(table, files, { deletes })).toEqual([
      [1, 'b'],
      [2, 'a'],
      [3, 'null'],
    ]);
  });

  it('apply when their column is unselected, renamed, promoted or dropped (pitfall 32)', async () => {
    const table = memoryTable([ID, DATA]);
    const files = await writeRows(table, [
      [1, 'x'],
      [2, 'y'],
    ]);
    const deletes = [await equalityDelete(table, [ID, DATA], [1], [[2, 'not compared']])];
    for (const version of [table, evolve(table, [field(1, 'key', 'long'), DATA]), evolve(table, [DATA])]) {
      expect(await readRows(version, files, { fields: [DATA], deletes })).toEqual([['x']]);
    }
  });

  it('reach a field inside a struct', async () => {
    const key = field(3, 'key', 'binary');
    const table = memoryTable([field(1, 's', struct(field(2, 'n', 'int'), key))]);
    const files = await writeRows(table, [[[1, Uint8Array.of(1)]], [[2, Uint8Array.of(2)]], [null]]);
    const deletes = [await equalityDelete(table, [field(1, 's', struct(key))], [3], [[[Uint8Array.of(1)]], [[null]]])];
    expect(await readRows(table, files, { deletes })).toEqual([[[2, Uint8Array.of(2)]]]);
  });

  it('are damaged if they lack their column', async () => {
    const table = memoryTable([ID, DATA]);
    const deletes = [await equalityDelete(table, [ID], [2], [[1]])];
    const reading = readRows(table, await writeRows(table, [[1, null]]), { deletes });
    await expect(reading).rejects.toMatchObject({ code: 'CORRUPT', location: deletes[0].filePath });
  });
});

describe('position deletes', () => {
  it('count from the start of the file, through skipped row groups (pitfall 33)', async () => {
    const table = memoryTable([ID], { properties: { 'write.parquet.row-group-size-bytes': '1' } });
    const [file] = await writeRows(
      table,
      Array.from({ length: 300 }, (_, i) => [i]),
    );
    const deletes = await writePositionDeletes(table, [{ file, positions: [250, 0, 199, 1000] }], testJob());
    const filter = { op: 'gt-eq', term: term(table, 'id'), value: 200 } as const;
    const expected = Array.from({ length: 100 }, (_, i) => [200 + i, BigInt(200 + i)]).filter(([id]) => id !== 250);
    expect(await readRows(table, [file], { deletes, filter, fields: [ID, POSITION_COLUMN] })).toEqual(expected);
  });

  it('count through the slices of a large row group (pitfall 33)', async () => {
    const table = memoryTable([ID, field(2, 'l', list(3, 'int'))]);
    const rows = Array.from({ length: 100 }, (_, i) => [i, i % 7 === 0 ? null : Array(i % 4).fill(i)]);
    const bytes = await table.io.read((await writeRows(table, rows))[0].filePath);
    // The sizes in the footer decide, so a small file can stand in for a large one.
    const { fields, rowGroups } = readFooter(bytes);
    const chunks = rowGroups[0].chunks.map((chunk) => ({ ...chunk, uncompressedSize: 60_000_000 }));
    const footer = writeFooter({ fields, rowGroups: [{ rowCount: 100, chunks }] });
    const file = await addFile(table, 'large.parquet', concatBytes([bytes, footer]));
    const deletes = await writePositionDeletes(table, [{ file, positions: [33, 34, 99] }], testJob());

    const plan = planOf(table, [file], { deletes });
    const batches = [];
    for await (const batch of readBatches(plan, [...plan.schema.fields, POSITION_COLUMN], testJob()))
      batches.push(batch);
    expect(batches.map((batch) => batch.length)).toEqual([33, 33, 31]);
    const kept = rows.map((row, i) => [...row, BigInt(i)]).filter((_, i) => ![33, 34, 99].includes(i));
    expect(batches.flatMap(rowsOf)).toEqual(kept);
  });

  it('leave a length with no column, and only mark rows when _deleted is read (pitfall 33)', async () => {
    const table = memoryTable([ID]);
    const files = await writeRows(table, [[4], [5], [6]]);
    const deletes = await writePositionDeletes(table, [{ file: files[0], positions: [1] }], testJob());
    expect(
      await readRows(table, files, { deletes, filter: { op: 'in', term: term(table, 'id'), values: [4, 6] } }),
    ).toEqual([[4], [6]]);
    expect(await readRows(table, files, { deletes, fields: [] })).toEqual([[], []]);
    expect(await readRows(table, files, { deletes, fields: [DELETED_COLUMN] })).toEqual([[false], [true], [false]]);
  });

  it('match by resolved path, and are read once for all files (pitfall 5)', async () => {
    const table = {
      ...memoryTable([ID], { properties: { 'write.delete.granularity': 'partition' } }),
      resolve: (path: string) => path.replace('hdfs://old/', 'bergy://w/'),
    };
    const files = [...(await writeRows(table, [[1], [2]])), ...(await writeRows(table, [[3], [4]]))];
    const stale = files.map((file, i) => ({
      file: { ...file, filePath: file.filePath.replace('bergy://w/', 'hdfs://old/') },
      positions: [i],
    }));
    const deletes = await writePositionDeletes(table, stale, testJob());
    const tails = vi.spyOn(table.io, 'readTail');
    expect(await readRows(table, files, { deletes })).toEqual([[2], [3]]);
    expect(tails.mock.calls.filter(([path]) => path === deletes[0].filePath)).toHaveLength(1);
  });
});
