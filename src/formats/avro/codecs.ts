// Compression of a container's blocks.
import { deflateRaw, Inflate } from 'pako';
import snappy from 'snappyjs';
import { concatBytes } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';
import { checkUnpacked, MAX_UNPACKED } from '../../spec/limits';
import { ByteReader } from '../bytes/reader';
import { ByteWriter } from '../bytes/writer';
import { crc32 } from '../compression/crc32';
import { inflateBlock } from '../compression/inflate';
import { decompressSnappyBlock } from '../compression/snappy';
import { decompressZstd, zstdMostSize } from '../compression/zstd';
import { loadZstd } from '../compression/zstd-wasm';

export type WritableCodec = 'null' | 'deflate' | 'snappy';
export type DataCodec = WritableCodec | 'zstandard';
type Transform = (bytes: Uint8Array) => Uint8Array;

function inflate(block: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Inflate({ raw: true, chunkSize: 80 * 1024 });
  stream.onData = (chunk: Uint8Array) => {
    checkUnpacked((size += chunk.length), 'block');
    chunks.push(chunk);
  };
  stream.push(block, true);
  if (stream.err || !stream.ended) throw new BergyError('CORRUPT', 'a block cannot be unpacked');
  return chunks.length === 1 ? chunks[0] : concatBytes(chunks);
}

function zstdSize(block: Uint8Array): number {
  const size = zstdMostSize(block);
  checkUnpacked(size, 'block');
  return size;
}

function decompressSnappy(block: Uint8Array): Uint8Array {
  const size = new ByteReader(block).varint();
  if (size > mostUnpacked('snappy', block.length))
    throw new BergyError('CORRUPT', 'a block claims more than it can hold');
  checkUnpacked(size, 'block');
  const plain = new Uint8Array(size);
  decompressSnappyBlock(block.subarray(0, -4), plain);
  const checksum = new DataView(block.buffer, block.byteOffset).getUint32(block.length - 4);
  if (checksum !== crc32(plain)) throw new BergyError('CORRUPT', 'a block fails its checksum');
  return plain;
}

/** `ratio` is the most bytes that one stored byte can stand for. */
const CODECS = new Map<string, { ratio: number; decompress: Transform }>([
  ['null', { ratio: 1, decompress: (block) => block }],
  ['deflate', { ratio: 1032, decompress: inflate }],
  ['snappy', { ratio: 22, decompress: decompressSnappy }],
  ['zstandard', { ratio: 32_768, decompress: (block) => (zstdSize(block), decompressZstd(block)) }],
]);

function codecNamed(name: string): { ratio: number; decompress: Transform } {
  const codec = CODECS.get(name);
  if (codec) return codec;
  throw new BergyError('UNSUPPORTED', `The Avro codec ${name} is not supported.`, {
    hint: 'Bergy reads Avro files that use null, deflate, snappy or zstandard.',
  });
}

export function mostUnpacked(codec: string, size: number): number {
  return codecNamed(codec).ratio * size;
}

export function decompressor(codec: string): Transform {
  return codecNamed(codec).decompress;
}

function inflaterWithBuffer(most: number): Transform {
  let out = new Uint8Array(128 * 1024);
  return (block) => {
    try {
      return out.subarray(0, inflateBlock(block, out));
    } catch {
      // The block is damaged or larger than the buffer, and `inflate` tells which.
      const plain = inflate(block);
      if (out.length < most) out = new Uint8Array(Math.min(2 * plain.length, most));
      return plain;
    }
  };
}

/** The most that a thread keeps between files. */
const SHARED_BUFFER = 4 * 1024 * 1024;
let sharedInflater: Transform | undefined;

/** For work that does not pause. A result is valid only until the thread's next call. */
export function reusingDecompressor(codec: string): Transform {
  return codec === 'deflate' ? (sharedInflater ??= inflaterWithBuffer(SHARED_BUFFER)) : decompressor(codec);
}

/** For data files, which are worth the faster code. A result is valid only until the next call. */
export async function loadDecompressor(codec: string): Promise<Transform> {
  if (codec === 'deflate') return inflaterWithBuffer(MAX_UNPACKED);
  if (codec !== 'zstandard') return decompressor(codec);
  const zstd = await loadZstd();
  return (block) => zstd.decompress(block, zstdSize(block));
}

export async function loadCompressor(codec: DataCodec, level?: number): Promise<Transform> {
  if (codec !== 'zstandard') return (plain) => compress(codec, plain, level);
  const zstd = await loadZstd();
  return (plain) => zstd.compress(plain, level ?? 1);
}

export function compress(codec: WritableCodec, plain: Uint8Array, level = 6): Uint8Array {
  if (codec === 'null') return plain;
  if (codec === 'deflate') return deflateRaw(plain, { level: Math.min(level, 9) });
  const block = new ByteWriter();
  block.put(snappy.compress(plain));
  block.uint32(crc32(plain), false);
  return block.finish();
}
