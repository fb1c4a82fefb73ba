// Evaluates expressions over a batch, whose columns are those of `layout`.
import type { Batch, Column, Values } from '../../formats/columns/batch';
import { hasCode } from '../../spec/errors';
import type { Value } from '../../spec/values';
import { executionError } from '../errors';
import { weigher } from '../memory';
import type { Attribute, Scalar } from '../plan/scalar';
import type { DataType } from '../types';
import { LoopBuilder, positionsIn } from './codegen';

const NO_ROW: Batch = { length: 1, columns: [] };

/** The narrowest array that holds every value of a type. */
export function storageOf(type: DataType): 'int32' | 'int64' | 'float64' | 'plain' {
  switch (type.kind) {
    case 'byte':
    case 'short':
    case 'int':
    case 'date':
    case 'year-month':
      return 'int32';
    case 'long':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
    case 'day-time':
      return 'int64';
    case 'float':
    case 'double':
      return 'float64';
    case 'decimal':
      return type.precision <= 18 ? 'int64' : 'plain';
    default:
      return 'plain';
  }
}

const ARRAYS = { int32: Int32Array, int64: BigInt64Array, float64: Float64Array };

export function evaluate(scalar: Scalar, layout: readonly Attribute[], batch: Batch): Column {
  if (scalar.kind === 'column') {
    const found = batch.columns[positionsIn(layout).get(scalar.id) ?? -1];
    if (found) return found;
  }
  try {
    return compute(scalar, layout, batch);
  } catch (error) {
    if (scalar.target === undefined || !hasCode(error, 'EXECUTION')) throw error;
    throw executionError(`Cannot write column ${scalar.target}. ${error.message}`, error.hint);
  }
}

function compute(scalar: Scalar, layout: readonly Attribute[], batch: Batch): Column {
  const storage = storageOf(scalar.type);
  const values: Values =
    storage === 'plain' ? new Array<Value>(batch.length).fill(null) : new ARRAYS[storage](batch.length);
  const loop = new LoopBuilder(layout, batch);
  const out = loop.constant(values, storage);
  // One batch of long texts or arrays could fill the heap.
  const grows = storage === 'plain' && !['boolean', 'decimal'].includes(scalar.type.kind) && scalar.kind !== 'literal';
  const weighed = grows ? loop.constant(weigher('An expression')) : '';
  const nulls = loop.run<Uint8Array | null>(`
    let nulls = null;
    for (let i = 0; i < n; i++) {
      const value = ${loop.value(scalar)};
      if (value === null) (nulls ??= new Uint8Array(n))[i] = 1;
      else ${out}[i] = ${weighed}(value);
    }
    return nulls;`);
  return { values, nulls };
}

export function evaluateAll(scalars: readonly Scalar[], layout: readonly Attribute[], batch: Batch): Batch {
  return { length: batch.length, columns: scalars.map((scalar) => evaluate(scalar, layout, batch)) };
}

/** The rows for which the condition is true. */
export function selectRows(condition: Scalar, layout: readonly Attribute[], batch: Batch): Int32Array {
  const loop = new LoopBuilder(layout, batch);
  return loop.run(`
    const rows = new Int32Array(n);
    let count = 0;
    for (let i = 0; i < n; i++) {
      rows[count] = i;
      count += +${loop.truth(condition)};
    }
    return rows.subarray(0, count);`);
}

/** The value of an expression that reads no column. */
export function evaluateClosed(scalar: Scalar): Value {
  const loop = new LoopBuilder([], NO_ROW);
  return loop.run(`return ${loop.value(scalar)};`);
}
