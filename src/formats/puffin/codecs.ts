// The codecs that Puffin allows. Each stores one whole frame.
import { BergyError } from '../../spec/errors';
import { decompressZstd } from '../compression/zstd';

export type PuffinCodec = 'zstd';

export function decompress(codec: string, bytes: Uint8Array): Uint8Array {
  if (codec === 'zstd') return decompressZstd(bytes);
  throw new BergyError('UNSUPPORTED', `The Puffin codec ${codec} is not supported.`);
}

export async function compress(codec: PuffinCodec, bytes: Uint8Array): Promise<Uint8Array> {
  const { loadZstd } = await import('../compression/zstd-wasm');
  return (await loadZstd()).compress(bytes);
}
