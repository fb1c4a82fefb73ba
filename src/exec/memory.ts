// Weighs what a query holds. A worker that fills the JavaScript heap takes the whole tab with it, and nothing tells
// how full the heap is, so whatever grows with its input is counted here and refused in time.
import type { Batch } from '../formats/columns/batch';
import { BergyError } from '../spec/errors';
import { MAX_HELD_BYTES } from '../spec/limits';
import type { Value } from '../spec/values';

/** All threads of a tab share 4 GiB of heap, and a value is copied between them. Typed arrays lie outside it. */
const HEAP = 2;
const SLOT = 4 * HEAP;
const OBJECT = 16 * HEAP;
const BYTES_OBJECT = 96 * HEAP;
/** An entry of a hash table, with the room that the table keeps free. */
export const ENTRY_WEIGHT = 32 * HEAP;

/** The same for a table in typed arrays. */
export const KEY_WEIGHT = 24;

const WIDE = /[\u0100-\uffff]/;

/** It stops counting past the limit, as an array may hold one long array many times. */
export function weightOf(value: Value | undefined): number {
  if (typeof value === 'string') {
    const isWide = value.length > 64 && WIDE.test(value);
    return SLOT + OBJECT + value.length * (isWide ? 2 * HEAP : HEAP);
  }
  if (typeof value === 'bigint') return SLOT + OBJECT;
  if (typeof value !== 'object' || value === null) return 2 * SLOT;
  if (value instanceof Uint8Array) return BYTES_OBJECT + value.length;
  let weight = SLOT + 2 * OBJECT;
  for (let i = 0; i < value.length && weight <= MAX_HELD_BYTES; i++) weight += weightOf(value[i]);
  return weight;
}

export function weightOfBatch({ columns }: Batch): number {
  let weight = 0;
  for (const { values, nulls } of columns) {
    weight += (Array.isArray(values) ? weightOf(values) : values.byteLength) + (nulls?.length ?? 0);
  }
  return weight;
}

/** `what` starts a sentence, as "The sort" does. */
export function checkWeight(weight: number, what: string, hint = 'Filter earlier, or select fewer columns.'): void {
  if (weight <= MAX_HELD_BYTES) return;
  const message = `${what} needs more than the ${MAX_HELD_BYTES / 2 ** 30} GiB of memory that a query may hold.`;
  throw new BergyError('LIMIT', message, { hint });
}

/** Gives each value back, until together they are too heavy. */
export function weigher(what: string): <T extends Value>(value: T) => T {
  let weight = 0;
  let last: Value = null;
  return (value) => {
    // An array that is given again lies in memory once.
    if (typeof value !== 'object' || value !== last) checkWeight((weight += weightOf(value)), what);
    last = value;
    return value;
  };
}

/** Passes on batches that are going to be held together, until they are too heavy. */
export async function* bounded(stream: AsyncIterable<Batch>, what: string, hint?: string): AsyncIterable<Batch> {
  let weight = 0;
  for await (const batch of stream) {
    checkWeight((weight += weightOfBatch(batch)), what, hint);
    yield batch;
  }
}

/** By this one operator says how much it now holds. It says 0 when it is done. */
export type Hold = (weight: number) => void;

/** What the operators of one query hold between them. */
export class Memory {
  private total = 0;

  share(what: string): Hold {
    let own = 0;
    return (weight) => {
      const grew = weight > own;
      this.total += weight - own;
      own = weight;
      if (grew) checkWeight(this.total, what);
    };
  }
}
