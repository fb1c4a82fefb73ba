// What is known of a column in a set of rows, and whether a predicate can hold for one of them.
import { firstNotBefore } from '../spec/collections';
import { type Comparator, comparator } from '../spec/compare';
import { isFloating, type PrimitiveType } from '../spec/types';
import type { Primitive, Value } from '../spec/values';
import type { Predicate } from './expression';

/** A flag is false only when the rows are known to hold no such thing. */
export interface Range {
  readonly nulls: boolean;
  readonly nans: boolean;
  /** Values that are neither null nor NaN. The bounds enclose these, and need not be among them. */
  readonly values: boolean;
  readonly lower?: Primitive;
  readonly upper?: Primitive;
}

/** The range of one value, for which "might match" is exact. */
export function rangeOfValue(value: Value): Range {
  if (value === null) return { nulls: true, nans: false, values: false };
  if (Number.isNaN(value)) return { nulls: false, nans: true, values: false };
  return { nulls: false, nans: false, values: true, lower: value as Primitive, upper: value as Primitive };
}

/** SQL's order, which differs from Iceberg's in that -0 equals 0. */
export function sqlComparator(type: PrimitiveType): Comparator {
  const compare = comparator(type);
  return isFloating(type) ? (a, b) => (a === b ? 0 : compare(a, b)) : compare;
}

/** Drops a pair of bounds that cannot be true: one is NaN, or the lower exceeds the upper. */
export function plausibleBounds(
  type: PrimitiveType,
  lower: Primitive | undefined,
  upper: Primitive | undefined,
): Pick<Range, 'lower' | 'upper'> {
  if (Number.isNaN(lower) || Number.isNaN(upper)) return {};
  return lower !== undefined && upper !== undefined && sqlComparator(type)(lower, upper) > 0 ? {} : { lower, upper };
}

const NAN_BOUNDS: Range = { nulls: false, nans: false, values: true, lower: NaN, upper: NaN };

/** Compiles a predicate into a test that is false only if no row in the range passes it. */
export function compilePredicate(predicate: Predicate): (range: Range) => boolean {
  switch (predicate.op) {
    case 'is-null':
      return (range) => range.nulls;
    case 'not-null':
      return (range) => range.values || range.nans;
    case 'is-nan':
      return (range) => range.nans;
    case 'not-nan':
      return (range) => range.values || range.nulls;
  }
  const withinBounds = compileBoundsTest(predicate);
  const nanPasses = isFloating(predicate.term.type) && withinBounds(NAN_BOUNDS);
  const onlyNanPasses = (predicate.op === 'eq' || predicate.op === 'gt-eq') && Number.isNaN(predicate.value);
  if (onlyNanPasses) return (range) => range.nans;
  return (range) => (range.nans && nanPasses) || (range.values && withinBounds(range));
}

function compileBoundsTest(predicate: Predicate): (range: Range) => boolean {
  const compare = sqlComparator(predicate.term.type);
  const literals =
    'values' in predicate ? predicate.values.toSorted(compare) : 'value' in predicate ? [predicate.value] : [];
  const [value] = literals;
  const someLiteralWithin = ({ lower, upper }: Range): boolean => {
    const first = lower === undefined ? 0 : firstNotBefore(literals, (each) => compare(each, lower) < 0);
    return first < literals.length && (upper === undefined || compare(literals[first], upper) <= 0);
  };
  switch (predicate.op) {
    case 'lt':
      return ({ lower }) => lower === undefined || compare(lower, value) < 0;
    case 'lt-eq':
      return ({ lower }) => lower === undefined || compare(lower, value) <= 0;
    case 'gt':
      return ({ upper }) => upper === undefined || compare(upper, value) > 0;
    case 'gt-eq':
      return ({ upper }) => upper === undefined || compare(upper, value) >= 0;
    case 'eq':
    case 'in':
      return someLiteralWithin;
    case 'starts-with':
      return ({ lower, upper }) =>
        (upper === undefined || compare(upper, value) >= 0) &&
        (lower === undefined || compare(lower, value) <= 0 || startsWith(lower, value));
    case 'not-starts-with':
      return ({ lower, upper }) =>
        lower === undefined || upper === undefined || !startsWith(lower, value) || !startsWith(upper, value);
    default:
      return (range) => !isSingleValue(range, compare) || !someLiteralWithin(range);
  }
}

export function isSingleValue({ lower, upper }: Range, compare: Comparator): boolean {
  return lower !== undefined && upper !== undefined && compare(lower, upper) === 0;
}

function startsWith(value: Primitive, prefix: Primitive): boolean {
  if (typeof value === 'string') return value.startsWith(prefix as string);
  return (prefix as Uint8Array).every((byte, i) => (value as Uint8Array)[i] === byte);
}
