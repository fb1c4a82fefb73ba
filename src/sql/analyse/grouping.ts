// GROUP BY: its keys and sets, and what the expressions above it may still read.
import { everyPart, isNested } from '../../exec/coercion';
import { literal } from '../../exec/plan/build';
import { idsOf, outputOf, passThrough, type Item, type Plan } from '../../exec/plan/plan';
import { attribute, column, fingerprint, hasSubquery, mapArgs, type Scalar } from '../../exec/plan/scalar';
import { columnsOf, substitute } from '../../exec/plan/walk';
import { INT, type DataType } from '../../exec/types';
import { BergyError } from '../../spec/errors';
import type { Expr } from '../ast/expression';
import type { GroupingElement, Select } from '../ast/query';
import type { Aggregates, GroupingCall } from './aggregates';
import { generatorOf } from './call';
import type { Place, SelectItem } from './context';
import { analysisError, at } from './errors';
import { analyseExpr } from './expression';
import { byOrdinal } from './order';
import type { Bound } from './scope';
import { checkOrderable } from './typing';

const MAX_SETS = 4096;

export interface Grouping {
  readonly keys: readonly Scalar[];
  /** With `ROLLUP`, `CUBE` or `GROUPING SETS`: the positions of the keys in each set. */
  readonly sets?: readonly (readonly number[])[];
}

function product<T>(a: readonly T[][], b: readonly T[][]): T[][] {
  if (a.length * b.length > MAX_SETS)
    throw new BergyError('LIMIT', `GROUP BY has more than ${MAX_SETS} grouping sets.`);
  return a.flatMap((left) => b.map((right) => [...left, ...right]));
}

function setsOf(element: GroupingElement, keyOf: (expr: Expr) => number): number[][] {
  if (element.kind === 'exprs') return [element.exprs.map(keyOf)];
  if (element.kind === 'sets') {
    element.keys?.forEach(keyOf);
    return element.sets.flatMap((each) => setsOf(each, keyOf));
  }
  const items = element.items.map((item) => item.map(keyOf));
  if (element.kind === 'cube') return items.reduce<number[][]>((sets, item) => product(sets, [item, []]), [[]]);
  return [...items.keys(), items.length].map((dropped) => items.slice(0, items.length - dropped).flat());
}

function syntaxText(expr: Expr): string {
  return JSON.stringify(expr, (key, value) =>
    key === 'at' ? undefined : typeof value === 'bigint' ? `${value}` : value,
  );
}

/** No two subqueries are equal once analysed, so a key that has one is found among the items by its syntax. */
function asSelected(key: Scalar, expr: Expr, items: readonly SelectItem[]): Scalar {
  if (!hasSubquery(key)) return key;
  return items.find(({ written }) => syntaxText(written) === syntaxText(expr))?.expr ?? key;
}

/** `place` has the select list as its aliases, and its aggregates and windows. */
export function analyseGrouping(
  groupBy: NonNullable<Select['groupBy']>,
  items: readonly SelectItem[],
  place: Place,
): Grouping {
  const isComputed = (scalar: Scalar): boolean =>
    !!(place.aggregates?.isReadBy(scalar) || place.windows?.isReadBy(scalar));
  const generated = columnsOf(items.filter((item) => generatorOf(item.written)).map((item) => item.expr));
  const isGenerated = (scalar: Scalar): boolean => [...columnsOf([scalar]).keys()].some((id) => generated.has(id));
  if (groupBy === 'all')
    return { keys: items.map((item) => item.expr).filter((expr) => !isComputed(expr) && !isGenerated(expr)) };
  const keys: Scalar[] = [];
  const positions = new Map<string, number>();
  const inner: Place = { env: place.env, clause: 'GROUP BY', columns: place.columns, aliases: items };
  const keyOf = (expr: Expr): number =>
    at(expr, () => {
      const key = byOrdinal(expr, items, 'GROUP BY') ?? asSelected(analyseExpr(expr, inner), expr, items);
      if (isComputed(key) || isGenerated(key))
        throw analysisError('GROUP BY cannot name an aggregate, a window function or a generator.');
      if (!positions.has(fingerprint(key))) positions.set(fingerprint(key), keys.push(key) - 1);
      return positions.get(fingerprint(key))!;
    });
  const sets = groupBy.reduce<number[][]>((all, element) => product(all, setsOf(element, keyOf)), [[]]);
  return groupBy.every((element) => element.kind === 'exprs') ? { keys } : { keys, sets };
}

/** One bit for each argument, set where this grouping set leaves it out. */
function groupingBits(
  { attribute: { type }, args }: GroupingCall,
  keys: readonly Scalar[],
  set: readonly number[],
): Scalar {
  const positions = (args.length > 0 ? args : keys).map((arg) =>
    keys.findIndex((key) => fingerprint(key) === fingerprint(arg)),
  );
  if (positions.includes(-1))
    throw analysisError('The arguments of grouping and grouping_id must be keys of the GROUP BY.');
  const bits = positions.reduce((sum, position) => sum * 2n + (set.includes(position) ? 0n : 1n), 0n);
  return literal(type.kind === 'long' ? bits : Number(bits), type);
}

function holdsVariant(type: DataType): boolean {
  return type.kind === 'variant' || (isNested(type) && !everyPart(type, type, (part) => !holdsVariant(part)));
}

function aggregation(input: Plan, keys: readonly Item[], { sets }: Grouping, { calls, groupings }: Aggregates): Plan {
  if (!sets) {
    if (groupings.length > 0) throw analysisError('grouping and grouping_id need ROLLUP, CUBE or GROUPING SETS.');
    return { kind: 'aggregate', input, keys, aggregates: calls };
  }
  // Each row is repeated for each set, with null for the keys that the set leaves out.
  const exprs = keys.map((key) => key.expr);
  const added = [...[...keys, ...groupings].map((each) => each.attribute), attribute(INT)];
  const projections = sets.map((set, number) => [
    ...outputOf(input).map(column),
    ...exprs.map((expr, i) => (set.includes(i) ? expr : literal(null, expr.type))),
    ...groupings.map((call) => groupingBits(call, exprs, set)),
    literal(number, INT),
  ]);
  const expanded: Plan = { kind: 'expand', input, projections, output: [...outputOf(input), ...added] };
  return { kind: 'aggregate', input: expanded, keys: passThrough(added), aggregates: calls };
}

/** Replaces each part of an expression that equals an item by that item's column. */
export function replacer(items: readonly Item[]): (scalar: Scalar) => Scalar {
  const known = new Map(items.map((item) => [fingerprint(item.expr), column(item.attribute)]));
  const columns = new Map(
    items.flatMap((item) => (item.expr.kind === 'column' ? [[item.expr.id, column(item.attribute)]] : [])),
  );
  const replace = (scalar: Scalar): Scalar => {
    const found = known.get(fingerprint(scalar));
    if (found) return found;
    const inner = mapArgs(scalar, replace);
    return inner.kind === 'subquery' ? substitute(inner, columns) : inner;
  };
  return replace;
}

/** The aggregated plan, and a function that fits an expression over `input` to it or refuses it. */
export function group(
  input: Bound,
  grouping: Grouping,
  aggregates: Aggregates,
): { plan: Plan; fit(scalar: Scalar): Scalar } {
  // Equal variants can differ in their bytes.
  for (const { type } of grouping.keys) if (holdsVariant(type)) checkOrderable(type, 'GROUP BY');
  const keys = grouping.keys.map((expr) => ({ attribute: attribute(expr.type), expr }));
  const replace = replacer(grouping.sets ? keys : keys.filter((key) => key.expr.kind !== 'literal'));
  const ungrouped = idsOf(input.plan);
  const fit = (scalar: Scalar): Scalar => {
    const fitted = replace(scalar);
    const stray = [...columnsOf([fitted]).keys()].find((id) => ungrouped.has(id));
    if (stray === undefined) return fitted;
    const name = input.columns.find((each) => each.attribute.id === stray)?.name;
    throw analysisError(
      `The column ${name} is neither grouped nor aggregated.`,
      `Add it to GROUP BY, or wrap it in an aggregate such as any_value(${name}).`,
    );
  };
  return { plan: aggregation(input.plan, keys, grouping, aggregates), fit };
}
