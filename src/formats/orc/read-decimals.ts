// Decimals: varints of any length, each with a scale of its own.
import { BergyError } from '../../spec/errors';
import type { DecimalType } from '../../spec/types';
import type { Values } from '../columns/batch';
import { longsOf, setNumber } from '../columns/words';
import type { Input } from './input';
import type { ColumnStreams } from './streams';

/** 38 digits and a sign take 19 bytes. Hive 0.11 set no limit. */
const MAX_BYTES = 64;
const MAX_SCALE = 128;
const POWERS = Float64Array.from({ length: 16 }, (_, i) => Number(`1e${i}`));

function malformed(): BergyError {
  return new BergyError('CORRUPT', 'a decimal is malformed');
}

/** Digits beyond the type's scale are dropped, as ORC's C++ library does. */
function readLong(input: Input, shift: number, { precision }: DecimalType): bigint {
  const { bytes, pos: start } = input;
  let end = start;
  while (bytes[end++] & 0x80) if (end - start >= MAX_BYTES) throw malformed();
  input.settle(end);
  if (Math.abs(shift) > MAX_SCALE) throw malformed();
  let coded = 0n;
  for (let at = end - 1; at >= start; at--) coded = (coded << 7n) | BigInt(bytes[at] & 0x7f);
  const stored = (coded >> 1n) ^ -(coded & 1n);
  const value = shift >= 0 ? stored * 10n ** BigInt(shift) : stored / 10n ** BigInt(-shift);
  if ((value < 0n ? -value : value) < 10n ** BigInt(precision)) return value;
  throw new BergyError('CORRUPT', `a stored decimal has more than ${precision} digits`);
}

export function decimalReader(streams: ColumnStreams, type: DecimalType): (count: number) => Values {
  const input = streams.raw('DATA');
  const scaleRuns = streams.integers('SECONDARY', true);
  return (count) => {
    const scales = scaleRuns.readInts(count);
    const words = new Int32Array(2 * count);
    const longs = longsOf(words);
    const beyondLong = new Map<number, bigint>();
    for (let i = 0; i < count; i++) {
      if (input.end - input.pos < MAX_BYTES) input.fill(MAX_BYTES);
      const { bytes } = input;
      const shift = type.scale - scales[i];
      let { pos } = input;
      let byte = bytes[pos++];
      const negative = byte & 1;
      let half = (byte & 0x7f) >> 1;
      for (let weight = 64; byte & 0x80 && weight < 2 ** 45; weight *= 128) {
        byte = bytes[pos++];
        half += (byte & 0x7f) * weight;
      }
      const value = (negative ? -half - 1 : half) * (shift >= 0 && shift < POWERS.length ? POWERS[shift] : NaN);
      if (byte < 0x80 && Math.abs(value) <= Number.MAX_SAFE_INTEGER) {
        input.settle(pos);
        setNumber(words, i, value);
      } else {
        const long = readLong(input, shift, type);
        longs[i] = long;
        if (longs[i] !== long) beyondLong.set(i, long);
      }
    }
    return beyondLong.size === 0 ? longs : Array.from(longs, (value, i) => beyondLong.get(i) ?? value);
  };
}
