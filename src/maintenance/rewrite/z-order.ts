// Orders rows as Spark's z-order does: by the interleaved bits of their columns' order-preserving bytes.
import { sourceColumn } from '../../commit/write/transformed';
import type { Batch, Column } from '../../formats/columns/batch';
import type { Task } from '../../runtime/task';
import { refuse } from '../../spec/errors';
import type { HasFields, IndexedField } from '../../spec/schema';
import { floorDiv } from '../../spec/text';
import { typeToString } from '../../spec/type-json';
import type { Type } from '../../spec/types';
import type { Value } from '../../spec/values';

export interface ZOrderOptions {
  readonly 'var-length-contribution'?: number;
  readonly 'max-output-size'?: number;
}

interface ZColumn extends Column {
  readonly kind: Type['kind'];
}

export interface ZOrderInput {
  readonly columns: readonly ZColumn[];
  readonly options: ZOrderOptions;
}

type Put = (view: DataView, value: Value, width: number) => void;

const FIXED_WIDTH = 8;
const utf8 = new TextEncoder();

function flipSign(view: DataView): void {
  view.setUint8(0, view.getUint8(0) ^ 0x80);
}

const putWhole: Put = (view, value) => {
  view.setBigInt64(0, BigInt(value as bigint | number));
  flipSign(view);
};

const putFloating: Put = (view, value) => {
  view.setFloat64(0, value as number);
  if (view.getInt8(0) >= 0) flipSign(view);
  else view.setBigInt64(0, ~view.getBigInt64(0));
};

const putText: Put = (view, value, width) =>
  void utf8.encodeInto(value as string, new Uint8Array(view.buffer, 0, width));

const putBytes: Put = (view, value, width) => new Uint8Array(view.buffer).set((value as Uint8Array).subarray(0, width));

const PUTS: Partial<Record<Type['kind'], Put>> = {
  boolean: (view, value) => view.setUint8(0, value ? 0x81 : 0),
  int: putWhole,
  long: putWhole,
  date: putWhole,
  time: putWhole,
  timestamp: putWhole,
  timestamp_ns: putWhole,
  timestamptz_ns: putWhole,
  // Spark casts it to a long, which counts seconds.
  timestamptz: (view, value, width) => putWhole(view, floorDiv(value as bigint, 1_000_000n), width),
  float: putFloating,
  double: putFloating,
  string: putText,
  uuid: putText,
  binary: putBytes,
  fixed: putBytes,
};

export function canZOrder({ kind }: Type): boolean {
  return kind in PUTS;
}

export function checkZOrder(column: IndexedField): void {
  if (!column.repeated && canZOrder(column.field.type)) return;
  const what = column.repeated ? 'lies inside a list or a map' : `has type ${typeToString(column.field.type)}`;
  refuse(`Cannot z-order by ${column.name}, which ${what}.`);
}

export function zOrderInput(
  schema: HasFields,
  by: readonly IndexedField[],
  rows: Batch,
  options: ZOrderOptions,
): ZOrderInput {
  const columns = by.map((each) => ({ ...sourceColumn(schema, rows, each), kind: each.field.type.kind }));
  return { columns, options };
}

/** Bytes past the longest value are all zero, so a huge `var-length-contribution` need not take memory. */
function widthOf({ kind, values }: ZColumn, limit: number): number {
  if (PUTS[kind] !== putText && PUTS[kind] !== putBytes) return FIXED_WIDTH;
  if (limit <= FIXED_WIDTH) return limit;
  const longest = (values as (string | Uint8Array | null)[]).reduce(
    (most, each) => Math.max(most, each?.length ?? 0),
    0,
  );
  return Math.min(limit, PUTS[kind] === putText ? 3 * longest : longest);
}

/** For each column, the bits that come within the first `limit` of the interleaved value. */
function keptBits(widths: readonly number[], longest: number, limit: number): number[] {
  const kept = widths.map(() => 0);
  for (let bit = 0; bit < 8 * longest; bit++) {
    for (const [i, width] of widths.entries()) if (bit < 8 * width && limit-- > 0) kept[i]++;
  }
  return kept;
}

/**
 * Nothing is interleaved: of two rows, the column whose words differ in the highest bit decides, which is the same.
 * A null is all zeros, and rows that tie keep their order.
 */
export function orderByZ({ columns, options }: ZOrderInput): Int32Array {
  const { 'var-length-contribution': varWidth = FIXED_WIDTH, 'max-output-size': outputSize = Infinity } = options;
  const [length, count] = [columns[0].values.length, columns.length];
  const widths = columns.map((column) => widthOf(column, varWidth));
  const depth = Math.ceil(Math.max(...widths) / 4);
  const declared = columns.map(({ kind }) =>
    PUTS[kind] === putText || PUTS[kind] === putBytes ? varWidth : FIXED_WIDTH,
  );
  const bits = keptBits(declared, 4 * depth, 8 * outputSize);
  const stride = depth * count;
  const words = new Uint32Array(length * stride);
  const scratch = new Uint8Array(4 * depth);
  const view = new DataView(scratch.buffer);
  for (const [c, { kind, values, nulls }] of columns.entries()) {
    const put = PUTS[kind]!;
    const masks = Array.from({ length: depth }, (_, w) => bits[c] - 32 * w).map((n) =>
      n >= 32 ? -1 : n <= 0 ? 0 : -1 << (32 - n),
    );
    for (let row = 0; row < length; row++) {
      if (nulls?.[row]) continue;
      scratch.fill(0);
      put(view, values[row], widths[c]);
      for (let w = 0; w < depth; w++) words[row * stride + w * count + c] = view.getUint32(4 * w) & masks[w];
    }
  }
  const compare = (a: number, b: number): number => {
    for (let start = 0; start < stride; start += count) {
      let [order, fewest] = [0, 32];
      for (let i = start; i < start + count; i++) {
        const x = words[a * stride + i];
        const y = words[b * stride + i];
        const zeros = Math.clz32(x ^ y);
        if (zeros >= fewest) continue;
        fewest = zeros;
        order = x < y ? -1 : 1;
      }
      if (order !== 0) return order;
    }
    return 0;
  };
  return Int32Array.from(Array.from({ length }, (_, row) => row).sort(compare));
}

export const zOrderTask: Task<ZOrderInput, Int32Array> = {
  name: 'z-order',
  run: orderByZ,
  transfers: (rows) => [rows.buffer as ArrayBuffer],
};
