// What a rewrite of data files would do. It writes nothing, and reads data only to see where moved rows would fall.
import { amongFiles } from '../../commit/snapshot/files';
import { fanOut } from '../../commit/write/fan-out';
import type { Preview } from '../../inspect/api/preview';
import { type Job, startWork } from '../../runtime/job';
import { planOfTasks } from '../../scan/plan';
import { readBatches } from '../../scan/read';
import { formatBytes, plural } from '../../spec/amounts';
import { sumOf } from '../../spec/collections';
import type { DataFile } from '../../spec/files';
import { currentSchema, currentSpec } from '../../spec/metadata';
import { findField } from '../../spec/schema';
import type { Value } from '../../spec/values';
import { buildPreview, previewFile } from '../preview';
import { type DataResult, filesIn, outlivedDeletes, vectorsIn } from './data-files';
import type { DataPlan, Unit } from './data-plan';
import { bytesIn } from './groups';
import { danglingDeletes, type Entry, liveFiles } from './live-files';

export const FREES_NOTHING =
  'The old files stay in storage until expire_snapshots removes the snapshots that list them.';

interface Share {
  readonly partition: readonly Value[];
  rows: number;
}

async function rowsByPartition({ table, output }: DataPlan, unit: Unit, job: Job): Promise<Share[]> {
  const [schema, spec] = [currentSchema(output), currentSpec(output)];
  if (!unit.moves) return [{ partition: unit.tasks[0].file.partition, rows: unit.rows }];
  if (spec.fields.length === 0) return [{ partition: [], rows: unit.rows }];
  const fields = schema.fields.filter((top) =>
    spec.fields.some(({ sourceId }) => findField({ fields: [top] }, sourceId)),
  );
  const divide = fanOut({ fields }, spec);
  const shares = new Map<string, Share>();
  const advance = startWork(job, 'Finding the new partitions', unit.rows);
  for await (const rows of readBatches(planOfTasks(table, schema, unit.tasks), fields, job)) {
    for (const { key, partition, batch } of divide(rows)) {
      if (!shares.has(key)) shares.set(key, { partition, rows: 0 });
      shares.get(key)!.rows += batch.length;
    }
    advance(rows.length);
  }
  return [...shares.values()];
}

/**
 * Where the manifests tell what a file's footer takes, it is counted once for each new file and not for each old one.
 * Many rows together also compress better, which nothing here can know.
 */
function costs({ tasks }: Unit): { fileBytes: number; rowBytes: number } {
  const columns = sumOf(tasks, ({ file }) =>
    file.columnSizes?.size ? sumOf(file.columnSizes.values(), (size) => size) : file.fileSizeInBytes,
  );
  const records = sumOf(tasks, ({ file }) => Math.max(1, file.recordCount));
  return { fileBytes: Math.max(0, bytesIn(tasks) - columns) / tasks.length, rowBytes: columns / records };
}

async function expectedOutput(plan: DataPlan, unit: Unit, job: Job): Promise<DataFile[]> {
  const { fileBytes, rowBytes } = costs(unit);
  const common = { content: 'data', filePath: '', fileFormat: 'PARQUET', specId: plan.output.defaultSpecId } as const;
  const files: DataFile[] = [];
  for (const { partition, rows } of await rowsByPartition(plan, unit, job)) {
    for (let left = rows; left > 0; left -= unit.fileRows) {
      const recordCount = Math.min(left, unit.fileRows);
      files.push({
        ...common,
        partition,
        recordCount,
        fileSizeInBytes: Math.round(fileBytes + recordCount * rowBytes),
      });
    }
  }
  return files;
}

function summaryOf({ strategy }: DataPlan, { rewrittenFiles, rewrittenBytes, addedFiles }: DataResult): string {
  if (rewrittenFiles === 0) return 'No data file needs rewriting.';
  const how = { binpack: '', sort: 'sorted ', zorder: 'z-ordered ' }[strategy.kind];
  const old = `${plural(rewrittenFiles, 'data file')} (${formatBytes(rewrittenBytes)})`;
  return `${old} would become ${plural(addedFiles, `${how}file`)}.`;
}

export async function previewDataRewrite(plan: DataPlan, job: Job): Promise<DataResult & { preview: Preview }> {
  const { table, snapshot, groups, options } = plan;
  const { metadata } = table;
  const outputs: DataFile[][] = [];
  for (const unit of groups.flatMap(({ units }) => units)) outputs.push(await expectedOutput(plan, unit, job));
  const added = outputs.flat();

  const { data, deletes } = await liveFiles(table, snapshot, job);
  const removed = filesIn(groups);
  const isRewritten = amongFiles(table, removed);
  const starting = options['use-starting-sequence-number'] ?? true;
  const sequenceNumber = starting && snapshot ? snapshot.sequenceNumber : metadata.lastSequenceNumber + 1n;
  const dataAfter: Entry[] = [
    ...data.filter(({ dataFile }) => !isRewritten(dataFile)),
    ...added.map((dataFile) => ({ dataFile, sequenceNumber })),
  ];
  const named = [...vectorsIn(groups), ...(await outlivedDeletes(plan, job))];
  const isNamed = amongFiles(table, named);
  // The commit itself drops the delete files that are older than all data.
  const oldest = dataAfter.reduce((a, { sequenceNumber: b }) => (a < b ? a : b), metadata.lastSequenceNumber);
  const left = deletes.filter(
    (each) => groups.length === 0 || (each.sequenceNumber >= oldest && !isNamed(each.dataFile)),
  );
  const cleans = options['remove-dangling-deletes'] && groups.length > 0;
  const dangling = new Set(cleans ? danglingDeletes(table, { data: dataAfter, deletes: left }) : []);
  const staying = new Set(left.filter(({ dataFile }) => !dangling.has(dataFile)));

  const result: DataResult = {
    rewrittenFiles: removed.length,
    addedFiles: added.length,
    rewrittenBytes: sumOf(groups, ({ tasks }) => bytesIn(tasks)),
    failedFiles: 0,
    removedDeletes: named.length + dangling.size,
    faults: [],
  };
  const preview = buildPreview({
    summary: summaryOf(plan, result),
    notes: [
      groups.length > 0
        ? FREES_NOTHING
        : "A partition is rewritten if it has 5 small files, an oversized one or a mostly deleted one. The options 'min-input-files' and 'rewrite-all' take more.",
    ],
    estimated: true,
    files: [
      ...data.map(({ dataFile }) => previewFile(metadata, dataFile, isRewritten(dataFile) ? 'removed' : 'kept')),
      ...deletes.map((each) => previewFile(metadata, each.dataFile, staying.has(each) ? 'kept' : 'removed')),
      ...added.map((file) => previewFile(metadata, file, 'added')),
    ],
  });
  return { ...result, preview };
}
