import { describe, expect, it } from 'vitest';
import { FILE_COLUMN, metadataColumns } from '../../../src/scan/metadata-columns';
import {
  addFile,
  evolve,
  field,
  fixture,
  list,
  map,
  memoryTable,
  readRows,
  struct,
  term,
  writeRows,
} from '../../support/data-files';

const byIdentity = (...column: string[]) => ({ column, transform: { kind: 'identity' } as const });

describe('by field id', () => {
  it('follows renames, and does not revive a name (pitfall 24)', async () => {
    const before = memoryTable([field(1, 'a', 'int'), field(2, 'b', 'int')]);
    const files = await writeRows(before, [[1, 2]]);
    const table = evolve(before, [field(2, 'a', 'int'), field(3, 'b', 'int')]);
    expect(await readRows(table, files, { filter: { op: 'eq', term: term(table, 'a'), value: 2 } })).toEqual([
      [2, null],
    ]);
    expect(await readRows(table, files, { filter: { op: 'eq', term: term(table, 'a'), value: 1 } })).toEqual([]);
  });

  it('reads an absent map as null, and a renamed nested field by its id (pitfall 25)', async () => {
    const before = memoryTable([field(1, 'p', struct(field(2, 'x', 'int')))]);
    const files = await writeRows(before, [[[7]], [null]]);
    const table = evolve(before, [
      field(3, 'm', map(4, 'string', 5, list(6, 'int'))),
      field(1, 'p', struct(field(7, 'x', 'int'), field(2, 'y', 'int'))),
    ]);
    expect(await readRows(table, files)).toEqual([
      [null, [null, 7]],
      [null, null],
    ]);
  });

  it('knows which structs are null when all their fields are new (pitfall 25)', async () => {
    const before = memoryTable([field(1, 'l', list(2, struct(field(3, 'm', map(4, 'int', 5, 'int')))))]);
    const files = await writeRows(before, [
      [
        [
          [
            [
              [1, 2],
              [3, 4],
            ],
          ],
          null,
          [null],
        ],
      ],
      [null],
    ]);
    const table = evolve(before, [field(1, 'l', list(2, struct(field(6, 'added', 'int'))))]);
    expect(await readRows(table, files)).toEqual([[[[null], null, [null]]], [null]]);
  });

  it('widens promoted types and their statistics (pitfall 20)', async () => {
    const before = memoryTable([field(1, 'i', 'int'), field(2, 'f', 'float'), field(3, 'd', 'decimal(9, 2)')]);
    const files = await writeRows(before, [[-34, 0.1, -5n]]);
    const table = evolve(before, [field(1, 'i', 'long'), field(2, 'f', 'double'), field(3, 'd', 'decimal(30, 2)')]);
    expect(await readRows(table, files, { filter: { op: 'lt', term: term(table, 'i'), value: 2n ** 31n } })).toEqual([
      [-34n, 0.10000000149011612, -5n],
    ]);
  });

  it('reports a required column that nothing supplies', async () => {
    const before = memoryTable([field(1, 'a', 'int')]);
    const files = await writeRows(before, [[1]]);
    const reading = readRows(evolve(before, [field(2, 'b', 'int', { required: true })]), files);
    await expect(reading).rejects.toMatchObject({ code: 'CORRUPT', location: files[0].filePath });
  });
});

describe('without field ids', () => {
  const named = (id: number, name: string, ...fields: object[]) => ({ 'field-id': id, names: [name], fields });
  const mapped = (...mapping: object[]) => ({ 'schema.name-mapping.default': JSON.stringify(mapping) });

  it('resolves names through the mapping, at any depth (pitfall 26)', async () => {
    const properties = mapped(
      { 'field-id': 1, names: ['key', 'id'] },
      named(2, 'a.b'),
      named(3, 'points', named(4, 'element', named(5, 'y'))),
      named(6, 'tags', named(7, 'key'), named(8, 'value', named(9, 'n'))),
    );
    const table = evolve(memoryTable([field(1, 'a', 'int')], { properties }), [
      field(1, 'renamed', 'int'),
      field(2, 'dotted', 'string'),
      field(3, 'l', list(4, struct(field(5, 'x', 'int')))),
      field(6, 'm', map(7, 'string', 8, struct(field(9, 'count', 'long')))),
      field(10, 'id', 'int'),
    ]);
    const files = [await addFile(table, 'f', fixture('no-ids.parquet'))];
    expect(await readRows(table, files)).toEqual([
      [1, 'dot', [[2]], [['k', [7n]]], null],
      [2, null, null, [], null],
    ]);
    expect(await readRows(table, files, { filter: { op: 'gt', term: term(table, 'renamed'), value: 2 } })).toEqual([]);
  });

  it('lets ids in the file win over the mapping (pitfall 26)', async () => {
    const table = memoryTable([field(1, 'a', 'int'), field(2, 'b', 'int')], {
      properties: mapped(named(1, 'b'), named(2, 'a')),
    });
    expect(await readRows(table, await writeRows(table, [[1, 2]]))).toEqual([[1, 2]]);
  });

  it('takes a partition value before a mapped column (pitfall 27)', async () => {
    const table = memoryTable([field(1, 'id', 'int')], {
      properties: mapped(named(1, 'id')),
      partitionBy: [byIdentity('id')],
    });
    const file = await addFile(table, 'f', fixture('no-ids.parquet'), { partition: [9] });
    expect(await readRows(table, [file], { filter: { op: 'eq', term: term(table, 'id'), value: 9 } })).toEqual([
      [9],
      [9],
    ]);
  });

  it('counts columns from 1 where there is no mapping, and does not guess inside them', async () => {
    const table = memoryTable([field(1, 'x', 'long'), field(2, 'y', 'string')]);
    const files = [await addFile(table, 'f', fixture('no-ids.parquet'))];
    expect(await readRows(table, files)).toEqual([
      [1n, 'dot'],
      [2n, null],
    ]);
    const points = (name: string) => evolve(table, [field(3, 'p', list(5, struct(field(6, name, 'int'))))]);
    expect(await readRows(points('y'), files)).toEqual([[[[2]]], [null]]);
    await expect(readRows(points('z'), files)).rejects.toMatchObject({ code: 'UNSUPPORTED' });
  });
});

describe('values from outside the file', () => {
  it('takes identity partition values from the manifest (pitfall 27)', async () => {
    const narrow = memoryTable([field(1, 'id', 'int')]);
    const bytes = await narrow.io.read((await writeRows(narrow, [[1], [2]]))[0].filePath);
    const table = memoryTable(
      [field(1, 'id', 'int'), field(2, 'region', 'string'), field(3, 's', struct(field(4, 'n', 'int')))],
      {
        partitionBy: [byIdentity('region'), byIdentity('s', 'n')],
      },
    );
    const file = await addFile(table, 'region=West/f', bytes, { partition: ['East', 5] });
    const filter = { op: 'eq', term: term(table, 'region'), value: 'East' } as const;
    expect(await readRows(table, [file], { filter })).toEqual([
      [1, 'East', [5]],
      [2, 'East', [5]],
    ]);
  });

  it('fills in initial defaults, but never over a stored null (pitfall 28)', async () => {
    const before = memoryTable([field(1, 'id', 'int')]);
    const children = [field(5, 'x', 'int', { initialDefault: 1 }), field(6, 'y', 'int', { initialDefault: 2 })];
    const table = evolve(before, [
      field(1, 'id', 'int'),
      field(2, 'c', 'string', { initialDefault: 'US', writeDefault: 'DE' }),
      field(3, 'filled', struct(...children), { initialDefault: [1, 2] }),
      field(4, 'unfilled', struct(field(7, 'x', 'int', { initialDefault: 1 }))),
    ]);
    const files = [...(await writeRows(before, [[1]])), ...(await writeRows(table, [[2, null, null, null]]))];
    expect(await readRows(table, files)).toEqual([
      [1, 'US', [1, 2], null],
      [2, null, null, null],
    ]);
    const filter = { op: 'eq', term: term(table, 'c'), value: 'US' } as const;
    expect(await readRows(table, files, { filter, fields: [field(3, 'filled', struct(children[1]))] })).toEqual([
      [[2]],
    ]);
  });

  it('ignores a stored column that has a reserved id (pitfall 24)', async () => {
    const table = memoryTable([field(1, 'id', 'int')]);
    const files = await writeRows(evolve(table, [FILE_COLUMN]), [['stored']]);
    expect(await readRows(table, files, { fields: [FILE_COLUMN] })).toEqual([[files[0].filePath]]);
  });

  it('gives the metadata columns', async () => {
    const table = memoryTable([field(1, 'id', 'int')], {
      partitionBy: [{ column: ['id'], transform: { kind: 'truncate', width: 10 } }],
    });
    const files = await writeRows(table, [[11], [12]]);
    expect(await readRows(table, files, { fields: metadataColumns(table.metadata) })).toEqual([
      [0, [10], files[0].filePath, 0n, false],
      [0, [10], files[0].filePath, 1n, false],
    ]);
  });
});
