// The first 64 bits of MurmurHash3's 128-bit x64 form. It works on pairs of 32-bit halves, as bigints are too slow.

/** The result of each step, and of the hash. */
export const hash = { high: 0, low: 0 };

function add(aHigh: number, aLow: number, bHigh: number, bLow: number): void {
  const sum = (aLow >>> 0) + (bLow >>> 0);
  hash.high = (aHigh + bHigh + (sum > 0xffffffff ? 1 : 0)) | 0;
  hash.low = sum | 0;
}

function multiply(aHigh: number, aLow: number, bHigh: number, bLow: number): void {
  const a0 = aLow & 0xffff;
  const a1 = aLow >>> 16;
  const b0 = bLow & 0xffff;
  const b1 = bLow >>> 16;
  const middle = (Math.imul(a1, b0) + (Math.imul(a0, b0) >>> 16)) | 0;
  const other = (Math.imul(a0, b1) + (middle & 0xffff)) | 0;
  const carry = Math.imul(a1, b1) + (middle >>> 16) + (other >>> 16);
  hash.high = (Math.imul(aHigh, bLow) + Math.imul(aLow, bHigh) + carry) | 0;
  hash.low = Math.imul(aLow, bLow);
}

/** By 1 to 31 bits. Swapping the halves adds 32. */
function rotate(high: number, low: number, bits: number): void {
  hash.high = (high << bits) | (low >>> (32 - bits));
  hash.low = (low << bits) | (high >>> (32 - bits));
}

const C1_HIGH = 0x87c37b91 | 0;
const C1_LOW = 0x114253d5;
const C2_HIGH = 0x4cf5ad43;
const C2_LOW = 0x2745937f;

/** Four bytes, little-endian, with zeros from `end` on. */
function word(bytes: Uint8Array, at: number, end: number): number {
  let value = 0;
  for (let i = Math.min(at + 4, end) - 1; i >= at; i--) value = (value << 8) | bytes[i];
  return value;
}

function mixFirst(bytes: Uint8Array, at: number, end: number): void {
  multiply(word(bytes, at + 4, end), word(bytes, at, end), C1_HIGH, C1_LOW);
  rotate(hash.high, hash.low, 31);
  multiply(hash.high, hash.low, C2_HIGH, C2_LOW);
}

function mixSecond(bytes: Uint8Array, at: number, end: number): void {
  multiply(word(bytes, at + 12, end), word(bytes, at + 8, end), C2_HIGH, C2_LOW);
  rotate(hash.low, hash.high, 1);
  multiply(hash.high, hash.low, C1_HIGH, C1_LOW);
}

function stir(high: number, low: number, bits: number, otherHigh: number, otherLow: number, constant: number): void {
  rotate(high, low, bits);
  add(hash.high, hash.low, otherHigh, otherLow);
  multiply(hash.high, hash.low, 0, 5);
  add(hash.high, hash.low, 0, constant);
}

function avalanche(high: number, low: number): void {
  multiply(high, low ^ (high >>> 1), 0xff51afd7 | 0, 0xed558ccd | 0);
  multiply(hash.high, hash.low ^ (hash.high >>> 1), 0xc4ceb9fe | 0, 0x1a85ec53);
  hash.low ^= hash.high >>> 1;
}

/** Hashes the bytes from `start` up to `end`, into `hash`. */
export function murmur128(bytes: Uint8Array, start: number, end: number, seed: number): void {
  let high1 = 0;
  let low1 = seed;
  let high2 = 0;
  let low2 = seed;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    mixFirst(bytes, at, end);
    stir(high1 ^ hash.high, low1 ^ hash.low, 27, high2, low2, 0x52dce729);
    ({ high: high1, low: low1 } = hash);
    mixSecond(bytes, at, end);
    stir(high2 ^ hash.high, low2 ^ hash.low, 31, high1, low1, 0x38495ab5);
    ({ high: high2, low: low2 } = hash);
  }
  // A missing tail mixes to zero, and so changes nothing.
  mixFirst(bytes, at, end);
  high1 ^= hash.high;
  low1 ^= hash.low ^ (end - start);
  mixSecond(bytes, at, end);
  high2 ^= hash.high;
  low2 ^= hash.low ^ (end - start);

  add(high1, low1, high2, low2);
  ({ high: high1, low: low1 } = hash);
  add(high1, low1, high2, low2);
  avalanche(hash.high, hash.low);
  ({ high: high2, low: low2 } = hash);
  avalanche(high1, low1);
  add(hash.high, hash.low, high2, low2);
}
