import { expect, it } from 'vitest';
import { cellText } from '../../../../src/ui/grid/cell-text';
import { toTsv } from '../../../../src/ui/grid/selection';

const list = (element: unknown): any => ({ type: 'list', element });

it.each([
  ['2024-03-01T10:00:00.000000+00:00', 'timestamptz', '2024-03-01 10:00:00 UTC'],
  ['2024-03-01T10:00:00.000000100', 'timestamp_ns', '2024-03-01 10:00:00.000000100'],
  ['10:00:00.000000', 'time', '10:00:00'],
  [-0, 'double', '-0'],
  ['00ff', 'fixed[2]', '0x00ff'],
  [['NULL', null, 'a"b'], list('string'), '["NULL", NULL, "a\\"b"]'],
  [[['9223372036854775807'], []], list(list('long')), '[[9223372036854775807], []]'],
  [[[1, null]], { type: 'map', key: 'int', value: 'int' }, '{1 → NULL}'],
])('%j of type %j reads %s', (value, type, text) => {
  expect(cellText(value as any, type as any)).toBe(text);
});

it('a huge value is cut at the limit', () => {
  expect(cellText(Array(1e6).fill(1), list('int'), { limit: 6 })).toBe('[1, 1,…');
});

it('copied cells are quoted where a spreadsheet would split them, but one alone is left as it is', () => {
  const column = { name: 's', type: 'string' };
  expect(toTsv([['a\t"b"', null]], [column, column], false)).toBe('"a\t""b"""\t');
  expect(toTsv([['a\nb']], [column], false)).toBe('a\nb');
});

it('copied text that a spreadsheet would run gets an apostrophe, and a negative number does not', () => {
  const columns = [
    { name: '=name', type: 'string' },
    { name: 'n', type: 'int' },
  ];
  expect(toTsv([['=1+1', -1]], columns, true)).toBe("'=name\tn\n'=1+1\t-1");
  expect(toTsv([['=1+1']], columns.slice(0, 1), false)).toBe('=1+1');
});
