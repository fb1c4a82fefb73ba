import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { encodeUtf8 } from '../../../formats/bytes/utf8';
import { xxHash64 } from '../../../formats/bytes/xxhash';
import { crc32 } from '../../../formats/compression/crc32';
import { toBytes } from '../../../spec/single-value';
import { toHex } from '../../../spec/text';
import type { Value } from '../../../spec/values';
import { BINARY, INT, LONG, STRING, structOf, typeName, type DataType } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, simple, type Call, type Items } from '../signature';
import { sparkMurmur3 } from './spark-murmur';

const SHA2 = new Map<number, (bytes: Uint8Array) => Uint8Array>([
  [0, sha256],
  [224, sha224],
  [256, sha256],
  [384, sha384],
  [512, sha512],
]);

/** The bytes that Spark hashes for a value with no parts. Iceberg's single-value form has most of them. */
function bytesOf(type: DataType): (value: Value) => Uint8Array {
  switch (type.kind) {
    case 'string':
    case 'uuid':
      return (value) => encodeUtf8(value as string);
    case 'binary':
    case 'fixed':
      return (value) => value as Uint8Array;
    case 'float':
    case 'double':
      return (value) => toBytes({ kind: type.kind }, (value as number) + 0);
    case 'decimal':
      return (value) => toBytes(type.precision > 18 ? type : { kind: 'long' }, value as bigint);
    default:
      return (value) =>
        typeof value === 'bigint' ? toBytes({ kind: 'long' }, value) : toBytes({ kind: 'int' }, Number(value));
  }
}

/** Each value's hash seeds the next. A null leaves the seed as it is. */
function hasher<Hash>(
  call: Call,
  type: DataType,
  mix: (bytes: Uint8Array, seed: Hash) => Hash,
): (seed: Hash, value: Value) => Hash {
  if (['map', 'variant', 'calendar', 'geometry', 'geography'].includes(type.kind))
    throw call.error(`cannot hash a ${typeName(type)}`);
  if (type.kind === 'list') {
    const element = hasher(call, type.element, mix);
    return (seed, value) => ((value ?? []) as Items).reduce<Hash>(element, seed);
  }
  if (type.kind === 'struct') {
    const fields = type.fields.map((field) => hasher(call, field.type, mix));
    return (seed, value) => ((value ?? []) as Items).reduce<Hash>((hash, item, i) => fields[i](hash, item), seed);
  }
  const bytes = bytesOf(type);
  return (seed, value) => (value === null ? seed : mix(bytes(value), seed));
}

function rowHash<Hash extends Value>(
  name: string,
  type: DataType,
  seed: Hash,
  mix: (bytes: Uint8Array, seed: Hash) => Hash,
): ScalarFunction {
  return rule(name, [1, Infinity], (call) => {
    const hash = hasher(call, structOf(call.types.map((type) => ({ name: '', type }))), mix);
    return { parameters: call.types, type, takesNulls: true, kernel: (...values: Value[]) => hash(seed, values) };
  });
}

export const HASHES: readonly ScalarFunction[] = [
  simple('md5', [BINARY], STRING, (bytes: Uint8Array) => toHex(md5(bytes))),
  simple('sha1 sha', [BINARY], STRING, (bytes: Uint8Array) => toHex(sha1(bytes))),
  simple('sha2', [BINARY, INT], STRING, (bytes: Uint8Array, bits: number) =>
    SHA2.has(bits) ? toHex(SHA2.get(bits)!(bytes)) : null,
  ),
  simple('crc32', [BINARY], LONG, (bytes: Uint8Array) => BigInt(crc32(bytes) >>> 0)),
  rowHash<number>('hash', INT, 42, sparkMurmur3),
  rowHash<bigint>('xxhash64', LONG, 42n, xxHash64),
];
