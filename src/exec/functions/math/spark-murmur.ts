// The hash behind Spark's `hash`.

function rotate32(word: number, by: number): number {
  return (word << by) | (word >>> (32 - by));
}

/** Murmur3 x86 32, except that Spark mixes each of the last one to three bytes as a word of its own. */
export function sparkMurmur3(bytes: Uint8Array, seed: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let hash = seed;
  for (let at = 0; at < bytes.length;) {
    const whole = at + 4 <= bytes.length;
    const word = whole ? view.getInt32(at, true) : view.getInt8(at);
    hash ^= Math.imul(rotate32(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotate32(hash, 13), 5) + 0xe6546b64) | 0;
    at += whole ? 4 : 1;
  }
  hash ^= bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
