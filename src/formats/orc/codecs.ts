// The compression of a file's chunks.
import { deflateRaw } from 'pako';
import snappy from 'snappyjs';
import { inflateBlock } from '../compression/inflate';
import { compressLz4Block, decompressLz4Block } from '../compression/lz4';
import { decompressLzoBlock } from '../compression/lzo';
import { decompressSnappyBlock } from '../compression/snappy';
import { loadZstd } from '../compression/zstd-wasm';

export type WritableCodec = 'NONE' | 'ZLIB' | 'SNAPPY' | 'LZ4' | 'ZSTD';

export interface Compression {
  readonly codec: WritableCodec | 'LZO';
  /** No chunk unpacks to more. */
  readonly blockSize: number;
}

/** What it returns is good only until the next call. */
export type Unpack = (chunk: Uint8Array) => Uint8Array;
export type Pack = (plain: Uint8Array) => Uint8Array;

/** A chunk's length and whether it is stored as it was. */
export const CHUNK_HEADER = 3;

const DECODERS = {
  ZLIB: inflateBlock,
  SNAPPY: decompressSnappyBlock,
  LZ4: decompressLz4Block,
  LZO: decompressLzoBlock,
};
let scratch = new Uint8Array();

/** Undefined for a file without chunks. */
export async function unpacker({ codec, blockSize }: Compression): Promise<Unpack | undefined> {
  if (codec === 'NONE') return undefined;
  if (codec === 'ZSTD') {
    const zstd = await loadZstd();
    return (chunk) => zstd.decompress(chunk, blockSize);
  }
  return (chunk) => {
    if (scratch.length < blockSize) scratch = new Uint8Array(blockSize);
    return scratch.subarray(0, DECODERS[codec](chunk, scratch.subarray(0, blockSize)));
  };
}

/** Undefined for a file without chunks. */
export async function packer(codec: WritableCodec, strategy: 'speed' | 'compression'): Promise<Pack | undefined> {
  switch (codec) {
    case 'NONE':
      return undefined;
    case 'ZLIB':
      return (plain) => deflateRaw(plain, { level: strategy === 'speed' ? 2 : 6 });
    case 'SNAPPY':
      return (plain) => snappy.compress(plain);
    case 'LZ4':
      return compressLz4Block;
    case 'ZSTD': {
      const zstd = await loadZstd();
      return (plain) => zstd.compress(plain, strategy === 'speed' ? 1 : 3);
    }
  }
}
