// Parquet's hybrid of run-length encoding and bit packing, which holds levels, booleans and dictionary codes.
import { BergyError } from '../../../spec/errors';
import { ByteReader } from '../../bytes/reader';

/** A value this wide, wherever it starts in a byte, lies within four bytes. */
const WIDEST_IN_A_WORD = 25;

function outOfRange(): BergyError {
  return new BergyError('CORRUPT', 'a page has a level or a dictionary code that is out of range');
}

/** Returns the greatest value. Three bytes must follow the last. */
function unpackWords(view: DataView, start: number, width: number, out: Int32Array, from: number, to: number): number {
  const mask = (1 << width) - 1;
  let greatest = 0;
  for (let i = from, bit = 0; i < to; i++, bit += width) {
    const value = (view.getInt32(start + (bit >>> 3), true) >>> (bit & 7)) & mask;
    out[i] = value;
    if (value > greatest) greatest = value;
  }
  return greatest;
}

function unpackBits(bytes: Uint8Array, firstBit: number, width: number): number {
  let value = 0;
  for (let bit = firstBit + width - 1; bit >= firstBit; bit--)
    value = 2 * value + ((bytes[bit >>> 3] >> (bit & 7)) & 1);
  return value;
}

/** `count` values of `width` bits, each of which must be below `limit`. */
export function decodeHybrid(bytes: Uint8Array, width: number, count: number, limit: number): Int32Array {
  if (width > 32) throw outOfRange();
  const reader = new ByteReader(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const out = new Int32Array(count);
  for (let at = 0; at < count;) {
    const header = reader.varint();
    const isPacked = header % 2 === 1;
    const end = Math.min(count, at + (isPacked ? 4 * (header - 1) : header / 2));
    if (isPacked) {
      // Only the last run is cut short, and some writers leave its padding out.
      const start = reader.advance(Math.ceil(((end - at) * width) / 8));
      const room = width > WIDEST_IN_A_WORD ? 0 : Math.floor((8 * (bytes.length - start - 4)) / Math.max(width, 1));
      const quick = Math.min(end, at + Math.max(0, room));
      if (quick > at && unpackWords(view, start, width, out, at, quick) >= limit) throw outOfRange();
      for (let i = quick; i < end; i++) {
        const value = unpackBits(bytes, 8 * start + (i - at) * width, width);
        if (value >= limit) throw outOfRange();
        out[i] = value;
      }
    } else {
      let value = 0;
      for (let shift = 0; shift < width; shift += 8) value += reader.byte() * 2 ** shift;
      if (value >= limit && end > at) throw outOfRange();
      if (value > 0) out.fill(value, at, end);
    }
    at = end;
  }
  return out;
}

/** Whether the bytes start with one run of at least `count` ones, as the levels of a page without nulls do. */
export function isAllOnes(bytes: Uint8Array, count: number): boolean {
  const reader = new ByteReader(bytes);
  const header = reader.varint();
  return header % 2 === 0 && header / 2 >= count && reader.byte() === 1;
}
