import type { Table } from '../../catalog/table';
import { append } from '../../commit/actions/append';
import { overwriteByFilter } from '../../commit/actions/overwrite-by-filter';
import { type HiveTarget, writeHiveRows } from '../../commit/hive';
import { writeDataFiles } from '../../commit/write/data-files';
import { project, type Plan } from '../../exec/plan/plan';
import { column } from '../../exec/plan/scalar';
import { TRUE } from '../../expr/expression';
import { currentSchema } from '../../spec/metadata';
import { analyseQuery } from '../analyse/query';
import { visible } from '../analyse/scope';
import type { CreateAs } from '../ast/ddl';
import type { StatementContext, StatementResult } from '../context';
import { createHiveTable } from '../hive/create';
import { Planner } from '../query/planner';
import { createTableAs, queriedColumns } from '../statements/create-table';
import { assign, rowItems } from './assign';
import { queriedRows } from './rows';

export async function runCreateAs(statement: CreateAs, context: StatementContext): Promise<StatementResult> {
  const planner = await Planner.over(statement.query, context);
  const query = analyseQuery(statement.query, planner.env);
  // As in Spark, a table's column that is selected as it is keeps its comment.
  const columns = visible(query.columns).map(({ name, attribute: { id, type } }) => ({
    name,
    type,
    doc: planner.sources.find(({ fields }) => fields.has(id))?.fields.get(id)?.doc,
  }));
  // A Hive table has its partition columns last, so columns go by name.
  const planFor = ({ metadata }: Table): Plan => {
    const { fields } = currentSchema(metadata);
    const given = new Map(visible(query.columns).map(({ name, attribute }) => [name, attribute]));
    const values = fields.map(({ name, type }) => assign(column(given.get(name)!), type, name, 'by-position'));
    return project(query.plan, rowItems(fields, values));
  };
  if (statement.usingHive) {
    const fill = (target: HiveTarget): Promise<number> =>
      writeHiveRows(target, planner.stream(planFor(target.table)), undefined, context);
    return createHiveTable(statement, queriedColumns(statement, columns), context, fill);
  }
  return createTableAs(statement, columns, context, async (table) => {
    const files = await writeDataFiles(table, queriedRows(planner, planFor(table), context.job), context.job);
    // Spark records an overwrite whenever the statement says REPLACE, even of a table that did not exist.
    return statement.mode.endsWith('replace') ? overwriteByFilter(TRUE, files) : append(files);
  });
}
