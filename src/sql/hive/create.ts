// `CREATE TABLE … USING hive`.
import { discover, inferShape, type Shape } from '../../maintenance/import/discover';
import type { Metastore } from '../../catalog/hive/metastore';
import { partitionValues } from '../../catalog/hive/paths';
import type { HiveDefinition } from '../../catalog/hive/table';
import { checkDistinctNames, columnAt } from '../../catalog/layout';
import { tableExistsAlready } from '../../catalog/names';
import type { HiveTarget } from '../../commit/hive';
import { formatNamed } from '../../formats/registry';
import type { FileIO } from '../../io/file-io';
import type { Job } from '../../runtime/job';
import { BergyError, hasCode } from '../../spec/errors';
import type { FileFormat } from '../../spec/files';
import { assignFreshIds } from '../../spec/schema';
import { isPrimitive, type NestedField } from '../../spec/types';
import { plural } from '../../spec/amounts';
import { analysisError } from '../analyse/errors';
import type { TableDefinition } from '../ast/ddl';
import type { StatementContext, StatementResult } from '../context';
import { tableAddress, tableKey } from '../names';
import { done } from '../result';
import { checkSettable } from '../statements/properties';
import { checkNoTransaction } from '../statements/transactions';

const FORMAT_KEYS = ['write.format.default', 'fileformat'];

function formatOf({ properties }: TableDefinition): FileFormat | undefined {
  const name = [...properties].find(([key]) => FORMAT_KEYS.includes(key.toLowerCase()))?.[1].toUpperCase();
  if (name === undefined) return undefined;
  const format = formatNamed(name);
  if (format) return format;
  throw new BergyError('UNSUPPORTED', `Bergy keeps a Hive table as Parquet, ORC or Avro files, and not as ${name}.`);
}

/** Partition columns move to the end, as in Spark. */
function divide(
  { partitionBy }: TableDefinition,
  given: readonly NestedField[],
): Pick<Shape, 'columns' | 'partitionColumns'> {
  const { fields } = assignFreshIds(given);
  checkDistinctNames(fields);
  const partitionColumns = partitionBy.map(({ column, transform }) => {
    const field = transform.kind === 'identity' && column.length === 1 && columnAt({ fields }, column).field;
    if (field && isPrimitive(field.type) && !['binary', 'fixed'].includes(field.type.kind)) return field;
    throw analysisError(
      `A Hive table is partitioned by whole columns whose values can name a folder, and ${column.join('.')} is not used so.`,
      'Add a column for the value, and fill it in each INSERT. Only Iceberg derives partitions from other columns.',
    );
  });
  const columns = fields.filter((field) => !partitionColumns.includes(field));
  if (columns.length === 0) throw analysisError('A Hive table needs a column that is not a partition column.');
  return { columns, partitionColumns };
}

/** The `key=value` folders that hold files now. */
export async function partitionsFound(
  io: FileIO,
  { location, partitionColumns }: Pick<HiveDefinition, 'location' | 'partitionColumns'>,
  job: Job,
): Promise<string[]> {
  const folders = [
    ...(
      await discover(
        io,
        location,
        job,
        partitionColumns.map(({ name }) => name),
      )
    ).partitions.keys(),
  ];
  folders.forEach((folder) => partitionValues(partitionColumns, folder));
  return partitionColumns.length === 0 ? [''] : folders;
}

async function shapeOf(
  statement: TableDefinition,
  fields: readonly NestedField[],
  { io }: Metastore,
  job: Job,
): Promise<Omit<Shape, 'location'>> {
  const [{ location }, format] = [statement, formatOf(statement)];
  if (location !== undefined && fields.length === 0 && statement.partitionBy.length === 0)
    return inferShape(io, location, format, job);
  const divided = divide(statement, fields);
  const none = divided.partitionColumns.length === 0 ? [''] : [];
  const partitions = location === undefined ? none : await partitionsFound(io, { ...divided, location }, job);
  return { ...divided, format: format ?? 'PARQUET', partitions };
}

/** With a `LOCATION` and no `fields`, the folder gives the columns. `fill` writes the rows of `AS SELECT`. */
export async function createHiveTable(
  statement: TableDefinition,
  fields: readonly NestedField[],
  context: StatementContext,
  fill?: (target: HiveTarget) => Promise<unknown>,
): Promise<StatementResult> {
  checkNoTransaction('create a table', context);
  checkSettable(statement.properties);
  const { catalog, identifier } = tableAddress(statement.table.parts, context.state);
  const [{ metastore }, { mode, location }, name] = [catalog, statement, tableKey(catalog, identifier)];
  if (!metastore)
    throw new BergyError('UNSUPPORTED', `Only the local catalog has Hive tables, and ${catalog.name} is another.`);
  if (mode.endsWith('replace'))
    throw analysisError('A Hive table cannot be replaced in one step.', 'Drop it, and then create it.');
  if (statement.sortBy.length + statement.identifierFields.length > 0 || fields.some((field) => field.required))
    throw analysisError('A Hive table has no sort order, primary key or NOT NULL.');
  const properties = new Map([...statement.properties].filter(([key]) => !FORMAT_KEYS.includes(key.toLowerCase())));
  let target: HiveTarget;
  try {
    if (await catalog.tableExists(identifier)) throw tableExistsAlready(identifier);
    if (fill && location !== undefined && (await metastore.io.list(location, context.job)).length > 0)
      throw analysisError(`The folder ${location} holds files, and AS SELECT needs an empty one.`);
    const shape = await shapeOf(statement, fields, metastore, context.job);
    target = { catalog, table: await metastore.create(identifier, { ...shape, location, properties }, context.job) };
  } catch (error) {
    if (mode !== 'create-if-not-exists' || !hasCode(error, 'ALREADY_EXISTS')) throw error;
    return done(`Table ${name} already exists, so nothing changed.`);
  }
  await fill?.(target).catch(async (error: unknown) => {
    await catalog.dropTable(identifier);
    throw error;
  });
  const { partitions, partitionColumns } = target.table.hive;
  const found =
    location === undefined || partitionColumns.length === 0 ? '' : `, with ${plural(partitions.length, 'partition')}`;
  return done(`Created the Hive table ${name}${found}.`);
}
