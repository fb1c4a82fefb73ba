import { expect, it } from 'vitest';
import { decimal, INT, listOf, LONG, mapOf, STRING, structOf } from '../../../src/exec/types';
import { batchOfRows } from '../../../src/formats/columns/batch';
import { columnsOf, encodeRows, outputOf } from '../../../src/session/output';

function present(type, value) {
  const fields = [{ name: 'c', type: typeof type === 'string' ? { kind: type } : type }];
  const output = outputOf({ fields, batches: [batchOfRows([[value], [null]], 1)] });
  const [[encoded], [nothing]] = encodeRows(output);
  expect(nothing).toBeNull();
  return [columnsOf(output)[0].type, encoded];
}

const TEN_AM = 1709287200000000n;
const MONTHS = { kind: 'year-month', start: 'year', end: 'month' } as const;

it.each([
  ['boolean', true, 'boolean', true],
  ['int', -0, 'int', 0],
  ['byte', -128, 'int', -128],
  ['short', 300, 'int', 300],
  ['unknown', null, 'unknown', null],
  ['long', 9007199254740993n, 'long', '9007199254740993'],
  [decimal(9, 2), -50n, 'decimal(9, 2)', '-0.50'],
  ['float', Math.fround(1.1), 'float', 1.100000023841858],
  ['double', -0, 'double', -0],
  ['double', NaN, 'double', 'NaN'],
  ['float', -Infinity, 'float', '-Infinity'],
  ['date', 19783, 'date', '2024-03-01'],
  ['time', 36000000000n, 'time', '10:00:00.000000'],
  ['timestamp', -1n, 'timestamp', '1969-12-31T23:59:59.999999'],
  ['timestamptz', TEN_AM, 'timestamptz', '2024-03-01T10:00:00.000000+00:00'],
  ['timestamptz_ns', TEN_AM * 1000n + 1n, 'timestamptz_ns', '2024-03-01T10:00:00.000000001+00:00'],
  [{ kind: 'fixed', length: 2 }, Uint8Array.of(10, 255), 'fixed[2]', '0aff'],
  [MONTHS, 14, 'string', "INTERVAL '1-2' YEAR TO MONTH"],
  [{ kind: 'day-time', start: 'day', end: 'day' }, 86400000000n, 'string', "INTERVAL '1' DAY"],
])('gives a %o of %o as a %s', (type, value, publicType, encoded) => {
  expect(present(type, value)).toEqual([publicType, encoded]);
});

it('gives nested values, with fresh ids in their types', () => {
  const type = structOf([
    { name: '__proto__', type: listOf(MONTHS) },
    { name: 'm', type: mapOf(LONG, STRING) },
  ]);
  const [json, value] = present(type, [[1, null], [[7n, null]]]);
  expect(JSON.stringify(structuredClone(value))).toBe(
    `{"__proto__":["INTERVAL '0-1' YEAR TO MONTH",null],"m":[["7",null]]}`,
  );
  expect(json).toMatchObject({
    fields: [
      { id: 2, type: { type: 'list', 'element-id': 4, element: 'string' } },
      { id: 3, type: { type: 'map', 'key-id': 5, key: 'long', 'value-id': 6, value: 'string' } },
    ],
  });
});

it('gives a page of rows across batches', () => {
  const batches = [[0, 1], [], [2, 3, 4]].map((values) =>
    batchOfRows(
      values.map((n) => [n]),
      1,
    ),
  );
  const output = outputOf({ fields: [{ name: 'n', type: INT }], batches });
  expect(encodeRows(output, 1, 4).flat()).toEqual([1, 2, 3]);
  expect(encodeRows(output, 4, 99).flat()).toEqual([4]);
});
