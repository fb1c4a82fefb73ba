// LZO1X blocks.
import { brokenBlock, copyLiterals, copyMatch } from './lz77';

/** Unpacks into `out`, and returns the length. */
export function decompressLzoBlock(input: Uint8Array, out: Uint8Array): number {
  let pos = 0;
  let at = 0;
  /** The literals that were copied last, up to 4, which decide what a code below 16 means. */
  let state = 0;

  /** A count of zero goes on in the following bytes. */
  function length(code: number, mask: number): number {
    if (code & mask) return code & mask;
    let count = mask;
    for (; input[pos] === 0; pos++) count += 255;
    return count + input[pos++];
  }
  function literals(count: number): void {
    at = copyLiterals(input, pos, count, out, at);
    pos += count;
    state = Math.min(count, 4);
  }

  if (input[0] > 17) literals(input[pos++] - 17);
  while (pos < input.length) {
    const code = input[pos++];
    if (code < 16 && state === 0) {
      literals(length(code, 15) + 3);
    } else if (code < 16) {
      const distance = (input[pos++] << 2) + (code >> 2) + (state === 4 ? 2049 : 1);
      at = copyMatch(out, at, distance, state === 4 ? 3 : 2);
      literals(code & 3);
    } else if (code >= 64) {
      at = copyMatch(out, at, (input[pos++] << 3) + ((code >> 2) & 7) + 1, (code >> 5) + 1);
      literals(code & 3);
    } else {
      const count = length(code, code >= 32 ? 31 : 7) + 2;
      const word = input[pos++] | (input[pos++] << 8);
      const distance = (word >> 2) + (code >= 32 ? 1 : 0x4000 + ((code & 8) << 11));
      if (code < 32 && distance === 0x4000) {
        if (pos === input.length) return at;
        break;
      }
      at = copyMatch(out, at, distance, count);
      literals(word & 3);
    }
  }
  throw brokenBlock();
}
