// Splits a plan into the work that each scanned batch can get by itself, in the worker that decoded
// it, and the rest. Filters, projections, and a first round of aggregates and top-N go with the batch.
import { filtersBelow, type KeyFilter } from '../operators/key-filter';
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
  /** Whether a limit may stop the scan, which then should not read far ahead. */
  readonly limited: boolean;
}

function travels(plan: Plan): boolean {
  const isLarge = (node: Scalar): boolean => node.kind === 'in-set' && node.values.length > MAX_SET_SIZE;
  // A seeded `rand` would start its sequence again in every batch.
  return !scalarsOf(plan).some((scalar) => isVolatile(scalar) || some(scalar, isLarge));
}

function canMerge({ aggregates }: PlanOf<'aggregate'>): boolean {
  return aggregates.every((each) => !each.distinct && aggregateOverload(each.signature).create().merge !== undefined);
}

/** Whether the node may stop before its input ends. `limited` says so of what is above it. */
function isLimited(plan: Plan, input: Plan, limited: boolean): boolean {
  if (plan.kind === 'limit') return true;
  if (plan.kind === 'join') return limited && input === plan.left;
  if (plan.kind === 'aggregate') return limited && plan.aggregates.length === 0;
  return limited && plan.kind !== 'sort' && plan.kind !== 'window' && plan.kind !== 'apply';
}

/** Those of the filters on a fragment's rows that its scan may apply. */
export function filtersOnScan(plan: Plan, filters: readonly KeyFilter[]): readonly KeyFilter[] {
  return 'input' in plan ? filtersOnScan(plan.input, filtersBelow(plan, plan.input, filters)) : filters;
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

  const split = (plan: Plan, limited: boolean): Plan | Fragment => {
    if (plan.kind === 'scan')
      return { scan: plan, conditions: [], limited, plan: { kind: 'slot', slot: FRAGMENT_SLOT, output: plan.output } };
    if (!('input' in plan)) return mapInputs(plan, (input) => finish(split(input, isLimited(plan, input, limited))));
    const below = split(plan.input, isLimited(plan, plan.input, limited));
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

  return { plan: finish(split(root, false)), fragments };
}
