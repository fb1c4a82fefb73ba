// Decodes a variant, or the part of one that a path leads to.
import { BergyError } from '../../spec/errors';
import { checkDepth } from '../../spec/limits';
import { unscaledFromBytes } from '../../spec/single-value';
import { uuidFromBytes } from '../../spec/text';
import { damaged } from '../bytes/damage';
import { decodeUtf8 } from '../bytes/utf8';
import { ARRAY, OBJECT, PRIMITIVE, PRIMITIVE_IDS, scalar, SHORT_STRING, type Variant, type VariantNode } from './model';

const MAX_SCALE = 38;
const DECIMALS = { decimal4: [4, 9], decimal8: [8, 18], decimal16: [16, 38] } as const;

/** A member's name, or an index into an array. */
export type VariantPath = readonly (string | number)[];

interface Container {
  readonly count: number;
  name(index: number): string;
  /** Where the item's value starts. */
  start(index: number): number;
}

function broken(problem: string): BergyError {
  return new BergyError('CORRUPT', problem);
}

function part(bytes: Uint8Array, start: number, size: number): Uint8Array {
  if (size < 0 || start + size > bytes.length) throw broken('it ends too early');
  return bytes.subarray(start, start + size);
}

function unsigned(bytes: Uint8Array, start: number, size: number): number {
  if (start + size > bytes.length) throw broken('it ends too early');
  let value = 0;
  for (let i = size - 1; i >= 0; i--) value = value * 256 + bytes[start + i];
  return value;
}

class Reader {
  private readonly metadata: Uint8Array;
  private readonly bytes: Uint8Array;
  private readonly names: string[] = [];
  /** Offsets could make many items share their bytes, and so stand for a huge tree. */
  private unread: number;

  constructor([metadata, value]: Variant) {
    this.metadata = metadata;
    this.bytes = value;
    this.unread = value.length;
    const version = unsigned(metadata, 0, 1) & 15;
    if (version !== 1)
      throw new BergyError('UNSUPPORTED', `Bergy does not read version ${version} of the variant encoding.`);
  }

  find(path: VariantPath): number | undefined {
    let at = 0;
    for (const step of path) {
      if ((unsigned(this.bytes, at, 1) & 3) !== (typeof step === 'string' ? OBJECT : ARRAY)) return undefined;
      const { count, name, start } = this.container(at);
      let index = typeof step === 'string' ? 0 : step;
      // Writers disagree on the order of names beyond ASCII, so a binary search could miss one.
      if (typeof step === 'string') while (index < count && name(index) !== step) index++;
      if (index >= count) return undefined;
      at = start(index);
    }
    return at;
  }

  node(at: number, depth: number): VariantNode {
    const [header] = this.take(at, 1);
    const basic = header & 3;
    if (basic === PRIMITIVE) return this.primitive(header >> 2, at + 1);
    if (basic === SHORT_STRING) return scalar({ kind: 'string' }, decodeUtf8(this.take(at + 1, header >> 2)));
    checkDepth(depth + 1, 'A variant');
    const { count, name, start } = this.container(at);
    const items: VariantNode[] = [];
    for (let i = 0; i < count; i++) items.push(this.node(start(i), depth + 1));
    return basic === ARRAY
      ? { kind: 'array', items }
      : { kind: 'object', members: items.map((item, i) => [name(i), item]) };
  }

  private take(start: number, size: number): Uint8Array {
    const bytes = part(this.bytes, start, size);
    if ((this.unread -= size) < 0) throw broken('its parts overlap');
    return bytes;
  }

  private name(id: number): string {
    const { metadata } = this;
    const size = (metadata[0] >> 6) + 1;
    const count = unsigned(metadata, 1, size);
    if (id >= count) throw broken('a member has no name');
    const [start, end] = [1, 2].map((i) => unsigned(metadata, 1 + (id + i) * size, size));
    return (this.names[id] ??= decodeUtf8(part(metadata, 1 + (count + 2) * size + start, end - start)));
  }

  private container(at: number): Container {
    const { bytes } = this;
    const isObject = (bytes[at] & 3) === OBJECT;
    const offsetSize = ((bytes[at] >> 2) & 3) + 1;
    const idSize = isObject ? ((bytes[at] >> 4) & 3) + 1 : 0;
    const countSize = (bytes[at] >> (isObject ? 6 : 4)) & 1 ? 4 : 1;
    const count = unsigned(bytes, at + 1, countSize);
    const ids = at + 1 + countSize;
    const offsets = ids + count * idSize;
    const data = offsets + (count + 1) * offsetSize;
    if (data > bytes.length) throw broken('it ends too early');
    return {
      count,
      name: (index) => this.name(unsigned(bytes, ids + index * idSize, idSize)),
      start: (index) => data + unsigned(bytes, offsets + index * offsetSize, offsetSize),
    };
  }

  private primitive(id: number, at: number): VariantNode {
    const view = (size: number): DataView => new DataView(this.bytes.buffer, this.take(at, size).byteOffset, size);
    const kind = PRIMITIVE_IDS[id];
    switch (kind) {
      case 'null':
        return null;
      case 'true':
      case 'false':
        return scalar({ kind: 'boolean' }, kind === 'true');
      case 'int8':
        return scalar({ kind: 'int' }, view(1).getInt8(0));
      case 'int16':
        return scalar({ kind: 'int' }, view(2).getInt16(0, true));
      case 'int32':
      case 'date':
        return scalar({ kind: kind === 'date' ? kind : 'int' }, view(4).getInt32(0, true));
      case 'int64':
      case 'time':
      case 'timestamp':
      case 'timestamptz':
      case 'timestamp_ns':
      case 'timestamptz_ns':
        return scalar({ kind: kind === 'int64' ? 'long' : kind }, view(8).getBigInt64(0, true));
      case 'float':
        return scalar({ kind }, view(4).getFloat32(0, true));
      case 'double':
        return scalar({ kind }, view(8).getFloat64(0, true));
      case 'decimal4':
      case 'decimal8':
      case 'decimal16': {
        const [size, precision] = DECIMALS[kind];
        const [scale] = this.take(at, 1);
        if (scale > MAX_SCALE) throw broken('a decimal has an impossible scale');
        return scalar({ kind: 'decimal', precision, scale }, unscaledFromBytes(this.take(at + 1, size).toReversed()));
      }
      case 'binary':
      case 'string': {
        const bytes = this.take(at + 4, view(4).getUint32(0, true));
        return scalar({ kind }, kind === 'string' ? decodeUtf8(bytes) : bytes.slice());
      }
      case 'uuid':
        return scalar({ kind }, uuidFromBytes(this.take(at, 16)));
      default:
        throw new BergyError('UNSUPPORTED', `A variant holds a value of type number ${id}, which Bergy does not know.`);
    }
  }
}

/** Undefined if the path leads nowhere. */
export function variantAt(variant: Variant, path: VariantPath): VariantNode | undefined {
  try {
    const reader = new Reader(variant);
    const at = reader.find(path);
    return at === undefined ? undefined : reader.node(at, 0);
  } catch (error) {
    throw damaged('variant value', error);
  }
}

export function decodeVariant(variant: Variant): VariantNode {
  return variantAt(variant, []) as VariantNode;
}
