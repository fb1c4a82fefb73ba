// The layout advisor: which partitioning and order would let past queries skip the most, and how to get there.
import { DATA_FILE_SIZE, targetSize } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { referencesOf } from '../../expr/rewrite';
import { activeFields, specText, termText } from '../../inspect/wording';
import { type Job, startWork } from '../../runtime/job';
import { planScan } from '../../scan/plan';
import { currentSchema, currentSnapshot, currentSortOrder, currentSpec } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { quoteName, quoteParts, quoteString } from '../../spec/quote';
import { indexSchema } from '../../spec/schema';
import { bytesIn, sizesOf } from '../rewrite/groups';
import { sampleRows } from './sample';
import { type Layout, sameChoice, searchLayoutsTask } from './search';
import { type PartitionChoice, type Prediction, skippedShare } from './simulate';
import type { WeightedFilter } from './workload';

export interface Advice extends Prediction {
  readonly partitionedBy: string;
  readonly sortedBy: string;
  /** Absent for the table as it is, whose figures are measured and not predicted. */
  readonly statements?: string;
}

const WANTED_FILES = 32;
const LEAST_TARGET = 256 * 1024;

/** Only whole files are skipped, so a table too small to fill many at the default size is given a smaller one. */
function targetFor(metadata: TableMetadata, tableBytes: number): number {
  const own = targetSize(metadata.properties, DATA_FILE_SIZE);
  if (metadata.properties.has(DATA_FILE_SIZE.key)) return own;
  return Math.min(own, Math.max(LEAST_TARGET, 2 ** Math.round(Math.log2(tableBytes / WANTED_FILES))));
}

function columnSql(metadata: TableMetadata, sourceId: number): string {
  return quoteParts(indexSchema(currentSchema(metadata)).byId.get(sourceId)!.path);
}

function termSql(metadata: TableMetadata, { sourceId, transform }: PartitionChoice): string {
  const column = columnSql(metadata, sourceId);
  if (transform.kind === 'identity') return column;
  if (transform.kind === 'truncate') return `truncate(${transform.width}, ${column})`;
  return transform.kind === 'bucket' ? `bucket(${transform.count}, ${column})` : `${transform.kind}(${column})`;
}

function adviceOf(layout: Layout, metadata: TableMetadata, name: string, target: number): Advice {
  const { partitionBy, order, skipped, files } = layout;
  const current = activeFields(currentSpec(metadata));
  const columns = order.sourceIds.map((id) => columnSql(metadata, id)).join(', ');
  const sortedBy = { none: 'unsorted', sort: columns, zorder: `zorder(${columns})` }[order.kind];
  const unordered = currentSortOrder(metadata).fields.length > 0 ? ['WRITE UNORDERED'] : [];
  const changes = [
    ...current
      .filter((field) => !partitionBy.some((each) => sameChoice(each, field)))
      .map((field) => `DROP PARTITION FIELD ${quoteName(field.name)}`),
    ...partitionBy
      .filter((each) => !current.some((field) => sameChoice(each, field)))
      .map((each) => `ADD PARTITION FIELD ${termSql(metadata, each)}`),
    ...(order.kind === 'sort' ? [`WRITE ORDERED BY ${columns}`] : unordered),
    ...(target === targetSize(metadata.properties, DATA_FILE_SIZE)
      ? []
      : [`SET TBLPROPERTIES ('${DATA_FILE_SIZE.key}' = '${target}')`]),
  ];
  const args = [
    `table => ${quoteString(name)}`,
    ...(order.kind === 'none' ? [] : ["strategy => 'sort'"]),
    ...(order.kind === 'zorder' ? [`sort_order => ${quoteString(sortedBy)}`] : []),
    "options => map('rewrite-all', 'true')",
  ];
  const statements = [
    ...changes.map((change) => `ALTER TABLE ${name} ${change}`),
    `CALL system.rewrite_data_files(${args.join(', ')})`,
  ];
  const partitionedBy = partitionBy.map((each) => termSql(metadata, each)).join(', ') || 'unpartitioned';
  return { partitionedBy, sortedBy, skipped, files, statements: statements.join(';\n') };
}

/** The best first, with the table as it is ahead of whatever does not beat it. `name` is the table's, as SQL. */
export async function adviseLayout(
  table: Table,
  name: string,
  filters: readonly WeightedFilter[],
  job: Job,
): Promise<Advice[]> {
  const { metadata } = table;
  const schema = currentSchema(metadata);
  const plan = await planScan(table, { snapshot: currentSnapshot(metadata), schema, allMetrics: true }, job);
  const ids = new Set([
    ...filters.flatMap(({ filter }) => referencesOf(filter).map(({ fieldId }) => fieldId)),
    ...activeFields(currentSpec(metadata)).map(({ sourceId }) => sourceId),
  ]);
  const columns = [...ids].sort((a, b) => a - b).map((id) => indexSchema(schema).byId.get(id)!);
  const sample = await sampleRows(plan, columns, job);
  if (sample.length === 0) return [];

  startWork(job, 'Trying layouts', 0);
  const tableBytes = bytesIn(plan.tasks);
  const target = targetFor(metadata, tableBytes);
  const trial = {
    metadata: { ...metadata, snapshots: [], snapshotLog: [], metadataLog: [] },
    fields: columns.map(({ field }) => field),
    sample,
    filters,
    tableBytes,
    sizes: sizesOf({}, target),
  };
  const layouts = await job.codecs.run(searchLayoutsTask, trial, { signal: job.signal });
  const asItIs: Advice = {
    partitionedBy: specText(metadata, currentSpec(metadata)),
    sortedBy:
      currentSortOrder(metadata)
        .fields.map((field) => termText(metadata, field))
        .join(', ') || 'unsorted',
    skipped: skippedShare(
      plan.tasks.map(({ file }) => file),
      filters,
      metadata,
    ),
    files: plan.tasks.length,
  };
  const points = ({ skipped }: Advice): number => Math.round(100 * skipped);
  return [asItIs, ...layouts.map((layout) => adviceOf(layout, metadata, name, target))].sort(
    (a, b) => points(b) - points(a),
  );
}
