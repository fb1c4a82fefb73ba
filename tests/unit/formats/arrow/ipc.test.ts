import { tableFromIPC } from 'apache-arrow';
import { expect, it } from 'vitest';
import { toArrowStream } from '../../../../src/formats/arrow/ipc';
import { batchOfRows } from '../../../../src/formats/columns/batch';
import { field, list, map, struct } from '../../../support/data-files';

it('gives each type its Arrow form', () => {
  const fields = [
    field(1, 'id', 'long'),
    field(2, 'price', 'decimal(9, 2)'),
    field(3, 'at', 'timestamptz'),
    field(4, 'tags', list(5, 'string')),
    field(6, 'counts', map(7, 'string', 8, 'int')),
    field(9, 'point', struct(field(10, 'flag', 'boolean', { required: true }))),
    field(11, 'nothing', 'unknown'),
  ];
  const rows = [[2n ** 60n, -128n, 1000n, ['é', null], [['k', 1]], [true], null], fields.map(() => null)];
  const table = tableFromIPC(toArrowStream(fields, [batchOfRows(rows, 7), batchOfRows(rows, 7)]));

  expect(table.numRows).toBe(4);
  expect(table.schema.fields.slice(0, 3).map(({ type }) => String(type))).toEqual([
    'Int64',
    'Decimal[9e+2]',
    'Timestamp<MICROSECOND, UTC>',
  ]);
  const { id, price, at, tags, counts, point, nothing } = table.get(2)!;
  expect([id, String(price), at, [...tags], counts.toJSON(), point.toJSON(), nothing]).toEqual([
    2n ** 60n,
    '-128',
    1,
    ['é', null],
    { k: 1 },
    { flag: true },
    null,
  ]);
  expect(table.get(3)!.toArray()).toEqual(rows[1]);
});

it('keeps columns apart that have the same name', () => {
  const table = tableFromIPC(
    toArrowStream([field(1, 'a', 'int'), field(2, 'a', 'string')], [batchOfRows([[1, 'x']], 2)]),
  );
  expect(table.batches[0].data.children.map(({ type }) => String(type))).toEqual(['Int32', 'Utf8']);
});

it('has the columns of a result with no rows', () => {
  const table = tableFromIPC(toArrowStream([field(1, 'a', list(2, 'string'))], []));
  expect([table.numRows, table.schema.names]).toEqual([0, ['a']]);
});
