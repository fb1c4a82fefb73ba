// The Theta sketch of Apache DataSketches, with its default size and seed: the smallest hashes of a set of values.
// How small they are tells how many distinct values there were.
import { hash, murmur128 } from './murmur128';

const SEED = 9001;
/** The format's check that two sketches have one seed. */
const SEED_HASH = 0x93cc;
const NOMINAL_ENTRIES = 4096;
const SERIAL_VERSION = 3;
const COMPACT_FAMILY = 3;
const FLAGS = { readOnly: 2, empty: 4, compact: 8, ordered: 16, single: 32 };

/** The smallest distinct hashes, ascending. One more than the nominal number is kept, and that one is theta. */
export type Sketch = BigInt64Array;

export const EMPTY_SKETCH: Sketch = new BigInt64Array();

function smallest(hashes: BigInt64Array): Sketch {
  hashes.sort();
  let count = 0;
  for (let i = 0; i < hashes.length && count <= NOMINAL_ENTRIES; i++) {
    if (count === 0 || hashes[i] !== hashes[count - 1]) hashes[count++] = hashes[i];
  }
  return hashes.slice(0, count);
}

export function union(a: Sketch, b: Sketch): Sketch {
  const both = new BigInt64Array(a.length + b.length);
  both.set(a);
  both.set(b, a.length);
  return smallest(both);
}

export class SketchBuilder {
  readonly #hashes = new BigInt64Array(4 * NOMINAL_ENTRIES);
  readonly #halves = new Int32Array(this.#hashes.buffer);
  #count = 0;
  /** A hash whose high half is above this cannot be among the smallest. */
  #limit = 0x7fffffff;

  /** As in DataSketches, an empty value does not count. */
  add(bytes: Uint8Array, start: number = 0, end: number = bytes.length): void {
    if (start === end) return;
    murmur128(bytes, start, end, SEED);
    const high = hash.high >>> 1;
    if (high > this.#limit) return;
    this.#halves[2 * this.#count] = (hash.high << 31) | (hash.low >>> 1);
    this.#halves[2 * this.#count + 1] = high;
    if (++this.#count < this.#hashes.length) return;
    const kept = this.finish();
    this.#hashes.set(kept);
    this.#count = kept.length;
    if (kept.length > NOMINAL_ENTRIES) this.#limit = this.#halves[2 * NOMINAL_ENTRIES + 1];
  }

  finish(): Sketch {
    return smallest(this.#hashes.slice(0, this.#count));
  }
}

/** Exact up to 4,096 values. Beyond that, its standard error is 1.6%. */
export function estimate(sketch: Sketch): number {
  return sketch.length > NOMINAL_ENTRIES
    ? NOMINAL_ENTRIES * (2 ** 63 / Number(sketch[NOMINAL_ENTRIES]))
    : sketch.length;
}

/** As an ordered compact sketch. */
export function serialize(sketch: Sketch): Uint8Array {
  const count = Math.min(sketch.length, NOMINAL_ENTRIES);
  const preambleLongs = count < 2 ? 1 : sketch.length > count ? 3 : 2;
  const flags = FLAGS.readOnly | FLAGS.compact | FLAGS.ordered | ([FLAGS.empty, FLAGS.single][count] ?? 0);
  const bytes = new Uint8Array(8 * (preambleLongs + count));
  const view = new DataView(bytes.buffer);
  bytes.set([preambleLongs, SERIAL_VERSION, COMPACT_FAMILY, 0, 0, flags]);
  if (count > 0) view.setUint16(6, SEED_HASH, true);
  if (preambleLongs > 1) {
    view.setInt32(8, count, true);
    // The share of values that were sampled.
    view.setFloat32(12, 1, true);
  }
  if (preambleLongs > 2) view.setBigInt64(16, sketch[count], true);
  for (let i = 0; i < count; i++) view.setBigInt64(8 * (preambleLongs + i), sketch[i], true);
  return bytes;
}

/** The type of a Puffin blob that holds one. */
export const THETA_BLOB_TYPE = 'apache-datasketches-theta-v1';
