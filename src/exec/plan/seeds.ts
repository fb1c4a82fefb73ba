import type { IdSource } from '../../runtime/job';
import type { Plan } from './plan';
import { isVolatile, rewriteUp, type Scalar, type Signature } from './scalar';
import { mapScalars, nodesOf, rewritePlan, scalarsOf } from './walk';

/** Workers have no id source, so the calls of `rand`, `uuid` and the like take their seeds along in the plan. */
export function seedPlan(plan: Plan, ids: IdSource): Plan {
  if (!nodesOf(plan).some((node) => scalarsOf(node).some(isVolatile))) return plan;
  // The copies of a call share its signature, and so its generator.
  const seeded = new Map<Signature, Signature>();
  const seed = (node: Scalar): Scalar => {
    if (node.kind !== 'call' || node.nonce === undefined) return node;
    if (!seeded.has(node.signature)) seeded.set(node.signature, { ...node.signature, seed: ids.snapshotId() });
    return { ...node, signature: seeded.get(node.signature)! };
  };
  return rewritePlan(plan, (node) => mapScalars(node, (scalar) => rewriteUp(scalar, seed)));
}
