// Reads a planned scan: fetches here, and leaves decoding to whoever consumes the splits.
import type { Batch } from '../formats/columns/batch';
import { buffersOfBlock } from '../formats/data-file';
import type { Job } from '../runtime/job';
import { sumOf } from '../spec/collections';
import type { NestedField } from '../spec/types';
import { ahead } from './ahead';
import { ScanCost } from './cost';
import { DeleteLoader } from './delete-loader';
import { openSplits, type PendingSplit, type PendingSplits, type ScanReading } from './file-splits';
import type { FileScanTask, ScanPlan } from './plan-types';
import { decodeSplitTask } from './read-tasks';
import type { Split } from './split';

const FILES_AHEAD = 12;
const BYTES_AHEAD = 192 * 1024 * 1024;

async function* splitsOf(
  reading: ScanReading,
  tasks: readonly FileScanTask[],
  job: Job,
  eager: boolean,
  cost?: ScanCost,
): AsyncGenerator<PendingSplit> {
  const open = (task: FileScanTask): Promise<PendingSplits> => {
    job.meter.filesRead++;
    return openSplits(reading, task);
  };
  for await (const splits of ahead(tasks, open, { most: FILES_AHEAD, first: eager ? FILES_AHEAD : 1 })) {
    cost?.nextFile();
    for await (const split of splits) {
      await cost?.charge(split);
      yield split;
    }
  }
}

export interface ReadOptions {
  /** The read budget is charged as the scan goes, and not for all of it at once. */
  readonly mayEndEarly?: boolean;
  /** Every row is wanted, so reading ahead wastes nothing. */
  readonly eager?: boolean;
}

/**
 * Yields what `consume` makes of each split, in the plan's order. `consume` runs for several splits at once,
 * and may transfer the given buffers. `fields` are top-level fields of the plan's schema, whose structs may be
 * pruned, or metadata columns. The plan's filter skips row groups, and is not applied to rows.
 */
export async function* readScan<T>(
  plan: ScanPlan,
  fields: readonly NestedField[],
  job: Job,
  consume: (split: Split, transfer: ArrayBuffer[]) => Promise<T>,
  { mayEndEarly = false, eager = false }: ReadOptions = {},
): AsyncGenerator<T> {
  // Stopping early ends the requests only. Ending a task would cost a worker.
  const stop = new AbortController();
  const signal = AbortSignal.any([job.signal, stop.signal]);
  const context = { signal, meter: job.meter, log: job.log, scanBytes: 0 };
  const rowCount = sumOf(plan.tasks, ({ file }) => file.recordCount);
  const reading = { plan, fields, context, deletes: new DeleteLoader(plan, job, context) };
  const read = async (pending: PendingSplit): Promise<T> => {
    if (eager) context.scanBytes ||= (pending.storedSize * rowCount) / pending.rowCount;
    const split = await pending.fetch();
    signal.throwIfAborted();
    return consume(split, buffersOfBlock(split.block));
  };
  const cost = job.budget && new ScanCost(job.budget, plan.tasks, mayEndEarly);
  const most = 2 * job.codecs.parallelism + 2;
  const lookahead = {
    most,
    first: eager ? most : 1,
    budget: BYTES_AHEAD,
    weigh: ({ weight }: PendingSplit) => weight,
  };
  try {
    // Otherwise the first file goes alone, since it often has all the rows that are wanted.
    for (const tasks of eager ? [plan.tasks] : [plan.tasks.slice(0, 1), plan.tasks.slice(1)]) {
      job.signal.throwIfAborted();
      yield* ahead(splitsOf(reading, tasks, job, eager, cost), read, lookahead);
    }
  } finally {
    stop.abort();
  }
}

/** The live rows of a scan, a split at a time. No batch is empty. */
export async function* readBatches(plan: ScanPlan, fields: readonly NestedField[], job: Job): AsyncGenerator<Batch> {
  const decode = (split: Split, transfer: ArrayBuffer[]): Promise<Batch> =>
    job.codecs.run(decodeSplitTask, split, { signal: job.signal, transfer });
  for await (const batch of readScan(plan, fields, job, decode)) if (batch.length > 0) yield batch;
}
