// Walking and rewriting plans.
import { checkpoint } from '../../runtime/interrupt';
import { outputOf, type Frame, type FrameBound, type Item, type Plan, type SortKey } from './plan';
import { rewriteUp, visit, type Attribute, type Scalar } from './scalar';

export function mapInputs(plan: Plan, map: (input: Plan) => Plan): Plan {
  checkpoint();
  if ('input' in plan) return { ...plan, input: map(plan.input) };
  if ('left' in plan) return { ...plan, left: map(plan.left), right: map(plan.right) };
  return plan.kind === 'union' ? { ...plan, inputs: plan.inputs.map((input) => map(input)) } : plan;
}

export function inputsOf(plan: Plan): readonly Plan[] {
  checkpoint();
  if ('input' in plan) return [plan.input];
  if ('left' in plan) return [plan.left, plan.right];
  return plan.kind === 'union' ? plan.inputs : [];
}

/** Rewrites the node's own expressions, and not those of its inputs. */
export function mapScalars(plan: Plan, rewrite: (scalar: Scalar) => Scalar): Plan {
  const all = (scalars: readonly Scalar[]): Scalar[] => scalars.map((scalar) => rewrite(scalar));
  const exprs = <T extends Item | SortKey>(items: readonly T[]): T[] =>
    items.map((item) => ({ ...item, expr: rewrite(item.expr) }));
  const bound = (each: FrameBound): FrameBound =>
    each.kind === 'range' ? { ...each, key: rewrite(each.key), limit: rewrite(each.limit) } : each;
  const frame = ({ start, end }: Frame): Frame => ({ start: bound(start), end: bound(end) });
  switch (plan.kind) {
    case 'filter':
    case 'join':
      return { ...plan, condition: rewrite(plan.condition) };
    case 'project':
      return { ...plan, items: exprs(plan.items) };
    case 'expand':
      return { ...plan, projections: plan.projections.map(all) };
    case 'generate':
      return { ...plan, args: all(plan.args) };
    case 'sort':
      return { ...plan, keys: exprs(plan.keys) };
    case 'apply':
      return { ...plan, keys: all(plan.keys) };
    case 'aggregate':
      return {
        ...plan,
        keys: exprs(plan.keys),
        aggregates: plan.aggregates.map((each) => ({
          ...each,
          args: all(each.args),
          filter: each.filter && rewrite(each.filter),
        })),
      };
    case 'window':
      return {
        ...plan,
        partitionBy: all(plan.partitionBy),
        orderBy: exprs(plan.orderBy),
        calls: plan.calls.map((call) => ({ ...call, args: all(call.args), frame: frame(call.frame) })),
      };
    default:
      return plan;
  }
}

export function scalarsOf(plan: Plan): Scalar[] {
  const found: Scalar[] = [];
  mapScalars(plan, (scalar) => {
    found.push(scalar);
    return scalar;
  });
  return found;
}

export function rewritePlan(plan: Plan, rule: (node: Plan) => Plan): Plan {
  return rule(mapInputs(plan, (input) => rewritePlan(input, rule)));
}

export function nodesOf(plan: Plan): Plan[] {
  return [plan, ...inputsOf(plan).flatMap(nodesOf)];
}

/** The columns that expressions read, with those that their subqueries take from outside. */
export function columnsOf(scalars: readonly Scalar[]): Map<number, Attribute> {
  const found = new Map<number, Attribute>();
  const see = (node: Scalar): void => {
    if (node.kind === 'column') found.set(node.id, { id: node.id, type: node.type });
    else if (node.kind === 'subquery') for (const [id, each] of freeColumns(node.plan)) found.set(id, each);
  };
  for (const scalar of scalars) visit(scalar, see);
  return found;
}

export function readsOnly(scalar: Scalar, ids: ReadonlySet<number>): boolean {
  return [...columnsOf([scalar]).keys()].every((id) => ids.has(id));
}

const free = new WeakMap<Plan, ReadonlyMap<number, Attribute>>();

/** The columns that a plan takes from an enclosing query. */
export function freeColumns(plan: Plan): ReadonlyMap<number, Attribute> {
  const known = free.get(plan);
  if (known) return known;
  const found = columnsOf(scalarsOf(plan));
  const inputs = inputsOf(plan);
  for (const input of inputs) for (const { id } of outputOf(input)) found.delete(id);
  for (const input of inputs) for (const [id, each] of freeColumns(input)) found.set(id, each);
  if (plan.kind === 'lateral') for (const { id } of outputOf(plan.left)) found.delete(id);
  free.set(plan, found);
  return found;
}

/** Replaces columns by expressions, inside subqueries too. */
export function substitute(scalar: Scalar, replacements: ReadonlyMap<number, Scalar>): Scalar {
  return rewriteUp(scalar, (node) => {
    if (node.kind === 'column') return replacements.get(node.id) ?? node;
    if (node.kind !== 'subquery') return node;
    const plan = rewritePlan(node.plan, (inner) => mapScalars(inner, (each) => substitute(each, replacements)));
    return { ...node, plan };
  });
}
