import { decompress } from 'fzstd';
import { BergyError } from '../../spec/errors';
import { checkUnpacked } from '../../spec/limits';
import { ByteReader } from '../bytes/reader';

const MAX_BLOCK = 128 * 1024;
/** The reference decoder's default limit. */
const MAX_WINDOW = 128 * 1024 * 1024;

function littleEndian(bytes: Uint8Array): number {
  return bytes.reduceRight((value, byte) => value * 256 + byte, 0);
}

/** Decoders allocate what a frame's header claims, so the claim is held against the blocks that follow. */
function checkFrame(reader: ByteReader, unsaid = 0): number {
  const magic = reader.uint32();
  if (magic >>> 4 === 0x184d2a5) {
    reader.advance(reader.uint32());
    return 0;
  }
  if (magic !== 0xfd2fb528) throw new BergyError('CORRUPT', 'a block is not Zstandard');
  const flags = reader.byte();
  const singleSegment = (flags >> 5) & 1;
  const window = singleSegment ? 0 : 2 ** (10 + (reader.byte() >> 3));
  reader.advance([0, 1, 2, 4][flags & 3]);
  const contentSize = littleEndian(reader.take([singleSegment, 2, 4, 8][flags >> 6])) + (flags >> 6 === 1 ? 256 : 0);
  let blocks = 0;
  for (let last = 0; !last; blocks++) {
    const header = littleEndian(reader.take(3));
    last = header & 1;
    reader.advance(((header >> 1) & 3) === 1 ? 1 : header >> 3);
  }
  if (flags & 4) reader.advance(4);
  if (window > MAX_WINDOW || contentSize > blocks * MAX_BLOCK) {
    throw new BergyError('CORRUPT', 'a Zstandard frame claims more than it can hold');
  }
  return contentSize || blocks * unsaid;
}

/** The bytes that the frames say they hold. A frame that does not say counts as 0. */
export function zstdContentSize(bytes: Uint8Array): number {
  const reader = new ByteReader(bytes);
  let size = 0;
  while (reader.remaining > 0) size += checkFrame(reader);
  return size;
}

/** Likewise, but a frame that does not say counts as the most that its blocks can hold. */
export function zstdMostSize(bytes: Uint8Array): number {
  const reader = new ByteReader(bytes);
  let size = 0;
  while (reader.remaining > 0) size += checkFrame(reader, MAX_BLOCK);
  return size;
}

export function decompressZstd(bytes: Uint8Array): Uint8Array {
  checkUnpacked(zstdMostSize(bytes), 'block');
  return decompress(bytes);
}
