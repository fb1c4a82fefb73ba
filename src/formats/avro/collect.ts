// Reads Avro's rows into a buffer for each wanted field, and steps over the others.
import { BergyError } from '../../spec/errors';
import { encodeUtf8 } from '../bytes/utf8';
import type { Physical } from '../parquet/convert';
import type { AvroNode } from './fields';

const [NULL, BOOLEAN, INT, LONG, FLOAT, DOUBLE, BYTES, FIXED, ENUM, UNION, STRUCT, REPEATED] = Array(12).keys();
const CODES = {
  ...{ null: NULL, boolean: BOOLEAN, int: INT, long: LONG, float: FLOAT, double: DOUBLE },
  ...{ bytes: BYTES, string: BYTES, fixed: FIXED, enum: ENUM, union: UNION },
  ...{ struct: STRUCT, list: REPEATED, map: REPEATED },
};
/** Items of some types take no bytes, so a count may exceed the data by this much in all. */
const FREE_ITEMS = 1 << 20;
const NO_BYTES = new Uint8Array();
const NO_KEYS: ReadonlySet<number> = new Set();

function broken(problem: string): BergyError {
  return new BergyError('CORRUPT', problem);
}

/** A byte beyond the end reads as 0. Each row, length and count is then held against the end. */
export class Cursor {
  pos = 0;
  readonly view: DataView;
  private itemsLeft: number;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.itemsLeft = 8 * bytes.length + FREE_ITEMS;
  }

  int(): number {
    const { bytes } = this;
    let byte = bytes[this.pos++];
    let value = byte & 0x7f;
    for (let shift = 7; byte & 0x80; shift += 7) {
      byte = bytes[this.pos++];
      if (shift === 28 && byte > 15) throw broken('a number is longer than 32 bits');
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }

  /** As two words, so that no bigint is made. */
  long(words: Int32Array, at: number): void {
    const { bytes } = this;
    let byte = bytes[this.pos++];
    let low = byte & 0x7f;
    let high = 0;
    for (let shift = 7; byte & 0x80; shift += 7) {
      if (shift > 63) throw broken('a number is longer than 64 bits');
      byte = bytes[this.pos++];
      if (shift < 32) low |= (byte & 0x7f) << shift;
      if (shift === 28) high = (byte & 0x7f) >> 4;
      else if (shift > 28) high |= (byte & 0x7f) << (shift - 32);
    }
    const sign = -(low & 1);
    words[at] = ((low >>> 1) | (high << 31)) ^ sign;
    words[at + 1] = (high >>> 1) ^ sign;
  }

  /** Moves on, and returns where the cursor was. */
  advance(count: number): number {
    const start = this.pos;
    if (count < 0 || count > this.bytes.length - start) throw broken('a value runs past the end of its block');
    this.pos = start + count;
    return start;
  }

  /** The items in the next part of an array or a map. */
  count(): number {
    const signed = this.int();
    if (signed < 0) this.int();
    this.itemsLeft -= Math.abs(signed);
    if (this.itemsLeft < 0 || this.pos > this.bytes.length) throw broken('a count exceeds the data');
    return Math.abs(signed);
  }
}

function grown<T extends Uint8Array | Int32Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** By column. */
export type Collectors = Map<number, Collector | undefined>;

/** One class serves every type, so that the calls between fields stay direct. */
export class Collector {
  length = 0;
  private readonly code: number;
  private readonly children: Collector[];
  private readonly wanted: boolean;
  private readonly absent: number;
  /** -1 outside a union. */
  private readonly present: number;
  private readonly size: number;
  private readonly symbols: Uint8Array[];
  /** Of a map with int keys, those to keep. The mask has a bit for each, modulo 32, to spare most lookups. */
  private readonly keys: ReadonlySet<number> | undefined;
  private readonly keyMask: number = 0;
  private nullFlags: Uint8Array = NO_BYTES;
  /** One or two for each value. For bytes, lists and maps: 0, and then where each ends. */
  private words = new Int32Array(1);
  private data: Uint8Array = NO_BYTES;
  private end = 0;

  /** Fills in `wanted`, whose keys are the columns to keep. Maps with int keys keep only `intMapKeys`, if given. */
  constructor(node: AvroNode, wanted: Collectors, intMapKeys?: ReadonlySet<number>) {
    const leaf = node.kind === 'leaf' ? node : undefined;
    this.code = CODES[node.kind === 'leaf' ? node.avro : node.kind];
    const children = node.kind === 'leaf' ? (node.branches ?? []) : node.children;
    this.children = children.map((child) => new Collector(child, wanted, intMapKeys));
    this.wanted = wanted.has(node.column);
    if (this.wanted) wanted.set(node.column, this);
    this.absent = node.union?.absent ?? -1;
    this.present = node.union?.present ?? -1;
    this.size = leaf?.storage?.length ?? 0;
    this.symbols = leaf?.symbols?.map(encodeUtf8) ?? [];
    const [key] = this.children;
    const hasIntKeys = node.kind === 'map' && children[0].name === 'key' && key.code === INT && key.present < 0;
    this.keys = hasIntKeys ? intMapKeys : undefined;
    for (const each of this.keys ?? []) this.keyMask |= 1 << each;
  }

  read(cursor: Cursor): void {
    if (!this.wanted) return this.skip(cursor);
    if (this.present >= 0 && this.isNull(cursor)) return this.addNull();
    const row = this.addRow();
    const { words, children } = this;
    switch (this.code) {
      case INT:
        words[row] = cursor.int();
        return;
      case LONG:
        return cursor.long(words, 2 * row);
      case DOUBLE: {
        const at = cursor.advance(8);
        words[2 * row] = cursor.view.getInt32(at, true);
        words[2 * row + 1] = cursor.view.getInt32(at + 4, true);
        return;
      }
      case BYTES:
      case FIXED: {
        const size = this.code === FIXED ? this.size : cursor.int();
        return this.addBytes(row, cursor.bytes, cursor.advance(size), size);
      }
      case FLOAT:
        words[row] = cursor.view.getInt32(cursor.advance(4), true);
        return;
      case BOOLEAN:
        words[row] = cursor.bytes[cursor.pos++];
        return;
      case STRUCT:
        for (let i = 0; i < children.length; i++) children[i].read(cursor);
        return;
      case REPEATED:
        for (let count = cursor.count(); count > 0; count = cursor.count()) {
          if (this.keys) this.readKeptPairs(cursor, count, this.keys);
          else
            for (this.end += count; count > 0; count--)
              for (let i = 0; i < children.length; i++) children[i].read(cursor);
        }
        words[row + 1] = this.end;
        return;
      case ENUM: {
        const symbol = this.symbols[cursor.int()] as Uint8Array | undefined;
        if (!symbol) throw broken('an enum has no such symbol');
        return this.addBytes(row, symbol, 0, symbol.length);
      }
      default:
        this.nullFlags[row] = 1;
    }
  }

  skip(cursor: Cursor): void {
    if (this.present >= 0 && this.isNull(cursor)) return;
    const { children } = this;
    switch (this.code) {
      case INT:
      case LONG:
      case ENUM:
        while (cursor.bytes[cursor.pos++] & 0x80);
        return;
      case DOUBLE:
        return void (cursor.pos += 8);
      case BYTES:
        return void cursor.advance(cursor.int());
      case FIXED:
        return void cursor.advance(this.size);
      case FLOAT:
        return void (cursor.pos += 4);
      case BOOLEAN:
        return void cursor.pos++;
      case STRUCT:
        for (let i = 0; i < children.length; i++) children[i].skip(cursor);
        return;
      case REPEATED:
        for (let count = cursor.count(); count > 0; count = cursor.count()) {
          if (this.keys) this.readKeptPairs(cursor, count, NO_KEYS);
          else while (count-- > 0) for (let i = 0; i < children.length; i++) children[i].skip(cursor);
        }
        return;
      case UNION: {
        const branch = children[cursor.int()] as Collector | undefined;
        if (!branch) throw broken('a union has no such branch');
        return branch.skip(cursor);
      }
    }
  }

  nulls(): Uint8Array | null {
    const nulls = this.nullFlags.slice(0, this.length);
    return nulls.includes(1) ? nulls : null;
  }

  offsets(): Int32Array {
    return this.words.subarray(0, this.length + 1);
  }

  physical(): Physical {
    const { words, length, code } = this;
    if (code === BOOLEAN) return Array.from(words.subarray(0, length), Boolean);
    if (code === INT) return words.slice(0, length);
    if (code === FLOAT) return new Float32Array(words.slice(0, length).buffer);
    if (code === LONG) return new BigInt64Array(words.slice(0, 2 * length).buffer);
    if (code === DOUBLE) return new Float64Array(words.slice(0, 2 * length).buffer);
    return { offsets: this.offsets(), data: this.data };
  }

  /** Views of its words, null flags and bytes, where it has such. Nothing if every row is null. */
  parts(): (Uint8Array | undefined)[] {
    const { length, code } = this;
    const flags = this.nullFlags.subarray(0, length);
    if (!flags.includes(0)) return [];
    const words = code === LONG || code === DOUBLE ? 2 * length : code === STRUCT ? 0 : length + 1;
    const data = code === REPEATED ? undefined : this.data.subarray(0, this.end);
    return [new Uint8Array(this.words.buffer, 0, 4 * words), flags.includes(1) ? flags : undefined, data];
  }

  private readKeptPairs(cursor: Cursor, count: number, kept: ReadonlySet<number>): void {
    const { keyMask } = this;
    const { 0: keys, 1: values } = this.children;
    const plain = values.present < 0 ? values.code : UNION;
    const { bytes } = cursor;
    for (; count > 0; count--) {
      const key = cursor.int();
      if ((keyMask >>> key) & 1 && kept.has(key)) {
        const row = keys.addRow();
        keys.words[row] = key;
        values.read(cursor);
        this.end++;
      } else if (plain === LONG) while (bytes[cursor.pos++] & 0x80);
      else if (plain === BYTES) cursor.advance(cursor.int());
      else values.skip(cursor);
    }
  }

  private isNull(cursor: Cursor): boolean {
    if (cursor.bytes[cursor.pos] === 2 * this.present) {
      cursor.pos++;
      return false;
    }
    const branch = cursor.int();
    if (branch === this.present) return false;
    if (branch !== this.absent || branch < 0) throw broken('a union has no such branch');
    return true;
  }

  private addRow(): number {
    if (this.length === this.nullFlags.length) {
      const room = 4 * this.length + 7;
      this.nullFlags = grown(this.nullFlags, room);
      this.words = grown(this.words, this.code === LONG || this.code === DOUBLE ? 2 * room : room + 1);
    }
    return this.length++;
  }

  private addNull(): void {
    const row = this.addRow();
    this.nullFlags[row] = 1;
    if (this.code === STRUCT) {
      for (const child of this.children) if (child.wanted) child.addNull();
    } else if (this.code >= BYTES) {
      this.words[row + 1] = this.end;
    }
  }

  private addBytes(row: number, source: Uint8Array, start: number, size: number): void {
    const { end } = this;
    if (end + size > this.data.length) this.data = grown(this.data, Math.min(2 * (end + size) + 32, 2 ** 31 - 1));
    const { data } = this;
    if (size > 48) data.set(source.subarray(start, start + size), end);
    else for (let i = 0; i < size; i++) data[end + i] = source[start + i];
    this.words[row + 1] = this.end = end + size;
  }
}
