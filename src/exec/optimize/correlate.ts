// Makes a correlated subquery run once for all outer rows. Its *domain* is the distinct values of the
// outer columns that it names; they join in at its leaves, and every operator works per domain row.
import { BergyError } from '../../spec/errors';
import { and, caseOf, compare, filter, isNull, literal, TRUE } from '../plan/build';
import { outputOf, passThrough, project, WHOLE_PARTITION, type Plan, type PlanOf, type SortKey } from '../plan/plan';
import { attribute, column, nextId, type Attribute, type Scalar } from '../plan/scalar';
import { aggregateOverload } from '../plan/signature';
import { freeColumns } from '../plan/walk';
import { INT } from '../types';

interface Domain {
  readonly slot: Plan;
  readonly number: Attribute;
  /** The number, then the outer columns under their own ids. */
  readonly columns: readonly Attribute[];
}

function isCorrelated(plan: Plan, domain: Domain): boolean {
  return domain.columns.some(({ id }) => freeColumns(plan).has(id));
}

/** Joins two plans that both carry the domain, and keeps the left one's copy. */
function joinPerDomain(join: PlanOf<'join'>, own: readonly Attribute[], domain: Domain): Plan {
  const number = attribute(INT);
  const right = project(join.right, [{ attribute: number, expr: column(domain.number) }, ...passThrough(own)]);
  return { ...join, right, condition: and([compare('=', column(domain.number), column(number)), join.condition]) };
}

function bindJoin(join: PlanOf<'join'>, domain: Domain): Plan {
  if (join.type === 'full') {
    throw new BergyError('UNSUPPORTED', 'A FULL JOIN inside a subquery cannot name columns of the outer query.');
  }
  if (!isCorrelated(join.right, domain)) return { ...join, left: bind(join.left, domain) };
  const right = bind(join.right, domain);
  if (join.type === 'inner' && !isCorrelated(join.left, domain)) return { ...join, right };
  return joinPerDomain({ ...join, left: bind(join.left, domain), right }, outputOf(join.right), domain);
}

/** An aggregate without keys gives a row even for a domain row that matched nothing: `count` is then 0. */
function bindAggregate(plan: PlanOf<'aggregate'>, domain: Domain): Plan {
  const input = bind(plan.input, domain);
  if (plan.keys.length > 0) return { ...plan, input, keys: [...passThrough(domain.columns), ...plan.keys] };
  const aggregates = plan.aggregates.map((each) => ({ ...each, attribute: attribute(each.attribute.type) }));
  const number = attribute(INT);
  const right: Plan = { ...plan, input, keys: [{ attribute: number, expr: column(domain.number) }], aggregates };
  const condition = compare('=', column(domain.number), column(number));
  const results = plan.aggregates.map((each, i) => {
    const empty = aggregateOverload(each.signature).create();
    empty.grow(1);
    const fallback = literal(empty.result(0), each.attribute.type);
    return {
      attribute: each.attribute,
      expr: caseOf([[isNull(column(number)), fallback]], column(aggregates[i].attribute)),
    };
  });
  return project({ kind: 'join', type: 'left', left: domain.slot, right, condition }, [
    ...passThrough(domain.columns),
    ...results,
  ]);
}

function bindLimit(plan: PlanOf<'limit'>, domain: Domain): Plan {
  const [input, orderBy]: [Plan, readonly SortKey[]] =
    plan.input.kind === 'sort' ? [plan.input.input, plan.input.keys] : [plan.input, []];
  const place = attribute(INT);
  const numbered: Plan = {
    kind: 'window',
    input: bind(input, domain),
    partitionBy: [column(domain.number)],
    orderBy,
    calls: [{ kind: 'rank', name: 'row_number', buckets: 0, attribute: place, args: [], frame: WHOLE_PARTITION }],
  };
  const bound = (count: number): Scalar => literal(Math.min(count, 2 ** 31 - 1), INT);
  return filter(numbered, [
    compare('>', column(place), bound(plan.offset)),
    compare('<=', column(place), bound(plan.offset + plan.limit)),
  ]);
}

/** The same rows for each domain row, with the domain's columns beside the plan's own. */
function bind(plan: Plan, domain: Domain): Plan {
  if (!isCorrelated(plan, domain))
    return { kind: 'join', type: 'inner', left: plan, right: domain.slot, condition: TRUE };
  const { columns } = domain;
  switch (plan.kind) {
    case 'filter':
    case 'sort':
    case 'generate':
      return { ...plan, input: bind(plan.input, domain) };
    case 'project':
      return project(bind(plan.input, domain), [...passThrough(columns), ...plan.items]);
    case 'window':
      return { ...plan, input: bind(plan.input, domain), partitionBy: [column(domain.number), ...plan.partitionBy] };
    case 'expand': {
      const projections = plan.projections.map((each) => [...columns.map(column), ...each]);
      return { ...plan, input: bind(plan.input, domain), projections, output: [...columns, ...plan.output] };
    }
    case 'union': {
      const inputs = plan.inputs.map((input) =>
        project(bind(input, domain), passThrough([...columns, ...outputOf(input)])),
      );
      return { ...plan, inputs, output: [...columns, ...plan.output] };
    }
    case 'apply':
      return { ...plan, left: bind(plan.left, domain) };
    case 'aggregate':
      return bindAggregate(plan, domain);
    case 'limit':
      return bindLimit(plan, domain);
    case 'join':
      return bindJoin(plan, domain);
    default:
      throw new BergyError('UNSUPPORTED', 'A recursive query cannot name columns of an outer query.');
  }
}

/** Runs `right`, which has no subquery left in it, for the rows of `left`. */
export function applyTo(left: Plan, right: Plan, type: PlanOf<'apply'>['type'], added: readonly Attribute[]): Plan {
  const outer = [...freeColumns(right).values()];
  const number = attribute(INT);
  const slot = nextId();
  const columns = [number, ...outer];
  const bound = bind(right, { slot: { kind: 'slot', slot, output: columns }, number, columns });
  const results = type === 'exists' ? [] : outputOf(right);
  return {
    kind: 'apply',
    type,
    left,
    right: project(bound, passThrough([number, ...results])),
    keys: outer.map(column),
    slot,
    added,
  };
}
