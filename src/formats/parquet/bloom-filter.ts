// Writes Parquet's split-block bloom filters.
import { concatBytes } from '../../spec/bytes';
import type { PrimitiveType } from '../../spec/types';
import type { Primitive } from '../../spec/values';
import { xxHash64 } from '../bytes/xxhash';
import type { Column } from '../columns/batch';
import { plainBytes } from './statistics';
import { i32, struct, writeThrift } from './thrift';
import { storageOf } from './write-schema';

const SALTS = [0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31];
const BLOCK_SIZE = 4 * SALTS.length;
/** Java's reader takes no larger filter. */
const MAX_SIZE = 128 * 1024 * 1024;
/** Each of the header's unions has one choice: blocks, xxHash and no compression. */
const ONLY_CHOICE = struct({ 1: struct({}) });

export interface BloomFilterOptions {
  /** The share of absent values that may pass. */
  readonly fpp: number;
  readonly maxSize: number;
}

/** A power of two. */
function sizeFor(distinct: number, { fpp, maxSize }: BloomFilterOptions): number {
  const wanted = -distinct / Math.log(1 - fpp ** (1 / SALTS.length));
  let size = BLOCK_SIZE;
  while (size < wanted && 2 * size <= Math.min(maxSize, MAX_SIZE)) size *= 2;
  return size;
}

/** The header and the bits, sized for the values that the column has. */
export function bloomFilterOf({ values, nulls }: Column, type: PrimitiveType, options: BloomFilterOptions): Uint8Array {
  const storage = storageOf(type)!;
  const hashes = new Set<bigint>();
  for (let row = 0; row < values.length; row++) {
    if (!nulls?.[row]) hashes.add(xxHash64(plainBytes(values[row] as Primitive, storage, type), 0n));
  }
  const size = sizeFor(hashes.size, options);
  const words = new Uint32Array(size / 4);
  for (const hash of hashes) {
    const block = Number((BigInt.asUintN(32, hash >> 32n) * BigInt(size / BLOCK_SIZE)) >> 32n);
    const key = Number(BigInt.asIntN(32, hash));
    SALTS.forEach((salt, i) => (words[block * SALTS.length + i] |= 1 << (Math.imul(key, salt) >>> 27)));
  }
  const header = struct({ 1: i32(size), 2: ONLY_CHOICE, 3: ONLY_CHOICE, 4: ONLY_CHOICE });
  return concatBytes([writeThrift(header), new Uint8Array(words.buffer)]);
}
