// Writes the pages of a column that lies in no struct, list or map. The numbers are those of parquet.thrift.
import type { NestedField, Type } from '../../spec/types';
import type { Column } from '../columns/batch';
import { arrayTypeOf, isText, type PackedColumn } from '../columns/packed';
import { takeColumn } from '../columns/select';
import type { ColumnChunk } from './model';
import { i32, struct, writeThrift, type Thrift } from './thrift';
import { runsSize, writeRuns } from './write-runs';
import { Bits, Picked, Words, type Dictionary, type PlainValues } from './write-values';

const [DATA_PAGE, DICTIONARY_PAGE] = [0, 2];
const [PLAIN, RLE, RLE_DICTIONARY] = [0, 3, 8];
/** Java's default for `write.parquet.page-row-limit`. */
const MAX_PAGE_ROWS = 20_000;

export interface PageOptions {
  readonly codec: number;
  /** Gives new bytes. */
  compress(page: Uint8Array): Uint8Array;
  readonly pageSize: number;
  readonly dictionarySize: number;
}

export interface WrittenChunk {
  /** It starts at 0. */
  readonly chunk: ColumnChunk;
  readonly parts: readonly Uint8Array[];
}

export function writesChunkOf(type: Type): boolean {
  return type.kind === 'string' || type.kind === 'boolean' || arrayTypeOf(type) !== undefined;
}

function rowsWithValues(length: number, nulls: Uint8Array | null): Int32Array {
  const rows = new Int32Array(length);
  let count = 0;
  for (let row = 0; row < length; row++) if (nulls === null || nulls[row] === 0) rows[count++] = row;
  return rows.subarray(0, count);
}

function wordsOf({ values }: Column, type: Type): Words {
  const { buffer, byteOffset, byteLength, length } = values as Int32Array;
  const words = new Int32Array(buffer, byteOffset, byteLength / 4);
  if (type.kind !== 'decimal' || type.precision > 9) return new Words(words, words.length > length ? 2 : 1);
  const low = new Int32Array(length);
  for (let i = 0; i < length; i++) low[i] = words[2 * i];
  return new Words(low, 1);
}

function valuesOf(column: PackedColumn, type: Type, length: number): PlainValues {
  const { nulls } = column;
  if (isText(column)) {
    const { texts, codes } = column;
    if (codes && !nulls) return new Picked(texts, codes);
    const rows = rowsWithValues(length, nulls);
    return new Picked(texts, codes ? rows.map((row) => codes[row]) : rows);
  }
  const present = nulls ? takeColumn({ values: column.values, nulls: null }, rowsWithValues(length, nulls)) : column;
  return type.kind === 'boolean' ? new Bits(present.values) : wordsOf(present, type);
}

function idWidth({ entries }: Dictionary): number {
  return Math.max(1, 32 - Math.clz32(entries.count - 1));
}

function dictionarySize(dictionary: Dictionary): number {
  const { entries, ids } = dictionary;
  return entries.size(0, entries.count) + (ids.length * idWidth(dictionary)) / 8;
}

/** Writes the definition levels of the rows at the start of the page. Gives their end, and how many have a value. */
function writeLevels(nulls: Uint8Array | undefined, count: number, page: Uint8Array): [end: number, values: number] {
  const levels = new Int32Array(count).fill(1);
  let values = count;
  for (let row = 0; nulls && row < count; row++) {
    levels[row] -= nulls[row];
    values -= nulls[row];
  }
  const end = writeRuns(levels, 1, page, 4);
  new DataView(page.buffer).setInt32(0, end - 4, true);
  return [end, values];
}

/** The type is one that `writesChunkOf` takes. As in Java, a dictionary is used only if it saves room. */
export function writeChunk(
  field: NestedField,
  column: PackedColumn,
  length: number,
  options: PageOptions,
): WrittenChunk {
  const values = valuesOf(column, field.type, length);
  const plainSize = values.size(0, values.count);
  let dictionary = values.count > 0 ? values.dictionary(options.dictionarySize) : undefined;
  if (dictionary && dictionarySize(dictionary) >= plainSize) dictionary = undefined;

  const parts: Uint8Array[] = [];
  let [size, uncompressedSize] = [0, 0];
  let page = new Uint8Array();
  const reserve = (room: number): void => {
    if (page.length < room + 3) page = new Uint8Array(room + (room >> 3) + 3);
  };
  const addPage = (kind: number, end: number, details: Record<number, Thrift>): void => {
    const body = options.compress(page.subarray(0, end));
    const header = writeThrift(struct({ 1: i32(kind), 2: i32(end), 3: i32(body.length), ...details }));
    parts.push(header, body);
    size += header.length + body.length;
    uncompressedSize += header.length + end;
  };

  if (dictionary) {
    const { entries } = dictionary;
    const end = entries.size(0, entries.count);
    reserve(end);
    entries.write(0, entries.count, page, 0);
    addPage(DICTIONARY_PAGE, end, { 7: struct({ 1: i32(entries.count), 2: i32(PLAIN) }) });
  }
  const dictionaryEnd = size;
  const [encoding, width] = dictionary ? [RLE_DICTIONARY, idWidth(dictionary)] : [PLAIN, 0];
  const rowSize = dictionary ? width / 8 : plainSize / length;
  const pageRows = Math.min(MAX_PAGE_ROWS, Math.ceil(options.pageSize / rowSize));
  for (let row = 0, from = 0; row < length; row += pageRows) {
    const rows = Math.min(pageRows, length - row);
    const most = dictionary ? 1 + runsSize(rows, width) : values.size(from, Math.min(from + rows, values.count));
    reserve(4 + runsSize(rows, 1) + most);
    const [at, count] = field.required ? [0, rows] : writeLevels(column.nulls?.subarray(row, row + rows), rows, page);
    let end: number;
    if (dictionary) {
      page[at] = width;
      end = writeRuns(dictionary.ids.subarray(from, from + count), width, page, at + 1);
    } else {
      values.write(from, from + count, page, at);
      end = at + values.size(from, from + count);
    }
    addPage(DATA_PAGE, end, { 5: struct({ 1: i32(rows), 2: i32(encoding), 3: i32(RLE), 4: i32(RLE) }) });
    from += count;
  }
  const encodings = dictionary ? [PLAIN, RLE, RLE_DICTIONARY] : [PLAIN, RLE];
  const sizes = { start: 0, dictionarySize: dictionaryEnd, size, uncompressedSize };
  return { chunk: { codec: options.codec, encodings, valueCount: length, ...sizes }, parts };
}
