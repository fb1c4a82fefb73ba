// Plans a rewrite of data files, as plain data that both the rewrite and its dry run follow.
import { checkLayout } from '../../catalog/layout';
import type { Table } from '../../catalog/table';
import { DATA_FILE_SIZE, targetSize } from '../../catalog/properties';
import type { Job } from '../../runtime/job';
import { type FileScanTask, planScan } from '../../scan/plan';
import { referencedDataFile } from '../../scan/plan-deletes';
import { groupBy, sumOf } from '../../spec/collections';
import { refuse } from '../../spec/errors';
import { currentSchema, currentSpec, snapshotOfRef } from '../../spec/metadata';
import type { Snapshot, SortField, TableMetadata } from '../../spec/model';
import { partitionKey } from '../../spec/partition';
import type { IndexedField } from '../../spec/schema';
import type { CommitOptions } from './commits';
import {
  bytesIn,
  expectedFiles,
  type FileChoice,
  type GroupOptions,
  packBins,
  planGroups,
  type Sizes,
  sizesOf,
} from './groups';
import type { ZOrderOptions } from './z-order';

export type Strategy =
  | { readonly kind: 'binpack' }
  | { readonly kind: 'sort'; readonly fields: readonly SortField[] }
  | { readonly kind: 'zorder'; readonly columns: readonly IndexedField[] };

export interface DataOptions extends GroupOptions, CommitOptions, ZOrderOptions {
  readonly 'delete-file-threshold'?: number;
  readonly 'delete-ratio-threshold'?: number;
  readonly 'use-starting-sequence-number'?: boolean;
  readonly 'output-spec-id'?: number;
  readonly 'remove-dangling-deletes'?: boolean;
  readonly 'compression-factor'?: number;
}

export interface DataRewrite extends Partial<FileChoice> {
  readonly branch: string;
  readonly strategy: Strategy;
  readonly options: DataOptions;
  /** As Impala does: files of older specs are always taken, and delete files with nothing left to do go too. */
  readonly thorough?: boolean;
}

/** Files that are read as one stream. */
export interface Unit {
  readonly tasks: readonly FileScanTask[];
  /** Rows that are not known to be deleted. */
  readonly rows: number;
  /** The most rows of a new file. */
  readonly fileRows: number;
  /** Whether the rows change spec, and so may fall in any number of partitions. */
  readonly moves: boolean;
}

/** Files that are replaced in one commit, or not at all. */
export interface DataGroup {
  readonly tasks: readonly FileScanTask[];
  readonly units: readonly Unit[];
}

export interface DataPlan extends DataRewrite {
  readonly table: Table;
  readonly snapshot: Snapshot | undefined;
  /** The table's metadata with the spec, order and file size of the new files as its current ones. */
  readonly output: TableMetadata;
  readonly groups: readonly DataGroup[];
}

const UNLISTED_ORDER_ID = -1;

/** Only delete files that name this one data file tell how many of its rows they delete. */
function deletedRows({ file, deletes }: FileScanTask): number {
  const known = sumOf(deletes, (each) => (referencedDataFile(each) === undefined ? 0 : each.recordCount));
  return Math.min(known, file.recordCount);
}

function outputMetadata(metadata: TableMetadata, { strategy, options }: DataRewrite, sizes: Sizes): TableMetadata {
  const { 'output-spec-id': specId = metadata.defaultSpecId } = options;
  const specIds = metadata.partitionSpecs.map((spec) => spec.specId);
  if (!specIds.includes(specId)) refuse(`The table has no partition spec ${specId}.`, `It has ${specIds.join(', ')}.`);
  const output = {
    ...metadata,
    defaultSpecId: specId,
    properties: new Map([...metadata.properties, [DATA_FILE_SIZE.key, String(sizes.writeMax)]]),
    ...(strategy.kind === 'sort' && {
      sortOrders: [{ orderId: UNLISTED_ORDER_ID, fields: strategy.fields }],
      defaultSortOrderId: UNLISTED_ORDER_ID,
    }),
  };
  if (strategy.kind === 'sort' || specId !== metadata.defaultSpecId) checkLayout(output);
  return output;
}

/** `add_files` can list a file twice. Removing it removes both entries, so the first group to take it takes both. */
function withAllCopies(table: Table, groups: FileScanTask[][], tasks: readonly FileScanTask[]): FileScanTask[][] {
  const pathOf = ({ file }: FileScanTask): string => table.resolve(file.filePath);
  const untaken = groupBy(tasks, pathOf);
  if (untaken.size === tasks.length) return groups;
  const take = (task: FileScanTask): FileScanTask[] => {
    const copies = untaken.get(pathOf(task)) ?? [];
    untaken.delete(pathOf(task));
    return copies;
  };
  return groups.map((group) => group.flatMap(take)).filter((group) => group.length > 0);
}

/** `allMetrics` is for a dry run, which estimates from the sizes of columns. */
export async function planDataRewrite(
  table: Table,
  rewrite: DataRewrite,
  job: Job,
  allMetrics: boolean,
): Promise<DataPlan> {
  const { metadata } = table;
  const { branch, strategy, filter, inPartition = () => true, options, thorough = false } = rewrite;
  const {
    'delete-file-threshold': deleteFiles = Infinity,
    'delete-ratio-threshold': deleteRatio = 0.3,
    'compression-factor': compression = 1,
  } = options;
  const sizes = sizesOf(options, targetSize(metadata.properties, DATA_FILE_SIZE));
  const output = outputMetadata(metadata, rewrite, sizes);
  const snapshot = snapshotOfRef(metadata, branch);
  const { tasks } = await planScan(table, { snapshot, schema: currentSchema(metadata), filter, allMetrics }, job);

  const isOld = ({ file }: FileScanTask): boolean => file.specId !== metadata.defaultSpecId;
  const movesAny = (group: readonly FileScanTask[]): boolean =>
    group.some(({ file }) => file.specId !== output.defaultSpecId);
  const unitOf = (items: readonly FileScanTask[], files: number): Unit => {
    const rows = sumOf(items, (task) => Math.max(0, task.file.recordCount - deletedRows(task)));
    // Files that were imported without being read record no count.
    const isCounted = items.every(({ file }) => file.recordCount > 0) && rows > 0;
    const fileRows = files > 1 && isCounted ? Math.ceil(rows / files) : Infinity;
    return { tasks: items, rows, fileRows, moves: movesAny(items) };
  };
  const unitsOf = (group: readonly FileScanTask[]): Unit[] =>
    strategy.kind === 'binpack' && !movesAny(group)
      ? packBins(group, sizes).map(({ items, files }) => unitOf(items, files))
      : [unitOf(group, expectedFiles(Math.floor(bytesIn(group) * compression), sizes))];

  const chosen = tasks.filter(({ file }) => inPartition(file));
  const planned = planGroups(chosen, {
    sizes,
    options,
    // A file of an older spec may hold rows of any partition, so all such files go together.
    // As in Java, they join the partition of nulls, which is the only one if the table is now unpartitioned.
    keyOf: (task) => partitionKey(isOld(task) ? currentSpec(metadata).fields.map(() => null) : task.file.partition),
    isUrgent: (task) =>
      task.deletes.length >= deleteFiles ||
      (task.deletes.length > 0 && deletedRows(task) / task.file.recordCount >= deleteRatio) ||
      (thorough && isOld(task)),
  });
  const groups = withAllCopies(table, planned, tasks);
  return {
    ...rewrite,
    table,
    snapshot,
    output,
    groups: groups.map((group) => ({ tasks: group, units: unitsOf(group) })),
  };
}
