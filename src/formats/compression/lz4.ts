// LZ4 blocks, without the frame.
import { brokenBlock, copyLiterals, copyMatch } from './lz77';

const MIN_MATCH = 4;
const MAX_DISTANCE = 0xffff;
/** The format wants a block to end in literals, and its last match to start well before the end. */
const LAST_LITERALS = 5;
const LAST_MATCH_START = 12;

/** Unpacks into `out` from `start`, and returns where it ends. A match may reach back before `start`. */
export function decompressLz4Block(input: Uint8Array, out: Uint8Array, start = 0): number {
  let pos = 0;
  let at = start;
  while (pos < input.length) {
    const token = input[pos++];
    let count = token >> 4;
    for (let more = count === 15; more; more = input[pos++] === 255) count += input[pos];
    at = copyLiterals(input, pos, count, out, at);
    pos += count;
    if (pos === input.length) return at;
    const distance = input[pos++] | (input[pos++] << 8);
    count = token & 15;
    for (let more = count === 15; more; more = input[pos++] === 255) count += input[pos];
    at = copyMatch(out, at, distance, count + MIN_MATCH);
  }
  throw brokenBlock();
}

export function compressLz4Block(input: Uint8Array): Uint8Array {
  const out = new Uint8Array(input.length + Math.ceil(input.length / 255) + 16);
  const view = new DataView(input.buffer, input.byteOffset, input.length);
  const lastSeen = new Int32Array(1 << 13).fill(-1);
  let at = 0;
  let done = 0;

  function extend(count: number): void {
    if (count < 15) return;
    let rest = count - 15;
    for (; rest >= 255; rest -= 255) out[at++] = 255;
    out[at++] = rest;
  }
  function literals(end: number, matchCode: number): void {
    out[at++] = (Math.min(end - done, 15) << 4) | Math.min(matchCode, 15);
    extend(end - done);
    at = copyLiterals(input, done, end - done, out, at);
  }

  for (let pos = 0; pos < input.length - LAST_MATCH_START;) {
    const word = view.getInt32(pos, true);
    const slot = Math.imul(word, 0x9e3779b1) >>> 19;
    const seen = lastSeen[slot];
    lastSeen[slot] = pos;
    if (seen < 0 || pos - seen > MAX_DISTANCE || view.getInt32(seen, true) !== word) {
      // Strides grow where nothing matches.
      pos += 1 + ((pos - done) >> 6);
      continue;
    }
    let count = MIN_MATCH;
    while (pos + count < input.length - LAST_LITERALS && input[seen + count] === input[pos + count]) count++;
    literals(pos, count - MIN_MATCH);
    out[at++] = pos - seen;
    out[at++] = (pos - seen) >> 8;
    extend(count - MIN_MATCH);
    done = pos += count;
  }
  literals(input.length, 0);
  return out.subarray(0, at);
}
