// The columns that a name can mean.
import { outputOf, passThrough, project, type Plan } from '../../exec/plan/plan';
import type { Attribute } from '../../exec/plan/scalar';
import type { Field } from '../../exec/types';
import { groupBy } from '../../spec/collections';
import { memoize } from '../../spec/memo';
import { sameName } from '../../spec/quote';
import { analysisError } from './errors';

export interface ScopeColumn {
  readonly name: string;
  readonly attribute: Attribute;
  /** Any tail of it may stand before the name. */
  readonly qualifier: readonly string[];
  /** A metadata column is left out of `*`. A column that `USING` merged is only reached through its table. */
  readonly hidden?: 'metadata' | 'merged';
}

/** A relation after analysis. The plan may give more columns than have names. */
export interface Bound {
  readonly plan: Plan;
  readonly columns: readonly ScopeColumn[];
}

export function visible(columns: readonly ScopeColumn[]): ScopeColumn[] {
  return columns.filter((each) => !each.hidden);
}

export function unqualified(name: string, attribute: Attribute): ScopeColumn {
  return { name, attribute, qualifier: [] };
}

export function fieldsOf({ columns }: Bound): Field[] {
  return visible(columns).map(({ name, attribute }) => ({ name, type: attribute.type }));
}

/** The plan with exactly the visible columns, in their order. */
export function exactly({ plan, columns }: Bound): Plan {
  const wanted = visible(columns).map((each) => each.attribute);
  const output = outputOf(plan);
  return output.length === wanted.length && output.every(({ id }, i) => id === wanted[i].id)
    ? plan
    : project(plan, passThrough(wanted));
}

export function isQualifiedBy({ qualifier }: ScopeColumn, prefix: readonly string[]): boolean {
  const skipped = qualifier.length - prefix.length;
  return skipped >= 0 && prefix.every((part, i) => sameName(part, qualifier[skipped + i]));
}

/** Names ignore case, but a table may hold two that differ only by it. Then the exact one wins. */
export function matchName<T extends { readonly name: string }>(candidates: readonly T[], name: string): T[] {
  const loose = candidates.filter((each) => sameName(each.name, name));
  const exact = loose.filter((each) => each.name === name);
  return exact.length > 0 ? exact : loose;
}

const byName = memoize((columns: readonly ScopeColumn[]) => groupBy(columns, ({ name }) => name.toLowerCase()));

/** The column that a dotted name starts with, and how many of its parts that took. */
export function findColumn(
  columns: readonly ScopeColumn[],
  parts: readonly string[],
): { found: ScopeColumn; used: number } | undefined {
  for (let used = parts.length; used > 0; used--) {
    const prefix = parts.slice(0, used - 1);
    const all = (byName(columns).get(parts[used - 1].toLowerCase()) ?? []).filter((each) =>
      isQualifiedBy(each, prefix),
    );
    const shown = visible(all);
    const matches = matchName(shown.length > 0 ? shown : all, parts[used - 1]);
    if (matches.length === 0) continue;
    if (matches.every((each) => each.attribute.id === matches[0].attribute.id)) return { found: matches[0], used };
    const choices = new Set(matches.map((each) => [...each.qualifier.slice(-1), each.name].join('.')));
    throw analysisError(
      `The name ${parts.slice(0, used).join('.')} is ambiguous.`,
      choices.size > 1 ? `Write ${[...choices].join(' or ')}.` : 'Give the columns or their tables different aliases.',
    );
  }
  return undefined;
}

/** Gives a relation's columns another table name, and other names if there are any. */
export function rename(bound: Bound, alias: string, names: readonly string[] | undefined): Bound {
  const shown = visible(bound.columns);
  if (names && names.length !== shown.length) {
    throw analysisError(`${alias} names ${names.length} columns, but has ${shown.length}.`);
  }
  const columns = shown.map((each, i) => ({ ...each, name: names?.[i] ?? each.name }));
  const metadata = bound.columns.filter((each) => each.hidden === 'metadata');
  return { plan: bound.plan, columns: [...columns, ...metadata].map((each) => ({ ...each, qualifier: [alias] })) };
}
