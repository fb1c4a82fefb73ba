import type { Type } from './types';
import { compareBytes, compareStrings, type Primitive, type Value } from './values';

export type Comparator<T = Primitive> = (a: T, b: T) => number;

/** Iceberg's order for a primitive type: -0 below 0, NaN above everything, text and bytes unsigned. */
export function comparator(type: Type): Comparator {
  switch (type.kind) {
    case 'float':
    case 'double':
      return compareFloating as Comparator;
    case 'string':
    case 'uuid':
      return compareStrings as Comparator;
    case 'binary':
    case 'fixed':
    case 'geometry':
    case 'geography':
      return compareBytes as Comparator;
    default:
      return (a, b) => (a < b ? -1 : a > b ? 1 : 0);
  }
}

function compareFloating(a: number, b: number): number {
  if (a < b) return -1;
  if (a > b) return 1;
  if (a === b) return a === 0 ? Number(Object.is(b, -0)) - Number(Object.is(a, -0)) : 0;
  return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** Java's order for uuids, which takes each half as a signed number. */
export function compareUuidsSigned(a: string, b: string): number {
  return compareStrings(flipSigns(a), flipSigns(b));
}

function flipSigns(uuid: string): string {
  const flip = (at: number): string => (parseInt(uuid[at], 16) ^ 8).toString(16);
  return flip(0) + uuid.slice(1, 19) + flip(19) + uuid.slice(20);
}

/** Orders tuples of primitives, such as partitions, with nulls first. */
export function tupleComparator(types: readonly Type[]): Comparator<readonly Value[]> {
  const comparators = types.map(comparator);
  return (a, b) => {
    for (let i = 0; i < comparators.length; i++) {
      const [x, y] = [a[i], b[i]] as (Primitive | null)[];
      const order = x === null || y === null ? Number(y === null) - Number(x === null) : comparators[i](x, y);
      if (order !== 0) return order;
    }
    return 0;
  };
}
