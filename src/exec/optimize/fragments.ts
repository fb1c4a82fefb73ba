// Splits a plan into the work that each scanned batch can get by itself, in the worker that decoded
// it, and the rest. Filters, projections, and a first round of aggregates and top-N go with the batch.
import { limit, outputOf, passThrough, type Plan, type PlanOf } from '../plan/plan';
import { conjunctsOf, isVolatile, some, type Scalar } from '../plan/scalar';
import { aggregateOverload } from '../plan/signature';
import { mapInputs, scalarsOf } from '../plan/walk';

/** The slot through which a fragment reads its batch. */
export const FRAGMENT_SLOT = 0;

/** A fragment is copied for every batch, so a larger set stays behind. */
const MAX_SET_SIZE = 10_000;

export interface Fragment {
  readonly scan: PlanOf<'scan'>;
  /** The conditions right above the scan. Rows that fail one need not be read. */
  readonly conditions: readonly Scalar[];
  readonly plan: Plan;
}

function travels(plan: Plan): boolean {
  const isLarge = (node: Scalar): boolean => node.kind === 'in-set' && node.values.length > MAX_SET_SIZE;
  // A seeded `rand` would start its sequence again in every batch.
  return !scalarsOf(plan).some((scalar) => isVolatile(scalar) || some(scalar, isLarge));
}

function canMerge({ aggregates }: PlanOf<'aggregate'>): boolean {
  return aggregates.every((each) => !each.distinct && aggregateOverload(each.signature).create().merge !== undefined);
}

/** In the returned plan, a scan's `source` is the index of its fragment. */
export function splitFragments(root: Plan): { plan: Plan; fragments: Fragment[] } {
  const fragments: Fragment[] = [];
  const close = (fragment: Fragment): Plan => ({
    ...fragment.scan,
    source: fragments.push(fragment) - 1,
    output: outputOf(fragment.plan),
  });
  const finish = (part: Plan | Fragment): Plan => ('kind' in part ? part : close(part));

  const split = (plan: Plan): Plan | Fragment => {
    if (plan.kind === 'scan')
      return { scan: plan, conditions: [], plan: { kind: 'slot', slot: FRAGMENT_SLOT, output: plan.output } };
    if (!('input' in plan)) return mapInputs(plan, (input) => finish(split(input)));
    const below = split(plan.input);
    if ('kind' in below) return { ...plan, input: below };
    const conditions =
      plan.kind === 'filter' && plan.input.kind === 'scan' ? conjunctsOf(plan.condition) : below.conditions;
    const grown = (top: Plan): Fragment => ({ ...below, conditions, plan: top });
    const moved = { ...plan, input: below.plan };
    if (travels(plan)) {
      if (['filter', 'project', 'expand', 'generate'].includes(plan.kind)) return grown(moved);
      if (plan.kind === 'limit') return { ...plan, input: close(grown(limit(below.plan, plan.offset + plan.limit))) };
      if (plan.kind === 'sort' && plan.limit < Infinity) return { ...plan, input: close(grown(moved)) };
      if (plan.kind === 'aggregate' && canMerge(plan)) {
        const input = close(grown({ ...plan, input: below.plan, phase: 'partial' }));
        return { ...plan, input, phase: 'final', keys: passThrough(plan.keys.map((key) => key.attribute)) };
      }
    }
    return { ...plan, input: close(grown(below.plan)) };
  };

  return { plan: finish(split(root)), fragments };
}
