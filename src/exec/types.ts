// Spark's types. Every Iceberg type is one as it stands, so a table's column keeps its type up to the result.
import { type DecimalType, isFloating, type PrimitiveType } from '../spec/types';

export type YearMonthUnit = 'year' | 'month';
export type DayTimeUnit = 'day' | 'hour' | 'minute' | 'second';

export interface Field {
  readonly name: string;
  readonly type: DataType;
}

/**
 * Beyond the values of `spec/values.ts`: `byte` and `short` are numbers, a `year-month` interval is a
 * number of months, a `day-time` interval is a bigint of microseconds, and a `calendar` interval is
 * `[months, days, microseconds]`. Spark's `void` is `unknown`, its `TIMESTAMP` is `timestamptz`, and its
 * `TIMESTAMP_NTZ` is `timestamp`.
 */
export type DataType =
  | PrimitiveType
  | { readonly kind: 'byte' | 'short' | 'calendar' }
  | { readonly kind: 'year-month'; readonly start: YearMonthUnit; readonly end: YearMonthUnit }
  | { readonly kind: 'day-time'; readonly start: DayTimeUnit; readonly end: DayTimeUnit }
  | { readonly kind: 'struct'; readonly fields: readonly Field[] }
  | { readonly kind: 'list'; readonly element: DataType }
  | { readonly kind: 'map'; readonly key: DataType; readonly value: DataType };

export const VOID: DataType = { kind: 'unknown' };
export const BOOLEAN: DataType = { kind: 'boolean' };
export const BYTE: DataType = { kind: 'byte' };
export const SHORT: DataType = { kind: 'short' };
export const INT: DataType = { kind: 'int' };
export const LONG: DataType = { kind: 'long' };
export const FLOAT: DataType = { kind: 'float' };
export const DOUBLE: DataType = { kind: 'double' };
export const STRING: DataType = { kind: 'string' };
export const BINARY: DataType = { kind: 'binary' };
export const DATE: DataType = { kind: 'date' };
export const TIMESTAMP: DataType = { kind: 'timestamptz' };
export const TIMESTAMP_NTZ: DataType = { kind: 'timestamp' };
export const VARIANT: DataType = { kind: 'variant' };

export function decimal(precision: number, scale: number): DecimalType {
  return { kind: 'decimal', precision, scale };
}

export function listOf(element: DataType): DataType {
  return { kind: 'list', element };
}

export function mapOf(key: DataType, value: DataType): DataType {
  return { kind: 'map', key, value };
}

export function structOf(fields: readonly Field[]): DataType {
  return { kind: 'struct', fields };
}

export function isIntegral(type: DataType): boolean {
  return type.kind === 'int' || type.kind === 'long' || type.kind === 'short' || type.kind === 'byte';
}

export function isNumeric(type: DataType): boolean {
  return isIntegral(type) || isFloating(type) || type.kind === 'decimal';
}

function interval(start: string, end: string): string {
  return start === end ? `interval ${start}` : `interval ${start} to ${end}`;
}

/** The type as Spark's `typeof` spells it. Types that Spark lacks keep their Iceberg names. */
export function typeName(type: DataType): string {
  switch (type.kind) {
    case 'unknown':
      return 'void';
    case 'byte':
      return 'tinyint';
    case 'short':
      return 'smallint';
    case 'long':
      return 'bigint';
    case 'timestamptz':
      return 'timestamp';
    case 'timestamp':
      return 'timestamp_ntz';
    case 'uuid':
      return 'string';
    case 'fixed':
      return 'binary';
    case 'calendar':
      return 'interval';
    case 'year-month':
    case 'day-time':
      return interval(type.start, type.end);
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'list':
      return `array<${typeName(type.element)}>`;
    case 'map':
      return `map<${typeName(type.key)},${typeName(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}:${typeName(field.type)}`).join(',')}>`;
    default:
      return type.kind;
  }
}

/** Whether Spark sees one type in both: a uuid is a string to it, and a fixed is a binary. */
export function sameType(a: DataType, b: DataType): boolean {
  return a === b || typeName(a) === typeName(b);
}
