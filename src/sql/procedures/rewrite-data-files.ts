import { columnAt, sortFieldsOf } from '../../catalog/layout';
import { DATA_FILE_SIZE, targetSize } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { INT, LONG } from '../../exec/types';
import { rewriteDataFiles } from '../../maintenance/rewrite/data-files';
import { type DataRewrite, planDataRewrite, type Strategy } from '../../maintenance/rewrite/data-plan';
import { previewDataRewrite } from '../../maintenance/rewrite/data-preview';
import { checkZOrder } from '../../maintenance/rewrite/z-order';
import { BergyError, refuse } from '../../spec/errors';
import { currentSchema, currentSortOrder, currentSpec, MAIN_BRANCH } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { didYouMean } from '../../spec/suggest';
import type { StatementContext, StatementResult } from '../context';
import { parseRewriteOrder } from '../parser/parse';
import { rowsResult } from '../result';
import type { NamedTable } from '../tables';
import { boolean, existingTable, int, optional, procedure, tableOrBranch, text, textMap } from './define';
import { booleanOption, parseOptions, positiveOption, wholeOption } from './options';
import { faultsMessage, REWRITE_OPTIONS, rewriteContext, withinArgument, withinTransaction } from './rewriting';
import { filesWhere } from './where';

const BINPACK_OPTIONS = {
  ...REWRITE_OPTIONS,
  'partial-progress.max-failed-commits': wholeOption(0),
  'use-starting-sequence-number': booleanOption,
  'delete-file-threshold': wholeOption(0),
  'delete-ratio-threshold': positiveOption(1),
  'output-spec-id': wholeOption(0),
  'remove-dangling-deletes': booleanOption,
};
// There is no shuffle here, so the second has no effect.
const SORT_OPTIONS = {
  ...BINPACK_OPTIONS,
  'compression-factor': positiveOption(),
  'shuffle-partitions-per-file': wholeOption(1),
};
const OPTIONS = {
  binpack: BINPACK_OPTIONS,
  sort: SORT_OPTIONS,
  zorder: { ...SORT_OPTIONS, 'var-length-contribution': wholeOption(1), 'max-output-size': wholeOption(1) },
};

function orderStrategy(metadata: TableMetadata, order: string): Strategy {
  const schema = currentSchema(metadata);
  const { terms, zOrder } = parseRewriteOrder(order);
  if (zOrder.length === 0) return { kind: 'sort', fields: sortFieldsOf(schema, terms) };
  if (terms.length > 0) refuse('An order cannot mix zorder with other terms.');
  const constant = currentSpec(metadata).fields.flatMap((each) =>
    each.transform.kind === 'identity' ? each.sourceId : [],
  );
  const columns = zOrder.map((path) => columnAt(schema, path)).filter(({ field }) => !constant.includes(field.id));
  if (columns.length === 0)
    refuse('Each of these columns has one value in a partition, so there is nothing to z-order.');
  columns.forEach(checkZOrder);
  return { kind: 'zorder', columns };
}

function strategyOf(metadata: TableMetadata, given: string | undefined, order: string | undefined): Strategy {
  const name = given?.toLowerCase() ?? (order === undefined ? 'binpack' : 'sort');
  if (name === 'binpack') {
    if (order !== undefined) refuse('The strategy binpack takes no sort_order.', "Pass strategy => 'sort'.");
    return { kind: 'binpack' };
  }
  if (name !== 'sort') {
    refuse(
      `There is no strategy named ${given}.`,
      "There are binpack and sort. For z-order, pass sort_order => 'zorder(a, b)'.",
    );
  }
  if (order !== undefined) return withinArgument('sort_order', () => orderStrategy(metadata, order));
  const { fields } = currentSortOrder(metadata);
  if (fields.length === 0)
    refuse('The table has no sort order.', 'Pass sort_order, or set one with ALTER TABLE … WRITE ORDERED BY.');
  return { kind: 'sort', fields };
}

function checkBranch({ metadata: { refs } }: Table, branch: string): void {
  if (refs.get(branch)?.type === 'tag')
    throw new BergyError('READ_ONLY', `${branch} is a tag, which cannot be rewritten.`);
  if (branch === MAIN_BRANCH || refs.has(branch)) return;
  throw new BergyError('NOT_FOUND', `The table has no branch named ${branch}.`, {
    hint: didYouMean(branch, refs.keys()),
  });
}

async function run(
  named: NamedTable,
  rewrite: DataRewrite,
  dryRun: boolean,
  context: StatementContext,
): Promise<StatementResult> {
  const committing = dryRun ? undefined : rewriteContext(named, context);
  const plan = await planDataRewrite(named.table, rewrite, context.job, dryRun);
  const result = committing
    ? { ...(await rewriteDataFiles(plan, committing)), preview: undefined }
    : await previewDataRewrite(plan, context.job);
  const columns = {
    rewritten_data_files_count: INT,
    added_data_files_count: INT,
    rewritten_bytes_count: LONG,
    failed_data_files_count: INT,
    removed_delete_files_count: INT,
  };
  const { rewrittenFiles, addedFiles, rewrittenBytes, failedFiles, removedDeletes, faults, preview } = result;
  const row = [rewrittenFiles, addedFiles, BigInt(rewrittenBytes), failedFiles, removedDeletes];
  return { ...rowsResult(columns, [row]), message: faultsMessage(faults), preview };
}

export const rewriteDataFilesProcedure = procedure(
  {
    table: tableOrBranch,
    strategy: optional(text),
    sort_order: optional(text),
    options: optional(textMap),
    where: optional(text),
    branch: optional(text),
    dry_run: optional(boolean),
  },
  async (args, context) => {
    const { table: named, branch = named.branch ?? MAIN_BRANCH, dry_run: dryRun = false } = args;
    const strategy = strategyOf(named.table.metadata, args.strategy, args.sort_order);
    const options = withinTransaction(parseOptions(args.options, OPTIONS[strategy.kind]), context);
    const choice = filesWhere(args.where, named, context);
    checkBranch(named.table, branch);
    return run(named, { branch, strategy, options, ...choice }, dryRun, context);
  },
);

/** Impala's `OPTIMIZE TABLE`. It takes every file, or with a threshold those that are small or have deletes. */
export const optimizeTableProcedure = procedure(
  { table: existingTable, file_size_threshold_mb: optional(int), dry_run: optional(boolean) },
  async ({ table: named, file_size_threshold_mb: threshold, dry_run: dryRun = false }, context) => {
    if (threshold !== undefined && threshold < 0) refuse('FILE_SIZE_THRESHOLD_MB cannot be negative.');
    const { metadata } = named.table;
    const least = (threshold ?? 0) * 2 ** 20;
    const options = {
      'rewrite-all': threshold === undefined,
      'min-input-files': 2,
      'delete-file-threshold': 1,
      'min-file-size-bytes': least,
      'target-file-size-bytes': Math.max(targetSize(metadata.properties, DATA_FILE_SIZE), least + 1),
      ...(threshold !== undefined && { 'max-file-size-bytes': 2 ** 50 }),
    };
    const { fields } = currentSortOrder(metadata);
    const strategy: Strategy = fields.length > 0 ? { kind: 'sort', fields } : { kind: 'binpack' };
    return run(named, { branch: MAIN_BRANCH, strategy, options, thorough: true }, dryRun, context);
  },
);
