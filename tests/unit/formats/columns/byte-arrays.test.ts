import { expect, it } from 'vitest';
import { concatBytes } from '../../../../src/spec/bytes';
import { decodeStrings } from '../../../../src/formats/columns/byte-arrays';

it.each([
  ['few that repeat', (i: number) => ['', 'A', 'é', 'AB'][i % 4]],
  ['all distinct', (i: number) => `row ${i}`],
  ['distinct, with some beyond ASCII', (i: number) => (i % 1500 === 0 ? `\ufeff😀${i}` : `${i}`)],
  ['long, and alike at the end', (i: number) => `${i % 7}${'x'.repeat(50)}`],
])('decodes strings: %s', (_, textAt) => {
  const texts = Array.from({ length: 5000 }, (_, i) => textAt(i));
  const parts = texts.map((text) => new TextEncoder().encode(text));
  const offsets = new Int32Array(parts.length + 1);
  parts.forEach((part, i) => (offsets[i + 1] = offsets[i] + part.length));
  expect(decodeStrings({ offsets, data: concatBytes(parts) })).toEqual(texts);
});
