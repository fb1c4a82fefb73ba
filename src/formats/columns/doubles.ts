import type { Column } from './batch';
import { wordsOf } from './words';

export interface Doubles {
  readonly values: Float64Array;
  /** No value is further from zero. While this is a safe integer, they are all exact. */
  readonly bound: number;
}

function fromWords(words: Int32Array, values: Float64Array): Doubles {
  let bound = 0;
  for (let row = 0; row < values.length; row++) {
    const value = words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0);
    values[row] = value;
    if (Math.abs(value) > bound) bound = Math.abs(value);
  }
  return { values, bound };
}

/** A column of whole numbers, as doubles. No bigint is made on the way. `doubles` has the column's length. */
export function asDoubles({ values, nulls }: Column, doubles: Float64Array = new Float64Array(values.length)): Doubles {
  if (values instanceof BigInt64Array) return fromWords(wordsOf(values), doubles);
  if (values instanceof Int32Array) {
    doubles.set(values);
    return { values: doubles, bound: 2 ** 31 };
  }
  let bound = 0;
  for (let row = 0; row < doubles.length; row++) {
    doubles[row] = nulls?.[row] ? 0 : Number(values[row]);
    bound = Math.max(bound, Math.abs(doubles[row]));
  }
  return { values: doubles, bound };
}
