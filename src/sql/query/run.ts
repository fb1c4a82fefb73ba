import type { Field } from '../../exec/types';
import type { Batch } from '../../formats/columns/batch';
import { sizeOfBatch } from '../../formats/columns/size';
import { BergyError } from '../../spec/errors';
import { analyseQuery } from '../analyse/query';
import { exactly, fieldsOf } from '../analyse/scope';
import type { Query } from '../ast/query';
import type { StatementContext, StatementResult } from '../context';
import { Planner } from './planner';

/** A larger result could end the worker that holds the session's state. */
const MAX_RESULT_GIB = 2;

export async function describeQuery(query: Query, context: StatementContext): Promise<Field[]> {
  return fieldsOf(analyseQuery(query, (await Planner.over(query, context)).env));
}

export async function runQuery(query: Query, context: StatementContext): Promise<StatementResult> {
  const planner = await Planner.over(query, context);
  const bound = analyseQuery(query, planner.env);
  const batches: Batch[] = [];
  let size = 0;
  for await (const batch of planner.stream(exactly(bound))) {
    batches.push(batch);
    size += sizeOfBatch(batch);
    if (size > MAX_RESULT_GIB * 2 ** 30) {
      throw new BergyError('LIMIT', `The result is larger than ${MAX_RESULT_GIB} GiB.`, {
        hint: 'Add a LIMIT, a filter or an aggregate.',
      });
    }
  }
  return { fields: fieldsOf(bound), batches };
}
