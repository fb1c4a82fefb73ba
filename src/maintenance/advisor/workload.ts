// The filters that a session's scans had.
import { type Expression, type Predicate, TRUE } from '../../expr/expression';
import { mapPredicates, referencesOf } from '../../expr/rewrite';
import type { ScanPlan } from '../../scan/plan';
import { currentSchema } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { findField } from '../../spec/schema';
import type { PrimitiveType } from '../../spec/types';
import type { Primitive } from '../../spec/values';

export interface WeightedFilter {
  readonly filter: Expression;
  /** How many scans had it. */
  readonly weight: number;
}

const KEPT_SCANS = 1000;
const MOST_FILTERS = 200;

/** A fork shares its source's uuid or files, but never both its uuid and its location. */
function identityOf({ tableUuid, location }: TableMetadata): string {
  return `${tableUuid} ${location}`;
}

export class Workload {
  /** Statements from before this session, as after a reload, oldest first. They are analysed only when needed. */
  earlier: readonly string[] = [];
  private scans: { readonly table: string; readonly filter: Expression }[] = [];

  note({ table, filter }: ScanPlan): void {
    if (filter.op === 'true' || filter.op === 'false') return;
    this.scans.push({ table: identityOf(table.metadata), filter });
    if (this.scans.length > KEPT_SCANS) this.scans.shift();
  }

  /** Forgets all, and takes these statements as the history. */
  restart(earlier: readonly string[]): void {
    this.earlier = earlier;
    this.scans = [];
  }

  /** Oldest first. */
  filtersOn(metadata: TableMetadata): Expression[] {
    return this.scans.filter(({ table }) => table === identityOf(metadata)).map(({ filter }) => filter);
  }
}

/** Since the query ran, its column may have been widened or dropped. */
function rebind(predicate: Predicate, metadata: TableMetadata): Expression {
  const type = findField(currentSchema(metadata), predicate.term.fieldId)?.type as PrimitiveType | undefined;
  const widened = predicate.term.type.kind === 'int' && type?.kind === 'long';
  if (!type || (type.kind !== predicate.term.type.kind && !widened && type.kind !== 'double')) return TRUE;
  const term = { ...predicate.term, type };
  const convert = (value: Primitive): Primitive => (widened ? BigInt(value as number) : value);
  if ('values' in predicate) return { ...predicate, term, values: predicate.values.map(convert) };
  return 'value' in predicate ? { ...predicate, term, value: convert(predicate.value) } : { ...predicate, term };
}

/** The latest distinct filters, bound to the current schema. */
export function weighFilters(filters: readonly Expression[], metadata: TableMetadata): WeightedFilter[] {
  const distinct = new Map<string, { filter: Expression; weight: number }>();
  for (const each of filters.toReversed()) {
    const filter = mapPredicates(each, (predicate) => rebind(predicate, metadata));
    if (referencesOf(filter).length === 0) continue;
    const key = JSON.stringify(filter, (_, value: unknown) => (typeof value === 'bigint' ? `${value}n` : value));
    if (distinct.has(key)) distinct.get(key)!.weight++;
    else if (distinct.size < MOST_FILTERS) distinct.set(key, { filter, weight: 1 });
  }
  return [...distinct.values()];
}
