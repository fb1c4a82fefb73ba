import type { Position } from '../../spec/errors';
import type { Expr, SortItem } from '../ast/expression';
import type { Cte, Query, QueryBody, Relation, Select, SetOperation } from '../ast/query';
import { expression, sortItems } from './expressions';
import {
  accept,
  action,
  after,
  choice,
  fold,
  here,
  list,
  meanings,
  on,
  optional,
  optionalChoice,
  otherwise,
  parens,
  refuse,
  rule,
  sees,
} from './grammar';
import { standsAlone } from './lookahead';
import { identifier, identifierList, tableName } from './names';
import { intLiteral } from './numbers';
import { pipeStep } from './pipes';
import { fromClause, inlineTable } from './relations';
import { selectAll, selectClauses, windowClause } from './select';

export interface WithClause {
  readonly ctes: readonly Cte[];
  readonly recursive: boolean;
}

export const NO_CTES: WithClause = { ctes: [], recursive: false };

function cte(): Cte {
  const [at, name] = [here(), identifier()];
  const columns = optional(identifierList, () => sees(',', 3) || sees(')', 3));
  const levels = after('MAX RECURSION LEVEL', intLiteral);
  accept('AS');
  return { at, name, columns, levels, query: parens(query) };
}

function checkDistinct(ctes: readonly Cte[]): void {
  const seen = new Set<string>();
  for (const { name, at } of ctes) {
    if (seen.has(name.toLowerCase())) refuse('ANALYSIS', `WITH defines ${name} twice.`, at);
    seen.add(name.toLowerCase());
  }
}

export const withClause = rule('withClause', (): WithClause => {
  const clause = after('WITH', () => ({ recursive: accept('RECURSIVE', () => !standsAlone()), ctes: list(cte) }));
  action(() => checkDistinct(clause?.ctes ?? []));
  return clause ?? NO_CTES;
});

function valuesBody(): QueryBody {
  const relation = inlineTable();
  return relation.kind === 'values' ? relation : selectAll(relation);
}

/** What follows the `FROM` clause of a query that starts with it. */
export function afterFrom(from: Relation): Select {
  const select = optional(selectClauses);
  return action(() => {
    if (select?.from) refuse('SYNTAX', 'This query already has a FROM clause, before its SELECT.', select.from.at);
    return select ? { ...select, from } : selectAll(from);
  });
}

const queryPrimary = rule('queryPrimary', (): QueryBody =>
  choice<QueryBody>(
    [
      otherwise(selectClauses),
      otherwise(valuesBody),
      otherwise(() => parens(query)),
      on('TABLE', () => selectAll(tableName())),
      on('FROM', () => afterFrom(fromClause())),
    ],
    'a query',
  ),
);

const SET_OPERATORS = meanings({ UNION: 'union', INTERSECT: 'intersect', EXCEPT: 'except', MINUS: 'except' });
const QUANTIFIERS = meanings({ ALL: true, DISTINCT: false });

export function setOperation(left: QueryBody, right: () => QueryBody = queryPrimary): SetOperation {
  const [at, op, all] = [here(), choice(SET_OPERATORS), optionalChoice(QUANTIFIERS) === true];
  return { kind: 'set', at, op, all, left, right: right() };
}

/** `INTERSECT` binds more tightly than the others. */
function intersections(first: QueryBody): QueryBody {
  return fold(first, (left) =>
    optional(
      () => setOperation(left),
      () => sees('INTERSECT'),
    ),
  );
}

function unions(first: QueryBody): QueryBody {
  return fold(intersections(first), (left) => optional(() => setOperation(left, () => intersections(queryPrimary()))));
}

function ascending(): SortItem[] {
  return list(expression).map((expr) => ({ expr, descending: false }));
}

function limit(): Expr | undefined {
  return choice([on('ALL', () => undefined), otherwise(expression)], 'a number of rows');
}

/** The rest of a query whose first `SELECT` has been parsed. */
export function finishQuery(at: Position, clause: WithClause, first: QueryBody): Query {
  const rows = unions(first);
  const ordered = optionalChoice([on('ORDER BY', sortItems), on('CLUSTER BY', ascending)]);
  // One tab is one partition, so there is nothing to distribute.
  after('DISTRIBUTE BY', ascending, () => !ordered);
  const orderBy = after('SORT BY', sortItems, () => !ordered) ?? ordered ?? [];
  const windows = optional(windowClause, () => rows.kind === 'select');
  const body = windows && rows.kind === 'select' ? { ...rows, windows: [...rows.windows, ...windows] } : rows;
  const paging = { limit: after('LIMIT', limit), offset: after('OFFSET', expression) };
  const plain: Query = { kind: 'query', at, ...NO_CTES, body, orderBy, ...paging };
  return { ...fold(plain, (input) => after('|>', () => pipeStep(input))), at, ...clause };
}

export function queryAfter(at: Position, clause: WithClause): Query {
  return finishQuery(at, clause, queryPrimary());
}

export const query = rule('query', (): Query => queryAfter(here(), withClause()));
