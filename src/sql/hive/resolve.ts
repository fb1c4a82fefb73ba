import type { HiveTarget } from '../../commit/hive';
import { hasCode } from '../../spec/errors';
import { currentSchema } from '../../spec/metadata';
import type { TableName } from '../ast/query';
import type { SessionState, StatementContext, StatementResult } from '../context';
import { partsOf, tableAddress } from '../names';
import { type ReadTarget, resolveRead } from '../tables';
import { findTemporaryView } from '../views/view';

export async function findHiveTable(parts: readonly string[], state: SessionState): Promise<HiveTarget | undefined> {
  if (findTemporaryView(parts, state)) return undefined;
  const { catalog, identifier } = tableAddress(parts, state);
  const table = await catalog.metastore?.find(identifier);
  return table && { catalog, table };
}

export function hiveReadTarget({ catalog, table }: HiveTarget): ReadTarget {
  return { catalog, table, schema: currentSchema(table.metadata), qualifier: partsOf(catalog, table.identifier) };
}

/** As `resolveRead`, for a statement that can read a Hive table too. */
export async function resolveAnyRead(
  name: TableName,
  timestampMs: number | undefined,
  context: StatementContext,
): Promise<ReadTarget> {
  try {
    return await resolveRead(name, timestampMs, context);
  } catch (error) {
    const target = hasCode(error, 'ANALYSIS') && !name.asOf && (await findHiveTable(name.parts, context.state));
    if (target) return hiveReadTarget(target);
    throw error;
  }
}

/** Sends a statement whose table is a Hive table to a runner of its own. */
export function orHive<S extends { readonly table: TableName }>(
  ofIceberg: (statement: S, context: StatementContext) => Promise<StatementResult>,
  ofHive: (target: HiveTarget, statement: S, context: StatementContext) => StatementResult | Promise<StatementResult>,
): (statement: S, context: StatementContext) => Promise<StatementResult> {
  return async (statement, context) => {
    const target = await findHiveTable(statement.table.parts, context.state);
    return target ? ofHive(target, statement, context) : ofIceberg(statement, context);
  };
}
