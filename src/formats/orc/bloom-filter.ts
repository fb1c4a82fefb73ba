// Bloom filters, one for each row group, with which ORC's own readers skip row groups.
import { floorDiv, formatDecimal } from '../../spec/text';
import { isNanos, isTimestamp, type PrimitiveType } from '../../spec/types';
import type { Primitive } from '../../spec/values';
import { encodeUtf8 } from '../bytes/utf8';
import type { Values } from '../columns/batch';
import { BLOOM_FILTER_INDEX } from './messages';
import { encodeMessage } from './protobuf';

const MURMUR_SEED = 104_729n;

const signed = (value: bigint): bigint => BigInt.asIntN(64, value);
const unsigned = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate = (value: bigint, by: bigint): bigint => unsigned(value << by) | (unsigned(value) >> (64n - by));

/** Thomas Wang's, with Java's signed shifts. */
function hashLong(value: bigint): bigint {
  let key = signed(~value + (value << 21n));
  key = signed((key ^ (key >> 24n)) * 265n);
  key = signed((key ^ (key >> 14n)) * 21n);
  key ^= key >> 28n;
  return key + (key << 31n);
}

/** Hive's 64-bit variant of Murmur3. */
function hashText(text: string): bigint {
  const bytes = encodeUtf8(text);
  let hash = MURMUR_SEED;
  for (let at = 0; at < bytes.length; at += 8) {
    const word = bytes.subarray(at, at + 8).reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
    hash = unsigned(hash ^ (rotate(word * 0x87c37b91114253d5n, 31n) * 0x4cf5ad432745937fn));
    if (at + 8 <= bytes.length) hash = unsigned(rotate(hash, 27n) * 5n + 0x52dce729n);
  }
  hash ^= BigInt(bytes.length);
  hash = unsigned((hash ^ (hash >> 33n)) * 0xff51afd7ed558ccdn);
  hash = unsigned((hash ^ (hash >> 33n)) * 0xc4ceb9fe1a85ec53n);
  return hash ^ (hash >> 33n);
}

function hashDouble(value: number): bigint {
  return hashLong(new BigInt64Array(Float64Array.of(value).buffer)[0]);
}

/** Undefined for a type that no reader looks up. */
function hasher(type: PrimitiveType): ((value: Primitive) => bigint[]) | undefined {
  if (isTimestamp(type)) return (ticks) => [hashLong(floorDiv(ticks as bigint, isNanos(type) ? 1_000_000n : 1000n))];
  switch (type.kind) {
    case 'int':
    case 'long':
    case 'date':
    case 'time':
      return (value) => [hashLong(BigInt(value as number))];
    case 'float':
    case 'double':
      return (value) => (value === 0 ? [0, -0] : [value as number]).map(hashDouble);
    case 'decimal':
      return (value) => [hashText(formatDecimal(value as bigint, type.scale).replace(/\.0*$|(\.\d*[1-9])0+$/, '$1'))];
    case 'string':
      return (value) => [hashText(value as string)];
    default:
      return undefined;
  }
}

/** `ends` has where each row group's values end. */
export function bloomFilterIndex(
  values: Values,
  type: PrimitiveType,
  ends: readonly number[],
  fpp: number,
): Uint8Array | undefined {
  const hashesOf = hasher(type);
  if (!hashesOf) return undefined;
  const bloomFilter = ends.map((end, group) => {
    const hashes = [...new Set(values.slice(ends[group - 1] ?? 0, end) as Primitive[])].flatMap(hashesOf);
    const size = 64 * (1 + Math.floor((-hashes.length * Math.log(fpp)) / Math.LN2 ** 2 / 64));
    const numHashFunctions = Math.max(1, Math.round(-Math.log2(fpp)));
    const utf8bitset = new Uint8Array(size / 8);
    for (const hash of hashes) {
      const [low, high] = [hash, hash >> 32n].map((half) => Number(BigInt.asIntN(32, half)));
      for (let i = 1; i <= numHashFunctions; i++) {
        const combined = (low + Math.imul(i, high)) | 0;
        const bit = (combined < 0 ? ~combined : combined) % size;
        utf8bitset[bit >> 3] |= 1 << (bit & 7);
      }
    }
    return { numHashFunctions, utf8bitset };
  });
  return encodeMessage(BLOOM_FILTER_INDEX, { bloomFilter });
}
