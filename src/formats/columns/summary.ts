// Counts and bounds of a primitive column.
import { sumOf } from '../../spec/collections';
import { comparator, compareUuidsSigned } from '../../spec/compare';
import { truncateString } from '../../spec/transforms';
import type { PrimitiveType } from '../../spec/types';
import type { Primitive } from '../../spec/values';
import type { Column } from './batch';

/** The bounds are values of the column, never NaN, and absent if it has no others. */
export interface ColumnSummary {
  readonly nullCount: number;
  readonly nanCount: number;
  readonly lower?: Primitive;
  readonly upper?: Primitive;
  /** It has other values, but no bounds that every reader would take rightly. */
  readonly unbounded?: boolean;
}

/** The spec orders uuids by their bytes, but Java by signed halves, and it skips a file whose bounds say otherwise. */
function holdForJava(lower: string, upper: string, uuid: string): boolean {
  return compareUuidsSigned(lower, uuid) <= 0 && compareUuidsSigned(uuid, upper) <= 0;
}

/** The other types have no order, so their least and greatest values mean nothing. */
export function hasBounds({ kind }: PrimitiveType): boolean {
  return kind !== 'unknown' && kind !== 'variant' && kind !== 'geometry' && kind !== 'geography';
}

export function summarize({ values, nulls }: Column, type: PrimitiveType): ColumnSummary {
  if (!hasBounds(type))
    return { nullCount: nulls?.reduce((sum, isNull) => sum + isNull, 0) ?? 0, nanCount: 0, unbounded: true };
  const compare = comparator(type);
  let [nullCount, nanCount] = [0, 0];
  let lower: Primitive | undefined;
  let upper: Primitive | undefined;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] as Primitive;
    if (nulls?.[row]) nullCount++;
    else if (Number.isNaN(value)) nanCount++;
    else if (lower === undefined) lower = upper = value;
    else if (compare(value, upper!) > 0) upper = value;
    else if (compare(value, lower) < 0) lower = value;
  }
  for (let row = 0; type.kind === 'uuid' && row < values.length; row++) {
    if (nulls?.[row] || holdForJava(lower as string, upper as string, values[row] as string)) continue;
    return { nullCount, nanCount, unbounded: true };
  }
  return { nullCount, nanCount, lower, upper };
}

export function mergeSummaries(parts: readonly ColumnSummary[], type: PrimitiveType): ColumnSummary {
  const bounds = parts.flatMap(({ lower, upper }) => (lower === undefined ? [] : [lower, upper!]));
  return {
    ...(parts.some((part) => part.unbounded) ? { unbounded: true } : summarize({ values: bounds, nulls: null }, type)),
    nullCount: sumOf(parts, (part) => part.nullCount),
    nanCount: sumOf(parts, (part) => part.nanCount),
  };
}

/** Cuts a string to `length` code points, or binary to `length` bytes. Other types stay whole. */
export function truncateLower(value: Primitive, { kind }: PrimitiveType, length: number): Primitive {
  if (kind === 'string') return truncateString(value as string, length);
  return kind === 'binary' ? (value as Uint8Array).slice(0, length) : value;
}

/** Raises the last unit that can be raised, and drops those after it. */
function raise(units: readonly number[], highest: number): number[] | undefined {
  const at = units.findLastIndex((unit) => unit < highest);
  return at < 0 ? undefined : [...units.slice(0, at), units[at] + 1];
}

/** Cuts likewise, and stays above the value. Undefined if nothing that short does. */
export function truncateUpper(value: Primitive, type: PrimitiveType, length: number): Primitive | undefined {
  if (type.kind !== 'string' && type.kind !== 'binary') return value;
  const cut = truncateLower(value, type, length) as string | Uint8Array;
  if (cut.length === (value as string | Uint8Array).length) return value;
  if (typeof cut !== 'string') {
    const bytes = raise([...cut], 0xff);
    return bytes && Uint8Array.from(bytes);
  }
  const points = raise(
    Array.from(cut, (character) => character.codePointAt(0)!),
    0x10ffff,
  );
  // Surrogates are not characters.
  return points?.map((point) => String.fromCodePoint(point === 0xd800 ? 0xe000 : point)).join('');
}
