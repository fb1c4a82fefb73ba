// What `summarize` gives, found without making a string or a bigint of each value.
import type { PrimitiveType } from '../../spec/types';
import { decodeUtf8 } from '../bytes/utf8';
import type { ByteArrays } from './byte-arrays';
import { isText, type PackedColumn, type TextColumn } from './packed';
import { summarize, type ColumnSummary } from './summary';
import { wordsOf } from './words';

type Bounds = Partial<Omit<ColumnSummary, 'nullCount'>>;
type Nulls = Uint8Array | null;

function intBounds(values: Int32Array, nulls: Nulls): Bounds {
  let [lower, upper] = [0x7fffffff, -0x80000000];
  for (let row = 0; row < values.length; row++) {
    if (nulls !== null && nulls[row] === 1) continue;
    if (values[row] < lower) lower = values[row];
    if (values[row] > upper) upper = values[row];
  }
  return { lower, upper };
}

/** `Math.min` and `Math.max` put -0 below 0, as Iceberg does. */
function floatBounds(values: Float32Array | Float64Array, nulls: Nulls): Bounds {
  let [lower, upper, nanCount] = [Infinity, -Infinity, 0];
  for (let row = 0; row < values.length; row++) {
    if (nulls !== null && nulls[row] === 1) continue;
    if (Number.isNaN(values[row])) {
      nanCount++;
    } else {
      lower = Math.min(lower, values[row]);
      upper = Math.max(upper, values[row]);
    }
  }
  return lower <= upper ? { nanCount, lower, upper } : { nanCount };
}

function longBounds(values: BigInt64Array, nulls: Nulls, first: number): Bounds {
  const words = wordsOf(values);
  const isBelow = (a: number, b: number): boolean =>
    words[2 * a + 1] === words[2 * b + 1]
      ? words[2 * a] >>> 0 < words[2 * b] >>> 0
      : words[2 * a + 1] < words[2 * b + 1];
  let [least, greatest] = [first, first];
  for (let row = first; row < values.length; row++) {
    if (nulls !== null && nulls[row] === 1) continue;
    if (isBelow(greatest, row)) greatest = row;
    else if (isBelow(row, least)) least = row;
  }
  return { lower: values[least], upper: values[greatest] };
}

function isTextBelow({ offsets, data }: ByteArrays, a: number, b: number): boolean {
  let i = offsets[a];
  let j = offsets[b];
  for (; i < offsets[a + 1] && j < offsets[b + 1]; i++, j++) if (data[i] !== data[j]) return data[i] < data[j];
  return j < offsets[b + 1];
}

function textBounds({ texts, codes, nulls }: TextColumn, length: number, first: number): Bounds {
  const { offsets, data } = texts;
  const seen = new Uint8Array(offsets.length);
  let least = codes ? codes[first] : first;
  let greatest = least;
  for (let row = first; row < length; row++) {
    const index = codes ? codes[row] : row;
    if (seen[index] === 1 || (nulls !== null && nulls[row] === 1)) continue;
    seen[index] = 1;
    if (isTextBelow(texts, greatest, index)) greatest = index;
    else if (isTextBelow(texts, index, least)) least = index;
  }
  const [lower, upper] = [least, greatest].map((i) => decodeUtf8(data.subarray(offsets[i], offsets[i + 1])));
  return { lower, upper };
}

export function summarizePacked(column: PackedColumn, type: PrimitiveType, length: number): ColumnSummary {
  if (!isText(column) && Array.isArray(column.values)) return summarize(column, type);
  const { nulls } = column;
  const counts = { nullCount: 0, nanCount: 0 };
  for (let row = 0; nulls && row < length; row++) counts.nullCount += nulls[row];
  const first = nulls?.indexOf(0) ?? 0;
  if (first < 0) return counts;
  if (isText(column)) return { ...counts, ...textBounds(column, length, first) };
  const { values } = column;
  if (values instanceof Int32Array) return { ...counts, ...intBounds(values, nulls) };
  if (values instanceof BigInt64Array) return { ...counts, ...longBounds(values, nulls, first) };
  return { ...counts, ...floatBounds(values as Float64Array, nulls) };
}
