// Drops the columns that nothing reads, down to the scans.
import { pick } from '../operators/stream';
import { outputOf, passThrough, project, type Plan } from '../plan/plan';
import { isVolatile, type Attribute } from '../plan/scalar';
import { columnsOf, mapInputs, scalarsOf, substitute } from '../plan/walk';

/** A plan with exactly these columns, in this order. */
export function pruneTo(plan: Plan, wanted: readonly Attribute[]): Plan {
  const pruned = prune(plan, new Set(wanted.map(({ id }) => id)));
  const output = outputOf(pruned);
  const same = output.length === wanted.length && output.every(({ id }, i) => id === wanted[i].id);
  return same ? pruned : merged(project(pruned, passThrough(wanted)));
}

/** Two projections become one where that computes nothing twice. */
function merged(plan: Plan): Plan {
  if (plan.kind !== 'project' || plan.input.kind !== 'project') return plan;
  const inner = plan.input;
  const onlyRenames = ({ items }: typeof plan): boolean => items.every(({ expr }) => expr.kind === 'column');
  const computesOnce = onlyRenames(inner) || (onlyRenames(plan) && !inner.items.some(({ expr }) => isVolatile(expr)));
  if (!computesOnce) return plan;
  const replacements = new Map(inner.items.map(({ attribute, expr }) => [attribute.id, expr]));
  return project(
    inner.input,
    plan.items.map((item) => ({ ...item, expr: substitute(item.expr, replacements) })),
  );
}

function prune(plan: Plan, needed: ReadonlySet<number>): Plan {
  const keep = (attributes: readonly Attribute[]): Attribute[] => attributes.filter(({ id }) => needed.has(id));
  const kept = <T extends { attribute: Attribute }>(items: readonly T[]): T[] =>
    items.filter((item) => needed.has(item.attribute.id));
  const descend = (node: Plan, passed: Iterable<number> = []): Plan => {
    const read = new Set([...passed, ...columnsOf(scalarsOf(node)).keys()]);
    return mapInputs(node, (input) => prune(input, read));
  };

  switch (plan.kind) {
    case 'scan':
      return { ...plan, output: keep(plan.output) };
    case 'batch':
      return { ...plan, output: keep(plan.output), batch: pick(plan.batch, plan.output, keep(plan.output)) };
    case 'project':
      return merged(descend({ ...plan, items: kept(plan.items) }));
    case 'aggregate':
      return descend({ ...plan, aggregates: kept(plan.aggregates) });
    case 'filter':
    case 'join':
      return descend({ ...plan, keep: keep(outputOf(plan)) }, needed);
    case 'window': {
      const calls = kept(plan.calls);
      return calls.length === 0 ? prune(plan.input, needed) : descend({ ...plan, calls }, needed);
    }
    case 'expand': {
      const projections = plan.projections.map((each) => each.filter((_, i) => needed.has(plan.output[i].id)));
      return descend({ ...plan, projections, output: keep(plan.output) });
    }
    case 'union': {
      const inputs = plan.inputs.map((input) =>
        pruneTo(
          input,
          outputOf(input).filter((_, i) => needed.has(plan.output[i].id)),
        ),
      );
      return { ...plan, inputs, output: keep(plan.output) };
    }
    case 'apply': {
      const read = new Set([...needed, ...columnsOf(plan.keys).keys()]);
      return { ...plan, left: prune(plan.left, read), right: pruneTo(plan.right, outputOf(plan.right)) };
    }
    case 'recursive':
      return mapInputs(plan, (input) => pruneTo(input, outputOf(input)));
    default:
      return descend(plan, needed);
  }
}
