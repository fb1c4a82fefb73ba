// Encodes a tree as a variant.
import { concatBytes } from '../../spec/bytes';
import { BergyError } from '../../spec/errors';
import { checkDepth } from '../../spec/limits';
import { toBytes, unscaledToBytes } from '../../spec/single-value';
import { compareStrings } from '../../spec/values';
import { encodeUtf8 } from '../bytes/utf8';
import {
  ARRAY,
  OBJECT,
  PRIMITIVE_IDS,
  SHORT_STRING,
  type Variant,
  type VariantNode,
  type VariantScalar,
} from './model';

const VERSION = 1;
const SORTED_NAMES = 1 << 4;
const MAX_SHORT_STRING = 63;

function sizeFor(largest: number): number {
  return largest < 2 ** 8 ? 1 : largest < 2 ** 16 ? 2 : largest < 2 ** 24 ? 3 : 4;
}

function littleEndian(numbers: readonly number[], size: number): Uint8Array {
  const bytes = new Uint8Array(numbers.length * size);
  for (let at = 0; at < bytes.length; at++) bytes[at] = numbers[Math.floor(at / size)] >>> (8 * (at % size));
  return bytes;
}

/** Where each part starts, and then where the last one ends. */
function offsetsOf(parts: readonly Uint8Array[]): number[] {
  let end = 0;
  return [0, ...parts.map((part) => (end += part.length))];
}

function primitive(id: string, ...parts: Uint8Array[]): Uint8Array {
  return concatBytes([Uint8Array.of((PRIMITIVE_IDS as readonly string[]).indexOf(id) << 2), ...parts]);
}

function encodeScalar({ type, value }: VariantScalar): Uint8Array {
  switch (type.kind) {
    case 'boolean':
      return primitive(String(value));
    case 'long': {
      const bits = [8, 16, 32].find((each) => BigInt.asIntN(each, value as bigint) === value) ?? 64;
      return primitive(`int${bits}`, toBytes(type, value).subarray(0, bits / 8));
    }
    case 'decimal': {
      const digits = Math.max(String(value).replace('-', '').length, type.scale);
      const size = digits <= 9 ? 4 : digits <= 18 ? 8 : 16;
      return primitive(`decimal${size}`, Uint8Array.of(type.scale), unscaledToBytes(value as bigint, size).reverse());
    }
    case 'string':
    case 'binary': {
      const bytes = toBytes(type, value);
      if (type.kind === 'string' && bytes.length <= MAX_SHORT_STRING)
        return concatBytes([Uint8Array.of((bytes.length << 2) | SHORT_STRING), bytes]);
      return primitive(type.kind, littleEndian([bytes.length], 4), bytes);
    }
    default:
      return primitive(type.kind, toBytes(type, value));
  }
}

function container(values: readonly Uint8Array[], ids?: readonly number[]): Uint8Array {
  const offsets = offsetsOf(values);
  const [offsetSize, idSize] = [sizeFor(offsets[values.length]), sizeFor(ids?.at(-1) ?? 0)];
  const large = Number(values.length > 255);
  const header = ((offsetSize - 1) << 2) | (ids ? (large << 6) | ((idSize - 1) << 4) | OBJECT : (large << 4) | ARRAY);
  return concatBytes([
    Uint8Array.of(header),
    littleEndian([values.length], large ? 4 : 1),
    littleEndian(ids ?? [], idSize),
    littleEndian(offsets, offsetSize),
    ...values,
  ]);
}

function encodeValue(node: VariantNode, ids: ReadonlyMap<string, number>): Uint8Array {
  if (node === null) return primitive('null');
  if (node.kind === 'scalar') return encodeScalar(node);
  if (node.kind === 'array') return container(node.items.map((item) => encodeValue(item, ids)));
  const members = node.members.toSorted(([a], [b]) => ids.get(a)! - ids.get(b)!);
  const repeated = members.find(([name], i) => i > 0 && name === members[i - 1][0]);
  if (repeated)
    throw new BergyError('EXECUTION', `A variant object cannot have the key ${JSON.stringify(repeated[0])} twice.`);
  return container(
    members.map(([, value]) => encodeValue(value, ids)),
    members.map(([name]) => ids.get(name)!),
  );
}

function collectNames(node: VariantNode, names: Set<string>, depth: number = 1): Set<string> {
  if (node && node.kind !== 'scalar') checkDepth(depth, 'A variant');
  if (node?.kind === 'array') for (const item of node.items) collectNames(item, names, depth + 1);
  if (node?.kind === 'object')
    for (const [name, value] of node.members) collectNames(value, names.add(name), depth + 1);
  return names;
}

export function encodeVariant(node: VariantNode): Variant {
  const names = [...collectNames(node, new Set())].sort(compareStrings);
  const texts = names.map(encodeUtf8);
  const offsets = offsetsOf(texts);
  const size = sizeFor(Math.max(names.length, offsets[names.length]));
  const header = VERSION | (names.length > 0 ? SORTED_NAMES : 0) | ((size - 1) << 6);
  const metadata = concatBytes([Uint8Array.of(header), littleEndian([names.length, ...offsets], size), ...texts]);
  return [metadata, encodeValue(node, new Map(names.map((name, id) => [name, id])))];
}
