// A whole container as columns in one buffer, which moves between threads without a copy and makes no objects.
import { BergyError } from '../../spec/errors';
import { damaged } from '../bytes/damage';
import { decodeUtf8 } from '../bytes/utf8';
import { reusingDecompressor } from './codecs';
import { Collector, type Collectors, Cursor } from './collect';
import { blocksOf, readHeader } from './container';
import { type AvroGroup, avroFields, type AvroLeaf, type AvroNode } from './fields';
import type { AvroSchema } from './schema';
import { ReadTap } from './taps';

export interface Packed {
  /** The container's header. */
  readonly metadata: ReadonlyMap<string, string>;
  readonly length: number;
  /** For each column, where its words, its null flags and its bytes start, with 0 for none. Then those. */
  readonly buffer: ArrayBuffer;
}

export interface PackOptions {
  /** Names the file in errors. */
  readonly location?: string;
  /** Fields with these ids, at any depth, read as null. */
  readonly skipFieldIds?: readonly number[];
  /** Maps with int keys keep only the entries with these keys. */
  readonly intMapKeys?: readonly number[];
}

const [WORDS, NULLS, BYTES, PARTS] = [0, 1, 2, 3];
const ROOT = -1;
const CACHE_SIZE = 64;
const roots = new Map<string, AvroGroup>();

/** The fields of a schema. Equal texts give one object, as a table's manifests share a few schemas. */
export function rootOf(schemaText: string): AvroGroup {
  let root = roots.get(schemaText);
  if (!root) {
    const children = avroFields(JSON.parse(schemaText) as AvroSchema);
    if (roots.size >= CACHE_SIZE) roots.clear();
    roots.set(schemaText, (root = { kind: 'struct', name: '', optional: false, column: ROOT, children }));
  }
  return root;
}

function want(node: AvroNode, skipped: readonly number[], collectors: Collectors): Collectors {
  if (node.kind === 'leaf' && node.avro === 'union') return collectors;
  if (node.id !== undefined && skipped.includes(node.id)) return collectors;
  if (node.kind !== 'leaf') for (const child of node.children) want(child, skipped, collectors);
  return collectors.set(node.column, undefined);
}

function inOneBuffer(collectors: Collectors): ArrayBuffer {
  const columns = [...collectors.keys()].reduce((most, column) => Math.max(most, column + 1), 0);
  const starts = new Int32Array(1 + PARTS * columns);
  starts[0] = columns;
  const placed: [at: number, part: Uint8Array][] = [];
  let size = starts.byteLength;
  for (const [column, collector] of collectors) {
    if (column === ROOT) continue;
    collector!.parts().forEach((part, kind) => {
      if (!part) return;
      placed.push([(starts[1 + PARTS * column + kind] = size), part]);
      size += Math.ceil(part.length / 4) * 4;
    });
  }
  if (size >= 2 ** 31) throw new BergyError('LIMIT', 'An Avro file takes more than 2 GiB unpacked.');
  const bytes = new Uint8Array(size);
  bytes.set(new Uint8Array(starts.buffer));
  for (const [at, part] of placed) bytes.set(part, at);
  return bytes.buffer;
}

export function packAvro(bytes: Uint8Array, { location, skipFieldIds = [], intMapKeys }: PackOptions = {}): Packed {
  try {
    const tap = new ReadTap(bytes);
    const { metadata } = readHeader(tap);
    const root = rootOf(metadata.get('avro.schema')!);
    const collectors = want(root, skipFieldIds, new Map());
    const rows = new Collector(root, collectors, intMapKeys && new Set(intMapKeys));
    for (const { count, plain } of blocksOf(tap, reusingDecompressor(metadata.get('avro.codec') ?? 'null'))) {
      const cursor = new Cursor(plain);
      for (let row = 0; row < count && cursor.pos <= plain.length; row++) rows.read(cursor);
      if (cursor.pos !== plain.length) throw new BergyError('CORRUPT', 'a block does not end with its last record');
    }
    return { metadata, length: rows.length, buffer: inOneBuffer(collectors) };
  } catch (error) {
    // Running out of memory is no fault of the file.
    throw error instanceof RangeError ? error : damaged('Avro file', error, location);
  }
}

function holdsBytes(type: AvroLeaf['avro']): boolean {
  return type === 'bytes' || type === 'string' || type === 'fixed' || type === 'enum';
}

function wrongType({ name }: AvroNode): BergyError {
  return new BergyError('CORRUPT', `the field ${name} has the wrong type`);
}

/**
 * Reads values by field and row. A struct's fields have the struct's rows, and the items of a list or a map have rows of
 * their own. A null reads as undefined, as does a field that is undefined or was skipped.
 */
export class PackedColumns {
  private readonly bytes: Uint8Array;
  private readonly words: Int32Array;
  private readonly view: DataView;

  constructor(buffer: ArrayBuffer) {
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.view = new DataView(buffer);
  }

  has(node: AvroNode | undefined, row: number): node is AvroNode {
    if (!node) return false;
    if (node.column >= this.words[0] || this.start(node, WORDS) === 0) {
      if (node.kind === 'leaf' && node.avro === 'union')
        throw new BergyError('UNSUPPORTED', `The Avro field ${node.name} is a union of several types.`);
      return false;
    }
    const nulls = this.start(node, NULLS);
    return nulls === 0 || this.bytes[nulls + row] === 0;
  }

  /** Of an `int` or a `long`, on which writers disagree. */
  number(node: AvroNode | undefined, row: number): number | undefined {
    if (!this.has(node, row)) return undefined;
    const type = node.kind === 'leaf' && node.avro;
    if (type === 'int') return this.word(node, row);
    if (type !== 'long') throw wrongType(node);
    const low = this.word(node, 2 * row);
    const high = this.word(node, 2 * row + 1);
    return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
  }

  bigint(node: AvroNode | undefined, row: number): bigint | undefined {
    if (!this.has(node, row)) return undefined;
    const isLong = node.kind === 'leaf' && node.avro === 'long';
    return isLong ? this.view.getBigInt64(this.start(node, WORDS) + 8 * row, true) : BigInt(this.number(node, row)!);
  }

  /** A view, which keeps the whole buffer alive. */
  binary(node: AvroNode | undefined, row: number): Uint8Array | undefined {
    if (!this.has(node, row)) return undefined;
    if (node.kind !== 'leaf' || !holdsBytes(node.avro)) throw wrongType(node);
    const start = this.start(node, BYTES);
    return this.bytes.subarray(start + this.word(node, row), start + this.word(node, row + 1));
  }

  text(node: AvroNode | undefined, row: number): string | undefined {
    const bytes = this.binary(node, row);
    return bytes && decodeUtf8(bytes);
  }

  /** The row of a list's or a map's first item. Its items end where those of the next row start. */
  firstItem(node: AvroGroup, row: number): number {
    return this.word(node, row);
  }

  numbers(node: AvroNode | undefined, row: number): number[] | undefined {
    if (!this.has(node, row)) return undefined;
    if (node.kind !== 'list') throw wrongType(node);
    const first = this.firstItem(node, row);
    const items = new Array<number>(this.firstItem(node, row + 1) - first);
    for (let i = 0; i < items.length; i++) items[i] = this.number(node.children[0], first + i) ?? 0;
    return items;
  }

  /** A primitive of any type, as an `AvroRecord` has it. */
  value(node: AvroNode | undefined, row: number): unknown {
    if (!this.has(node, row)) return undefined;
    switch (node.kind === 'leaf' && node.avro) {
      case 'boolean':
        return this.word(node, row) !== 0;
      case 'int':
        return this.word(node, row);
      case 'long':
        return this.bigint(node, row);
      case 'float':
        return this.view.getFloat32(this.start(node, WORDS) + 4 * row, true);
      case 'double':
        return this.view.getFloat64(this.start(node, WORDS) + 8 * row, true);
      case 'string':
      case 'enum':
        return this.text(node, row);
      default:
        return this.binary(node, row)!.slice();
    }
  }

  private start({ column }: AvroNode, part: number): number {
    return this.words[1 + PARTS * column + part];
  }

  private word(node: AvroNode, index: number): number {
    return this.words[(this.start(node, WORDS) >> 2) + index];
  }
}
