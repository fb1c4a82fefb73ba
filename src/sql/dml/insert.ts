import { append } from '../../commit/actions/append';
import { overwriteByFilter } from '../../commit/actions/overwrite-by-filter';
import { replacePartitions } from '../../commit/actions/replace-partitions';
import { type HiveTarget, writeHiveRows } from '../../commit/hive';
import { writeDataFiles } from '../../commit/write/data-files';
import { simplify } from '../../exec/optimize/simplify';
import { compare, constantOf, convert, literal } from '../../exec/plan/build';
import { project, type Plan } from '../../exec/plan/plan';
import { column, type Scalar } from '../../exec/plan/scalar';
import { VOID } from '../../exec/types';
import type { Expression } from '../../expr/expression';
import { sumOf } from '../../spec/collections';
import { currentSpec } from '../../spec/metadata';
import { sameName } from '../../spec/quote';
import type { NestedField } from '../../spec/types';
import { plural } from '../../spec/amounts';
import { analysisError, at } from '../analyse/errors';
import { analyseCondition, analyseExpr, explicitCast } from '../analyse/expression';
import { fieldIndex } from '../analyse/names';
import { analyseQuery } from '../analyse/query';
import { type Bound, visible } from '../analyse/scope';
import type { Insert, MultiInsert } from '../ast/dml';
import type { Expr } from '../ast/expression';
import type { Query } from '../ast/query';
import type { StatementContext, StatementResult } from '../context';
import { findHiveTable, hiveReadTarget } from '../hive/resolve';
import { Planner } from '../query/planner';
import { scanFilter } from '../query/scan-filter';
import { done } from '../result';
import { OVERWRITE_MODE } from '../statements/settings';
import { checkNoTransaction } from '../statements/transactions';
import { type ReadTarget, withWrite, type WriteTarget } from '../tables';
import { assign, isDefault, omitted, rowItems } from './assign';
import { queriedRows } from './rows';

/** A column of the query that is named `default` is not the keyword. */
function withDefaults({ query, columns, byName }: Insert, open: readonly NestedField[]): Query {
  const { body } = query;
  const filled = (expr: Expr, i: number): Expr => {
    if (!isDefault(expr)) return expr;
    const field = columns ? open.find(({ name }) => sameName(name, columns[i]?.parts.join('.') ?? '')) : open[i];
    const value = byName ? null : (field?.writeDefault ?? null);
    return { kind: 'literal', type: value === null ? VOID : field!.type, value, at: expr.at };
  };
  if (body.kind === 'values') return { ...query, body: { ...body, rows: body.rows.map((row) => row.map(filled)) } };
  return body.kind === 'select' && !body.from ? { ...query, body: { ...body, items: body.items.map(filled) } } : query;
}

/** The constants of the `PARTITION` clause. */
function staticValues(
  { partition }: Insert,
  { table, schema }: ReadTarget,
  { env }: Planner,
): Map<NestedField, Scalar> {
  const identities = currentSpec(table.metadata).fields.filter((field) => field.transform.kind === 'identity');
  const values = new Map<NestedField, Scalar>();
  for (const item of partition) {
    at(item, () => {
      const field = schema.fields[fieldIndex(schema.fields, item.column, 'column')];
      if (!identities.some(({ sourceId }) => sourceId === field.id)) {
        throw analysisError(
          `${field.name} is not a partition column.`,
          'PARTITION names columns that the table is partitioned by as they are.',
        );
      }
      if (values.has(field)) throw analysisError(`PARTITION names ${field.name} twice.`);
      if (!item.value) return;
      const given = explicitCast(analyseExpr(item.value, { env, clause: 'PARTITION', columns: [] }), field.type);
      const value = constantOf(convert(given, field.type));
      if (value === undefined) throw analysisError('A value in PARTITION must be a constant.');
      values.set(field, literal(value, field.type));
    });
  }
  return values;
}

/** The field that each column of the query goes to. */
function destinations(
  insert: Insert,
  fields: readonly NestedField[],
  open: readonly NestedField[],
  names: readonly string[],
): readonly NestedField[] {
  const listed = insert.byName ? names.map((name) => ({ parts: [name], at: insert.query.at })) : insert.columns;
  const chosen = new Set<NestedField>();
  for (const path of listed ?? []) {
    at(path, () => {
      const field = fields[fieldIndex(fields, path.parts.join('.'), 'column')];
      if (chosen.has(field) || !open.includes(field)) throw analysisError(`The statement gives ${field.name} twice.`);
      chosen.add(field);
    });
  }
  const wanted = listed ? [...chosen] : open;
  if (wanted.length === names.length) return wanted;
  throw analysisError(
    `The statement gives ${names.length} values for the ${wanted.length} columns ${wanted.map((field) => field.name).join(', ')}.`,
    'To leave columns out, list the others after the name of the table.',
  );
}

function rowsToWrite(
  insert: Insert,
  fields: readonly NestedField[],
  constants: ReadonlyMap<NestedField, Scalar>,
  query: Bound,
): Plan {
  const columns = visible(query.columns);
  const open = fields.filter((field) => !constants.has(field));
  const values = new Map(constants);
  destinations(
    insert,
    fields,
    open,
    columns.map((each) => each.name),
  ).forEach((field, i) => {
    values.set(
      field,
      assign(column(columns[i].attribute), field.type, field.name, insert.byName ? 'by-name' : 'by-position'),
    );
  });
  return project(
    query.plan,
    rowItems(
      fields,
      fields.map((field) => values.get(field) ?? omitted(field)),
    ),
  );
}

/** The rows that a static overwrite replaces. */
function replacedRows(
  { replaceWhere }: Insert,
  target: WriteTarget,
  constants: ReadonlyMap<NestedField, Scalar>,
  planner: Planner,
): Expression {
  const source = planner.addSource(target);
  const conditions = [...constants].map(([field, value]) => compare('<=>', column(source.attributeOf(field)), value));
  if (replaceWhere)
    conditions.push(
      simplify(
        analyseCondition(replaceWhere, { env: planner.env, clause: 'REPLACE WHERE', columns: source.bound.columns }),
      ),
    );
  const { filter, exact } = scanFilter(conditions, source);
  if (!exact)
    throw analysisError(
      'REPLACE WHERE can only compare columns with constants.',
      'Use DELETE and then INSERT, in a transaction.',
    );
  return filter;
}

async function planInsert(
  insert: Insert,
  target: ReadTarget,
  context: StatementContext,
): Promise<{ planner: Planner; constants: Map<NestedField, Scalar>; plan: Plan }> {
  const planner = await Planner.over(insert.query, context, target);
  const constants = staticValues(insert, target, planner);
  const query = withDefaults(
    insert,
    target.schema.fields.filter((field) => !constants.has(field)),
  );
  const plan = at(query, () => rowsToWrite(insert, target.schema.fields, constants, analyseQuery(query, planner.env)));
  return { planner, constants, plan };
}

/** As in Hive, an overwrite replaces the partitions that get rows, or the one that `PARTITION` spells out in full. */
async function insertIntoHive(target: HiveTarget, insert: Insert, context: StatementContext): Promise<number> {
  checkNoTransaction('write to a Hive table', context);
  if (insert.replaceWhere)
    throw analysisError('REPLACE WHERE does not apply to a Hive table.', 'Write INSERT OVERWRITE.');
  const read = hiveReadTarget(target);
  const { planner, constants, plan } = await planInsert(insert, read, context);
  const values = read.schema.fields.slice(target.table.hive.columns.length).map((field) => constants.get(field));
  const partition = values.every((value) => value !== undefined)
    ? values.map((value) => constantOf(value)!)
    : undefined;
  return writeHiveRows(target, planner.stream(plan), insert.overwrite ? { partition } : undefined, context);
}

async function insertIntoIceberg(insert: Insert, context: StatementContext): Promise<number> {
  const isDynamic = !insert.replaceWhere && context.state.settings.get(OVERWRITE_MODE)?.toLowerCase() === 'dynamic';
  let written = 0;
  await withWrite(insert.table.parts, insert.table.at, context, async (target) => {
    const { planner, constants, plan } = await planInsert(insert, target, context);
    const replaced = insert.overwrite && !isDynamic ? replacedRows(insert, target, constants, planner) : undefined;
    const files = await writeDataFiles(target.table, queriedRows(planner, plan, context.job), context.job);
    written = sumOf(files, (file) => file.recordCount);
    const { branch, wapId } = target;
    if (replaced) return overwriteByFilter(replaced, files, { branch, wapId });
    return (insert.overwrite ? replacePartitions : append)(files, { branch, wapId });
  });
  return written;
}

export async function runInsert(insert: Insert, context: StatementContext): Promise<StatementResult> {
  const hive = await findHiveTable(insert.table.parts, context.state);
  const written = await (hive ? insertIntoHive(hive, insert, context) : insertIntoIceberg(insert, context));
  return done(`${insert.overwrite ? 'Overwrote with' : 'Inserted'} ${plural(written, 'row')}.`);
}

export async function runMultiInsert({ inserts }: MultiInsert, context: StatementContext): Promise<StatementResult> {
  const messages: (string | undefined)[] = [];
  for (const insert of inserts) messages.push((await runInsert(insert, context)).message);
  return done(messages.join(' '));
}
