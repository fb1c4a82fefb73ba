// The statements that mean something else for a Hive table than for an Iceberg one.
import { partitionFolder, partitionValues } from '../../catalog/hive/paths';
import type { HiveDefinition } from '../../catalog/hive/table';
import { updateSchema } from '../../commit/actions/update-schema';
import { emptyPartitions, type HiveTarget } from '../../commit/hive';
import { Transaction } from '../../commit/transaction';
import { simplify } from '../../exec/optimize/simplify';
import { STRING } from '../../exec/types';
import { partitionsMatching } from '../../scan/hive';
import { plural } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { currentSchema } from '../../spec/metadata';
import { compareStrings } from '../../spec/values';
import { analysisError } from '../analyse/errors';
import { analyseCondition } from '../analyse/expression';
import type { AlterTable, TableChange } from '../ast/ddl';
import type { StatementOf, Truncate } from '../ast/statement';
import type { StatementContext, StatementResult } from '../context';
import { tableKey } from '../names';
import { Planner } from '../query/planner';
import { scanFilter } from '../query/scan-filter';
import { done, rowsResult } from '../result';
import { schemaChanges } from '../statements/alter-columns';
import { checkSettable, sortedByKey } from '../statements/properties';
import { createText, propertiesResult } from '../statements/show-table';
import { checkNoTransaction } from '../statements/transactions';
import { partitionCondition } from '../statements/truncate';
import { partitionsFound } from './create';
import { hiveReadTarget } from './resolve';

function nameOf({ catalog, table }: HiveTarget): string {
  return tableKey(catalog, table.identifier);
}

export function showHivePartitions(target: HiveTarget): StatementResult {
  const { partitionColumns, partitions } = target.table.hive;
  if (partitionColumns.length === 0) throw analysisError(`Table ${nameOf(target)} is not partitioned.`);
  const spelled = partitions.map((folder) =>
    partitionFolder(partitionColumns, partitionValues(partitionColumns, folder)),
  );
  return rowsResult(
    { partition: STRING },
    [...new Set(spelled)].sort(compareStrings).map((each) => [each]),
  );
}

function shownProperties({ properties }: HiveDefinition): (readonly [string, string])[] {
  return sortedByKey(properties).filter(([key]) => key !== 'comment');
}

export function showHiveProperties(target: HiveTarget, { key }: StatementOf<'show-properties'>): StatementResult {
  return propertiesResult(`Table ${nameOf(target)}`, shownProperties(target.table.hive), key);
}

export function showCreateHiveTable(target: HiveTarget): StatementResult {
  const { hive } = target.table;
  const text = createText(target, `USING hive\nSTORED AS ${hive.format}`, shownProperties(hive));
  return rowsResult({ createtab_stmt: STRING }, [[text]]);
}

async function definitionChange(
  { catalog, table }: HiveTarget,
  change: TableChange,
  context: StatementContext,
): Promise<(newest: HiveDefinition) => HiveDefinition> {
  switch (change.kind) {
    case 'set-properties':
      checkSettable(change.properties, 'alter');
      return (newest) => ({ ...newest, properties: new Map([...newest.properties, ...change.properties]) });
    case 'unset-properties':
      return (newest) => ({
        ...newest,
        properties: new Map([...newest.properties].filter(([key]) => !change.keys.includes(key))),
      });
    case 'add-columns':
    case 'change-columns':
    case 'drop-columns':
    case 'replace-columns': {
      // Iceberg's rules work out the new columns, in a transaction that is never committed.
      const before = currentSchema(table.metadata);
      const draft = Transaction.begin(catalog, { ...table, readOnly: false });
      await draft.stage(updateSchema(schemaChanges(before, change, context)), { job: context.job });
      const { fields } = currentSchema(draft.table.metadata);
      const partitionColumns = before.fields.slice(table.hive.columns.length).map(({ id, name }) => {
        const field = fields.find((each) => each.id === id);
        if (field?.name === name) return field;
        throw analysisError(`The partition column ${name} is in the names of folders, so it cannot be renamed.`);
      });
      const columns = fields.filter((field) => !partitionColumns.includes(field));
      if (columns.length === 0) throw analysisError('A Hive table needs a column that is not a partition column.');
      return (newest) => ({ ...newest, columns, partitionColumns });
    }
    default:
      throw new BergyError('ANALYSIS', 'Only the columns and the properties of a Hive table can change.', {
        hint: 'CALL system.migrate(table) turns it into an Iceberg table, which can.',
      });
  }
}

export async function alterHiveTable(
  target: HiveTarget,
  { change }: AlterTable,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('change a Hive table', context);
  await target.catalog.metastore!.update(target.table, await definitionChange(target, change, context));
  if (change.kind.endsWith('properties')) return done(`Changed the properties of ${nameOf(target)}.`);
  return done(`Changed the columns of ${nameOf(target)}. Its files are read by name, and keep their old names.`);
}

export async function truncateHiveTable(
  target: HiveTarget,
  statement: Truncate,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('change a Hive table', context);
  const planner = new Planner(context);
  const source = planner.addSource(hiveReadTarget(target));
  const where = partitionCondition(statement, target.table);
  const place = { env: planner.env, clause: 'PARTITION', columns: source.bound.columns };
  const { filter, exact } = scanFilter(where ? [simplify(analyseCondition(where, place))] : [], source);
  if (!exact) throw analysisError("PARTITION can only compare a column with a constant of the column's type.");
  const folders = partitionsMatching(target.table, filter);
  const files = await emptyPartitions(target, folders, statement.drop ?? false, context);
  return done(`Deleted ${plural(files, 'file')} of ${nameOf(target)}. No snapshot can bring them back.`);
}

/** Without `PURGE` the files stay, as an Iceberg table's do. So do those outside the warehouse. */
export async function dropHiveTable(
  target: HiveTarget,
  { purge }: StatementOf<'drop-table'>,
  context: StatementContext,
): Promise<StatementResult> {
  checkNoTransaction('drop a table', context);
  const { catalog, table } = target;
  const files =
    purge && !table.readOnly ? await emptyPartitions(target, table.hive.partitions, false, context) : undefined;
  await catalog.dropTable(table.identifier);
  return done(
    `Dropped table ${nameOf(target)}${files === undefined ? '. Its files were kept' : ` and deleted ${plural(files, 'file')}`}.`,
  );
}

/** Also `MSCK REPAIR TABLE`. */
export async function refreshHiveTable(
  target: HiveTarget,
  _: unknown,
  { job }: StatementContext,
): Promise<StatementResult> {
  const { catalog, table } = target;
  const known = new Set(table.hive.partitions);
  const found = (await partitionsFound(table.io, table.hive, job)).filter((folder) => !known.has(folder));
  await catalog.metastore!.update(table, (newest) => ({
    ...newest,
    partitions: [...new Set([...newest.partitions, ...found])],
  }));
  return done(`Refreshed table ${nameOf(target)}, and found ${plural(found.length, 'new partition')}.`);
}
