// Spark's pipe syntax. Each step becomes a clause of the query so far, or else a query around it.
import type { Position } from '../../spec/errors';
import type { Expr } from '../ast/expression';
import type { Query, QueryBody, Relation, Select } from '../ast/query';
import { distinctOrAll } from './calls';
import { expression, junction, namedExpression, sortItems } from './expressions';
import { action, after, choice, lacking, list, on, optional, otherwise, refuse, sees, unsupported } from './grammar';
import { dottedName, identifier } from './names';
import { pivot, unpivot } from './pivots';
import { NO_CTES, setOperation } from './queries';
import { join } from './relations';
import { selectAll } from './select';

function queryOf(body: QueryBody): Query {
  return { kind: 'query', at: body.at, ...NO_CTES, body, orderBy: [] };
}

/** The input as `SELECT * FROM … WHERE …`. If it has that form already, its tables keep their names. */
function opened(input: Query): Select {
  const { body, orderBy, limit, offset } = input;
  if (body.kind !== 'select' || !body.from || orderBy.length > 0 || limit || offset) return selectAll(input);
  const [item, ...others] = body.items;
  const isAll = item.kind === 'star' && item.qualifier.length + item.except.length + others.length === 0;
  return isAll && !body.distinct && !body.groupBy && !body.having && !body.qualify ? body : selectAll(input);
}

function relationOf(input: Query): Relation {
  return action(() => {
    const { from, where } = opened(input);
    return where ? input : from!;
  });
}

function aggregate(at: Position): Partial<Select> {
  const items =
    optional(
      () => list(namedExpression),
      () => !sees('GROUP BY'),
    ) ?? [];
  const keys = after('GROUP BY', () => list(namedExpression)) ?? [];
  return action(() => {
    const exprs = keys.map((key) => (key.kind === 'alias' ? key.operand : key));
    if (exprs.some((expr) => expr.kind === 'literal')) unsupported('GROUP BY with a position after AGGREGATE', at);
    if (keys.length + items.length === 0) refuse('SYNTAX', 'AGGREGATE needs an aggregate or a GROUP BY.', at);
    return { items: [...keys, ...items], groupBy: [{ kind: 'exprs', exprs }] };
  });
}

/** What follows `|>`. */
export function pipeStep(input: Query): Query {
  const select = (clauses: Partial<Select>): Query => action(() => queryOf({ ...opened(input), ...clauses }));
  const from = (relation: Relation): Query => queryOf(selectAll(relation));
  const star = (at: Position, except: string[][] = []): Expr => ({ kind: 'star', at, qualifier: [], except });
  const where = (): Query => {
    const test = expression();
    return select({ where: action(() => junction('and', [opened(input).where ?? [], test].flat())) });
  };
  const page = (limit: Expr | undefined, offset: Expr | undefined): Query => ({
    ...(input.limit || input.offset ? from(input) : input),
    limit,
    offset,
  });
  return choice<Query>(
    [
      on('WHERE', where),
      on('SELECT', () => select({ distinct: distinctOrAll(), items: list(namedExpression) })),
      on('EXTEND', (at) => select({ items: [star(at), ...list(namedExpression)] })),
      on('DROP', (at) => select({ items: [star(at, list(dottedName))] })),
      on('AGGREGATE', (at) => select(aggregate(at))),
      on('AS', (at) => from({ kind: 'aliased', at, input, alias: identifier() })),
      on('ORDER BY', () => ({ ...select({}), orderBy: sortItems() })),
      on('LIMIT', () => page(expression(), after('OFFSET', expression))),
      on('OFFSET', () => page(undefined, expression())),
      on('PIVOT', (at) => from(pivot(at, relationOf(input)))),
      on('UNPIVOT', (at) => from(unpivot(at, relationOf(input)))),
      otherwise(() => from(join(relationOf(input)))),
      otherwise(() => queryOf(setOperation(input))),
      lacking('SET', 'the pipe operator SET', 'Use EXTEND and DROP, or SELECT.'),
      lacking('TABLESAMPLE', 'the pipe operator TABLESAMPLE', 'Put it after the table in FROM.'),
    ],
    'a pipe operator such as WHERE, SELECT or AGGREGATE',
  );
}
