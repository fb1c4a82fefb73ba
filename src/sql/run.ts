import { forgetDamaged } from '../io/file-cache';
import { BergyError, hasCode } from '../spec/errors';
import type { Statement } from './ast/statement';
import type { StatementContext, StatementResult } from './context';
import { runCreateAs } from './dml/create-as';
import { runDelete } from './dml/delete';
import { runInsert, runMultiInsert } from './dml/insert';
import { runMerge } from './dml/merge';
import { runUpdate } from './dml/update';
import { withRoomFor } from './freeing';
import { orHive } from './hive/resolve';
import {
  alterHiveTable,
  dropHiveTable,
  refreshHiveTable,
  showCreateHiveTable,
  showHivePartitions,
  showHiveProperties,
  truncateHiveTable,
} from './hive/statements';
import { runCall } from './procedures/call';
import { runExplain } from './query/explain';
import { runQuery } from './query/run';
import { runAlterTable } from './statements/alter-table';
import { createCatalog, dropCatalog } from './statements/catalogs';
import { runCreateTable } from './statements/create-table';
import { describeColumn, describeHistory, describeOutput, describeTable } from './statements/describe';
import {
  alterNamespace,
  createNamespace,
  describeNamespace,
  dropNamespace,
  useNamespace,
} from './statements/namespaces';
import { runReset, runSet } from './statements/settings';
import {
  showCatalogs,
  showCurrentNamespace,
  showFunctions,
  showNamespaces,
  showTables,
  showViews,
} from './statements/show';
import { showColumns, showCreateTable, showPartitions, showProperties } from './statements/show-table';
import { orView } from './statements/show-view';
import { dropTable, refreshTable, renameTable } from './statements/table-names';
import { begin, commit, rollback } from './statements/transactions';
import { runTruncate } from './statements/truncate';
import { alterView, createView, dropView } from './statements/views';

type Runner<S> = (statement: S, context: StatementContext) => StatementResult | Promise<StatementResult>;

const RUNNERS: { readonly [S in Statement as S['kind']]: Runner<S> } = {
  query: runQuery,
  explain: runExplain,
  insert: runInsert,
  'multi-insert': runMultiInsert,
  delete: runDelete,
  update: runUpdate,
  merge: runMerge,
  truncate: orHive(runTruncate, truncateHiveTable),
  call: runCall,
  'create-table': runCreateTable,
  'create-as': runCreateAs,
  'alter-table': orHive(runAlterTable, alterHiveTable),
  'drop-table': orHive(dropTable, dropHiveTable),
  'rename-table': renameTable,
  'refresh-table': orHive(refreshTable, refreshHiveTable),
  'create-view': createView,
  'alter-view': alterView,
  'drop-view': dropView,
  'create-namespace': createNamespace,
  'alter-namespace': alterNamespace,
  'drop-namespace': dropNamespace,
  use: useNamespace,
  'create-catalog': createCatalog,
  'drop-catalog': dropCatalog,
  'show-catalogs': showCatalogs,
  'show-namespaces': showNamespaces,
  'show-current-namespace': showCurrentNamespace,
  'show-tables': showTables,
  'show-views': showViews,
  'show-functions': showFunctions,
  'show-columns': orView(showColumns),
  'show-create-table': orView(orHive(showCreateTable, showCreateHiveTable)),
  'show-partitions': orHive(showPartitions, showHivePartitions),
  'show-properties': orView(orHive(showProperties, showHiveProperties)),
  'describe-table': orView(describeTable),
  'describe-column': orView(describeColumn),
  'describe-history': describeHistory,
  'describe-query': describeOutput,
  'describe-namespace': describeNamespace,
  set: runSet,
  reset: runReset,
  begin,
  commit,
  rollback,
};

export const STATEMENT_KINDS: readonly string[] = Object.keys(RUNNERS);

/** Runs one statement. An error that points at no place in the text gets the statement's. */
export async function runStatement(statement: Statement, context: StatementContext): Promise<StatementResult> {
  context.job.signal.throwIfAborted();
  const catalogs = [...context.state.catalogs.values()];
  for (const catalog of catalogs) catalog.logTo?.(context.job.log);
  try {
    const runner = RUNNERS[statement.kind] as Runner<Statement>;
    return await withRoomFor(statement, context.state, () => runner(statement, context));
  } catch (error) {
    if (hasCode(error, 'CORRUPT') && error.location) await forgetDamaged(error.location);
    throw error instanceof BergyError ? error.withDefaults({ position: statement.at }) : error;
  } finally {
    for (const catalog of catalogs) catalog.logTo?.(undefined);
  }
}
