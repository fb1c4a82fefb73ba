import type { SortKey } from '../../exec/plan/plan';
import type { Scalar } from '../../exec/plan/scalar';
import { sameName } from '../../spec/quote';
import type { Expr, SortItem } from '../ast/expression';
import type { Alias, Place } from './context';
import { analysisError, at } from './errors';
import { analyseExpr } from './expression';
import { findName } from './names';
import { checkOrderable } from './typing';

function keyOf(expr: Scalar, { descending, nullsFirst = !descending }: SortItem): SortKey {
  checkOrderable(expr.type, 'ORDER BY');
  return { expr, descending, nullsFirst };
}

export function sortKey(item: SortItem, place: Place): SortKey {
  return at(item.expr, () => keyOf(analyseExpr(item.expr, place), item));
}

/** In `ORDER BY` and `GROUP BY`, a plain integer counts the items of the select list. */
export function byOrdinal(expr: Expr, items: readonly Alias[], clause: string): Scalar | undefined {
  if (expr.kind !== 'literal' || expr.type.kind !== 'int') return undefined;
  const item = items[(expr.value as number) - 1];
  if (item) return item.expr;
  throw analysisError(`${clause} ${expr.value} is not a position in the select list, which has ${items.length} items.`);
}

/** A query's `ORDER BY`, where the items of its select list come before the columns of its input. */
export function queryOrder(orderBy: readonly SortItem[], items: readonly Alias[], outside: Place): SortKey[] {
  const place: Place = { ...outside, clause: 'ORDER BY', aliases: items, prefersAlias: () => true };
  return orderBy.flatMap((item) =>
    at(item.expr, () => {
      const { expr } = item;
      const isAll =
        orderBy.length === 1 && expr.kind === 'name' && sameName(expr.parts.join('.'), 'all') && !findName(expr, place);
      if (isAll) return items.map((each) => keyOf(each.expr, item));
      return [keyOf(byOrdinal(expr, items, 'ORDER BY') ?? analyseExpr(expr, place), item)];
    }),
  );
}
