import type { TableDefinition } from '../../catalog/catalog';
import { checkDefaults } from '../../catalog/layout';
import { requestedFormatVersion } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { tableExistsAlready } from '../../catalog/names';
import { replaceTable } from '../../commit/actions/replace-table';
import { type Change, createTable } from '../../commit/transaction';
import type { Field } from '../../exec/types';
import { BergyError, hasCode } from '../../spec/errors';
import { currentSchema } from '../../spec/metadata';
import type { NestedField } from '../../spec/types';
import type * as ast from '../ast/ddl';
import type { TableName } from '../ast/query';
import type { StatementContext, StatementResult } from '../context';
import { createHiveTable } from '../hive/create';
import { tableAddress, tableKey } from '../names';
import { done } from '../result';
import { type Actions, loadTable, located, resolveTable } from '../tables';
import { tableField } from './column-types';
import { checkSettable } from './properties';
import { partitionTerms, sortTerms } from './terms';
import { checkNoTransaction } from './transactions';

export type QueriedField = Field & Pick<NestedField, 'doc'>;

function definitionOf(statement: ast.TableDefinition, fields: readonly NestedField[]): TableDefinition {
  const { partitionBy, sortBy, properties, location } = statement;
  checkSettable(properties);
  const identifierFields = statement.identifierFields.map((column) => column.parts);
  const keys = new Set(identifierFields.map((path) => path.join('.').toLowerCase()));
  const keyed = fields.map((field) => (keys.has(field.name.toLowerCase()) ? { ...field, required: true } : field));
  return { fields: keyed, partitionBy, sortBy, identifierFields, properties, location };
}

async function createOrReplace(
  { table: name, mode }: ast.TableDefinition,
  definition: TableDefinition,
  context: StatementContext,
  change?: Change,
): Promise<StatementResult> {
  checkNoTransaction('create or replace a table', context);
  const address = tableAddress(name.parts, context.state);
  const { catalog, identifier } = address;
  const asked = requestedFormatVersion(definition.properties ?? new Map());
  const exists = await catalog.tableExists(identifier);
  if (mode === 'replace' || (mode === 'create-or-replace' && exists)) {
    const { table } = await located(name.at, () => loadTable(address, context));
    checkDefaults(definition.fields, asked ?? table.metadata.formatVersion);
    await replaceTable(catalog, table, definition, context, change);
    return done(`Replaced table ${tableKey(catalog, table.identifier)}.`);
  }
  try {
    if (exists) throw tableExistsAlready(identifier).withDefaults({ position: name.at });
    checkDefaults(definition.fields, asked ?? 2);
    const { table } = await createTable(catalog, identifier, definition, context, change);
    return done(`Created table ${tableKey(catalog, table.identifier)}.`);
  } catch (error) {
    if (mode !== 'create-if-not-exists' || !hasCode(error, 'ALREADY_EXISTS')) throw error;
    return done(`Table ${tableKey(catalog, identifier)} already exists, so nothing changed.`);
  }
}

/** Hive's `LIKE`. What the statement says itself wins over the model. */
async function copyDefinition(
  statement: ast.CreateTable,
  like: TableName,
  context: StatementContext,
): Promise<TableDefinition> {
  if (!statement.hive || statement.usingHive) {
    const hint = "Add STORED BY ICEBERG for Hive's form, which copies the definition and no rows.";
    throw new BergyError('UNSUPPORTED', 'Spark has no CREATE TABLE … LIKE for Iceberg tables.', { hint });
  }
  const { metadata } = (await located(like.at, () => resolveTable(like.parts, context))).table;
  const added = statement.columns.map((column) => tableField(column, { ...statement, context }));
  const own = definitionOf(statement, [...currentSchema(metadata).fields, ...added]);
  const partitionBy = statement.partitionBy.length > 0 ? statement.partitionBy : partitionTerms(metadata);
  const sortBy = statement.sortBy.length > 0 ? statement.sortBy : sortTerms(metadata);
  // The model's types and defaults may need its version.
  const version = metadata.formatVersion > 2 ? [['format-version', String(metadata.formatVersion)] as const] : [];
  return { ...own, partitionBy, sortBy, properties: new Map([...version, ...statement.properties]) };
}

export async function runCreateTable(statement: ast.CreateTable, context: StatementContext): Promise<StatementResult> {
  const rules = statement.usingHive ? statement : { ...statement, context };
  const fields = statement.columns.map((column) => tableField(column, rules));
  const { like } = statement;
  if (statement.usingHive && !like) return createHiveTable(statement, fields, context);
  const definition = like ? await copyDefinition(statement, like, context) : definitionOf(statement, fields);
  return createOrReplace(statement, definition, context);
}

/**
 * `CREATE` or `REPLACE TABLE … AS`, for a query with these fields. `write` gets the table as it will be, writes files
 * through its `io`, and returns the actions to commit with it. It is not called if `IF NOT EXISTS` finds the table.
 */
export async function createTableAs(
  statement: ast.CreateAs,
  fields: readonly QueriedField[],
  context: StatementContext,
  write: (table: Table) => Actions | Promise<Actions>,
): Promise<StatementResult> {
  return createOrReplace(statement, definitionOf(statement, queriedColumns(statement, fields)), context, write);
}

export function queriedColumns(statement: ast.CreateAs, fields: readonly QueriedField[]): NestedField[] {
  if (statement.columns.length > 0) {
    throw new BergyError('ANALYSIS', 'A table that is made from a query takes its columns from the query.', {
      hint: 'Leave the column types out, and use CAST and AS in the query.',
      position: statement.columns[0].at,
    });
  }
  return fields.map(({ doc, ...field }) => ({ ...tableField(field, statement), ...(doc !== undefined && { doc }) }));
}
