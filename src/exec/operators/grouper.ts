// Numbers the distinct keys of rows: the hash table behind grouping, joins and DISTINCT.
import type { Batch, Column, Values } from '../../formats/columns/batch';
import { encodingOf, type Encoding } from '../../formats/columns/dictionary';
import { wordsOf } from '../../formats/columns/words';
import { free } from '../../spec/bytes';
import { sumOf } from '../../spec/collections';
import { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import { keyFunction } from '../compare';
import { storageOf } from '../eval/evaluate';
import { ENTRY_WEIGHT, KEY_WEIGHT, weightOf } from '../memory';
import type { DataType } from '../types';

/** The most entries that a JavaScript `Map` holds. */
const MAP_CAPACITY = 2 ** 24 - 1;
const UNSEEN = -2;
/** Pairs of numbers below this are found without hashing. */
const FEW = 32;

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

  /** Puts the number of each pair in the place of its first half. */
  findAll(firsts: Int32Array, seconds: Int32Array, add: boolean): void {
    const small = firsts.length > FEW * FEW ? new Int32Array(FEW * FEW).fill(UNSEEN) : undefined;
    for (let row = 0; row < firsts.length; row++) {
      const a = firsts[row];
      const b = seconds[row];
      if ((a | b) < 0) firsts[row] = -1;
      else if (small === undefined || (a | b) >= FEW) firsts[row] = this.find(a, b, add);
      else {
        if (small[a * FEW + b] === UNSEEN) small[a * FEW + b] = this.find(a, b, add);
        firsts[row] = small[a * FEW + b];
      }
    }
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
  readonly weight: number;
  encode(column: Column, length: number, add: boolean): Int32Array;
}

class IntegerEncoder implements Encoder {
  private readonly table = new PairTable();
  private nullCode = -1;

  constructor(private readonly wide: boolean) {}

  get size(): number {
    return this.table.size;
  }

  get weight(): number {
    return this.size * KEY_WEIGHT;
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
    return wordsOf(longs);
  }
}

class ValueEncoder implements Encoder {
  weight = 0;
  private readonly codes = new Map<unknown, number>();
  private readonly key: ReturnType<typeof keyFunction> | undefined;
  private translated: { dictionary: Values; add: boolean; known: Int32Array } | undefined;

  constructor(type: DataType) {
    this.key = type.kind === 'string' ? undefined : keyFunction(type);
  }

  get size(): number {
    return this.codes.size;
  }

  encode(column: Column, length: number, add: boolean): Int32Array {
    const encoding = encodingOf(column);
    if (encoding) return this.translate(encoding, add);
    const { values, nulls } = column;
    const codes = new Int32Array(length);
    for (let row = 0; row < length; row++) {
      const key = nulls !== null && nulls[row] === 1 ? null : this.key ? this.key(values[row]) : values[row];
      codes[row] = this.codes.get(key) ?? (add ? this.add(key) : -1);
    }
    return codes;
  }

  /** Looks each value of a dictionary up once, when a row first has it. */
  private translate({ dictionary, codes }: Encoding, add: boolean): Int32Array {
    if (this.translated?.dictionary !== dictionary || this.translated.add !== add)
      this.translated = { dictionary, add, known: new Int32Array(dictionary.length + 1).fill(UNSEEN) };
    const { known } = this.translated;
    const groups = new Int32Array(codes.length);
    for (let row = 0; row < codes.length; row++) {
      const code = codes[row];
      if (known[code + 1] === UNSEEN) {
        const key = code < 0 ? null : this.key ? this.key(dictionary[code]) : dictionary[code];
        known[code + 1] = this.codes.get(key) ?? (add ? this.add(key) : -1);
      }
      groups[row] = known[code + 1];
    }
    return groups;
  }

  private add(key: unknown): number {
    if (this.size === MAP_CAPACITY) {
      throw new BergyError('LIMIT', `A group or join key has more than ${MAP_CAPACITY} distinct values.`, {
        hint: 'Filter the rows first, or use an integer key.',
      });
    }
    this.weight += ENTRY_WEIGHT + weightOf(key as Value);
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

  /** Of the tables, and of a copy of each group's key. */
  get weight(): number {
    return sumOf(this.encoders, ({ weight }) => weight + this.size * KEY_WEIGHT);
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
      table.findAll(groups, codes, add);
      free(codes.buffer);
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
