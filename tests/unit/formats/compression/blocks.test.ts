import fc from 'fast-check';
import { deflateRaw } from 'pako';
import snappy from 'snappyjs';
import { describe, expect, it } from 'vitest';
import { inflateBlock } from '../../../../src/formats/compression/inflate';
import { compressLz4Block, decompressLz4Block } from '../../../../src/formats/compression/lz4';
import { decompressLzoBlock } from '../../../../src/formats/compression/lzo';
import { decompressSnappyBlock } from '../../../../src/formats/compression/snappy';

const corrupt = expect.objectContaining({ code: 'CORRUPT' });
const repetitive = fc
  .array(fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 300, size: 'max' }), fc.integer({ min: 1, max: 20 })), {
    minLength: 1,
  })
  .map((pieces) =>
    Uint8Array.from(
      pieces.flatMap(([piece, times]) =>
        Array(times)
          .fill([...piece])
          .flat(),
      ),
    ),
  );

describe.each([
  ['deflate', (plain: Uint8Array) => deflateRaw(plain), inflateBlock],
  ['Snappy', (plain: Uint8Array) => snappy.compress(plain), decompressSnappyBlock],
  ['LZ4', compressLz4Block, decompressLz4Block],
] as const)('%s', (_, compress, decompress) => {
  it('unpacks a block, and refuses one that is cut or has no room', () => {
    const property = fc.property(repetitive, (plain) => {
      const packed = compress(plain);
      const out = new Uint8Array(plain.length);
      expect(decompress(packed, out)).toBe(plain.length);
      expect(Buffer.compare(out, plain)).toBe(0);
      expect(() => decompress(packed.subarray(0, -1), out)).toThrow(corrupt);
      expect(() => decompress(packed, out.subarray(1))).toThrow(corrupt);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

it('unpacks each kind of LZO code', () => {
  const text = (letters: string) => [...new TextEncoder().encode(letters)];
  const block = Uint8Array.from([
    ...[17 + 4, ...text('abcd')],
    // 4 bytes from 4 back, then a literal.
    ...[0b011_011_01, 0, ...text('e')],
    // 2 bytes from 2 back.
    ...[0b0000_01_00, 0],
    ...[1, ...text('wxyz')],
    // 16,400 bytes from 1 back.
    ...[32, ...Array(64).fill(0), 47, 0, 0],
    // 3 bytes from the start, which is 16,384 + 31 back.
    ...[16 + 1, 31 << 2, 0],
    ...[17, 0, 0],
  ]);
  const out = new Uint8Array(20_000);
  const plain = new TextDecoder().decode(out.subarray(0, decompressLzoBlock(block, out)));
  expect(plain).toBe(`abcdabcdedewxyz${'z'.repeat(16_400)}abc`);
  expect(() => decompressLzoBlock(block.subarray(0, -3), out)).toThrow(corrupt);
});
