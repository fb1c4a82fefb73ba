// Statements on a table's entry in its catalog.
import { purgeTable } from '../../commit/purge';
import { BergyError, hasCode } from '../../spec/errors';
import { quoteParts } from '../../spec/quote';
import type { StatementOf } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { tableAddress, tableKey } from '../names';
import { done } from '../result';
import { located } from '../tables';
import { dropTemporaryView } from '../views/temporary';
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
        return done(`Dropped table ${name} and deleted ${files} ${files === 1 ? 'file' : 'files'}.`);
      }
      await catalog.dropTable(identifier);
      return done(`Dropped table ${name}. Its files were kept.`);
    } catch (error) {
      if (!statement.ifExists || !hasCode(error, 'NOT_FOUND') || (await catalog.tableExists(identifier))) throw error;
      return done(`Table ${name} does not exist, so nothing changed.`);
    }
  });
}

export async function renameTable(
  { table, to }: StatementOf<'rename-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('rename a table', context);
  const { catalog, identifier } = tableAddress(table.parts, context.state);
  // The new name is read from where the table is, not from the current namespace.
  const target = tableAddress(to.parts, { ...context.state, catalog: catalog.name, namespace: identifier.namespace });
  if (target.catalog !== catalog) {
    throw new BergyError('ANALYSIS', `A table cannot move from catalog ${catalog.name} to ${target.catalog.name}.`, {
      hint: 'Copy it with CREATE TABLE … AS SELECT.',
      position: to.at,
    });
  }
  await catalog.renameTable(identifier, target.identifier);
  return done(`Renamed table ${tableKey(catalog, identifier)} to ${tableKey(catalog, target.identifier)}.`);
}

export async function refreshTable(
  statement: StatementOf<'refresh-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  const { catalog, identifier } = tableAddress(statement.table.parts, context.state);
  const table = await located(statement.table.at, () => catalog.refreshTable(identifier, context.job));
  const file = table.metadataLocation.split('?')[0].split('/').at(-1);
  return done(`Refreshed table ${tableKey(catalog, table.identifier)}. Its newest metadata file is ${file}.`);
}
