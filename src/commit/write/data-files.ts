// Writes rows as data files under the table's current schema, spec and sort order.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { concat, slice, take } from '../../formats/columns/select';
import { sizeOfBatch } from '../../formats/columns/size';
import type { Job } from '../../runtime/job';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { SortOrder } from '../../spec/model';
import type { Schema } from '../../spec/types';
import { fanOut } from './fan-out';
import { metricsModes } from './metrics';
import { checkRequired } from './required';
import { RollingWriter, type Target, type WriteOptions } from './rolling';
import { sortTask } from './tasks';
import { transformed } from './transformed';

/** The most that rows waiting for a row group may take, over all partitions. */
const MAX_BUFFERED = 96 * 1024 * 1024;

interface Buffer extends Target {
  batches: Batch[];
  rowCount: number;
  size: number;
}

function sorter(schema: Schema, order: SortOrder, job: Job): ((batch: Batch) => Promise<Batch>) | undefined {
  if (order.fields.length === 0) return undefined;
  const fields = order.fields.map((field) => ({ ...field, ...transformed(schema, field.sourceId, field.transform) }));
  return async (batch) => {
    const keys = fields.map(({ type, direction, nullOrder, valuesOf }) => ({
      type,
      direction,
      nullOrder,
      values: valuesOf(batch),
    }));
    return take(batch, await job.codecs.run(sortTask, keys, { signal: job.signal }));
  };
}

/**
 * The batches have a column for each field of the current schema, with values of its type. Memory is bounded:
 * when too many rows wait, the partitions with the most are encoded. In a sorted table, those rows are sorted
 * and end their file, so every file is in order though two files of a partition may overlap.
 */
export async function writeDataFiles(
  table: Table,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  job: Job,
  options: WriteOptions = {},
): Promise<DataFile[]> {
  const { metadata } = table;
  const [schema, spec, order] = [currentSchema(metadata), currentSpec(metadata), currentSortOrder(metadata)];
  const modes = metricsModes(metadata.properties, schema, order);
  const writer = new RollingWriter(table, { content: 'data', schema, modes, sortOrderId: order.orderId }, job, options);
  const divide = fanOut(schema, spec);
  const sort = sorter(schema, order, job);
  const buffers = new Map<string, Buffer>();
  let buffered = 0;

  /** Encodes the buffer's first rows, and keeps the others. */
  async function flush(buffer: Buffer, count = buffer.rowCount): Promise<void> {
    if (count === 0) return;
    const all = concat(buffer.batches, schema.fields.length);
    const rowSize = buffer.size / buffer.rowCount;
    buffered -= buffer.size;
    buffer.rowCount -= count;
    buffer.batches = buffer.rowCount > 0 ? [slice(all, count, all.length)] : [];
    buffer.size = rowSize * buffer.rowCount;
    buffered += buffer.size;
    await writer.append(buffer, sort ? await sort(all) : slice(all, 0, count), rowSize);
    if (sort) writer.endFile(buffer);
  }

  async function makeRoom(): Promise<void> {
    for (const buffer of [...buffers.values()].sort((a, b) => b.size - a.size)) {
      if (buffered <= 0.8 * MAX_BUFFERED) return;
      await flush(buffer);
    }
  }

  for await (const incoming of batches) {
    job.signal.throwIfAborted();
    if (incoming.length === 0) continue;
    checkRequired(schema.fields, incoming);
    for (const { key, partition, batch } of divide(incoming)) {
      const buffer = buffers.get(key) ?? { spec, partition, batches: [], rowCount: 0, size: 0 };
      buffers.set(key, buffer);
      const size = sizeOfBatch(batch);
      buffer.batches.push(batch);
      buffer.rowCount += batch.length;
      buffer.size += size;
      buffered += size;
      const partial = buffer.rowCount % writer.groupRows(buffer.size / buffer.rowCount);
      if (!sort) await flush(buffer, buffer.rowCount - partial);
    }
    if (buffered > MAX_BUFFERED) await makeRoom();
  }
  for (const buffer of buffers.values()) {
    await flush(buffer);
    writer.endFile(buffer);
  }
  return writer.finish();
}
