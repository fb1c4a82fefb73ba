// Both run-length encodings of integers. A 64-bit value is two 32-bit words throughout, since bigints are slow.
import { BergyError } from '../../spec/errors';
import { BIT_WIDTHS, DIRECT, MAX_RUN, PATCHED_BASE, SHORT_REPEAT } from './bit-widths';
import { gather, type Input } from './input';

/** 512 values and 31 patches of 8 bytes, behind a header. */
const MAX_RUN_BYTES = 4400;

const patchLow = new Int32Array(32);
const patchHigh = new Int32Array(32);

/** Unpacks big-endian values of up to 32 bits, and returns where they end. */
function unpackNarrow(
  bytes: Uint8Array,
  start: number,
  width: number,
  low: Int32Array,
  from: number,
  to: number,
): number {
  let pos = start;
  if (width === 8) {
    for (let i = from; i < to; i++) low[i] = bytes[pos++];
  } else if (width === 16) {
    for (let i = from; i < to; i++) low[i] = (bytes[pos++] << 8) | bytes[pos++];
  } else if (width === 24) {
    for (let i = from; i < to; i++) low[i] = (bytes[pos++] << 16) | (bytes[pos++] << 8) | bytes[pos++];
  } else {
    for (let i = from, byte = 0, left = 0; i < to; i++) {
      let value = 0;
      let wanted = width;
      while (wanted > left) {
        value = (value << left) | (byte & ((1 << left) - 1));
        wanted -= left;
        byte = bytes[pos++];
        left = 8;
      }
      left -= wanted;
      low[i] = (value << wanted) | ((byte >> left) & ((1 << wanted) - 1));
    }
  }
  return pos;
}

/** Any width. Those above 32 bits are whole bytes. */
function unpack(
  bytes: Uint8Array,
  start: number,
  width: number,
  low: Int32Array,
  high: Int32Array,
  from: number,
  to: number,
): number {
  if (width <= 32) {
    high.fill(0, from, to);
    return unpackNarrow(bytes, start, width, low, from, to);
  }
  let pos = start;
  for (let i = from; i < to; i++) {
    let word = 0;
    for (let bits = 32; bits < width; bits += 8) word = (word << 8) | bytes[pos++];
    high[i] = word;
    low[i] = (bytes[pos++] << 24) | (bytes[pos++] << 16) | (bytes[pos++] << 8) | bytes[pos++];
  }
  return pos;
}

function invalidRun(): BergyError {
  return new BergyError('CORRUPT', 'a run of integers is malformed');
}

export class IntegerRuns {
  /** The current run. */
  private readonly low = new Int32Array(MAX_RUN);
  private readonly high = new Int32Array(MAX_RUN);
  /** Every value fits 32 bits, and `high` means nothing. */
  private narrow = false;
  private used = 0;
  private length = 0;
  private pos = 0;

  constructor(
    private readonly input: Input,
    private readonly version: 1 | 2,
    private readonly signed: boolean,
  ) {}

  readInts(count: number): Int32Array {
    return gather(Int32Array, count, (out, from, to) => this.fillInts(out, from, to));
  }

  /** Two words a value, the low one first, as a BigInt64Array has them. */
  readWords(count: number): Int32Array {
    return gather(Int32Array, 2 * count, (out, from, to) => this.fillWords(out, from, to));
  }

  private fillInts(out: Int32Array, from: number, to: number): void {
    const { low, high } = this;
    for (let at = from; at < to;) {
      if (this.used === this.length) this.nextRun();
      const stop = Math.min(this.length, this.used + to - at);
      for (let i = this.used; !this.narrow && i < stop; i++) {
        if (high[i] !== low[i] >> 31) throw new BergyError('CORRUPT', 'a stored number does not fit 32 bits');
      }
      for (let i = this.used; i < stop; i++) out[at++] = low[i];
      this.used = stop;
    }
  }

  private fillWords(out: Int32Array, from: number, to: number): void {
    const { low, high } = this;
    for (let at = from; at < to;) {
      if (this.used === this.length) this.nextRun();
      const { narrow } = this;
      const stop = Math.min(this.length, this.used + ((to - at) >> 1));
      for (let i = this.used; i < stop; i++) {
        out[at++] = low[i];
        out[at++] = narrow ? low[i] >> 31 : high[i];
      }
      this.used = stop;
    }
  }

  private nextRun(): void {
    const { input } = this;
    input.fill(MAX_RUN_BYTES);
    input.settle(input.pos + 1);
    const { bytes } = input;
    const header = bytes[input.pos - 1];
    this.pos = input.pos;
    this.used = 0;
    this.narrow = false;
    if (this.version === 1) {
      this.firstVersion(bytes, header);
    } else if (header >> 6 === SHORT_REPEAT) {
      this.shortRepeat(bytes, header);
    } else {
      this.length = (((header & 1) << 8) | bytes[this.pos++]) + 1;
      const code = (header >> 1) & 31;
      if (header >> 6 === DIRECT) this.direct(bytes, BIT_WIDTHS[code]);
      else if (header >> 6 === PATCHED_BASE) this.patchedBase(bytes, BIT_WIDTHS[code]);
      else this.delta(bytes, code === 0 ? 0 : BIT_WIDTHS[code]);
    }
    input.settle(this.pos);
  }

  private unzigzag(i: number): void {
    const { low, high } = this;
    const sign = -(low[i] & 1);
    low[i] = ((low[i] >>> 1) | (high[i] << 31)) ^ sign;
    high[i] = (high[i] >>> 1) ^ sign;
  }

  /** Reads a varint into place `i`. */
  private varint(bytes: Uint8Array, i: number, signed: boolean): void {
    let low = 0;
    let high = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      if (shift > 63) throw invalidRun();
      byte = bytes[this.pos++];
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (shift >= 28) high |= shift === 28 ? (byte & 0x7f) >> 4 : (byte & 0x7f) << (shift - 32);
    }
    this.low[i] = low;
    this.high[i] = high;
    if (signed) this.unzigzag(i);
  }

  /** Adds to the value in place `i`, wrapping at 64 bits. */
  private add(i: number, addLow: number, addHigh: number): void {
    const sum = (this.low[i] + addLow) | 0;
    this.high[i] += addHigh + (sum >>> 0 < addLow >>> 0 ? 1 : 0);
    this.low[i] = sum;
  }

  private negate(i: number): void {
    this.high[i] = ~this.high[i] + (this.low[i] === 0 ? 1 : 0);
    this.low[i] = -this.low[i];
  }

  /** Fills the run from its first value, in equal steps. */
  private sequence(stepLow: number, stepHigh: number): void {
    const { low, high, length } = this;
    const last = low[0] + stepLow * (length - 1);
    this.narrow = high[0] === low[0] >> 31 && stepHigh === stepLow >> 31 && last === (last | 0);
    if (this.narrow) {
      for (let i = 1, value = low[0]; i < length; i++) low[i] = value = (value + stepLow) | 0;
      return;
    }
    for (let i = 1; i < length; i++) {
      low[i] = stepLow;
      high[i] = stepHigh;
      this.add(i, low[i - 1], high[i - 1]);
    }
  }

  private firstVersion(bytes: Uint8Array, header: number): void {
    this.length = header < 128 ? header + 3 : 256 - header;
    if (header >= 128) {
      for (let i = 0; i < this.length; i++) this.varint(bytes, i, this.signed);
      return;
    }
    const step = (bytes[this.pos++] << 24) >> 24;
    this.varint(bytes, 0, this.signed);
    this.sequence(step, step >> 31);
  }

  private shortRepeat(bytes: Uint8Array, header: number): void {
    let low = 0;
    let high = 0;
    for (let width = (header >> 3) + 1; width > 0; width--) {
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | bytes[this.pos++];
    }
    this.low[0] = low;
    this.high[0] = high;
    if (this.signed) this.unzigzag(0);
    this.length = (header & 7) + 3;
    this.sequence(0, 0);
  }

  private direct(bytes: Uint8Array, width: number): void {
    const { low, high, length, signed } = this;
    this.narrow = width < 32 || (width === 32 && signed);
    if (this.narrow) {
      this.pos = unpackNarrow(bytes, this.pos, width, low, 0, length);
      if (signed) for (let i = 0; i < length; i++) low[i] = (low[i] >>> 1) ^ -(low[i] & 1);
    } else {
      this.pos = unpack(bytes, this.pos, width, low, high, 0, length);
      if (signed) for (let i = 0; i < length; i++) this.unzigzag(i);
    }
  }

  private delta(bytes: Uint8Array, width: number): void {
    const { low, high, length } = this;
    this.varint(bytes, 0, this.signed);
    this.varint(bytes, 1, true);
    if (width === 0) return this.sequence(low[1], high[1]);
    if (length < 2) throw invalidRun();
    const falling = high[1] < 0;
    this.pos = unpack(bytes, this.pos, width, low, high, 2, length);
    for (let i = 1; i < length; i++) {
      if (falling && i > 1) this.negate(i);
      this.add(i, low[i - 1], high[i - 1]);
    }
  }

  private patchedBase(bytes: Uint8Array, width: number): void {
    const { low, high, length } = this;
    const third = bytes[this.pos++];
    const fourth = bytes[this.pos++];
    // The base is a sign and a magnitude.
    const negative = bytes[this.pos] >= 128;
    let baseLow = bytes[this.pos++] & 0x7f;
    let baseHigh = 0;
    for (let more = third >> 5; more > 0; more--) {
      baseHigh = (baseHigh << 8) | (baseLow >>> 24);
      baseLow = (baseLow << 8) | bytes[this.pos++];
    }
    if (negative) {
      baseHigh = (~baseHigh + (baseLow === 0 ? 1 : 0)) | 0;
      baseLow = -baseLow | 0;
    }
    this.pos = unpack(bytes, this.pos, width, low, high, 0, length);
    this.patch(bytes, width, BIT_WIDTHS[third & 31], (fourth >> 5) + 1, fourth & 31);
    for (let i = 0; i < length; i++) this.add(i, baseLow, baseHigh);
  }

  /** Each entry is a gap from the last patched value, then the bits to put above that value's own. */
  private patch(bytes: Uint8Array, width: number, patchWidth: number, gapWidth: number, count: number): void {
    const entryWidth = BIT_WIDTHS.find((each) => each >= patchWidth + gapWidth);
    if (entryWidth === undefined) throw invalidRun();
    this.pos = unpack(bytes, this.pos, entryWidth, patchLow, patchHigh, 0, count);
    for (let entry = 0, i = 0; entry < count; entry++) {
      let bitsLow = patchLow[entry];
      let bitsHigh = patchHigh[entry];
      if (patchWidth >= 32) {
        i += bitsHigh >>> (patchWidth - 32);
        bitsHigh &= (1 << (patchWidth - 32)) - 1;
      } else {
        i += (bitsLow >>> patchWidth) | (bitsHigh << (32 - patchWidth));
        bitsLow &= (1 << patchWidth) - 1;
        bitsHigh = 0;
      }
      if (i >= this.length) throw invalidRun();
      if (width < 32) {
        this.low[i] |= bitsLow << width;
        this.high[i] |= (bitsHigh << width) | (bitsLow >>> (32 - width));
      } else if (width < 64) {
        this.high[i] |= bitsLow << (width - 32);
      }
    }
  }
}
