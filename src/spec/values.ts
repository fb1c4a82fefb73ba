/**
 * One value, whose type is known from elsewhere.
 *
 * | type | value |
 * | --- | --- |
 * | boolean | `boolean` |
 * | int, float, double; date, in days from 1970 | `number` |
 * | long; decimal, unscaled; time and timestamps, in microseconds (nanoseconds for `_ns`) | `bigint` |
 * | string; uuid, in lower case with dashes | `string` |
 * | binary, fixed, geometry, geography | `Uint8Array` |
 * | list; struct, by position; map, as `[key, value]` pairs | array |
 */
export type Value = null | Primitive | readonly Value[];

export type Primitive = boolean | number | bigint | string | Uint8Array;

/** Orders strings by code point, as their UTF-8 bytes sort. JavaScript's `<` orders UTF-16 units. */
export function compareStrings(a: string, b: string): number {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return x >= 0xd800 && y >= 0xd800 ? surrogatesLast(x) - surrogatesLast(y) : x - y;
  }
  return a.length - b.length;
}

function surrogatesLast(unit: number): number {
  return unit < 0xe000 ? unit + 0x2000 : unit - 0x800;
}

export function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return a.length - b.length;
}
