// Lays out a column's values as Arrow's buffers. A null row gets zeros, or no bytes.
import { BergyError } from '../../spec/errors';
import { uuidToBytes } from '../../spec/text';
import type { PrimitiveType } from '../../spec/types';
import { encodeUtf8Into } from '../bytes/utf8';
import type { Column } from '../columns/batch';

export interface Buffers {
  readonly data?: ArrayBufferView;
  readonly valueOffsets?: Int32Array;
}

export function packBits(length: number, isSet: (row: number) => unknown): Uint8Array {
  const bits = new Uint8Array((length + 7) >> 3);
  for (let row = 0; row < length; row++) if (isSet(row)) bits[row >> 3] |= 1 << (row & 7);
  return bits;
}

function numbers(
  { values, nulls }: Column,
  type: typeof Int32Array | typeof Float32Array | typeof Float64Array,
): Buffers {
  if (values instanceof type) return { data: values };
  const data = new type(values.length);
  for (let row = 0; row < data.length; row++) if (!nulls?.[row]) data[row] = Number(values[row]);
  return { data };
}

function longs({ values, nulls }: Column): Buffers {
  if (values instanceof BigInt64Array) return { data: values };
  const data = new BigInt64Array(values.length);
  for (let row = 0; row < data.length; row++) if (!nulls?.[row]) data[row] = values[row] as bigint;
  return { data };
}

function decimals({ values, nulls }: Column): Buffers {
  const halves = new BigInt64Array(2 * values.length);
  for (let row = 0; row < values.length; row++) {
    if (nulls?.[row]) continue;
    halves[2 * row] = values[row] as bigint;
    halves[2 * row + 1] = (values[row] as bigint) >> 64n;
  }
  return { data: new Uint32Array(halves.buffer) };
}

function fixed({ values, nulls }: Column, width: number): Buffers {
  const data = new Uint8Array(width * values.length);
  for (let row = 0; row < values.length; row++) {
    if (nulls?.[row]) continue;
    const value = values[row] as Uint8Array | string;
    const bytes = typeof value === 'string' ? uuidToBytes(value) : value;
    if (bytes.length !== width) {
      throw new BergyError('EXECUTION', `A value of ${bytes.length} bytes does not fit the type fixed[${width}].`);
    }
    data.set(bytes, width * row);
  }
  return { data };
}

function variable({ values, nulls }: Column): Buffers {
  const valueOffsets = new Int32Array(values.length + 1);
  let data = new Uint8Array(4 * values.length);
  let end = 0;
  for (let row = 0; row < values.length; row++) {
    if (!nulls?.[row]) {
      const value = values[row] as Uint8Array | string;
      const room = end + (typeof value === 'string' ? 3 : 1) * value.length;
      if (room > data.length) {
        const grown = new Uint8Array(Math.max(room, 2 * data.length));
        grown.set(data);
        data = grown;
      }
      if (typeof value === 'string') {
        end = encodeUtf8Into(value, data, end);
      } else {
        data.set(value, end);
        end += value.length;
      }
    }
    valueOffsets[row + 1] = end;
  }
  return { valueOffsets, data: data.subarray(0, end) };
}

export function buffersFor(column: Column, type: PrimitiveType): Buffers {
  switch (type.kind) {
    case 'unknown':
      return {};
    case 'boolean':
      return { data: packBits(column.values.length, (row) => column.values[row]) };
    case 'int':
    case 'date':
      return numbers(column, Int32Array);
    case 'float':
      return numbers(column, Float32Array);
    case 'double':
      return numbers(column, Float64Array);
    case 'long':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return longs(column);
    case 'decimal':
      return decimals(column);
    case 'uuid':
      return fixed(column, 16);
    case 'fixed':
      return fixed(column, type.length);
    default:
      return variable(column);
  }
}
