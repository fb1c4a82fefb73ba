import type { Stream } from '../../exec/operators/stream';
import type { Field } from '../../exec/types';
import { analyseRelation } from '../analyse/relation';
import { exactly, fieldsOf } from '../analyse/scope';
import type { TableName } from '../ast/query';
import type { StatementContext } from '../context';
import { Planner } from './planner';

export interface NamedRows {
  readonly fields: readonly Field[];
  /** Runs the query. The batches have a column for each field. */
  stream(): Stream;
}

/** `SELECT *` from a view or a table that a procedure's argument names. */
export async function rowsNamed(parts: readonly string[], context: StatementContext): Promise<NamedRows> {
  const name: TableName = { kind: 'table', parts, at: { line: 1, column: 1 } };
  const planner = await Planner.over(name, context);
  const bound = analyseRelation(name, planner.env);
  return { fields: fieldsOf(bound), stream: () => planner.stream(exactly(bound)) };
}
