import { decodeUtf8 } from '../bytes/utf8';

/** Values of any length in Arrow's layout: value `i` is `data` from `offsets[i]` up to `offsets[i + 1]`. */
export interface ByteArrays {
  readonly offsets: Int32Array;
  readonly data: Uint8Array;
}

/** Rows decoded in one call. A substring can keep the whole text alive, so it stays small. */
const WINDOW = 1024;
const SHORT = 32;
const SLOTS = 1024;

/** Gives short values that repeat one shared string. Returns the first row not done, where few repeat. */
function decodeRepeated({ offsets, data }: ByteArrays, strings: string[]): number {
  const lastRow = new Int32Array(SLOTS).fill(-1);
  let misses = 0;
  for (let row = 0; row < strings.length; row++) {
    const start = offsets[row];
    const size = offsets[row + 1] - start;
    let hash = size;
    for (let i = Math.max(0, size - SHORT); i < size; i++) hash = (Math.imul(hash, 31) + data[start + i]) | 0;
    const slot = Math.imul(hash, 0x9e3779b1) >>> 22;
    const seen = lastRow[slot];
    let same = seen >= 0 && offsets[seen + 1] - offsets[seen] === size;
    for (let i = 0, other = same ? offsets[seen] : 0; same && i < size; i++) same = data[start + i] === data[other + i];
    if (same) {
      strings[row] = strings[seen];
    } else {
      if (++misses > 256 + (row >> 3)) return row;
      strings[row] = decodeUtf8(data.subarray(start, start + size));
      lastRow[slot] = row;
    }
  }
  return strings.length;
}

export function decodeStrings(arrays: ByteArrays): string[] {
  const { offsets, data } = arrays;
  const strings = new Array<string>(offsets.length - 1);
  for (let first = decodeRepeated(arrays, strings); first < strings.length; first += WINDOW) {
    const end = Math.min(first + WINDOW, strings.length);
    const base = offsets[first];
    const text = decodeUtf8(data.subarray(base, offsets[end]));
    // With one character for each byte, the offsets hold for the text too.
    if (text.length === offsets[end] - base) {
      for (let row = first; row < end; row++) strings[row] = text.slice(offsets[row] - base, offsets[row + 1] - base);
    } else {
      for (let row = first; row < end; row++) strings[row] = decodeUtf8(data.subarray(offsets[row], offsets[row + 1]));
    }
  }
  return strings;
}
