// Run-length encodes bytes, and integers in the second encoding. Each call ends on a whole run.
import type { ByteWriter } from '../bytes/writer';
import { numberAt, WORD, wordsOf } from '../columns/words';
import { BIT_WIDTHS, DELTA, DIRECT, MAX_RUN } from './bit-widths';

/** The widths that the specification does not call deprecated. They also compress best. */
const ALIGNED_WIDTHS = [1, 2, 4, 8, 16, 24, 32, 40, 48, 56];
/** Below this, a value's zigzag form and the difference of two are exact in a double. */
const SAFE = 2 ** 51;
/** A shorter sequence of equal steps costs more as a run of its own. */
const MIN_SEQUENCE = 12;

const codes = new Float64Array(MAX_RUN);
const packed = new Uint8Array(8 * MAX_RUN);

export function writeByteRuns(out: ByteWriter, bytes: Uint8Array): void {
  const repeatsAt = (at: number): boolean =>
    at + 2 < bytes.length && bytes[at] === bytes[at + 1] && bytes[at] === bytes[at + 2];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    if (repeatsAt(start)) {
      while (end < bytes.length && end - start < 130 && bytes[end] === bytes[start]) end++;
      out.byte(end - start - 3);
      out.byte(bytes[start]);
    } else {
      while (end < bytes.length && end - start < 128 && !repeatsAt(end)) end++;
      out.byte(256 - (end - start));
      out.put(bytes.subarray(start, end));
    }
  }
}

function header(out: ByteWriter, kind: number, width: number, count: number): void {
  out.byte((kind << 6) | (Math.max(0, BIT_WIDTHS.indexOf(width)) << 1) | ((count - 1) >> 8));
  out.byte((count - 1) & 0xff);
}

function widthFor(count: number): number {
  let highest = 0;
  for (let i = 0; i < count; i++) if (codes[i] > highest) highest = codes[i];
  return ALIGNED_WIDTHS.find((width) => highest < 2 ** width)!;
}

function packCodes(out: ByteWriter, count: number, width: number): void {
  const size = Math.ceil((count * width) / 8);
  if (width < 8) {
    packed.fill(0, 0, size);
    for (let i = 0, bit = 0; i < count; i++, bit += width) packed[bit >> 3] |= codes[i] << (8 - width - (bit & 7));
  } else {
    for (let i = 0, at = 0; i < count; i++) {
      for (let shift = width - 40; shift >= 0; shift -= 8) packed[at++] = (codes[i] / WORD) >>> shift;
      for (let shift = Math.min(width, 32) - 8; shift >= 0; shift -= 8) packed[at++] = codes[i] >>> shift;
    }
  }
  out.put(packed.subarray(0, size));
}

function deltaHeader(out: ByteWriter, values: Float64Array, width: number, signed: boolean): void {
  header(out, DELTA, width, values.length);
  if (signed) out.zigzag(values[0]);
  else out.varint(values[0]);
  out.zigzag(values[1] - values[0]);
}

/** As steps if the values only rise or only fall, and else as they are. */
function writeLiterals(out: ByteWriter, values: Float64Array, signed: boolean): void {
  const { length } = values;
  const direction = length < MIN_SEQUENCE ? 0 : Math.sign(values[1] - values[0]);
  let steps = 0;
  while (
    direction !== 0 &&
    steps < length - 2 &&
    (codes[steps] = direction * (values[steps + 2] - values[steps + 1])) >= 0
  )
    steps++;
  if (direction !== 0 && steps === length - 2) {
    // The code of width 1 means equal steps here.
    const width = Math.max(2, widthFor(steps));
    deltaHeader(out, values, width, signed);
    return packCodes(out, steps, width);
  }
  for (let i = 0; i < length; i++) codes[i] = !signed ? values[i] : values[i] < 0 ? -2 * values[i] - 1 : 2 * values[i];
  const width = widthFor(length);
  header(out, DIRECT, width, length);
  packCodes(out, length, width);
}

/** The values are whole, and no further from zero than 2^51. */
export function writeNumbers(out: ByteWriter, values: Float64Array, signed: boolean): void {
  let done = 0;
  const literalsUpTo = (end: number): void => {
    for (; done < end; done += MAX_RUN)
      writeLiterals(out, values.subarray(done, Math.min(end, done + MAX_RUN)), signed);
  };
  for (let start = 0; start + 1 < values.length;) {
    const step = values[start + 1] - values[start];
    const limit = Math.min(values.length, start + MAX_RUN);
    let end = start + 2;
    while (end < limit && values[end] - values[end - 1] === step) end++;
    if (end - start < MIN_SEQUENCE) {
      start = end - 1;
      continue;
    }
    literalsUpTo(start);
    deltaHeader(out, values.subarray(start, end), 0, signed);
    done = start = end;
  }
  literalsUpTo(values.length);
}

/** A negative value in an unsigned stream keeps its 64 bits. */
export function writeLongs(out: ByteWriter, longs: BigInt64Array, signed: boolean): void {
  const words = wordsOf(longs);
  const values = new Float64Array(longs.length);
  for (let i = 0; i < values.length; i++) values[i] = numberAt(words, i);
  if (values.every((value) => value < SAFE && value >= (signed ? -SAFE : 0))) return writeNumbers(out, values, signed);
  for (let i = 0; i < longs.length; i++) {
    if (i % MAX_RUN === 0) header(out, DIRECT, 64, Math.min(MAX_RUN, longs.length - i));
    const [low, high] = [words[2 * i], words[2 * i + 1]];
    out.uint32(signed ? ((high << 1) | (low >>> 31)) ^ (high >> 31) : high, false);
    out.uint32(signed ? (low << 1) ^ (high >> 31) : low, false);
  }
}
