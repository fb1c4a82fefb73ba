// Pushes filters through joins, and orders inner joins.
import { and, filter, or } from '../plan/build';
import { splitJoinCondition } from '../plan/join-keys';
import { idsOf, outputOf, passThrough, project, type Plan, type PlanOf } from '../plan/plan';
import { conjunctsOf, fingerprint, isVolatile, type Scalar } from '../plan/scalar';
import { scalarOverload } from '../plan/signature';
import { readsOnly } from '../plan/walk';
import { estimateRows } from './estimate';
import { fanOutEstimator } from './join-order';
import { simplify } from './simplify';

export type Push = (plan: Plan, conjuncts: readonly Scalar[]) => Plan;

/** The conjuncts that can be judged from these columns alone, and the others. */
export function partition(conjuncts: readonly Scalar[], ids: ReadonlySet<number>): [Scalar[], Scalar[]] {
  const parts: [Scalar[], Scalar[]] = [[], []];
  for (const each of conjuncts) parts[!isVolatile(each) && readsOnly(each, ids) ? 0 : 1].push(each);
  return parts;
}

/** Whether the expression is null whenever all these columns are. */
function isNullWith(scalar: Scalar, ids: ReadonlySet<number>): boolean {
  if (scalar.kind === 'column') return ids.has(scalar.id);
  const propagates =
    ['cast', 'not', 'field', 'in-set'].includes(scalar.kind) ||
    (scalar.kind === 'compare' && scalar.op !== '<=>') ||
    (scalar.kind === 'call' && !scalarOverload(scalar.signature).takesNulls);
  return propagates && scalar.args.some((arg) => isNullWith(arg, ids));
}

function rejectsNulls(condition: Scalar, ids: ReadonlySet<number>): boolean {
  if (condition.kind === 'and') return condition.args.some((arg) => rejectsNulls(arg, ids));
  if (condition.kind === 'or') return condition.args.every((arg) => rejectsNulls(arg, ids));
  const isNotNull = condition.kind === 'not' && condition.args[0].kind === 'is-null';
  return isNullWith(isNotNull ? condition.args[0].args[0] : condition, ids);
}

/** From `a = b` and `a < 5`, also `b < 5`: a filter on one table's key prunes the other table too. */
function inferred(equalities: readonly Scalar[], facts: readonly Scalar[]): Scalar[] {
  const pairs = equalities
    .filter((each) => each.kind === 'compare' && each.op === '=' && each.args.every((arg) => arg.kind === 'column'))
    .flatMap(({ args }) => [args, args.toReversed()]);
  if (pairs.length === 0) return [];
  const all = facts.filter(
    (each) => each.kind === 'in-set' || (each.kind === 'compare' && each.args[1].kind === 'literal'),
  );
  const given = all.length;
  const known = new Set(all.map(fingerprint));
  for (const fact of all) {
    for (const [from, to] of pairs) {
      if (fingerprint(from) !== fingerprint(fact.args[0])) continue;
      const derived = { ...fact, args: [to, ...fact.args.slice(1)] };
      if (!known.has(fingerprint(derived))) all.push(derived);
      known.add(fingerprint(derived));
    }
  }
  return all.slice(given);
}

function flatten(plan: Plan, relations: Plan[], conditions: Scalar[]): void {
  if (plan.kind !== 'join' || plan.type !== 'inner') return void relations.push(plan);
  flatten(plan.left, relations, conditions);
  flatten(plan.right, relations, conditions);
  for (const each of conjunctsOf(plan.condition)) conditions.push(each);
}

function cannotFail(scalar: Scalar): boolean {
  return (
    ['column', 'literal', 'compare', 'in-set', 'is-null', 'not'].includes(scalar.kind) && scalar.args.every(cannotFail)
  );
}

/** From `(a = 1 AND b = 2) OR (a = 3 AND b = 4)`, `a = 1 OR a = 3` for the relation that has `a`. */
function impliedFor(ids: ReadonlySet<number>, conjuncts: readonly Scalar[]): Scalar[] {
  return conjuncts.flatMap((each) => {
    if (each.kind !== 'or') return [];
    const parts = each.args.map((branch) => partition(conjunctsOf(branch).filter(cannotFail), ids)[0]);
    return parts.every((part) => part.length > 0) ? conjunctsOf(simplify(or(parts.map(and)))) : [];
  });
}

/** The largest relation streams past the others. Of those that an equality reaches, the most selective goes next. */
function pushInner(plan: Plan, conjuncts: readonly Scalar[], push: Push): Plan {
  const [inputs, own]: [Plan[], Scalar[]] = [[], []];
  flatten(plan, inputs, own);
  const all = [...own, ...conjuncts];
  let pending = [...all, ...inferred(all, all)];
  const takeFor = (ids: ReadonlySet<number>): Scalar[] => {
    const [ready, rest] = partition(pending, ids);
    pending = rest;
    return ready;
  };
  const spanning = all.filter((each) => each.kind === 'or' && !inputs.some((input) => readsOnly(each, idsOf(input))));
  const relations = inputs
    .map((input) => push(input, [...takeFor(idsOf(input)), ...impliedFor(idsOf(input), spanning)]))
    .map((relation) => ({ relation, rows: estimateRows(relation) }))
    .sort((a, b) => b.rows - a.rows)
    .map(({ relation }) => relation);
  const fanOut = fanOutEstimator(relations, pending);
  let joined = relations.shift()!;
  while (relations.length > 0) {
    const leftIds = idsOf(joined);
    const fanOuts = relations.map((each) => {
      const { keys } = splitJoinCondition(and(pending), leftIds, idsOf(each));
      return keys.length > 0 ? fanOut(each, keys) : Infinity;
    });
    const least = Math.min(...fanOuts);
    const [right] = relations.splice(least < Infinity ? fanOuts.lastIndexOf(least) : 0, 1);
    const condition = and(takeFor(new Set([...leftIds, ...idsOf(right)])));
    joined = { kind: 'join', type: 'inner', left: joined, right, condition };
  }
  return filter(joined, pending);
}

/** An outer join need not make the null rows that a filter above it drops. */
function narrowed(plan: PlanOf<'join'>, conjuncts: readonly Scalar[]): PlanOf<'join'> {
  if (plan.type !== 'left' && plan.type !== 'full') return plan;
  const needs = (side: Plan): boolean => conjuncts.some((each) => rejectsNulls(each, idsOf(side)));
  const [needsLeft, needsRight] = [plan.type === 'left' || needs(plan.left), needs(plan.right)];
  if (needsLeft) return { ...plan, type: needsRight ? 'inner' : 'left' };
  return needsRight ? { ...plan, type: 'left', left: plan.right, right: plan.left } : plan;
}

export function pushJoin(original: PlanOf<'join'>, conjuncts: readonly Scalar[], push: Push): Plan {
  const plan = narrowed(original, conjuncts);
  let result: Plan;
  if (plan.type === 'inner') result = pushInner(plan, conjuncts, push);
  else if (plan.type === 'full')
    result = filter(smallerRight({ ...plan, left: push(plan.left, []), right: push(plan.right, []) }), conjuncts);
  else {
    const own = conjunctsOf(plan.condition);
    const [toLeft, above] = partition(conjuncts, idsOf(plan.left));
    const [toRight, condition] = partition(own, idsOf(plan.right));
    const [derived] = partition(inferred(own, [...toLeft, ...own]), idsOf(plan.right));
    const [left, right] = [push(plan.left, toLeft), push(plan.right, [...toRight, ...derived])];
    result = filter(smallerRight({ ...plan, left, right, condition: and(condition) }), above);
  }
  return project(result, passThrough(outputOf(original)));
}

function smallerRight(plan: PlanOf<'join'>): Plan {
  if ((plan.type !== 'left' && plan.type !== 'full') || estimateRows(plan.right) <= 4 * estimateRows(plan.left))
    return plan;
  return { ...plan, type: plan.type === 'left' ? 'right' : 'full', left: plan.right, right: plan.left };
}
