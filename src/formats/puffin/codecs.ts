// The codecs that Puffin allows. Each stores one whole frame.
import { BergyError } from '../../spec/errors';
import { decompressZstd } from '../compression/zstd';
import { loadZstd } from '../compression/zstd-wasm';
import { compressLz4Frame, decompressLz4Frame } from './lz4-frame';

export type PuffinCodec = 'lz4' | 'zstd';

export function decompress(codec: string, bytes: Uint8Array): Uint8Array {
  if (codec === 'lz4') return decompressLz4Frame(bytes);
  if (codec === 'zstd') return decompressZstd(bytes);
  throw new BergyError('UNSUPPORTED', `The Puffin codec ${codec} is not supported.`);
}

export async function compress(codec: PuffinCodec, bytes: Uint8Array): Promise<Uint8Array> {
  if (codec === 'lz4') return compressLz4Frame(bytes);
  return (await loadZstd()).compress(bytes);
}
