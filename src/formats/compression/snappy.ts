import { ByteReader } from '../bytes/reader';
import { brokenBlock, copyLiterals, copyMatch } from './lz77';

/** Unpacks into `out`, and returns the length. snappyjs would pad a block that ends early with zeros. */
export function decompressSnappyBlock(input: Uint8Array, out: Uint8Array): number {
  const header = new ByteReader(input);
  const length = header.varint();
  let pos = header.pos;
  let at = 0;
  while (pos < input.length) {
    const tag = input[pos++];
    let count = (tag >> 2) + 1;
    if ((tag & 3) === 0) {
      if (count > 60) {
        const width = count - 60;
        count = 1;
        for (let i = 0; i < width; i++) count += input[pos++] * 256 ** i;
      }
      at = copyLiterals(input, pos, count, out, at);
      pos += count;
    } else if ((tag & 3) === 1) {
      at = copyMatch(out, at, ((tag >> 5) << 8) | input[pos++], ((tag >> 2) & 7) + 4);
    } else {
      let distance = input[pos++] | (input[pos++] << 8);
      if (tag & 1) distance |= (input[pos++] << 16) | (input[pos++] << 24);
      at = copyMatch(out, at, distance, count);
    }
  }
  if (pos > input.length || at !== length) throw brokenBlock();
  return at;
}
