// Spark's order and equality of values.
import { comparator as icebergComparator } from '../spec/compare';
import { toHex } from '../spec/text';
import { isFloating, type Type } from '../spec/types';
import { compareStrings, type Value } from '../spec/values';
import type { DataType } from './types';

export type Comparator = (a: Value, b: Value) => number;
export type Key = string | number | bigint | boolean | null;

type Items = readonly Value[];

/** NaN equals itself and exceeds every number, and the two zeros are equal. */
function compareFloating(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : a === b ? 0 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** Extends an order to nulls, which come first. */
export function nullsFirst(compare: Comparator): Comparator {
  return (a, b) => (a === null ? (b === null ? 0 : -1) : b === null ? 1 : compare(a, b));
}

/** Picks the greater of two values, or with a `sign` of -1 the lesser. A null loses to anything. */
export function pickExtreme(type: DataType, sign: number): (best: Value, next: Value) => Value {
  const compare = comparator(type);
  return (best, next) => (next !== null && (best === null || sign * compare(next, best) > 0) ? next : best);
}

function compareItems(comparatorAt: (index: number) => Comparator): Comparator {
  return ((a: Items, b: Items) => {
    const shared = Math.min(a.length, b.length);
    for (let i = 0; i < shared; i++) {
      const order = comparatorAt(i)(a[i], b[i]);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  }) as Comparator;
}

function compareTuples(types: readonly DataType[]): Comparator {
  const parts = types.map((type) => nullsFirst(comparator(type)));
  return compareItems((index) => parts[index]);
}

/** Orders values that are not null. For a type that is not orderable, only a result of 0 means anything. */
export function comparator(type: DataType): Comparator {
  switch (type.kind) {
    case 'float':
    case 'double':
      return compareFloating as Comparator;
    case 'struct':
      return compareTuples(type.fields.map((field) => field.type));
    case 'list': {
      const element = nullsFirst(comparator(type.element));
      return compareItems(() => element);
    }
    case 'map':
    case 'variant':
    case 'calendar': {
      const key = keyFunction(type);
      return (a, b) => compareStrings(key(a) as string, key(b) as string);
    }
    default:
      // Spark's own types are numbers and bigints, which sort as Iceberg's do.
      return icebergComparator(type as Type) as Comparator;
  }
}

export function isOrderable(type: DataType): boolean {
  switch (type.kind) {
    case 'struct':
      return type.fields.every((field) => isOrderable(field.type));
    case 'list':
      return isOrderable(type.element);
    default:
      return !['map', 'calendar', 'variant', 'geometry', 'geography'].includes(type.kind);
  }
}

/** Text for a key that cannot run into its neighbour's. */
function delimited(key: Key): string {
  return typeof key === 'string' ? `${key.length}:${key}` : `${key},`;
}

function tupleKey(types: readonly DataType[]): (value: Value) => string {
  const keys = types.map(keyFunction);
  return (value) => (value as Items).map((item, i) => delimited(keys[i](item))).join('');
}

function nestedKey(type: DataType): ((value: Value) => string) | undefined {
  switch (type.kind) {
    case 'binary':
    case 'fixed':
    case 'geometry':
    case 'geography':
      return (value) => toHex(value as Uint8Array);
    case 'variant':
      return (value) => (value as Uint8Array[]).map(toHex).join();
    case 'calendar':
      return String;
    case 'struct':
      return tupleKey(type.fields.map((field) => field.type));
    case 'list': {
      const element = keyFunction(type.element);
      return (value) => (value as Items).map((item) => delimited(element(item))).join('');
    }
    case 'map': {
      const entry = tupleKey([type.key, type.value]);
      return (value) => (value as Items).map(entry).sort().join('');
    }
    default:
      return undefined;
  }
}

/** Gives keys that are the same, to `===` and to a `Map`, exactly when the values group together. Takes nulls. */
export function keyFunction(type: DataType): (value: Value) => Key {
  if (isFloating(type)) {
    return (value) => (Number.isNaN(value) ? 'NaN' : value === 0 ? 0 : (value as Key));
  }
  const key = nestedKey(type);
  return key ? (value) => (value === null ? null : key(value)) : (value) => value as Key;
}
