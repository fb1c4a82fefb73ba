// The values of a flat column without its nulls: how a page holds them, and their dictionary.
import type { ByteArrays } from '../columns/byte-arrays';

/** Ids must fit `writeRuns`. */
const MAX_ENTRIES = 1 << 24;
const GOLDEN = 0x9e3779b1;

export interface Dictionary {
  readonly entries: PlainValues;
  /** For each value, the index of its entry. */
  readonly ids: Int32Array;
}

export interface PlainValues {
  readonly count: number;
  /** The bytes that the values from `from` up to `to` take in a page. */
  size(from: number, to: number): number;
  /** Writes them at `at`. It may spoil the three bytes that follow. */
  write(from: number, to: number, out: Uint8Array, at: number): void;
  /** Undefined if few values repeat, or if the entries would take more than `limit` bytes. */
  dictionary(limit: number): Dictionary | undefined;
}

/**
 * After how many values to judge whether a dictionary is worth finishing, and how many of those may be distinct.
 * A sample of m among n values repeats about m²/n times where each value stands twice in all.
 */
function trialOf(count: number): [sample: number, distinct: number] {
  const sample = Math.max(1024, count >> 4);
  return [sample, sample - (sample * sample) / count];
}

/** An open-addressed table that stays at most half full. A slot holds an entry's id plus one. */
function slotsFor(entries: number): [slots: Int32Array, shift: number] {
  const shift = Math.clz32(2 * entries + 1);
  return [new Int32Array(1 << (32 - shift)), shift];
}

/** Numbers of `width` 32-bit words each. They are compared by their bits, so each zero and NaN stays what it was. */
export class Words implements PlainValues {
  readonly count: number;

  constructor(
    private readonly words: Int32Array,
    private readonly width: 1 | 2,
  ) {
    this.count = words.length / width;
  }

  size(from: number, to: number): number {
    return 4 * this.width * (to - from);
  }

  write(from: number, to: number, out: Uint8Array, at: number): void {
    out.set(new Uint8Array(this.words.buffer, this.words.byteOffset + this.size(0, from), this.size(from, to)), at);
  }

  dictionary(limit: number): Dictionary | undefined {
    const { words, width, count } = this;
    const most = Math.min(count, MAX_ENTRIES, Math.floor(limit / (4 * width)));
    const [sample, distinct] = trialOf(count);
    const [slots, shift] = slotsFor(most);
    const [mask, last] = [slots.length - 1, width - 1];
    const entries = new Int32Array(most * width);
    const ids = new Int32Array(count);
    let size = 0;
    for (let i = 0; i < count; i++) {
      const low = words[i * width];
      const high = words[i * width + last];
      let slot = Math.imul(low + Math.imul(high, 0x85ebca6a), GOLDEN) >>> shift;
      let id = slots[slot] - 1;
      while (id >= 0 && (entries[id * width] !== low || entries[id * width + last] !== high)) {
        slot = (slot + 1) & mask;
        id = slots[slot] - 1;
      }
      if (id < 0) {
        if (size === most || (i <= sample && size > distinct && count > sample)) return undefined;
        entries[size * width] = low;
        entries[size * width + last] = high;
        id = size++;
        slots[slot] = size;
      }
      ids[i] = id;
    }
    return { entries: new Words(entries.subarray(0, size * width), width), ids };
  }
}

function sameBytes({ offsets, data }: ByteArrays, a: number, b: number): boolean {
  const size = offsets[a + 1] - offsets[a];
  if (offsets[b + 1] - offsets[b] !== size) return false;
  for (let i = 0; i < size; i++) if (data[offsets[a] + i] !== data[offsets[b] + i]) return false;
  return true;
}

/** Byte arrays, each picked by its index in `arrays`. */
export class Picked implements PlainValues {
  readonly count: number;

  constructor(
    private readonly arrays: ByteArrays,
    private readonly picks: Int32Array,
  ) {
    this.count = picks.length;
  }

  size(from: number, to: number): number {
    const [{ offsets }, { picks }] = [this.arrays, this];
    let size = 4 * (to - from);
    for (let i = from; i < to; i++) size += offsets[picks[i] + 1] - offsets[picks[i]];
    return size;
  }

  write(from: number, to: number, out: Uint8Array, start: number): void {
    const [{ offsets, data }, { picks }] = [this.arrays, this];
    const source = new DataView(data.buffer, data.byteOffset, data.length);
    const target = new DataView(out.buffer, out.byteOffset, out.length);
    for (let i = from, at = start; i < to; i++) {
      const first = offsets[picks[i]];
      const size = offsets[picks[i] + 1] - first;
      target.setInt32(at, size, true);
      at += 4;
      if (size > 128 || first + size + 3 > data.length) out.set(data.subarray(first, first + size), at);
      else for (let k = 0; k < size; k += 4) target.setInt32(at + k, source.getInt32(first + k, true), true);
      at += size;
    }
  }

  dictionary(limit: number): Dictionary | undefined {
    const { arrays, picks, count } = this;
    const { offsets, data } = arrays;
    const most = Math.min(count, MAX_ENTRIES, offsets.length - 1);
    const [sample, distinct] = trialOf(count);
    const [slots, shift] = slotsFor(most);
    const entries = new Int32Array(most);
    /** For each array that has been picked, its entry's id plus one. */
    const known = new Int32Array(offsets.length - 1);
    const ids = new Int32Array(count);
    let size = 0;
    let bytes = 0;
    for (let i = 0; i < count; i++) {
      const pick = picks[i];
      if (known[pick] === 0) {
        let hash = 1;
        for (let at = offsets[pick], end = offsets[pick + 1]; at < end; at++)
          hash = (Math.imul(hash, 31) + data[at]) | 0;
        let slot = Math.imul(hash, GOLDEN) >>> shift;
        while (slots[slot] > 0 && !sameBytes(arrays, entries[slots[slot] - 1], pick)) slot = (slot + 1) % slots.length;
        if (slots[slot] === 0) {
          bytes += 4 + offsets[pick + 1] - offsets[pick];
          if (size === most || bytes > limit || (i <= sample && size > distinct && count > sample)) return undefined;
          entries[size] = pick;
          slots[slot] = ++size;
        }
        known[pick] = slots[slot];
      }
      ids[i] = known[pick] - 1;
    }
    return { entries: new Picked(arrays, entries.subarray(0, size)), ids };
  }
}

/** Booleans, a bit each. */
export class Bits implements PlainValues {
  readonly count: number;

  constructor(private readonly values: ArrayLike<unknown>) {
    this.count = values.length;
  }

  size(from: number, to: number): number {
    return Math.ceil((to - from) / 8);
  }

  write(from: number, to: number, out: Uint8Array, at: number): void {
    out.fill(0, at, at + this.size(from, to));
    for (let i = 0; i < to - from; i++) if (this.values[from + i]) out[at + (i >> 3)] |= 1 << (i & 7);
  }

  dictionary(): undefined {
    return undefined;
  }
}
