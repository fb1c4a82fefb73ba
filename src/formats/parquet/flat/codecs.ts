// The compression codecs that pages are unpacked with here. parquet-wasm reads the others.
import { BergyError } from '../../../spec/errors';
import { decompressSnappyBlock } from '../../compression/snappy';
import { loadZstd } from '../../compression/zstd-wasm';

/** Gives exactly `size` bytes. */
export type Unpack = (stored: Uint8Array, size: number) => Uint8Array;

function unsnappy(stored: Uint8Array, size: number): Uint8Array {
  const out = new Uint8Array(size);
  return out.subarray(0, decompressSnappyBlock(stored, out));
}

/** By their numbers in parquet.thrift. */
const CODECS = new Map<number, () => Unpack | Promise<Unpack>>([
  [0, () => (stored) => stored],
  [1, () => unsnappy],
  [6, () => loadZstd().then((zstd) => (stored, size) => zstd.decompress(stored, size))],
]);

export function canUnpack(codec: number): boolean {
  return CODECS.has(codec);
}

export async function loadUnpack(codec: number): Promise<Unpack> {
  const unpack = await CODECS.get(codec)!();
  return (stored, size) => {
    if (size === 0) return new Uint8Array();
    const bytes = size > 0 ? unpack(stored, size) : undefined;
    // Some writers misstate the size of a page that they did not compress.
    if (bytes && (bytes.length === size || bytes === stored)) return bytes;
    throw new BergyError('CORRUPT', 'a page does not unpack to its stated size');
  };
}
