// A whole query: WITH, its body, ORDER BY and LIMIT.
import { limit } from '../../exec/plan/plan';
import { column } from '../../exec/plan/scalar';
import type { Expr } from '../ast/expression';
import type { Query, QueryBody } from '../ast/query';
import type { Environment } from './context';
import { withCtes } from './cte';
import { at } from './errors';
import { analyseExpr } from './expression';
import { queryOrder } from './order';
import type { Bound } from './scope';
import { analyseSelect, sorted } from './select';
import { analyseSetOperation } from './set-operation';
import { constantInteger } from './typing';
import { analyseValues } from './values';

export function analyseBody(body: QueryBody, env: Environment): Bound {
  return at(body, () => {
    switch (body.kind) {
      case 'select':
        return analyseSelect(body, [], env);
      case 'set':
        return analyseSetOperation(body, env);
      case 'values':
        return analyseValues(body, env);
      case 'query':
        return analyseQuery(body, env);
    }
  });
}

export function rowCount(expr: Expr, clause: string, env: Environment): number {
  return at(expr, () => constantInteger(analyseExpr(expr, { env, clause, columns: [] }), clause, 0));
}

function ordered({ body, orderBy }: Query, env: Environment): Bound {
  if (body.kind === 'select') return at(body, () => analyseSelect(body, orderBy, env));
  // Parentheses alone do not hide a query's input from the ORDER BY after them.
  if (body.kind === 'query' && orderBy.length > 0 && !body.limit && !body.offset)
    return analyseQuery({ ...body, orderBy }, env);
  const { plan, columns } = analyseBody(body, env);
  const items = columns.map(({ name, attribute }) => ({ name, expr: column(attribute) }));
  return { plan: sorted(plan, queryOrder(orderBy, items, { env, clause: 'ORDER BY', columns })), columns };
}

export function analyseQuery(query: Query, outside: Environment): Bound {
  const env = withCtes(query, outside);
  const bound = ordered(query, env);
  if (!query.limit && !query.offset) return bound;
  const count = query.limit ? rowCount(query.limit, 'LIMIT', env) : Infinity;
  return { ...bound, plan: limit(bound.plan, count, query.offset ? rowCount(query.offset, 'OFFSET', env) : 0) };
}
