// A sample of a table's rows, in the order that a rewrite would read them.
import { sourceColumn } from '../../commit/write/transformed';
import type { Batch } from '../../formats/columns/batch';
import { concat, take } from '../../formats/columns/select';
import { type Job, startWork } from '../../runtime/job';
import { type FileScanTask, planOfTasks, type ScanPlan } from '../../scan/plan';
import { readBatches } from '../../scan/read';
import { sumOf } from '../../spec/collections';
import { findField, type IndexedField } from '../../spec/schema';

const SAMPLE_ROWS = 50_000;
/** Beyond this many rows only some files are read, though never fewer than `LEAST_FILES`. */
const READ_ROWS = 5_000_000;
const LEAST_FILES = 32;

function rowsIn(tasks: readonly FileScanTask[]): number {
  return sumOf(tasks, ({ file }) => Math.max(0, file.recordCount));
}

/** One file from each of equal stretches of the table, so that every age and partition has its part. */
function chooseFiles(tasks: readonly FileScanTask[], job: Job): readonly FileScanTask[] {
  const count = Math.max(LEAST_FILES, Math.ceil((tasks.length * READ_ROWS) / Math.max(1, rowsIn(tasks))));
  if (count >= tasks.length) return tasks;
  const picks = Array.from({ length: count }, (_, i) => Math.floor(((i + job.ids.random()) * tasks.length) / count));
  return [...new Set(picks)].map((i) => tasks[i]);
}

/** The batch has one column for each of `columns`, which may lie inside structs. */
export async function sampleRows(
  { table, schema, tasks }: ScanPlan,
  columns: readonly IndexedField[],
  job: Job,
): Promise<Batch> {
  const chosen = chooseFiles(tasks, job);
  const fields = schema.fields.filter((top) => columns.some(({ field }) => findField({ fields: [top] }, field.id)));
  const step = Math.max(1, rowsIn(chosen) / SAMPLE_ROWS);
  const advance = startWork(job, 'Sampling rows', rowsIn(chosen));
  const parts: Batch[] = [];
  // One row at random from each stretch of `step`, as a fixed stride could fall in with a pattern in the data.
  let [stretch, first] = [0, 0];
  const pick = (): number => Math.floor(Math.floor(stretch * step) + job.ids.random() * Math.floor(step));
  let next = pick();
  for await (const batch of readBatches(planOfTasks(table, schema, chosen), fields, job)) {
    const rows: number[] = [];
    for (; next < first + batch.length; stretch++, next = pick()) rows.push(next - first);
    const taken = take(batch, rows);
    parts.push({ length: rows.length, columns: columns.map((each) => sourceColumn({ fields }, taken, each)) });
    first += batch.length;
    advance(batch.length);
  }
  return concat(parts, columns.length);
}
