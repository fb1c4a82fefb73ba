import type { Batch } from '../../formats/columns/batch';
import { take } from '../../formats/columns/select';
import type { PartitionSpec } from '../../spec/model';
import { partitionKey } from '../../spec/partition';
import type { HasFields } from '../../spec/schema';
import type { Value } from '../../spec/values';
import { transformed } from './transformed';

export interface PartitionRows {
  readonly key: string;
  readonly partition: readonly Value[];
  readonly batch: Batch;
}

/** A function that divides a batch among partitions, and keeps the order of rows within each. */
export function fanOut(schema: HasFields, spec: PartitionSpec): (batch: Batch) => PartitionRows[] {
  const fields = spec.fields.map(({ sourceId, transform }) => transformed(schema, sourceId, transform));
  if (fields.length === 0) return (batch) => [{ key: '', partition: [], batch }];
  return (batch) => {
    const columns = fields.map((field) => field.valuesOf(batch));
    const tupleAt = (row: number): Value[] => columns.map((values) => values[row]);
    const groups = new Map<Value, number[]>();
    for (let row = 0; row < batch.length; row++) {
      // A Map tells most single values apart by itself, which saves making text of them.
      const first = columns[0][row];
      const standsAlone = columns.length === 1 && !(first instanceof Uint8Array) && !Object.is(first, -0);
      const key = standsAlone ? first : partitionKey(tupleAt(row));
      const rows = groups.get(key);
      if (rows) rows.push(row);
      else groups.set(key, [row]);
    }
    return [...groups.values()].map((rows) => {
      const partition = tupleAt(rows[0]);
      return { key: partitionKey(partition), partition, batch: groups.size === 1 ? batch : take(batch, rows) };
    });
  };
}
