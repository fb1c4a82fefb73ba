import { expect, it } from 'vitest';
import { converter } from '../../../../src/formats/parquet/convert';

function int96(julianDay: number, nanos: bigint) {
  const data = new Uint8Array(12);
  new DataView(data.buffer).setBigInt64(0, nanos, true);
  new DataView(data.buffer).setInt32(8, julianDay, true);
  return { offsets: Int32Array.of(0, 12), data };
}

it('undoes the overflow with which Spark writes its latest INT96 timestamps', () => {
  const [micros, perDay] = [2n ** 63n - 1n, 86_400_000_000n];
  const julian = BigInt.asIntN(64, micros + 2_440_588n * perDay);
  const stored = int96(Number(julian / perDay), (julian % perDay) * 1000n);
  expect([...converter({ physical: 'INT96' }, { kind: 'timestamptz' })!(stored, null)]).toEqual([micros]);
});

it('does not wrap an INT96 that nanoseconds cannot hold (pitfall 29)', () => {
  const convert = converter({ physical: 'INT96' }, { kind: 'timestamp_ns' })!;
  expect(() => convert(int96(2_938_396, 41_590_965_000_000n), null)).toThrow(/does not fit/);
});

it.each([9, 38])('reads decimals of precision %i from byte arrays of any length', (precision) => {
  const type = { kind: 'decimal', precision, scale: 2 } as const;
  const stored = { offsets: Int32Array.of(0, 1, 3, 13), data: Uint8Array.of(0x80, 0, 0x80, ...Array(10).fill(0xff)) };
  expect([...converter({ physical: 'BYTE_ARRAY', annotation: type }, type)!(stored, null)]).toEqual([-128n, 128n, -1n]);
});
