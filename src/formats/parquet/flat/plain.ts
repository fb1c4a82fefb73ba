// Parquet's PLAIN encoding.
import { free } from '../../../spec/bytes';
import { ByteReader } from '../../bytes/reader';
import type { Column } from '../../columns/batch';
import type { ByteArrays } from '../../columns/byte-arrays';
import type { Selection } from '../../columns/morsel';
import { takeColumn } from '../../columns/select';
import type { Converter, Physical } from '../convert';
import type { Storage } from '../model';

export interface Picker {
  /** Gives some of a page's values, in any order. -1 gives null. */
  (indexes: Selection): Column;
  /** For when nothing more will be picked. */
  release?(): void;
}

const NUMBERS = { INT32: Int32Array, INT64: BigInt64Array, FLOAT: Float32Array, DOUBLE: Float64Array };
/** Up to this many bytes, a loop is faster than a call. */
const SHORT = 128;

function fixedWidth(reader: ByteReader, count: number, { physical, length = 12 }: Storage): Physical {
  if (physical === 'BOOLEAN') {
    const bits = reader.take(Math.ceil(count / 8));
    const values = new Array<boolean>(count);
    for (let i = 0; i < count; i++) values[i] = ((bits[i >> 3] >> (i & 7)) & 1) === 1;
    return values;
  }
  if (physical in NUMBERS) {
    const type = NUMBERS[physical as keyof typeof NUMBERS];
    return new type(reader.take(count * type.BYTES_PER_ELEMENT).slice().buffer);
  }
  const width = physical === 'INT96' ? 12 : length;
  const data = reader.take(count * width);
  const offsets = new Int32Array(count + 1);
  for (let i = 0; i <= count; i++) offsets[i] = i * width;
  return { offsets, data };
}

/** Where the length of each byte array lies, and where the last one ends. */
function startsOf(reader: ByteReader, view: DataView, count: number): Int32Array {
  // This bounds the count before anything is allocated for it.
  reader.pos = reader.advance(4 * count);
  const starts = new Int32Array(count + 1);
  for (let i = 0; i < count; i++) {
    reader.advance(view.getUint32(reader.advance(4), true));
    starts[i + 1] = reader.pos;
  }
  return starts;
}

function gather(bytes: Uint8Array, view: DataView, starts: Int32Array, indexes: Selection): ByteArrays {
  const count = indexes ? indexes.length : starts.length - 1;
  const offsets = new Int32Array(count + 1);
  for (let i = 0; i < count; i++) {
    const index = indexes ? indexes[i] : i;
    offsets[i + 1] = offsets[i] + (index < 0 ? 0 : starts[index + 1] - starts[index] - 4);
  }
  const data = new Uint8Array(offsets[count]);
  const target = new DataView(data.buffer);
  for (let i = 0; i < count; i++) {
    const index = indexes ? indexes[i] : i;
    if (index < 0) continue;
    const end = offsets[i + 1];
    let from = starts[index] + 4;
    let to = offsets[i];
    if (end - to > SHORT) {
      data.set(bytes.subarray(from, from + end - to), to);
      continue;
    }
    for (; to + 4 <= end; from += 4, to += 4) target.setInt32(to, view.getInt32(from, true), true);
    while (to < end) data[to++] = bytes[from++];
  }
  return { offsets, data };
}

/** Strings and binaries are made only for the rows that are picked. */
export function decodePlain(bytes: Uint8Array, count: number, storage: Storage, convert: Converter): Picker {
  const reader = new ByteReader(bytes);
  if (storage.physical !== 'BYTE_ARRAY') {
    const all = { values: convert(fixedWidth(reader, count, storage), null), nulls: null };
    let isShared = false;
    const pick: Picker = (indexes) => (indexes ? takeColumn(all, indexes) : ((isShared = true), all));
    pick.release = () => isShared || Array.isArray(all.values) || free(all.values.buffer);
    return pick;
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const starts = startsOf(reader, view, count);
  return (indexes) => {
    const nulls = indexes?.includes(-1) ? new Uint8Array(indexes.length) : null;
    if (nulls) for (let i = 0; i < nulls.length; i++) nulls[i] = indexes![i] >>> 31;
    return { values: convert(gather(reader.bytes, view, starts, indexes), nulls), nulls };
  };
}
