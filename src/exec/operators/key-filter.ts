// What a join learns from the side that it holds, and tells the scan of its other side: the keys that can match.
import type { Column } from '../../formats/columns/batch';
import { asDoubles } from '../../formats/columns/doubles';
import { wordsOf } from '../../formats/columns/words';
import type { Value } from '../../spec/values';
import { storageOf } from '../eval/evaluate';
import { and, cast, compare, inSet, literal } from '../plan/build';
import { idsOf, outputOf, type Item, type Plan } from '../plan/plan';
import { column, isVolatile, type Attribute, type Scalar } from '../plan/scalar';
import { scalarsOf } from '../plan/walk';
import { isIntegral, type DataType } from '../types';

/** Iceberg judges no longer list against a file's bounds. */
const MOST_LISTED = 200;
const MOST_STRINGS = 1000;
const MOST_INTEGERS = 2 ** 21;
const BITS_PER_KEY = 64;
const MOST_BITS = 2 ** 24;

/** Plain data. A row that fails it cannot reach the join's output. One that passes may yet find no match. */
export interface KeyFilter {
  /** The column that it tests. */
  readonly id: number;
  /** Of the keys, which may be wider than the column. */
  readonly type: DataType;
  readonly keys?: readonly Value[];
  readonly range?: readonly [Value, Value];
  /** For integers, a bit for each key. */
  readonly bits?: Int32Array;
}

/** Each row's bit. An int and a long of one value get the same. */
function eachBit({ values }: Column, mask: number): Int32Array | undefined {
  if (!(values instanceof Int32Array || values instanceof BigInt64Array)) return undefined;
  const words = wordsOf(values);
  const bits = new Int32Array(values.length);
  const wide = values instanceof BigInt64Array;
  // Neighbouring keys get neighbouring bits, so a dense range has no false hits and stays in the cache.
  for (let row = 0; row < bits.length; row++) {
    const low = words[wide ? 2 * row : row];
    const high = wide ? words[2 * row + 1] : low >> 31;
    bits[row] = (low + Math.imul((low >>> 24) ^ (high << 8) ^ (high >>> 24), 0x9e3779b1)) & mask;
  }
  return bits;
}

function integerFilter(keys: Column): Pick<KeyFilter, 'range' | 'bits'> {
  const { length } = keys.values;
  const size = Math.min(MOST_BITS, 2 ** Math.max(16, Math.ceil(Math.log2(length * BITS_PER_KEY))));
  const places = eachBit(keys, size - 1)!;
  const bits = new Int32Array(size / 32);
  for (let i = 0; i < length; i++) bits[places[i] >> 5] |= 1 << places[i];
  const { values, bound } = asDoubles(keys);
  if (!Number.isSafeInteger(bound)) return { bits };
  let [least, greatest] = [0, 0];
  for (let i = 1; i < length; i++) {
    if (values[i] < values[least]) least = i;
    else if (values[i] > values[greatest]) greatest = i;
  }
  return { bits, range: [keys.values[least], keys.values[greatest]] };
}

/** `keys` gives the `count` values, none of them null, that `probe` is matched with. */
export function keyFilter(probe: Scalar, count: number, keys: () => Column): KeyFilter | undefined {
  const { type } = probe;
  const widens = probe.kind === 'cast' && type.kind === 'long' && isIntegral(probe.args[0].type);
  const tested = widens ? probe.args[0] : probe;
  const storage = storageOf(type);
  const isInteger = storage === 'int32' || storage === 'int64';
  if (tested.kind !== 'column' || !(isInteger || type.kind === 'string')) return undefined;
  if (count === 0 || count > (isInteger ? MOST_INTEGERS : MOST_STRINGS)) return undefined;
  const { values } = keys();
  const listed = isInteger && count > MOST_LISTED ? undefined : Array.from<Value>(values);
  if (!isInteger) return { id: tested.id, type, keys: listed };
  const typed = !Array.isArray(values)
    ? values
    : storage === 'int32'
      ? Int32Array.from(values as number[])
      : BigInt64Array.from(values as bigint[]);
  return { id: tested.id, type, keys: listed, ...integerFilter({ values: typed, nulls: null }) };
}

/** What is true of every row that has a match, as a condition that bounds can judge. */
export function keyCondition({ type, keys, range }: KeyFilter, tested: Attribute): Scalar {
  const key = cast(column(tested), type);
  if (keys) return inSet(key, keys);
  return and(range ? [compare('>=', key, literal(range[0], type)), compare('<=', key, literal(range[1], type))] : []);
}

/** The rows that pass, or undefined if the column is not stored as integers. */
export function rowsWithBit(bits: Int32Array, tested: Column): Int32Array | undefined {
  const rows = eachBit(tested, 32 * bits.length - 1);
  let count = 0;
  for (let row = 0; rows && row < rows.length; row++) {
    const place = rows[row];
    rows[count] = row;
    count += (bits[place >> 5] >> place) & 1;
  }
  return rows?.subarray(0, count);
}

function sourceOf(items: readonly Item[], id: number): number | undefined {
  const expr = items.find(({ attribute }) => attribute.id === id)?.expr;
  return expr?.kind === 'column' ? expr.id : undefined;
}

/** The input's column that a node's is, if dropping rows by it first changes none of the node's other rows. */
function idBelow(plan: Plan, input: Plan, id: number): number | undefined {
  const same = (passes: boolean): number | undefined => (passes && idsOf(input).has(id) ? id : undefined);
  switch (plan.kind) {
    case 'filter':
      return same(true);
    case 'sort':
      return same(plan.limit === Infinity);
    case 'project':
      return sourceOf(plan.items, id);
    case 'aggregate':
      return sourceOf(plan.keys, id);
    case 'apply':
      return same(input === plan.left);
    case 'join':
      return same(
        plan.type === 'inner' || (plan.type !== 'full' && (plan.type === 'right') === (input === plan.right)),
      );
    case 'union':
      return outputOf(input)[plan.output.findIndex((each) => each.id === id)]?.id;
    default:
      return undefined;
  }
}

/** Those of the filters on a node's rows that its input may apply. */
export function filtersBelow(plan: Plan, input: Plan, filters: readonly KeyFilter[]): KeyFilter[] {
  // With fewer rows, a seeded `rand` would give the others other values.
  if (filters.length === 0 || scalarsOf(plan).some(isVolatile)) return [];
  return filters.flatMap((filter) => {
    const id = idBelow(plan, input, filter.id);
    return id === undefined ? [] : [{ ...filter, id }];
  });
}
