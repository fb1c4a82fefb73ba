import type { Batch } from '../../formats/columns/batch';
import { take } from '../../formats/columns/select';
import type { PartitionSpec } from '../../spec/model';
import { partitionKey } from '../../spec/partition';
import type { HasFields } from '../../spec/schema';
import type { Value } from '../../spec/values';
import { transformed } from './transformed';

export interface Partition {
  readonly key: string;
  readonly partition: readonly Value[];
}

/** For each row a number, counted from 0 in the order in which distinct values first come. */
interface Groups {
  readonly ids: Int32Array;
  readonly count: number;
}

function groupsOf(values: readonly Value[]): Groups {
  const known = new Map<Value, number>();
  const ids = new Int32Array(values.length);
  for (let row = 0; row < ids.length; row++) {
    const value = values[row];
    // A Map tells most values apart by itself, which saves making text of them.
    const key = (typeof value === 'object' && value !== null) || Object.is(value, -0) ? partitionKey([value]) : value;
    let id = known.get(key);
    if (id === undefined) known.set(key, (id = known.size));
    ids[row] = id;
  }
  return { ids, count: known.size };
}

function crossed(a: Groups, b: Groups): Groups {
  const pairs = new Array<number>(a.ids.length);
  for (let row = 0; row < pairs.length; row++) pairs[row] = a.ids[row] * b.count + b.ids[row];
  return groupsOf(pairs);
}

function rowsOfEach({ ids, count }: Groups): Int32Array[] {
  const ends = new Int32Array(count + 1);
  for (let row = 0; row < ids.length; row++) ends[ids[row] + 1]++;
  for (let id = 0; id < count; id++) ends[id + 1] += ends[id];
  const rows = new Int32Array(ids.length);
  for (let row = 0; row < ids.length; row++) rows[ends[ids[row]]++] = row;
  return Array.from({ length: count }, (_, id) => rows.subarray(id === 0 ? 0 : ends[id - 1], ends[id]));
}

/** A function that finds the rows of each partition in a batch, in their order. */
export function partitioner(
  schema: HasFields,
  spec: PartitionSpec,
): (batch: Batch) => (Partition & { readonly rows: Int32Array })[] {
  const fields = spec.fields.map(({ sourceId, transform }) => transformed(schema, sourceId, transform));
  return (batch) => {
    const columns = fields.map((field) => field.valuesOf(batch));
    const groups =
      columns.length > 0 ? columns.map(groupsOf).reduce(crossed) : { ids: new Int32Array(batch.length), count: 1 };
    return rowsOfEach(groups).map((rows) => {
      const partition = columns.map((values) => values[rows[0]]);
      return { key: partitionKey(partition), partition, rows };
    });
  };
}

/** A function that divides a batch among partitions, and keeps the order of rows within each. */
export function fanOut(
  schema: HasFields,
  spec: PartitionSpec,
): (batch: Batch) => (Partition & { readonly batch: Batch })[] {
  const find = partitioner(schema, spec);
  return (batch) =>
    find(batch).map(({ rows, ...each }) => ({
      ...each,
      batch: rows.length === batch.length ? batch : take(batch, rows),
    }));
}
