import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ByteWriter } from '../../../../src/formats/bytes/writer';
import { longsOf } from '../../../../src/formats/columns/words';
import { Input } from '../../../../src/formats/orc/input';
import { IntegerRuns } from '../../../../src/formats/orc/read-integers';
import { writeLongs } from '../../../../src/formats/orc/write-runs';
import { fromHex } from '../../../../src/spec/text';

it.each([
  [1, '61ff64', Array.from({ length: 100 }, (_, i) => 100 - i)],
  [1, 'fb020306070b', [2, 3, 6, 7, 11]],
  [2, '0a2710', Array(5).fill(10_000)],
  [2, '5e035ca1ab1edeadbeef', [23713, 43806, 57005, 48879]],
  [2, 'c609020222424246', [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]],
  [
    2,
    '8e132b2107d01e00147028323c46505a646e78828c96a0aab4befce8',
    [2030, 2000, 2020, 1_000_000, ...Array.from({ length: 16 }, (_, i) => 2040 + 10 * i)],
  ],
] as const)("decodes the specification's example of version %i, %s", (version, hex, values) => {
  const runs = new IntegerRuns(new Input(fromHex(hex)!), version, false);
  expect([...runs.readInts(values.length)]).toEqual(values);
  expect(() => runs.readInts(1)).toThrow('ends too early');
});

it('reads back stretches of equal, rising, falling and scattered integers of any width', () => {
  const ofBits = (bits: number) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits) - 1n);
  const anyWidth = fc.constantFrom(0, 3, 15, 30, 31, 32, 45, 50, 63).chain(ofBits);
  const stretch = fc
    .tuple(anyWidth, anyWidth, fc.nat(3), fc.nat(600))
    .map(([first, step, bend, length]) =>
      Array.from({ length }, (_, i) => first + step * BigInt([0, i, i * i, (i * i) % 5][bend])),
    );
  const property = fc.property(fc.array(stretch, { maxLength: 3 }), fc.boolean(), (stretches, signed) => {
    const longs = BigInt64Array.from(stretches.flat());
    const out = new ByteWriter();
    writeLongs(out, longs, signed);
    const read = longsOf(new IntegerRuns(new Input(out.finish()), 2, signed).readWords(longs.length));
    return read.every((value, i) => value === longs[i]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
