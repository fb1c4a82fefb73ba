import { bounded } from '../../exec/memory';
import type { Field } from '../../exec/types';
import { toArray } from '../../spec/collections';
import { analyseQuery } from '../analyse/query';
import { exactly, fieldsOf } from '../analyse/scope';
import type { Query } from '../ast/query';
import type { StatementContext, StatementResult } from '../context';
import { Planner } from './planner';

export async function describeQuery(query: Query, context: StatementContext): Promise<Field[]> {
  return fieldsOf(analyseQuery(query, (await Planner.over(query, context)).env));
}

export async function runQuery(query: Query, context: StatementContext): Promise<StatementResult> {
  const planner = await Planner.over(query, context);
  const bound = analyseQuery(query, planner.env);
  const hint = 'Add a LIMIT, a filter or an aggregate.';
  const batches = await toArray(bounded(planner.stream(exactly(bound)), 'The result', hint));
  return { fields: fieldsOf(bound), batches };
}
