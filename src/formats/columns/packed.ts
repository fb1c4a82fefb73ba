// Rows on their way to a file. Numbers and text lie in buffers, which move between workers without a copy.
import { sumOf } from '../../spec/collections';
import type { NestedField, Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import { encodeUtf8Into } from '../bytes/utf8';
import type { Batch, Column } from './batch';
import { decodeStrings, type ByteArrays } from './byte-arrays';
import { concat, slice, takeColumn } from './select';
import { sizeOfBatch } from './size';

/** A column of strings, in UTF-8. A text may stand in `texts` twice, or be used by no row. */
export interface TextColumn {
  readonly texts: ByteArrays;
  /** For each row, the index of its text. Null where each row has its own. */
  readonly codes: Int32Array | null;
  readonly nulls: Uint8Array | null;
}

/** Strings are a `TextColumn`, a type with an `arrayTypeOf` lies in such an array, and any other stays as it was. */
export type PackedColumn = Column | TextColumn;

export interface Packed {
  readonly length: number;
  readonly columns: readonly PackedColumn[];
}

type ArrayType = typeof Int32Array | typeof Float32Array | typeof Float64Array | typeof BigInt64Array;

/** Strings that are encoded in one call. */
const WINDOW = 512;
/** A smaller buffer is copied more quickly than it is moved. */
const LEAST_TRANSFER = 8 * 1024;

export function isText(column: PackedColumn): column is TextColumn {
  return 'texts' in column;
}

export function arrayTypeOf(type: Type): ArrayType | undefined {
  switch (type.kind) {
    case 'int':
    case 'date':
      return Int32Array;
    case 'float':
      return Float32Array;
    case 'double':
      return Float64Array;
    case 'long':
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return BigInt64Array;
    case 'decimal':
      return type.precision <= 18 ? BigInt64Array : undefined;
    default:
      return undefined;
  }
}

function packNumbers({ values, nulls }: Column, type: ArrayType): Column {
  if (values instanceof type) return { values, nulls };
  const packed = new type(values.length);
  if (packed instanceof BigInt64Array) {
    for (let row = 0; row < packed.length; row++) if (!nulls?.[row]) packed[row] = values[row] as bigint;
  } else {
    for (let row = 0; row < packed.length; row++) if (!nulls?.[row]) packed[row] = Number(values[row]);
  }
  return { values: packed, nulls };
}

function encodeStrings(strings: readonly string[]): ByteArrays {
  const offsets = new Int32Array(strings.length + 1);
  for (let i = 0; i < strings.length; i++) offsets[i + 1] = offsets[i] + strings[i].length;
  const data = new Uint8Array(offsets[strings.length]);
  const encoder = new TextEncoder();
  for (let first = 0; first < strings.length; first += WINDOW) {
    const text = strings.slice(first, first + WINDOW).join('');
    const { read, written } = encoder.encodeInto(text, data.subarray(offsets[first]));
    // With one byte for each character, the offsets hold for the bytes too.
    if (read !== text.length || written !== text.length) return encodeEach(strings, data.length);
  }
  return { offsets, data };
}

function encodeEach(strings: readonly string[], units: number): ByteArrays {
  const offsets = new Int32Array(strings.length + 1);
  const data = new Uint8Array(3 * units);
  for (let i = 0; i < strings.length; i++) offsets[i + 1] = encodeUtf8Into(strings[i], data, offsets[i]);
  return { offsets, data: data.slice(0, offsets[strings.length]) };
}

/** Encodes each distinct string once. Undefined where few repeat. */
function packRepeated(strings: readonly string[], nulls: Uint8Array | null): TextColumn | undefined {
  const known = new Map<string, number>();
  const codes = new Int32Array(strings.length);
  for (let row = 0; row < codes.length; row++) {
    let code = known.get(strings[row]);
    if (code === undefined) {
      if (known.size > 64 + (row >> 1)) return undefined;
      known.set(strings[row], (code = known.size));
    }
    codes[row] = code;
  }
  return { texts: encodeStrings([...known.keys()]), codes, nulls };
}

function packText({ values, nulls }: Column): TextColumn {
  const strings = (nulls ? Array.from(nulls, (isNull, row) => (isNull ? '' : values[row])) : values) as string[];
  return packRepeated(strings, nulls) ?? { texts: encodeStrings(strings), codes: null, nulls };
}

/** Shares the arrays wherever they have the right form already. */
export function pack(fields: readonly NestedField[], { length, columns }: Batch | Packed): Packed {
  const packed = fields.map(({ type }, i) => {
    const column = columns[i];
    if (isText(column)) return column;
    if (type.kind === 'string') return packText(column);
    const arrayType = arrayTypeOf(type);
    return arrayType ? packNumbers(column, arrayType) : column;
  });
  return { length, columns: packed };
}

export function unpackColumn(column: PackedColumn): Column {
  if (!isText(column)) return column;
  const { texts, codes, nulls } = column;
  const values: Value[] = decodeStrings(texts);
  return { values: codes ? takeColumn({ values, nulls: null }, codes).values : values, nulls };
}

export function unpack({ length, columns }: Packed): Batch {
  return { length, columns: columns.map(unpackColumn) };
}

function sliceText({ texts, codes, nulls }: TextColumn, start: number, end: number): TextColumn {
  const { offsets, data } = texts;
  const sliced = nulls?.slice(start, end) ?? null;
  if (codes)
    return { texts: { offsets: offsets.slice(), data: data.slice() }, codes: codes.slice(start, end), nulls: sliced };
  const base = offsets[start];
  const own = { offsets: offsets.slice(start, end + 1).map((at) => at - base), data: data.slice(base, offsets[end]) };
  return { texts: own, codes, nulls: sliced };
}

/** A copy of the rows from `start` up to `end`, or the rows themselves if that is all of them. */
export function slicePacked(rows: Packed, start: number, end: number): Packed {
  const { length } = rows;
  const stop = Math.min(end, length);
  if (start === 0 && stop === length) return rows;
  const columns = rows.columns.map((column) =>
    isText(column) ? sliceText(column, start, stop) : slice({ length, columns: [column] }, start, stop).columns[0],
  );
  return { length: stop - start, columns };
}

function concatText(parts: readonly TextColumn[], length: number): TextColumn {
  const offsets = new Int32Array(parts.reduce((sum, { texts }) => sum + texts.offsets.length - 1, 1));
  const data = new Uint8Array(sumOf(parts, ({ texts }) => texts.data.length));
  const codes = parts.some((part) => part.codes) ? new Int32Array(length) : null;
  const nulls = parts.some((part) => part.nulls) ? new Uint8Array(length) : null;
  let [row, first] = [0, 0];
  for (const { texts, codes: own, nulls: ownNulls } of parts) {
    const [count, base] = [texts.offsets.length - 1, offsets[first]];
    const rows = own?.length ?? count;
    data.set(texts.data, base);
    for (let i = 1; i <= count; i++) offsets[first + i] = base + texts.offsets[i];
    if (codes) for (let i = 0; i < rows; i++) codes[row + i] = first + (own ? own[i] : i);
    if (ownNulls) nulls!.set(ownNulls, row);
    row += rows;
    first += count;
  }
  return { texts: { offsets, data }, codes, nulls };
}

/** There is at least one part, and none is empty. */
export function concatPacked(parts: readonly Packed[]): Packed {
  if (parts.length === 1) return parts[0];
  const length = sumOf(parts, (part) => part.length);
  const columns = parts[0].columns.map((first, i) => {
    if (isText(first))
      return concatText(
        parts.map((part) => part.columns[i] as TextColumn),
        length,
      );
    return concat(
      parts.map((part) => ({ length: part.length, columns: [part.columns[i] as Column] })),
      1,
    ).columns[0];
  });
  return { length, columns };
}

function arraysOf(column: PackedColumn): ArrayBufferView[] {
  const arrays = isText(column) ? [column.texts.offsets, column.texts.data, column.codes] : [column.values];
  return [...arrays, column.nulls].filter((each) => ArrayBuffer.isView(each));
}

/** Roughly the bytes of memory that the rows hold. */
export function sizeOfPacked({ length, columns }: Packed): number {
  const arrays = columns.filter(isText).flatMap(arraysOf);
  const others = sizeOfBatch({ length, columns: columns.filter((column): column is Column => !isText(column)) });
  return arrays.reduce((sum, { byteLength }) => sum + 128 + byteLength, others);
}

/** The buffers to transfer with rows that share none with anything that the sender still needs. */
export function buffersOfPacked(parts: readonly Packed[]): ArrayBuffer[] {
  const buffers = parts.flatMap(({ columns }) => columns.flatMap(arraysOf)).map(({ buffer }) => buffer as ArrayBuffer);
  return [...new Set(buffers)].filter(({ byteLength }) => byteLength >= LEAST_TRANSFER);
}
