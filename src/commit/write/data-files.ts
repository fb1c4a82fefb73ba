// Writes rows as data files under the table's current schema, spec and sort order.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { concat, slice } from '../../formats/columns/select';
import { sizeOfBatch } from '../../formats/columns/size';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import { fanOut } from './fan-out';
import { metricsModes } from './metrics';
import { checkRequired } from './required';
import { RollingWriter, type Target, type WriteOptions } from './rolling';
import { Sorter, type Run } from './sorter';

/** The most that rows waiting for a row group may take, over all partitions. */
const MAX_BUFFERED = 48 * 1024 * 1024;

interface Buffer extends Target {
  batches: Batch[];
  rowCount: number;
  size: number;
  /** In a sorted table, the rows that were put aside to make room. */
  readonly runs: Run[];
  /** What a row took in memory when rows were last taken out. */
  rowSize: number;
  /** The rows that went to files. */
  written: number;
}

export interface DataWriteOptions extends WriteOptions {
  /** Metadata columns that the batches have after the schema's, and that the files store. See `carriedFields`. */
  readonly extraFields?: readonly NestedField[];
  /** Told of rows as they go to their files. */
  readonly onRows?: (count: number) => void;
}

function withExtraFields(table: Table, extra: readonly NestedField[] = []): Table {
  if (extra.length === 0) return table;
  const { metadata } = table;
  const schema = currentSchema(metadata);
  const clash = schema.fields.find(({ name }) => extra.some((field) => field.name === name));
  if (clash) {
    throw new BergyError('ANALYSIS', `Column ${clash.name} has a name that row lineage needs in data files.`, {
      hint: 'Rename it with ALTER TABLE … RENAME COLUMN.',
    });
  }
  const extended = { ...schema, fields: [...schema.fields, ...extra] };
  return {
    ...table,
    metadata: { ...metadata, schemas: metadata.schemas.map((each) => (each === schema ? extended : each)) },
  };
}

/**
 * The batches have a column for each field of the current schema, with values of its type. Memory is bounded:
 * when too many rows wait, the partitions with the most are encoded, or in a sorted table put aside. There, the
 * files of a partition are in order and do not overlap.
 */
export async function writeDataFiles(
  base: Table,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  job: Job,
  options: DataWriteOptions = {},
): Promise<DataFile[]> {
  const table = withExtraFields(base, options.extraFields);
  const { metadata } = table;
  const [schema, spec, order] = [currentSchema(metadata), currentSpec(metadata), currentSortOrder(metadata)];
  const modes = metricsModes(metadata.properties, schema, order);
  const writer = new RollingWriter(table, { content: 'data', schema, modes, sortOrderId: order.orderId }, job, options);
  const divide = fanOut(schema, spec);
  const sorter = order.fields.length > 0 || options.orderOf ? new Sorter(table, job, options) : undefined;
  const buffers = new Map<string, Buffer>();
  let buffered = 0;

  /** Takes out the buffer's first rows, and keeps the others. */
  function drain(buffer: Buffer, count = buffer.rowCount): Batch {
    const all = concat(buffer.batches, schema.fields.length);
    buffer.rowSize = buffer.size / buffer.rowCount;
    buffered -= buffer.size;
    buffer.rowCount -= count;
    buffer.batches = buffer.rowCount > 0 ? [slice(all, count, all.length)] : [];
    buffer.size = buffer.rowSize * buffer.rowCount;
    buffered += buffer.size;
    return slice(all, 0, count);
  }

  async function append(buffer: Buffer, rows: Batch): Promise<void> {
    const { fileRows = Infinity, onRows } = options;
    for (let start = 0; start < rows.length;) {
      const part = slice(rows, start, start + fileRows - (buffer.written % fileRows));
      await writer.append(buffer, part, buffer.rowSize);
      start += part.length;
      buffer.written += part.length;
      if (buffer.written % fileRows === 0) writer.endFile(buffer);
      onRows?.(part.length);
    }
  }

  async function flush(buffer: Buffer, count = buffer.rowCount): Promise<void> {
    if (count === 0) return;
    const rows = drain(buffer, count);
    if (sorter) buffer.runs.push(await sorter.spill(buffer, rows, buffer.rowSize));
    else await append(buffer, rows);
  }

  async function finish(buffer: Buffer): Promise<void> {
    if (!sorter) return flush(buffer);
    if (buffer.runs.length === 0) return append(buffer, await sorter.sort(drain(buffer)));
    await flush(buffer);
    for await (const rows of sorter.merge(buffer.runs, writer.groupRows(buffer.rowSize))) await append(buffer, rows);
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
      const buffer = buffers.get(key) ?? {
        spec,
        partition,
        batches: [],
        rowCount: 0,
        size: 0,
        runs: [],
        rowSize: 0,
        written: 0,
      };
      buffers.set(key, buffer);
      const size = sizeOfBatch(batch);
      buffer.batches.push(batch);
      buffer.rowCount += batch.length;
      buffer.size += size;
      buffered += size;
      const partial = buffer.rowCount % writer.groupRows(buffer.size / buffer.rowCount);
      if (!sorter) await flush(buffer, buffer.rowCount - partial);
    }
    if (buffered > MAX_BUFFERED) await makeRoom();
  }
  for (const buffer of buffers.values()) {
    await finish(buffer);
    writer.endFile(buffer);
  }
  return writer.finish();
}
