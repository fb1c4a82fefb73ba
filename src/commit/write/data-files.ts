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
import { compareRows, sortTask, type SortKey } from './tasks';
import { transformed } from './transformed';

/** The most that rows waiting for a row group may take, over all partitions. */
const MAX_BUFFERED = 48 * 1024 * 1024;

interface Buffer extends Target {
  batches: Batch[];
  rowCount: number;
  size: number;
  /** In a sorted table, the row that was encoded last. */
  last?: Batch;
}

function sortKeys(schema: Schema, order: SortOrder): ((batch: Batch) => SortKey[]) | undefined {
  if (order.fields.length === 0) return undefined;
  const fields = order.fields.map((field) => ({ ...field, ...transformed(schema, field.sourceId, field.transform) }));
  return (batch) =>
    fields.map(({ type, direction, nullOrder, valuesOf }) => ({ type, direction, nullOrder, values: valuesOf(batch) }));
}

/**
 * The batches have a column for each field of the current schema, with values of its type. Memory is bounded:
 * when too many rows wait, the partitions with the most are encoded. In a sorted table every file is in
 * order, but the files of a partition may overlap unless the rows arrive sorted.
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
  const keysOf = sortKeys(schema, order);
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
    await writer.append(buffer, await inOrder(buffer, slice(all, 0, count)), rowSize);
  }

  /** Sorts the rows, and ends the buffer's file unless they carry on where it stopped. */
  async function inOrder(buffer: Buffer, rows: Batch): Promise<Batch> {
    if (!keysOf) return rows;
    const sorted = take(rows, await job.codecs.run(sortTask, keysOf(rows), { signal: job.signal }));
    const seam = buffer.last && concat([buffer.last, slice(sorted, 0, 1)], schema.fields.length);
    if (seam && compareRows(keysOf(seam))(0, 1) > 0) writer.endFile(buffer);
    buffer.last = slice(sorted, sorted.length - 1, sorted.length);
    return sorted;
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
      if (!keysOf) await flush(buffer, buffer.rowCount - partial);
    }
    if (buffered > MAX_BUFFERED) await makeRoom();
  }
  for (const buffer of buffers.values()) {
    await flush(buffer);
    writer.endFile(buffer);
  }
  return writer.finish();
}
