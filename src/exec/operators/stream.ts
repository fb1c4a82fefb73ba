import type { Batch } from '../../formats/columns/batch';
import { concat } from '../../formats/columns/select';
import { outputOf, type Plan } from '../plan/plan';
import type { Attribute } from '../plan/scalar';
import type { KeyFilter } from './key-filter';

export type Stream = AsyncIterable<Batch>;

/** What an operator tells its input. */
export interface Told {
  readonly filled?: { readonly slot: number; readonly batch: Batch };
  readonly keyFilters?: readonly KeyFilter[];
}

export type Run = (input: Plan, told?: Told) => Stream;

/** The rows of a scan. It may leave out those that fail a filter. */
export type Scan = (source: number, keyFilters: readonly KeyFilter[]) => Stream;

/** How many rows an operator that multiplies its input gives at once. */
export const BATCH_ROWS = 65_536;

export async function collect(stream: Stream, plan: Plan): Promise<Batch> {
  const batches: Batch[] = [];
  for await (const batch of stream) batches.push(batch);
  return concat(batches, outputOf(plan).length);
}

/** The `wanted` columns of a batch, without a copy. */
export function pick(batch: Batch, layout: readonly Attribute[], wanted: readonly Attribute[]): Batch {
  if (layout === wanted) return batch;
  const columns = new Map(layout.map(({ id }, i) => [id, batch.columns[i]]));
  return { length: batch.length, columns: wanted.map(({ id }) => columns.get(id)!) };
}

export function sideBySide(left: Batch, right: Batch): Batch {
  return { length: left.length, columns: [...left.columns, ...right.columns] };
}

export function allRows(length: number): Int32Array {
  const rows = new Int32Array(length);
  for (let row = 0; row < length; row++) rows[row] = row;
  return rows;
}
