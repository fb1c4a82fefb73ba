// Takes subqueries out of expressions, and puts joins in their place.
import { BergyError } from '../../spec/errors';
import { aggregate, and, caseOf, coalesce, compare, FALSE, filter, isNull, literal, TRUE } from '../plan/build';
import { idsOf, itemOf, outputOf, passThrough, project, type Plan, type PlanOf } from '../plan/plan';
import { attribute, column, conjunctsOf, hasSubquery, rewriteUp, type Scalar, type ScalarOf } from '../plan/scalar';
import { freeColumns, mapScalars, readsOnly, rewritePlan, scalarsOf } from '../plan/walk';
import { BOOLEAN } from '../types';
import { applyTo } from './correlate';

function matches({ args, plan }: ScalarOf<'subquery'>): Scalar {
  return and(outputOf(plan).map((each, i) => compare('=', args[i], column(each))));
}

/** `IN` as a scalar subquery: true if a row matches, else null if one might. */
function threeValued(subquery: ScalarOf<'subquery'>): Plan {
  const aggregates = [aggregate('bool_or', [matches(subquery)]), aggregate('bool_or', [isNull(matches(subquery))])];
  const [found, unsure] = aggregates.map((each) => coalesce([column(each.attribute), FALSE]));
  const answer = caseOf(
    [
      [found, TRUE],
      [unsure, literal(null, BOOLEAN)],
    ],
    FALSE,
  );
  return project({ kind: 'aggregate', input: subquery.plan, keys: [], aggregates }, [itemOf(answer)]);
}

/** A plan that gains a column for each subquery taken from an expression over it. */
class Host {
  private readonly results = new Map<number, Scalar>();

  constructor(public plan: Plan) {}

  take(subquery: ScalarOf<'subquery'>): Scalar {
    let result = this.results.get(subquery.nonce);
    if (!result) {
      const added = attribute(subquery.type);
      const right = removeSubqueries(subquery.mode === 'in' ? threeValued(subquery) : subquery.plan);
      this.plan = applyTo(this.plan, right, subquery.mode === 'exists' ? 'exists' : 'scalar', [added]);
      this.results.set(subquery.nonce, (result = column(added)));
    }
    return result;
  }

  rewrite(scalar: Scalar): Scalar {
    return rewriteUp(scalar, (node) => (node.kind === 'subquery' ? this.take(node) : node));
  }
}

function fromFilter(plan: PlanOf<'filter'>): Plan {
  const conjuncts = conjunctsOf(plan.condition);
  const host = new Host(
    filter(
      plan.input,
      conjuncts.filter((each) => !hasSubquery(each)),
    ),
  );
  for (let conjunct of conjuncts.filter(hasSubquery)) {
    // A filter drops false and null alike, so its `IN` only has to find a match.
    if (conjunct.kind === 'subquery' && conjunct.mode === 'in' && !conjunct.args.some(hasSubquery)) {
      const condition = matches(conjunct);
      if (freeColumns(conjunct.plan).size === 0) {
        host.plan = { kind: 'join', type: 'semi', left: host.plan, right: removeSubqueries(conjunct.plan), condition };
        continue;
      }
      conjunct = { ...conjunct, mode: 'exists', args: [], plan: filter(conjunct.plan, [condition]) };
    }
    const condition = host.rewrite(conjunct);
    host.plan = filter(host.plan, [condition]);
  }
  return host.plan;
}

function fromJoin(plan: PlanOf<'join'>): Plan {
  if (plan.type === 'inner')
    return fromFilter({ kind: 'filter', input: { ...plan, condition: TRUE }, condition: plan.condition });
  const hosts = [new Host(plan.left), new Host(plan.right)];
  const condition = rewriteUp(plan.condition, (node) => {
    if (node.kind !== 'subquery') return node;
    const host = hosts.find((each) => readsOnly(node, idsOf(each.plan)));
    if (host) return host.take(node);
    throw new BergyError('UNSUPPORTED', 'A subquery in the condition of an outer join cannot name both of its sides.');
  });
  return { ...plan, left: hosts[0].plan, right: hosts[1].plan, condition };
}

function fromNode(plan: Plan): Plan {
  if (plan.kind === 'filter') return fromFilter(plan);
  if (plan.kind === 'join') return fromJoin(plan);
  if (!('input' in plan)) return plan;
  const host = new Host(plan.input);
  return { ...mapScalars(plan, (scalar) => host.rewrite(scalar)), input: host.plan } as Plan;
}

export function removeSubqueries(root: Plan): Plan {
  return rewritePlan(root, (plan) => {
    if (plan.kind === 'lateral') return applyTo(plan.left, plan.right, plan.type, outputOf(plan.right));
    if (!scalarsOf(plan).some(hasSubquery)) return plan;
    const rewritten = fromNode(plan);
    return plan.kind === 'project' ? rewritten : project(rewritten, passThrough(outputOf(plan)));
  });
}
