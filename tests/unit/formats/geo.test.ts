import { expect, it } from 'vitest';
import { wktToWkb } from '../../../src/formats/geo/from-wkt';
import { wkbToWkt } from '../../../src/formats/geo/to-wkt';
import { fromHex, toHex } from '../../../src/spec/text';
import { cellText } from '../../../src/ui/grid/cell-text';

const [ONE, TWO] = ['000000000000f03f', '0000000000000040'];

it.each([
  ['POINT (1 2)', `0101000000${ONE}${TWO}`],
  ['POINT ZM (1 2 1 2)', `01b90b0000${ONE}${TWO}${ONE}${TWO}`],
  ['LINESTRING EMPTY', '010200000000000000'],
  ['MULTIPOINT ((1 2))', `0104000000010000000101000000${ONE}${TWO}`],
])('spells %s as ISO does', (text, hex) => {
  expect(toHex(wktToWkb(text)!)).toBe(hex);
  expect(cellText(hex, 'geometry')).toBe(text);
});

it.each([
  ['point(1 2 3)', 'POINT Z (1 2 3)'],
  ['MULTIPOINT(1 2,3e2 -.5)', 'MULTIPOINT ((1 2), (300 -0.5))'],
  ['MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), EMPTY)'],
  ['GEOMETRYCOLLECTION M (POINT M EMPTY, MULTILINESTRING M ((0 0 1, 1 1 2)))'],
])('reads back %s', (text, expected = text) => {
  expect(wkbToWkt(wktToWkb(text)!)).toBe(expected);
});

it.each([
  '',
  'POINT (1)',
  'POINT (1 2) x',
  'POINT Z (1 2)',
  'LINESTRING (0 0, 1 1 1)',
  'POLYGON ((0 0, 1 0, 1 1, 0 1))',
  'CIRCLE (1 2)',
])('refuses %j', (text) => {
  expect(wktToWkb(text)).toBeUndefined();
});

it('reads big-endian bytes, and shows in hex what is no geometry', () => {
  expect(wkbToWkt(fromHex('00000000013ff00000000000004000000000000000')!)).toBe('POINT (1 2)');
  expect(cellText('0102000000ffffffff', 'geography(OGC:CRS84, karney)')).toBe('0x0102000000ffffffff');
});
