// Filters from filters.
import { and, type Expression, FALSE, or, type Predicate, type Reference, TRUE } from './expression';

const OPPOSITES = {
  'is-null': 'not-null',
  'not-null': 'is-null',
  'is-nan': 'not-nan',
  'not-nan': 'is-nan',
  lt: 'gt-eq',
  'lt-eq': 'gt',
  gt: 'lt-eq',
  'gt-eq': 'lt',
  eq: 'not-eq',
  'not-eq': 'eq',
  'starts-with': 'not-starts-with',
  'not-starts-with': 'starts-with',
  in: 'not-in',
  'not-in': 'in',
} as const;

export function mapPredicates(filter: Expression, replace: (predicate: Predicate) => Expression): Expression {
  if ('term' in filter) return replace(filter);
  if (!('operands' in filter)) return filter;
  return (filter.op === 'and' ? and : or)(filter.operands.map((operand) => mapPredicates(operand, replace)));
}

/** The columns that a filter tests, each once. */
export function referencesOf(filter: Expression): Reference[] {
  const terms = new Map<number, Reference>();
  const visit = (each: Expression): void => {
    if ('term' in each) terms.set(each.term.fieldId, each.term);
    else if ('operands' in each) each.operands.forEach(visit);
  };
  visit(filter);
  return [...terms.values()];
}

/** Matches exactly the rows that `filter` does not. Unlike SQL's `NOT`, it takes in the nulls. */
export function complement(filter: Expression): Expression {
  if ('operands' in filter) return (filter.op === 'and' ? or : and)(filter.operands.map(complement));
  if (!('term' in filter)) return filter.op === 'true' ? FALSE : TRUE;
  const opposite = { ...filter, op: OPPOSITES[filter.op] } as Predicate;
  return 'value' in filter || 'values' in filter ? or([opposite, { op: 'is-null', term: filter.term }]) : opposite;
}

/** Turns `a = 1 OR a = 2` into one `IN`, and `a <> 1 AND a <> 2` into one `NOT IN`, which cost a binary search. */
export function mergeLists(filter: Expression): Expression {
  if (!('operands' in filter)) return filter;
  const [single, list, combine] =
    filter.op === 'or' ? (['eq', 'in', or] as const) : (['not-eq', 'not-in', and] as const);
  const others: Expression[] = [];
  const byColumn = new Map<number, Predicate[]>();
  for (const operand of filter.operands.map(mergeLists)) {
    if (!('term' in operand) || (operand.op !== single && operand.op !== list)) others.push(operand);
    else if (!byColumn.get(operand.term.fieldId)?.push(operand)) byColumn.set(operand.term.fieldId, [operand]);
  }
  const merged = [...byColumn.values()].map((group): Predicate => {
    const values = group.flatMap((each) => ('values' in each ? each.values : 'value' in each ? [each.value] : []));
    return group.length === 1 ? group[0] : { op: list, term: group[0].term, values };
  });
  return combine([...merged, ...others]);
}

export function predicatesOf(filter: Expression): Predicate[] {
  if ('term' in filter) return [filter];
  return 'operands' in filter ? filter.operands.flatMap(predicatesOf) : [];
}
