// Spark's ANSI rules for which types meet in which, and which casts it adds unasked.
import { type DecimalType, isFloating, isNanos, isTimestamp, isZoned } from '../spec/types';
import { asDecimalType, digitCount, widerDecimal } from './decimal';
import type { Argument } from './functions/define';
import {
  BINARY,
  type DataType,
  decimal,
  DOUBLE,
  type Field,
  isIntegral,
  isNumeric,
  listOf,
  LONG,
  mapOf,
  sameType,
  STRING,
  structOf,
  VOID,
} from './types';

const INTEGRAL_ORDER = ['byte', 'short', 'int', 'long'];
const UNIT_ORDER = ['year', 'month', 'day', 'hour', 'minute', 'second'];

export function isString(type: DataType): boolean {
  return type.kind === 'string' || type.kind === 'uuid';
}

export function isBinary(type: DataType): boolean {
  return type.kind === 'binary' || type.kind === 'fixed';
}

export function isDatetime(type: DataType): boolean {
  return type.kind === 'date' || isTimestamp(type);
}

/** Year-month or day-time: the intervals that have an order. */
export function isAnsiInterval(type: DataType): boolean {
  return type.kind === 'year-month' || type.kind === 'day-time';
}

export function isNested(type: DataType): boolean {
  return type.kind === 'struct' || type.kind === 'list' || type.kind === 'map';
}

/** The type that Spark sees: a string for a uuid, and a binary for a fixed. */
export function plainType(type: DataType): DataType {
  return type.kind === 'uuid' ? STRING : type.kind === 'fixed' ? BINARY : type;
}

function widerNumeric(a: DataType, b: DataType): DataType {
  if (isFloating(a) || isFloating(b)) return DOUBLE;
  if (a.kind === 'decimal' || b.kind === 'decimal') return widerDecimal(asDecimalType(a)!, asDecimalType(b)!);
  return INTEGRAL_ORDER.indexOf(a.kind) > INTEGRAL_ORDER.indexOf(b.kind) ? a : b;
}

function widerDatetime(a: DataType, b: DataType): DataType {
  const zoned = isZoned(a) || isZoned(b);
  if (isNanos(a) || isNanos(b)) return { kind: zoned ? 'timestamptz_ns' : 'timestamp_ns' };
  return { kind: zoned ? 'timestamptz' : 'timestamp' };
}

function widerUnits<Unit extends string>(...types: { start: Unit; end: Unit }[]): { start: Unit; end: Unit } {
  const units = types.flatMap(({ start, end }) => [start, end]);
  units.sort((a, b) => UNIT_ORDER.indexOf(a) - UNIT_ORDER.indexOf(b));
  return { start: units[0], end: units[units.length - 1] };
}

/** What a string turns into beside a value of another type. */
function promotedString(other: DataType): DataType | undefined {
  if (isNumeric(other)) return isIntegral(other) ? LONG : DOUBLE;
  return isNested(other) || isAnsiInterval(other) || other.kind === 'calendar' ? undefined : plainType(other);
}

function widerStruct(a: readonly Field[], b: readonly Field[], promoteStrings: boolean): DataType | undefined {
  if (a.length !== b.length) return undefined;
  const fields: Field[] = [];
  for (const [i, { name, type }] of a.entries()) {
    const wider = name.toLowerCase() === b[i].name.toLowerCase() && widerType(type, b[i].type, promoteStrings);
    if (!wider) return undefined;
    fields.push({ name, type: wider });
  }
  return structOf(fields);
}

/** The narrowest type that both widen to. Some functions, such as `greatest`, do not let a string become a number. */
export function widerType(a: DataType, b: DataType, promoteStrings = true): DataType | undefined {
  if (a === b || b.kind === 'unknown') return a;
  if (a.kind === 'unknown') return b;
  if (a.kind === 'struct' && b.kind === 'struct') return widerStruct(a.fields, b.fields, promoteStrings);
  if (a.kind === 'list' && b.kind === 'list') {
    const element = widerType(a.element, b.element, promoteStrings);
    return element && listOf(element);
  }
  if (a.kind === 'map' && b.kind === 'map') {
    const key = widerType(a.key, b.key, false);
    const value = widerType(a.value, b.value, promoteStrings);
    return key && value && mapOf(key, value);
  }
  if (a.kind === 'fixed' && b.kind === 'fixed') return a.length === b.length ? a : BINARY;
  if (sameType(a, b)) return a.kind === b.kind ? a : plainType(a);
  if (isNumeric(a) && isNumeric(b)) return widerNumeric(a, b);
  if (isDatetime(a) && isDatetime(b)) return widerDatetime(a, b);
  if (a.kind === 'year-month' && b.kind === 'year-month') return { kind: a.kind, ...widerUnits(a, b) };
  if (a.kind === 'day-time' && b.kind === 'day-time') return { kind: a.kind, ...widerUnits(a, b) };
  if (promoteStrings && (isString(a) || isString(b))) return promotedString(isString(a) ? b : a);
  return undefined;
}

/** Stricter than `widerType`: one side must hold the other as it stands, unless both are binary numbers. */
export function tightestType(a: DataType, b: DataType): DataType | undefined {
  const widensDecimal = (x: DataType, y: DataType): boolean => {
    if (isNested(x)) return y.kind !== 'unknown' && !everyPart(x, y, (p, q) => !widensDecimal(p, q));
    const [wide, other] = x.kind === 'decimal' ? [x, y] : [y, x];
    if (wide.kind !== 'decimal' || other.kind === 'unknown' || sameType(x, y)) return false;
    return !isIntegral(other) || wide.precision - wide.scale < asDecimalType(other)!.precision;
  };
  return widensDecimal(a, b) ? undefined : widerType(a, b, false);
}

/** The type of a `CASE`, a `coalesce`, a union's column, an `IN` list or an array's elements. */
export function commonType(args: readonly Argument[], promoteStrings = true): DataType | undefined {
  return args.reduce<DataType | undefined>((found, { type }) => found && widerType(found, type, promoteStrings), VOID);
}

/** An integral or decimal operand beside a decimal one. A literal takes only the digits that it has. */
export function decimalOperand({ type, literal, constant }: Argument): DecimalType | undefined {
  const narrows = literal && isIntegral(type) && type.kind !== 'byte' && constant !== null && constant !== undefined;
  return narrows ? decimal(digitCount(BigInt(constant as number | bigint)), 0) : asDecimalType(type);
}

/** `type` with the struct field names of `model`, wherever the two have one shape. */
export function namedLike(type: DataType, model: DataType): DataType {
  if (type.kind === 'list' && model.kind === 'list') return listOf(namedLike(type.element, model.element));
  if (type.kind !== 'struct' || model.kind !== 'struct' || type.fields.length !== model.fields.length) return type;
  return structOf(model.fields.map((field, i) => ({ ...field, type: namedLike(type.fields[i].type, field.type) })));
}

/** What both sides of a comparison are cast to. Structs compare by position, whatever their fields are called. */
export function comparisonType(a: Argument, b: Argument): DataType | undefined {
  if (a.type.kind === 'decimal' || b.type.kind === 'decimal') {
    const [left, right] = [decimalOperand(a), decimalOperand(b)];
    if (left && right) return widerDecimal(left, right);
  }
  if (isNested(a.type)) return widerType(a.type, namedLike(b.type, a.type), false);
  return widerType(a.type, b.type);
}

/** For two nested types of one shape, whether `test` holds of each pair of parts. Otherwise false. */
export function everyPart(from: DataType, to: DataType, test: (from: DataType, to: DataType) => boolean): boolean {
  if (from.kind === 'list' && to.kind === 'list') return test(from.element, to.element);
  if (from.kind === 'map' && to.kind === 'map') return test(from.key, to.key) && test(from.value, to.value);
  if (from.kind !== 'struct' || to.kind !== 'struct' || from.fields.length !== to.fields.length) return false;
  return from.fields.every((field, i) => test(field.type, to.fields[i].type));
}

/** Whether a value may be written to a column of this type without a cast in the text. */
export function canStoreAssign(from: DataType, to: DataType): boolean {
  if (from.kind === 'unknown') return true;
  if (isNested(from) || isNested(to)) return everyPart(from, to, canStoreAssign);
  if (from.kind === to.kind || sameType(from, to) || isString(to)) return true;
  // Spark has no literal for these, so a string is the way to write one.
  if (to.kind === 'time' || to.kind === 'geometry' || to.kind === 'geography') return isString(from);
  return (isNumeric(from) && isNumeric(to)) || (isDatetime(from) && isDatetime(to));
}

/** Whether a function that wants `to` takes an argument of type `from`. */
export function canImplicitCast(from: DataType, to: DataType): boolean {
  if (isString(from) && !isNested(to)) return to.kind !== 'unknown' && to.kind !== 'calendar';
  return canStoreAssign(from, to);
}
