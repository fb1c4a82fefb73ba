// Batches as an Arrow IPC stream or file. apache-arrow is large: import this file lazily.
import {
  makeData,
  RecordBatch,
  RecordBatchFileWriter,
  RecordBatchStreamWriter,
  Schema,
  Struct,
  type Data,
  type Field,
} from 'apache-arrow';
import { childFields } from '../../spec/schema';
import { isPrimitive, type NestedField, type Type } from '../../spec/types';
import { batchOfRows, type Batch, type Column } from '../columns/batch';
import { fieldColumn, flatten } from '../columns/nested';
import { VARIANT_STRUCT } from '../variant/model';
import { buffersFor, packBits } from './buffers';
import { arrowField } from './types';

/** A required field is null only where its struct is, and there its value means nothing. */
function validity({ nulls }: Column, field: Field): { nullCount: number; nullBitmap?: Uint8Array } {
  if (!nulls || !field.nullable) return { nullCount: 0 };
  let nullCount = 0;
  for (let row = 0; row < nulls.length; row++) nullCount += nulls[row];
  return { nullCount, nullBitmap: packBits(nulls.length, (row) => !nulls[row]) };
}

function dataOf(column: Column, type: Type, field: Field): Data {
  if (type.kind === 'variant') return dataOf(column, VARIANT_STRUCT, field);
  const common = { type: field.type, length: column.values.length, ...validity(column, field) };
  if (isPrimitive(type)) return makeData({ ...common, ...buffersFor(column, type) });
  const fields = childFields(type);
  const arrowFields = field.type.children as Field[];
  if (type.kind === 'struct') {
    const children = fields.map((child, i) => dataOf(fieldColumn(column, i), child.type, arrowFields[i]));
    return makeData({ ...common, type: field.type as Struct, children });
  }
  const { offsets, elements } = flatten(column);
  const child = dataOf(elements, type.kind === 'list' ? type.element : { kind: 'struct', fields }, arrowFields[0]);
  return makeData({ ...common, ...{ valueOffsets: offsets, child } });
}

function recordBatch(schema: Schema, fields: readonly NestedField[], { length, columns }: Batch): RecordBatch {
  const children = fields.map(({ type }, i) => dataOf(columns[i], type, schema.fields[i]));
  const data = makeData({ type: new Struct(schema.fields), length, nullCount: 0, children });
  // The constructor merges fields that have the same name, as a result's columns may.
  return Object.assign(new RecordBatch(schema, data), { schema, data });
}

export function toArrowStream(
  fields: readonly NestedField[],
  batches: readonly Batch[],
  form: 'stream' | 'file' = 'stream',
): Uint8Array {
  const schema = new Schema(fields.map(arrowField));
  const all = batches.length > 0 ? batches : [batchOfRows([], fields.length)];
  const records = all.map((batch) => recordBatch(schema, fields, batch));
  const writer = form === 'file' ? RecordBatchFileWriter.writeAll(records) : RecordBatchStreamWriter.writeAll(records);
  return writer.toUint8Array(true);
}
