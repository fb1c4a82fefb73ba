// Statements on a table's entry in its catalog.
import type { TableIdentifier } from '../../catalog/table';
import { fileNameOf } from '../../catalog/versions';
import { purgeTable } from '../../commit/purge';
import { forgetFiles } from '../../io/file-cache';
import { plural } from '../../spec/amounts';
import { BergyError, hasCode } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import type { TableName } from '../ast/query';
import type { StatementOf } from '../ast/statement';
import type { SessionState, StatementContext, StatementResult } from '../context';
import { type TableAddress, tableAddress, tableKey } from '../names';
import { done } from '../result';
import { located } from '../tables';
import { dropTemporaryView } from '../views/temporary';
import { findTemporaryView, notATable } from '../views/view';
import { checkNoTransaction } from './transactions';

export async function dropTable(
  statement: StatementOf<'drop-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { parts } = statement.table;
  if (dropTemporaryView(parts, context.state)) return done(`Dropped the temporary view ${quoteParts(parts)}.`);
  checkNoTransaction('drop a table', context);
  const { catalog, identifier } = tableAddress(statement.table.parts, context.state);
  const name = tableKey(catalog, identifier);
  return located(statement.table.at, async () => {
    try {
      if (statement.purge) {
        const table = await catalog.loadTable(identifier, context.job);
        const files = await purgeTable(catalog, table, context.job, [...context.state.catalogs.values()]);
        return done(`Dropped table ${name} and deleted ${plural(files, 'file')}.`);
      }
      await catalog.dropTable(identifier);
      return done(`Dropped table ${name}. Its files were kept.`);
    } catch (error) {
      if (!statement.ifExists || !hasCode(error, 'NOT_FOUND') || (await catalog.tableExists(identifier))) throw error;
      return done(`Table ${name} does not exist, so nothing changed.`);
    }
  });
}

/** The new name is read from where the table or view is, not from the current namespace. */
export function renamedTo({ catalog, identifier }: TableAddress, to: TableName, state: SessionState): TableIdentifier {
  const target = tableAddress(to.parts, { ...state, catalog: catalog.name, namespace: identifier.namespace });
  if (target.catalog === catalog) return target.identifier;
  throw new BergyError('ANALYSIS', `A name cannot move from catalog ${catalog.name} to ${target.catalog.name}.`, {
    hint: 'Copy it with CREATE … AS SELECT.',
    position: to.at,
  });
}

export async function renameTable(
  { table, to }: StatementOf<'rename-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('rename a table', context);
  if (findTemporaryView(table.parts, context.state)) throw notATable(table.parts);
  const { catalog, identifier } = tableAddress(table.parts, context.state);
  const target = renamedTo({ catalog, identifier }, to, context.state);
  await catalog.renameTable(identifier, target);
  return done(`Renamed table ${tableKey(catalog, identifier)} to ${tableKey(catalog, target)}.`);
}

export async function refreshTable(
  statement: StatementOf<'refresh-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { catalog, identifier } = tableAddress(statement.table.parts, context.state);
  const table = await located(statement.table.at, () => catalog.refreshTable(identifier, context.job));
  await forgetFiles(table.metadata.tableUuid);
  const file = fileNameOf(table.metadataLocation);
  return done(`Refreshed table ${tableKey(catalog, table.identifier)}. Its newest metadata file is ${file}.`);
}
