import { append } from '../../commit/actions/append';
import { overwriteByFilter } from '../../commit/actions/overwrite-by-filter';
import { writeDataFiles } from '../../commit/write/data-files';
import { project } from '../../exec/plan/plan';
import { column } from '../../exec/plan/scalar';
import { TRUE } from '../../expr/expression';
import { currentSchema } from '../../spec/metadata';
import { analyseQuery } from '../analyse/query';
import { fieldsOf, visible } from '../analyse/scope';
import type { CreateAs } from '../ast/ddl';
import type { StatementContext, StatementResult } from '../context';
import { Planner } from '../query/planner';
import { createTableAs } from '../statements/create-table';
import { assign, rowItems } from './assign';

export async function runCreateAs(statement: CreateAs, context: StatementContext): Promise<StatementResult> {
  const planner = await Planner.over(statement.query, context);
  const query = analyseQuery(statement.query, planner.env);
  return createTableAs(statement, fieldsOf(query), context, async (table) => {
    const { fields } = currentSchema(table.metadata);
    const values = visible(query.columns).map(({ attribute }, i) =>
      assign(column(attribute), fields[i].type, fields[i].name, 'by-position'),
    );
    const files = await writeDataFiles(
      table,
      planner.stream(project(query.plan, rowItems(fields, values))),
      context.job,
    );
    // Spark records an overwrite whenever the statement says REPLACE, even of a table that did not exist.
    return statement.mode.endsWith('replace') ? overwriteByFilter(TRUE, files) : append(files);
  });
}
