// Numbers the distinct keys of rows: the hash table behind grouping, joins and DISTINCT.
import type { Batch, Column } from '../../formats/columns/batch';
import { BergyError } from '../../spec/errors';
import { keyFunction } from '../compare';
import { storageOf } from '../eval/evaluate';
import type { DataType } from '../types';

/** The most entries that a JavaScript `Map` holds. */
const MAP_CAPACITY = 2 ** 24 - 1;

/** Numbers pairs of 32-bit integers from 0, in the order that they are added. */
class PairTable {
  size = 0;
  /** Three words a slot: the pair, and its number plus one. */
  private slots = new Int32Array(3 * 64);
  private mask = 63;

  /** The pair's number, or -1 if it is new and not to be added. */
  find(a: number, b: number, add: boolean): number {
    const at = this.probe(a, b);
    if (this.slots[at + 2] !== 0 || !add) return this.slots[at + 2] - 1;
    this.slots[at] = a;
    this.slots[at + 1] = b;
    this.slots[at + 2] = ++this.size;
    if (this.size * 2 > this.mask) this.grow();
    return this.size - 1;
  }

  private probe(a: number, b: number): number {
    const { slots, mask } = this;
    // Sixteen neighbouring keys get neighbouring slots, so that ordered keys stay in the processor's cache.
    let hash = Math.imul((a >> 4) ^ Math.imul(b, 0x85ebca6b), 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
    for (let slot = ((hash ^ (hash >>> 13)) + (a & 15)) & mask; ; slot = (slot + 17) & mask) {
      const at = slot * 3;
      if (slots[at + 2] === 0 || (slots[at] === a && slots[at + 1] === b)) return at;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.mask = this.mask * 2 + 1;
    for (let from = 0; from < old.length; from += 3) {
      if (old[from + 2] === 0) continue;
      const at = this.probe(old[from], old[from + 1]);
      this.slots[at] = old[from];
      this.slots[at + 1] = old[from + 1];
      this.slots[at + 2] = old[from + 2];
    }
  }
}

interface Encoder {
  readonly size: number;
  encode(column: Column, length: number, add: boolean): Int32Array;
}

class IntegerEncoder implements Encoder {
  private readonly table = new PairTable();
  private nullCode = -1;

  constructor(private readonly wide: boolean) {}

  get size(): number {
    return this.table.size;
  }

  encode(column: Column, length: number, add: boolean): Int32Array {
    const { table, wide } = this;
    const { nulls } = column;
    const words = this.words(column);
    const codes = new Int32Array(length);
    // Keys often come in runs, which then cost one look-up.
    let lastLow = NaN;
    let lastHigh = 0;
    let code = -1;
    for (let row = 0; row < length; row++) {
      if (nulls !== null && nulls[row] === 1) {
        if (this.nullCode < 0 && add) this.nullCode = table.size++;
        codes[row] = this.nullCode;
        continue;
      }
      const low = words[wide ? 2 * row : row];
      const high = wide ? words[2 * row + 1] : 0;
      if (low !== lastLow || high !== lastHigh) code = table.find(low, high, add);
      lastLow = low;
      lastHigh = high;
      codes[row] = code;
    }
    return codes;
  }

  private words({ values, nulls }: Column): Int32Array {
    if (!this.wide) return values instanceof Int32Array ? values : Int32Array.from(values as number[]);
    const longs =
      values instanceof BigInt64Array
        ? values
        : BigInt64Array.from(values as bigint[], (value, row) => (nulls?.[row] ? 0n : value));
    return new Int32Array(longs.buffer, longs.byteOffset, longs.length * 2);
  }
}

class ValueEncoder implements Encoder {
  private readonly codes = new Map<unknown, number>();
  private readonly key: ReturnType<typeof keyFunction> | undefined;

  constructor(type: DataType) {
    this.key = type.kind === 'string' ? undefined : keyFunction(type);
  }

  get size(): number {
    return this.codes.size;
  }

  encode({ values, nulls }: Column, length: number, add: boolean): Int32Array {
    const codes = new Int32Array(length);
    for (let row = 0; row < length; row++) {
      const key = nulls !== null && nulls[row] === 1 ? null : this.key ? this.key(values[row]) : values[row];
      codes[row] = this.codes.get(key) ?? (add ? this.add(key) : -1);
    }
    return codes;
  }

  private add(key: unknown): number {
    if (this.size === MAP_CAPACITY) {
      throw new BergyError('LIMIT', `A group or join key has more than ${MAP_CAPACITY} distinct values.`, {
        hint: 'Filter the rows first, or use an integer key.',
      });
    }
    return this.codes.set(key, this.size).size - 1;
  }
}

function encoderFor(type: DataType): Encoder {
  const storage = storageOf(type);
  return storage === 'int32' || storage === 'int64' ? new IntegerEncoder(storage === 'int64') : new ValueEncoder(type);
}

/** Groups are numbered from 0 in the order of their first rows. Null is a key like any other. */
export class Grouper {
  private readonly encoders: Encoder[];
  private readonly pairs: PairTable[];

  constructor(types: readonly DataType[]) {
    this.encoders = types.map(encoderFor);
    this.pairs = types.slice(1).map(() => new PairTable());
  }

  /** With no keys there is always one group. */
  get size(): number {
    return (this.pairs.at(-1) ?? this.encoders[0])?.size ?? 1;
  }

  /** Each row's group, and the rows that started a group. */
  add(keys: Batch): { groups: Int32Array; firstRows: number[] } {
    let next = this.size;
    const groups = this.encode(keys, true);
    const firstRows: number[] = [];
    for (let row = 0; next < this.size; row++) {
      if (groups[row] !== next) continue;
      firstRows.push(row);
      next++;
    }
    return { groups, firstRows };
  }

  /** Each row's group, or -1. */
  find(keys: Batch): Int32Array {
    return this.encode(keys, false);
  }

  private encode({ columns, length }: Batch, add: boolean): Int32Array {
    if (columns.length === 0) return new Int32Array(length);
    const groups = this.encoders[0].encode(columns[0], length, add);
    this.pairs.forEach((table, i) => {
      const codes = this.encoders[i + 1].encode(columns[i + 1], length, add);
      for (let row = 0; row < length; row++) groups[row] = table.find(groups[row], codes[row], add);
    });
    return groups;
  }
}

/** The rows of group `g` are `rows[starts[g]]` up to `rows[starts[g + 1]]`, in order. */
export interface Buckets {
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

/** Rows of group -1 are left out. */
export function bucketRows(groups: Int32Array, count: number): Buckets {
  const starts = new Int32Array(count + 1);
  for (let row = 0; row < groups.length; row++) if (groups[row] >= 0) starts[groups[row] + 1]++;
  for (let group = 0; group < count; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const rows = new Int32Array(starts[count]);
  for (let row = 0; row < groups.length; row++) if (groups[row] >= 0) rows[next[groups[row]]++] = row;
  return { starts, rows };
}
