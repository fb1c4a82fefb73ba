import { outputOf, type Plan } from '../plan/plan';
import { mapScalars, rewritePlan } from '../plan/walk';
import { pruneTo } from './prune';
import { pruneFields } from './prune-fields';
import { pushFilters } from './push-filters';
import { simplify } from './simplify';
import { removeSubqueries } from './subqueries';

/** Takes a limit below projections, and into a sort, which then keeps only that many rows. */
function pushLimit(plan: Plan): Plan {
  if (plan.kind !== 'limit') return plan;
  const { input } = plan;
  if (input.kind === 'project') return { ...input, input: pushLimit({ ...plan, input: input.input }) };
  return input.kind === 'sort' ? { ...plan, input: { ...input, limit: plan.offset + plan.limit } } : plan;
}

/** A plan that gives the same rows, and that `execute` can run. */
export function optimize(plan: Plan): Plan {
  const simplified = rewritePlan(removeSubqueries(plan), (node) => mapScalars(node, simplify));
  const pushed = rewritePlan(pushFilters(simplified), pushLimit);
  return pruneFields(pruneTo(pushed, outputOf(plan)));
}
