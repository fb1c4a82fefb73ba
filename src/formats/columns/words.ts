// 64-bit integers as pairs of 32-bit words, the low one first, which is how a BigInt64Array lies in memory.

export const WORD = 2 ** 32;

export function longsOf(words: Int32Array): BigInt64Array {
  return new BigInt64Array(words.buffer, words.byteOffset, words.length / 2);
}

export function wordsOf(values: Int32Array | Float32Array | Float64Array | BigInt64Array): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
}

/** Exact up to 2^53. */
export function numberAt(words: Int32Array, i: number): number {
  return words[2 * i + 1] * WORD + (words[2 * i] >>> 0);
}

export function setNumber(words: Int32Array, i: number, value: number): void {
  words[2 * i] = value;
  words[2 * i + 1] = Math.floor(value / WORD);
}
