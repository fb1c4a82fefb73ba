// Moves each condition as near to the scans as its meaning allows.
import { filter } from '../plan/build';
import { idsOf, outputOf, type Item, type Plan } from '../plan/plan';
import { column, conjunctsOf, isVolatile, type Scalar } from '../plan/scalar';
import { mapInputs, substitute } from '../plan/walk';
import { partition, pushJoin } from './push-joins';
import { simplify } from './simplify';

function throughItems(conjuncts: readonly Scalar[], items: readonly Item[]): Scalar[] {
  const replacements = new Map(items.map(({ attribute, expr }) => [attribute.id, expr]));
  return conjuncts.flatMap((each) => conjunctsOf(simplify(substitute(each, replacements))));
}

/** Inner conditions stay ahead of outer ones, which they may guard against an error. */
export function pushFilters(plan: Plan, conjuncts: readonly Scalar[] = []): Plan {
  /** Pushes the conditions that read only `items` into the node's input. */
  const below = (input: Plan, items: readonly Item[]): [Plan, Scalar[]] => {
    const [movable, rest] = partition(conjuncts, new Set(items.map((item) => item.attribute.id)));
    return [pushFilters(input, throughItems(movable, items)), rest];
  };
  const passing = (input: Plan, ids: ReadonlySet<number>): [Plan, Scalar[]] => {
    const [movable, rest] = partition(conjuncts, ids);
    return [pushFilters(input, movable), rest];
  };
  const over = ([input, rest]: [Plan, Scalar[]]): Plan => filter({ ...plan, input } as Plan, rest);

  switch (plan.kind) {
    case 'filter':
      return pushFilters(plan.input, [...conjunctsOf(plan.condition), ...conjuncts]);
    case 'join':
      return pushJoin(plan, conjuncts, pushFilters);
    case 'sort':
    case 'generate':
      return over(passing(plan.input, idsOf(plan.input)));
    case 'window':
      return over(
        passing(plan.input, new Set(plan.partitionBy.flatMap((key) => (key.kind === 'column' ? [key.id] : [])))),
      );
    case 'project':
      if (plan.items.some((item) => isVolatile(item.expr))) break;
      return over(below(plan.input, plan.items));
    case 'aggregate':
      if (plan.keys.length === 0 || plan.keys.some((key) => isVolatile(key.expr))) break;
      return over(below(plan.input, plan.keys));
    case 'apply': {
      const [left, rest] = passing(plan.left, idsOf(plan.left));
      return filter({ ...plan, left, right: pushFilters(plan.right) }, rest);
    }
    case 'union': {
      const parts = plan.inputs.map((input) =>
        below(
          input,
          plan.output.map((attribute, i) => ({ attribute, expr: column(outputOf(input)[i]) })),
        ),
      );
      return filter({ ...plan, inputs: parts.map(([input]) => input) }, parts[0][1]);
    }
  }
  return filter(
    mapInputs(plan, (input) => pushFilters(input)),
    conjuncts,
  );
}
