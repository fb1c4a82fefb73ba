// One SELECT, in the order that its clauses take effect.
import { filter, literal } from '../../exec/plan/build';
import {
  distinct,
  extend,
  idsOf,
  ONE_ROW,
  passThrough,
  project,
  type Item,
  type Plan,
  type SortKey,
} from '../../exec/plan/plan';
import { attribute, column, fingerprint, visit, type Scalar } from '../../exec/plan/scalar';
import { columnsOf, freeColumns, mapScalars } from '../../exec/plan/walk';
import type { Expr, SortItem } from '../ast/expression';
import type { Select } from '../ast/query';
import { Aggregates } from './aggregates';
import { generatorOf } from './call';
import { columnName } from './column-name';
import type { Alias, Environment, Place, SelectItem } from './context';
import { analysisError, at } from './errors';
import { analyseCondition, analyseExpr } from './expression';
import { analyseGenerator, type Generator } from './generators';
import { analyseGrouping, group, replacer } from './grouping';
import { expandStar } from './names';
import { queryOrder } from './order';
import { analyseRelation } from './relation';
import { unqualified, type Bound, type ScopeColumn } from './scope';
import { withTwoValuedIn } from './subquery';
import { checkOrderable } from './typing';
import { Windows } from './windows';

function analyseItems(exprs: readonly Expr[], outside: Place): { items: SelectItem[]; generators: Generator[] } {
  const items: SelectItem[] = [];
  const generators: Generator[] = [];
  const aliases: Alias[] = [];
  const place = { ...outside, aliases };
  for (const expr of exprs) {
    const [operand, names] = expr.kind === 'alias' ? [expr.operand, expr.names] : [expr, []];
    const add = ({ name, expr: scalar }: Alias): void => void items.push({ name, expr: scalar, written: operand });
    at(expr, () => {
      if (expr.kind === 'star') return expandStar(expr, place).forEach(add);
      if (operand.kind === 'call' && generatorOf(operand)) {
        const generator = analyseGenerator(operand, names, false, place);
        generators.push(generator);
        const generated = generator.columns.map((each) => ({ name: each.name, expr: column(each.attribute) }));
        aliases.push(...generated);
        return generated.forEach(add);
      }
      if (names.length > 1) throw analysisError('Only a generator such as explode takes several names.');
      const scalar = analyseExpr(operand, place);
      add({ name: names[0] ?? columnName(operand, place.env), expr: scalar });
      // Through an alias, a literal no longer narrows a decimal result.
      if (names.length === 1)
        aliases.push({ name: names[0], expr: scalar.kind === 'literal' ? literal(scalar.value, scalar.type) : scalar });
    });
  }
  return { items, generators };
}

/** Volatile calls that an alias has copied. Each has to be computed once, ahead of its copies. */
function copiedVolatiles(scalars: readonly Scalar[]): Item[] {
  const seen = new Set<number>();
  const copied = new Map<number, Scalar>();
  for (const scalar of scalars) {
    visit(scalar, (node) => {
      if (node.kind !== 'call' || node.nonce === undefined) return;
      if (seen.has(node.nonce)) copied.set(node.nonce, node);
      seen.add(node.nonce);
    });
  }
  return [...copied.values()].map((expr) => ({ attribute: attribute(expr.type), expr }));
}

export function sorted(input: Plan, keys: readonly SortKey[]): Plan {
  return keys.length === 0 ? input : { kind: 'sort', input, keys, limit: Infinity };
}

/** Computes the select list, then applies DISTINCT and ORDER BY, which may read it or what lies under it. */
function finish(input: Plan, items: readonly Alias[], isDistinct: boolean, order: readonly SortKey[]): Bound {
  const volatiles = copiedVolatiles(items.map((item) => item.expr));
  const once = replacer(volatiles);
  const available = idsOf(input);
  const outputs = items.map(({ expr }) => ({
    attribute:
      expr.kind === 'column' && available.has(expr.id) ? { id: expr.id, type: expr.type } : attribute(expr.type),
    expr,
  }));
  let plan = extend(
    extend(input, volatiles),
    outputs.map((item) => ({ ...item, expr: withTwoValuedIn(once(item.expr)) })),
  );
  const fromOutputs = replacer(outputs);
  const keys = order.map((key) => ({ ...key, expr: fromOutputs(key.expr) }));
  if (isDistinct) {
    for (const { expr } of items) checkOrderable(expr.type, 'DISTINCT');
    plan = distinct(project(plan, passThrough(outputs.map((item) => item.attribute))));
    const kept = idsOf(plan);
    if ([...columnsOf(keys.map((key) => key.expr)).keys()].some((id) => available.has(id) && !kept.has(id))) {
      throw analysisError(
        'With DISTINCT, ORDER BY can only use what is selected.',
        'Add the expression to the select list.',
      );
    }
  }
  return { plan: sorted(plan, keys), columns: items.map((item, i) => unqualified(item.name, outputs[i].attribute)) };
}

export function analyseSelect(select: Select, orderBy: readonly SortItem[], env: Environment): Bound {
  const from = select.from ? analyseRelation(select.from, env) : { plan: ONE_ROW, columns: [] };
  const { columns } = from;
  let plan = select.where
    ? filter(from.plan, [analyseCondition(select.where, { env, clause: 'WHERE', columns })])
    : from.plan;

  const [aggregates, windows] = [new Aggregates(), new Windows(select.windows)];
  const place: Place = { env, clause: 'a select list', columns, aggregates, windows };
  const { items, generators } = analyseItems(select.items, place);
  const grouping = select.groupBy ? analyseGrouping(select.groupBy, items, place) : { keys: [] };
  const keys = new Set(grouping.keys.map(fingerprint));
  const prefersAlias = (found: Scalar): boolean => !keys.has(fingerprint(found));
  const having =
    select.having &&
    analyseCondition(select.having, { ...place, clause: 'HAVING', aliases: items, prefersAlias, windows: undefined });
  if (having && windows.isReadBy(having))
    throw analysisError('HAVING cannot name a window function.', 'Filter in an outer query.');
  const qualify = select.qualify && analyseCondition(select.qualify, { ...place, clause: 'QUALIFY', aliases: items });
  const isGrouped =
    select.groupBy !== undefined || having !== undefined || aggregates.calls.length + aggregates.groupings.length > 0;
  const order = queryOrder(orderBy, items, isGrouped ? place : { ...place, aggregates: undefined });

  let fit = (scalar: Scalar): Scalar => scalar;
  if (isGrouped) ({ plan, fit } = group({ plan, columns }, grouping, aggregates));
  if (having) plan = filter(plan, [at(select.having!, () => fit(having))]);
  // Windows see generated rows, except in a query that aggregates.
  const generate = (input: Plan, afterWindows: boolean): Plan =>
    generators
      .filter(({ args }) => (isGrouped || args.some((arg) => windows.isReadBy(arg))) === afterWindows)
      .reduce((below, generator) => mapScalars(generator.over(below), fit), input);
  plan = generate(windows.over(generate(plan, false), fit), true);
  const isUnavailable = ({ attribute: { id } }: ScopeColumn): boolean => freeColumns(plan).has(id);
  const early = generators.flatMap((generator) => generator.columns).find(isUnavailable);
  if (early) throw analysisError(`${early.name} is used before it is generated.`, 'Generate it with LATERAL VIEW.');
  if (qualify) plan = filter(plan, [fit(qualify)]);
  const fitted = items.map((item) => ({ name: item.name, expr: at(item.written, () => fit(item.expr)) }));
  return finish(
    plan,
    fitted,
    select.distinct,
    order.map((key) => ({ ...key, expr: fit(key.expr) })),
  );
}
