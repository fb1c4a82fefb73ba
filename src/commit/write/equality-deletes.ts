// Writes equality delete files that hold only their key columns.
import type { Table } from '../../catalog/table';
import { columnOf, valueAt, type Batch } from '../../formats/columns/batch';
import { concat } from '../../formats/columns/select';
import { sizeOfBatch } from '../../formats/columns/size';
import type { Job } from '../../runtime/job';
import { prune } from '../../scan/constants';
import type { DataFile } from '../../spec/files';
import type { PartitionSpec } from '../../spec/model';
import type { NestedField, Schema } from '../../spec/types';
import { fanOut } from './fan-out';
import { metricsModes } from './metrics';
import { RollingWriter } from './rolling';

function narrow(fields: readonly NestedField[], ids: readonly number[]): NestedField[] {
  return fields.flatMap((field): NestedField[] => {
    if (ids.includes(field.id)) return [field];
    const inner = field.type.kind === 'struct' ? narrow(field.type.fields, ids) : [];
    const { id, name, required } = field;
    return inner.length > 0 ? [{ id, name, required, type: { kind: 'struct', fields: inner } }] : [];
  });
}

/** The identifier fields, and the structs around them. */
export function keySchemaOf(schema: Schema): Schema {
  return { ...schema, fields: narrow(schema.fields, schema.identifierFieldIds) };
}

/** Lays out rows of `schema` as rows of its key schema. */
export function keyRows(schema: Schema, keySchema: Schema, { length, columns }: Batch): Batch {
  const keyColumns = keySchema.fields.map((key) => {
    const at = schema.fields.findIndex(({ id }) => id === key.id);
    if (key.type.kind !== 'struct') return columns[at];
    return columnOf(
      Array.from({ length }, (_, row) => prune(valueAt(columns[at], row), schema.fields[at].type, key.type)),
    );
  });
  return { length, columns: keyColumns };
}

/** The sources of `spec` must be among the keys. Under an unpartitioned spec, the deletes reach every data file. */
export async function writeEqualityDeletes(
  table: Table,
  schema: Schema,
  spec: PartitionSpec,
  keys: readonly Batch[],
  job: Job,
): Promise<DataFile[]> {
  const modes = metricsModes(table.metadata.properties, schema, { orderId: 0, fields: [] });
  const writer = new RollingWriter(table, { content: 'equality-deletes', schema, modes, sortOrderId: 0 }, job, {});
  for (const { partition, batch } of fanOut(schema, spec)(concat(keys, schema.fields.length))) {
    const target = { spec, partition };
    await writer.append(target, batch, sizeOfBatch(batch) / batch.length);
    writer.endFile(target);
  }
  return (await writer.finish()).map((file) => ({ ...file, equalityIds: schema.identifierFieldIds }));
}
