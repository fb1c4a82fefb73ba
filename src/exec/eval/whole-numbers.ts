// Sums, differences and products of integers and decimals, in doubles for as long as those are exact.
import type { Batch } from '../../formats/columns/batch';
import { asDoubles, type Doubles } from '../../formats/columns/doubles';
import { free } from '../../spec/bytes';
import { asDecimalType } from '../decimal';
import { bitsOf } from '../integers';
import { fingerprint, type Attribute, type Scalar } from '../plan/scalar';
import type { DataType } from '../types';
import { positionsIn } from './codegen';

/** A decimal's values are unscaled. */
export interface WholeNumbers extends Doubles {
  readonly nulls: Uint8Array | null;
}

/** Half of what a double holds exactly, so that two such values can be added. */
export const MAX_WHOLE = 2 ** 52;

function fits(bound: number, type: DataType): boolean {
  return bound <= MAX_WHOLE && bound < (type.kind === 'decimal' ? 10 ** type.precision : 2 ** (bitsOf(type) - 1));
}

function eitherNull(a: Uint8Array | null, b: Uint8Array | null): Uint8Array | null {
  if (!a || !b) return a ?? b;
  const nulls = new Uint8Array(a.length);
  for (let row = 0; row < nulls.length; row++) nulls[row] = a[row] | b[row];
  return nulls;
}

function product(a: Float64Array, b: Float64Array, values: Float64Array): Float64Array {
  for (let row = 0; row < values.length; row++) values[row] = a[row] * b[row];
  return values;
}

function weightedSum(a: Float64Array, x: number, b: Float64Array, y: number, values: Float64Array): Float64Array {
  for (let row = 0; row < values.length; row++) values[row] = a[row] * x + b[row] * y;
  return values;
}

/**
 * The result evaluates expressions over one batch, and each part that they share once. It gives undefined where a
 * value might be rounded or out of range, and the caller then computes with bigints. The values lie in `arrays`, which
 * the next batch may use again: fresh memory costs more than the arithmetic.
 */
export function wholeNumbers(
  layout: readonly Attribute[],
  batch: Batch,
  arrays: Float64Array[],
): (scalar: Scalar) => WholeNumbers | undefined {
  const known = new Map<string, WholeNumbers | undefined>();
  let used = 0;

  function next(): Float64Array {
    if (!(arrays[used]?.length >= batch.length)) {
      if (arrays[used]) free(arrays[used].buffer);
      arrays[used] = new Float64Array(2 ** Math.ceil(Math.log2(batch.length)));
    }
    return arrays[used++].subarray(0, batch.length);
  }

  function compute(scalar: Scalar, scale: number): WholeNumbers | undefined {
    if (scalar.kind === 'column') {
      const column = batch.columns[positionsIn(layout).get(scalar.id)!];
      return { ...asDoubles(column, next()), nulls: column.nulls };
    }
    if (scalar.kind === 'literal' && scalar.value !== null) {
      const value = Number(scalar.value);
      return { values: next().fill(value), bound: Math.abs(value), nulls: null };
    }
    const operator = scalar.kind === 'call' ? scalar.signature.name : scalar.kind;
    if (!['cast', '+', '-', '*'].includes(operator)) return undefined;
    const a = evaluate(scalar.args[0]);
    const b = a && (operator === 'cast' ? a : evaluate(scalar.args[1]));
    if (!a || !b) return undefined;
    const scales = scalar.args.map(({ type }) => asDecimalType(type)!.scale);
    const nulls = a === b ? a.nulls : eitherNull(a.nulls, b.nulls);
    if (operator === '*') {
      const isExact = scale === scales[0] + scales[1];
      return isExact ? { values: product(a.values, b.values, next()), bound: a.bound * b.bound, nulls } : undefined;
    }
    if (scales.some((each) => each > scale)) return undefined;
    const [x, y = 0] = scales.map((each) => Number(`1e${scale - each}`));
    if (x === 1 && y === 0) return a;
    const values = weightedSum(a.values, x, b.values, operator === '-' ? -y : y, next());
    return { values, bound: a.bound * x + b.bound * y, nulls };
  }

  function evaluate(scalar: Scalar): WholeNumbers | undefined {
    const scale = asDecimalType(scalar.type)?.scale;
    if (scale === undefined) return undefined;
    const key = fingerprint(scalar);
    if (!known.has(key)) {
      const result = compute(scalar, scale);
      const isStored = scalar.kind === 'column' && result && result.bound <= MAX_WHOLE;
      known.set(key, result && (isStored || fits(result.bound, scalar.type)) ? result : undefined);
    }
    return known.get(key);
  }
  return evaluate;
}
