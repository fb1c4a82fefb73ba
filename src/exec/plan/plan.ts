// The logical plan. Like its expressions it is plain data, and it is also what runs.
import type { Batch } from '../../formats/columns/batch';
import { memoize } from '../../spec/memo';
import { attribute, column, type Attribute, type Scalar, type Signature } from './scalar';

export interface Item {
  readonly attribute: Attribute;
  readonly expr: Scalar;
}

export interface SortKey {
  readonly expr: Scalar;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export interface Aggregate {
  readonly attribute: Attribute;
  readonly signature: Signature;
  readonly args: readonly Scalar[];
  readonly distinct: boolean;
  readonly filter?: Scalar;
}

/** `rows` counts from the current row. `range` holds the rows whose `key` is not past the current row's `limit`. */
export type FrameBound =
  | { readonly kind: 'unbounded' | 'peers' }
  | { readonly kind: 'rows'; readonly offset: number }
  | { readonly kind: 'range'; readonly key: Scalar; readonly limit: Scalar };

export interface Frame {
  readonly start: FrameBound;
  readonly end: FrameBound;
}

export type RankFunction = 'row_number' | 'rank' | 'dense_rank' | 'percent_rank' | 'cume_dist' | 'ntile';

export type WindowCall = { readonly attribute: Attribute; readonly args: readonly Scalar[]; readonly frame: Frame } & (
  | { readonly kind: 'rank'; readonly name: RankFunction; readonly buckets: number }
  /** `shift` is `lag` and `lead`. `nth` counts from the frame's start, or if negative from its end. */
  | { readonly kind: 'shift' | 'nth'; readonly offset: number; readonly ignoreNulls: boolean }
  | { readonly kind: 'aggregate'; readonly signature: Signature }
);

export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';

export type Plan =
  /** Rows that the caller supplies. `rows` is an estimate. It can give the `narrowable` structs with fewer fields. */
  | {
      readonly kind: 'scan';
      readonly source: number;
      readonly output: readonly Attribute[];
      readonly rows: number;
      readonly narrowable: readonly number[];
    }
  | { readonly kind: 'batch'; readonly batch: Batch; readonly output: readonly Attribute[] }
  /** Rows that an enclosing `apply` or `recursive`, or a scan's worker, supplies. */
  | { readonly kind: 'slot'; readonly slot: number; readonly output: readonly Attribute[] }
  | {
      readonly kind: 'range';
      readonly start: bigint;
      readonly end: bigint;
      readonly step: bigint;
      readonly output: readonly Attribute[];
    }
  /** `keep` names the columns that are still needed, so that no others are copied. */
  | { readonly kind: 'filter'; readonly input: Plan; readonly condition: Scalar; readonly keep?: readonly Attribute[] }
  | { readonly kind: 'project'; readonly input: Plan; readonly items: readonly Item[] }
  /** Gives each input row once for each projection. */
  | {
      readonly kind: 'expand';
      readonly input: Plan;
      readonly projections: readonly (readonly Scalar[])[];
      readonly output: readonly Attribute[];
    }
  | {
      readonly kind: 'generate';
      readonly input: Plan;
      readonly signature: Signature;
      readonly args: readonly Scalar[];
      readonly outer: boolean;
      readonly generated: readonly Attribute[];
    }
  /** A `partial` one gives saved states in place of results, and a `final` one merges those. */
  | {
      readonly kind: 'aggregate';
      readonly input: Plan;
      readonly keys: readonly Item[];
      readonly aggregates: readonly Aggregate[];
      readonly phase?: 'partial' | 'final';
    }
  | {
      readonly kind: 'window';
      readonly input: Plan;
      readonly partitionBy: readonly Scalar[];
      readonly orderBy: readonly SortKey[];
      readonly calls: readonly WindowCall[];
    }
  | { readonly kind: 'sort'; readonly input: Plan; readonly keys: readonly SortKey[]; readonly limit: number }
  | { readonly kind: 'limit'; readonly input: Plan; readonly offset: number; readonly limit: number }
  /** The right side is held in memory, and the left streams past it. */
  | {
      readonly kind: 'join';
      readonly type: JoinType;
      readonly left: Plan;
      readonly right: Plan;
      readonly condition: Scalar;
      readonly keep?: readonly Attribute[];
    }
  /** Inputs match the output by position. */
  | { readonly kind: 'union'; readonly inputs: readonly Plan[]; readonly output: readonly Attribute[] }
  /** A join whose right side names columns of its left. It becomes an `apply` before it runs. */
  | { readonly kind: 'lateral'; readonly type: 'inner' | 'left'; readonly left: Plan; readonly right: Plan }
  /**
   * Runs `right` once, over a slot of the distinct `keys` of `left`, each after its number. The first
   * column of `right` is that number, and the others are `added`; `exists` adds one boolean instead.
   */
  | {
      readonly kind: 'apply';
      readonly type: 'inner' | 'left' | 'scalar' | 'exists';
      readonly left: Plan;
      readonly right: Plan;
      readonly keys: readonly Scalar[];
      readonly slot: number;
      readonly added: readonly Attribute[];
    }
  /** Gives `left`, then runs `right` over a slot of the rows last given until there are none. */
  | {
      readonly kind: 'recursive';
      /** How often it may give rows. */
      readonly levels: number;
      readonly left: Plan;
      readonly right: Plan;
      readonly slot: number;
      readonly output: readonly Attribute[];
    };

export type PlanOf<Kind extends Plan['kind']> = Extract<Plan, { readonly kind: Kind }>;

export const outputOf: (plan: Plan) => readonly Attribute[] = memoize(deriveOutput);

function deriveOutput(plan: Plan): readonly Attribute[] {
  const attributes = (items: readonly { attribute: Attribute }[]): Attribute[] => items.map((item) => item.attribute);
  switch (plan.kind) {
    case 'filter':
      return plan.keep ?? outputOf(plan.input);
    case 'sort':
    case 'limit':
      return outputOf(plan.input);
    case 'project':
      return attributes(plan.items);
    case 'generate':
      return [...outputOf(plan.input), ...plan.generated];
    case 'aggregate':
      return attributes([...plan.keys, ...plan.aggregates]);
    case 'window':
      return [...outputOf(plan.input), ...attributes(plan.calls)];
    case 'join':
      if (plan.keep) return plan.keep;
      if (plan.type === 'semi' || plan.type === 'anti') return outputOf(plan.left);
      return [...outputOf(plan.left), ...outputOf(plan.right)];
    case 'lateral':
      return [...outputOf(plan.left), ...outputOf(plan.right)];
    case 'apply':
      return [...outputOf(plan.left), ...plan.added];
    default:
      return plan.output;
  }
}

export function idsOf(plan: Plan): Set<number> {
  return new Set(outputOf(plan).map(({ id }) => id));
}

/** One row of no columns: what a `SELECT` without `FROM` reads. */
export const ONE_ROW: Plan = { kind: 'batch', batch: { length: 1, columns: [] }, output: [] };

export const WHOLE_PARTITION: Frame = { start: { kind: 'unbounded' }, end: { kind: 'unbounded' } };

/** A plain column keeps its id, so that filters and pruning see through the item. */
export function itemOf(expr: Scalar): Item {
  return { attribute: expr.kind === 'column' ? { id: expr.id, type: expr.type } : attribute(expr.type), expr };
}

export function passThrough(attributes: readonly Attribute[]): Item[] {
  return attributes.map((each) => ({ attribute: each, expr: column(each) }));
}

export function project(input: Plan, items: readonly Item[]): Plan {
  return { kind: 'project', input, items };
}

/** The input's columns, and those of `items` that it lacks. */
export function extend(input: Plan, items: readonly Item[]): Plan {
  const present = idsOf(input);
  const added = items.filter((item) => !present.has(item.attribute.id));
  return added.length === 0 ? input : project(input, [...passThrough(outputOf(input)), ...added]);
}

export function distinct(input: Plan): Plan {
  return { kind: 'aggregate', input, keys: passThrough(outputOf(input)), aggregates: [] };
}

export function limit(input: Plan, count: number, offset = 0): Plan {
  return { kind: 'limit', input, offset, limit: count };
}
