// Writes rows as data files under the table's current schema, spec and sort order.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { concatPacked, pack, unpack } from '../../formats/columns/packed';
import type { Job } from '../../runtime/job';
import { MIB } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import { divide, type Division, type Piece } from './divide';
import { metricsModes } from './metrics';
import { RollingWriter, type Target, type WriteOptions } from './rolling';
import { Sorter, type Run } from './sorter';
import { WaitingRows } from './waiting';

/** The most that rows waiting for a row group may take, over all partitions. */
const MAX_BUFFERED = 64 * MIB;
/** Likewise for rows that wait to be sorted, which copies them. */
const MAX_UNSORTED = 48 * MIB;

interface Buffer extends Target {
  readonly waiting: WaitingRows;
  /** In a sorted table, the rows that were put aside to make room. */
  readonly runs: Run[];
  /** The rows that went to files. */
  written: number;
}

/**
 * Batches with a column for each field of the current schema, with values of its type. A function may also give rows that
 * a worker has divided.
 */
export type RowSource =
  AsyncIterable<Batch> | Iterable<Batch> | ((division: Division) => AsyncIterable<Batch | Piece[]>);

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
 * Memory is bounded: when too many rows wait, the partitions with the most are encoded, or in a sorted table put aside.
 * There, the files of a partition are in order and do not overlap.
 */
export async function writeDataFiles(
  base: Table,
  source: RowSource,
  job: Job,
  options: DataWriteOptions = {},
): Promise<DataFile[]> {
  const table = withExtraFields(base, options.extraFields);
  const { metadata } = table;
  const [schema, spec, order] = [currentSchema(metadata), currentSpec(metadata), currentSortOrder(metadata)];
  const modes = metricsModes(metadata.properties, schema, order);
  const writer = new RollingWriter(table, { content: 'data', schema, modes, sortOrderId: order.orderId }, job, options);
  const division = { fields: schema.fields, spec };
  const sorter = order.fields.length > 0 || options.orderOf ? new Sorter(table, job, options) : undefined;
  const limit = sorter ? MAX_UNSORTED : MAX_BUFFERED;
  const buffers = new Map<string, Buffer>();
  let buffered = 0;

  const weightOf = ({ waiting }: Buffer): number => (sorter ? waiting.count * waiting.rowSize : waiting.held);
  const drain = ({ waiting }: Buffer): Batch => unpack(concatPacked(waiting.take(waiting.count)));

  async function append(buffer: Buffer, rows: WaitingRows, count = rows.count): Promise<void> {
    const { fileRows = Infinity, onRows } = options;
    for (let left = count; left > 0;) {
      const length = Math.min(left, writer.groupRows(rows.rowSize), fileRows - (buffer.written % fileRows));
      await writer.appendGroup(buffer, rows.take(length));
      left -= length;
      buffer.written += length;
      if (buffer.written % fileRows === 0) writer.endFile(buffer);
      onRows?.(length);
    }
  }

  function appendSorted(buffer: Buffer, batch: Batch): Promise<void> {
    const rows = new WaitingRows();
    rows.add(pack(schema.fields, batch), batch.length * buffer.waiting.rowSize);
    return append(buffer, rows);
  }

  async function flush(buffer: Buffer): Promise<void> {
    if (!sorter) await append(buffer, buffer.waiting);
    else if (buffer.waiting.count > 0)
      buffer.runs.push(await sorter.spill(buffer, drain(buffer), buffer.waiting.rowSize));
  }

  async function finish(buffer: Buffer): Promise<void> {
    if (!sorter) return flush(buffer);
    if (buffer.runs.length === 0) return appendSorted(buffer, await sorter.sort(drain(buffer)));
    await flush(buffer);
    for await (const rows of sorter.merge(buffer.runs, writer.groupRows(buffer.waiting.rowSize)))
      await appendSorted(buffer, rows);
  }

  async function add({ key, partition, rows, size }: Piece): Promise<void> {
    const buffer = buffers.get(key) ?? { spec, partition, waiting: new WaitingRows(), runs: [], written: 0 };
    buffers.set(key, buffer);
    const { waiting } = buffer;
    buffered -= weightOf(buffer);
    waiting.add(rows, size);
    if (!sorter) await append(buffer, waiting, waiting.count - (waiting.count % writer.groupRows(waiting.rowSize)));
    buffered += weightOf(buffer);
  }

  async function makeRoom(): Promise<void> {
    for (const buffer of [...buffers.values()].sort((a, b) => weightOf(b) - weightOf(a))) {
      if (buffered <= 0.8 * limit) return;
      buffered -= weightOf(buffer);
      await flush(buffer);
    }
  }

  for await (const incoming of typeof source === 'function' ? source(division) : source) {
    job.signal.throwIfAborted();
    for (const piece of Array.isArray(incoming) ? incoming : divide(division, incoming)) await add(piece);
    if (buffered > limit) await makeRoom();
  }
  for (const buffer of buffers.values()) {
    await finish(buffer);
    writer.endFile(buffer);
  }
  return writer.finish();
}
