import type { Column } from './batch';

export interface Doubles {
  readonly values: Float64Array;
  /** No value is further from zero. While this is a safe integer, they are all exact. */
  readonly bound: number;
}

function fromWords(words: Int32Array): Doubles {
  const values = new Float64Array(words.length / 2);
  let bound = 0;
  for (let row = 0; row < values.length; row++) {
    const value = words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0);
    values[row] = value;
    if (Math.abs(value) > bound) bound = Math.abs(value);
  }
  return { values, bound };
}

/** A column of whole numbers, as doubles. No bigint is made on the way. */
export function asDoubles({ values, nulls }: Column): Doubles {
  if (values instanceof BigInt64Array)
    return fromWords(new Int32Array(values.buffer, values.byteOffset, 2 * values.length));
  if (values instanceof Int32Array) return { values: new Float64Array(values), bound: 2 ** 31 };
  const doubles = new Float64Array(values.length);
  let bound = 0;
  for (let row = 0; row < doubles.length; row++) {
    if (!nulls?.[row]) bound = Math.max(bound, Math.abs((doubles[row] = Number(values[row]))));
  }
  return { values: doubles, bound };
}
