// Compression of a container's blocks.
import { deflateRaw, inflateRaw } from 'pako';
import snappy from 'snappyjs';
import { BergyError } from '../../spec/errors';
import { ByteWriter } from '../bytes/writer';
import { crc32 } from '../compression/crc32';
import { decompressZstd } from '../compression/zstd';

export type WritableCodec = 'null' | 'deflate' | 'snappy';

/** Snappy's longest copy turns 3 bytes into 64. */
const MAX_SNAPPY_RATIO = 22;

function decompressSnappy(block: Uint8Array): Uint8Array {
  const plain = snappy.uncompress(block.subarray(0, -4), block.length * MAX_SNAPPY_RATIO);
  const checksum = new DataView(block.buffer, block.byteOffset).getUint32(block.length - 4);
  if (checksum !== crc32(plain)) throw new BergyError('CORRUPT', 'a block fails its checksum');
  return plain;
}

export function decompressor(codec: string): (block: Uint8Array) => Uint8Array {
  switch (codec) {
    case 'null':
      return (block) => block;
    case 'deflate':
      return (block) => inflateRaw(block);
    case 'snappy':
      return decompressSnappy;
    case 'zstandard':
      return decompressZstd;
    default:
      throw new BergyError('UNSUPPORTED', `The Avro codec ${codec} is not supported.`, {
        hint: 'Bergy reads Avro files that use null, deflate, snappy or zstandard.',
      });
  }
}

export function compress(codec: WritableCodec, plain: Uint8Array): Uint8Array {
  if (codec === 'null') return plain;
  if (codec === 'deflate') return deflateRaw(plain);
  const block = new ByteWriter();
  block.put(snappy.compress(plain));
  block.uint32(crc32(plain), false);
  return block.finish();
}
