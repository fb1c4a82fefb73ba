// An external sort by the table's order: rows that do not fit in memory wait in temporary files.
import type { Table } from '../../catalog/table';
import type { Batch } from '../../formats/columns/batch';
import { pack } from '../../formats/columns/packed';
import { concat, slice, take } from '../../formats/columns/select';
import { openDataFile } from '../../formats/data-file';
import { assembleFile, type EncodedRowGroup, type EncodeOptions } from '../../formats/parquet/encode';
import type { Job } from '../../runtime/job';
import { FileProjector } from '../../scan/project';
import { decodeInWorker } from '../../scan/read-tasks';
import { MIB } from '../../spec/amounts';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSortOrder } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import { dataLocation, fileNamer } from './locations';
import type { Target, WriteOptions } from './rolling';
import { encodeTask, sortTask, type SortKey } from './tasks';
import { transformed } from './transformed';

/** A merge holds about two pieces of each run. */
const PIECE_SIZE = MIB;
const LEAST_PIECES_AT_ONCE = 8;
const QUICK: EncodeOptions = { compression: 'SNAPPY', pageSize: MIB, dictionarySize: MIB };

/** Sorted rows in a temporary file, whose row groups are its pieces. */
export interface Run {
  readonly file: DataFile;
  /** The first row of each piece. */
  readonly firsts: Batch;
}

export class Sorter {
  private readonly fields: readonly NestedField[];
  private readonly keysOf: (batch: Batch) => SortKey[];
  private nextName?: () => string;

  constructor(
    private readonly table: Table,
    private readonly job: Job,
    private readonly options: WriteOptions,
  ) {
    const schema = currentSchema(table.metadata);
    const keys = currentSortOrder(table.metadata).fields.map(({ sourceId, transform, direction, nullOrder }) => ({
      direction,
      nullOrder,
      ...transformed(schema, sourceId, transform),
    }));
    this.fields = schema.fields;
    this.keysOf = (batch) => keys.map(({ valuesOf, ...key }) => ({ ...key, values: valuesOf(batch) }));
  }

  async sort(rows: Batch): Promise<Batch> {
    return take(rows, await this.orderOf(rows));
  }

  /** Sorts the rows and puts them aside. `rowSize` is what one takes in memory. */
  async spill({ spec, partition }: Target, rows: Batch, rowSize: number): Promise<Run> {
    const { table, job, fields } = this;
    const sorted = await this.sort(rows);
    const pieceRows = Math.ceil(PIECE_SIZE / rowSize);
    const starts = Array.from({ length: Math.ceil(rows.length / pieceRows) }, (_, i) => i * pieceRows);
    const pieces = await Promise.all(
      starts.map((start) => {
        const input = {
          format: 'PARQUET' as const,
          fields,
          parts: [pack(fields, slice(sorted, start, start + pieceRows))],
          options: QUICK,
        };
        return job.codecs.run(encodeTask, input, { signal: job.signal });
      }),
    );
    const { bytes } = assembleFile(fields, pieces as EncodedRowGroup[]);
    this.nextName ??= fileNamer(job.ids.uuid(), 'PARQUET', '-run');
    const filePath = dataLocation(table.metadata, spec, partition, this.nextName());
    const sizes = { recordCount: rows.length, fileSizeInBytes: bytes.length };
    this.options.onFile?.(filePath);
    await table.io.write(filePath, bytes, job);
    return {
      file: { content: 'data', filePath, fileFormat: 'PARQUET', specId: spec.specId, partition, ...sizes },
      firsts: take(sorted, starts),
    };
  }

  /**
   * The runs' rows in order, in multiples of `groupRows` but for the last. Pieces are loaded in the order of their
   * first rows, so whatever sorts before the next piece's first row is final. Deletes the runs at the end.
   */
  async *merge(runs: readonly Run[], groupRows: number): AsyncIterable<Batch> {
    const width = this.fields.length;
    const pieces = (await Promise.all(runs.map((run) => this.piecesOf(run)))).flat();
    const firsts = concat(
      runs.map((run) => run.firsts),
      width,
    );
    const turns = [...(await this.orderOf(firsts))];
    let held: Batch[] = [];
    while (turns.length > 0) {
      const now = turns.splice(0, Math.max(runs.length, LEAST_PIECES_AT_ONCE));
      const loaded = await Promise.all(now.map((piece) => pieces[piece]()));
      // The next piece's first row goes along as a marker, and the sort leaves it after its equals.
      const pool = concat([...held, ...loaded, take(firsts, turns.slice(0, 1))], width);
      const order = await this.orderOf(pool);
      if (turns.length === 0) {
        yield take(pool, order);
        break;
      }
      const marker = pool.length - 1;
      const count = Math.floor(order.indexOf(marker) / groupRows) * groupRows;
      const rest = order.subarray(count).filter((row) => row !== marker);
      held = [take(pool, rest)];
      if (count > 0) yield take(pool, order.subarray(0, count));
    }
    await Promise.all(runs.map(({ file }) => this.table.io.delete(file.filePath)));
  }

  private orderOf(rows: Batch): Promise<Int32Array> {
    if (this.options.orderOf) return this.options.orderOf(rows);
    return this.job.codecs.run(sortTask, this.keysOf(rows), { signal: this.job.signal });
  }

  private async piecesOf({ file }: Run): Promise<(() => Promise<Batch>)[]> {
    const { signal } = this.job;
    // These reads are no part of the statement's scans, so no meter counts them.
    const opened = await openDataFile(this.table.io, file, { signal });
    const projector = new FileProjector(opened.stored, { location: file.filePath });
    const projections = this.fields.map((field) => projector.project(field));
    const pieces: (() => Promise<Batch>)[] = [];
    for await (const block of opened.stored.blocks()) {
      pieces.push(async () => {
        const bytes = await opened.fetch(block, projections);
        return decodeInWorker(bytes, this.job);
      });
    }
    return pieces;
  }
}
