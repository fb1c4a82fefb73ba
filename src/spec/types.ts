import type { Value } from './values';

export type SimpleKind =
  | 'unknown'
  | 'boolean'
  | 'int'
  | 'long'
  | 'float'
  | 'double'
  | 'date'
  | 'time'
  | 'timestamp'
  | 'timestamptz'
  | 'timestamp_ns'
  | 'timestamptz_ns'
  | 'string'
  | 'uuid'
  | 'binary'
  | 'variant';

export interface DecimalType {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
}

export type PrimitiveType =
  | { readonly kind: SimpleKind }
  | DecimalType
  | { readonly kind: 'fixed'; readonly length: number }
  | { readonly kind: 'geometry'; readonly crs?: string }
  | { readonly kind: 'geography'; readonly crs?: string; readonly algorithm?: string };

export interface NestedField {
  readonly id: number;
  readonly name: string;
  readonly type: Type;
  readonly required: boolean;
  readonly doc?: string;
  readonly initialDefault?: Value;
  readonly writeDefault?: Value;
}

export interface StructType {
  readonly kind: 'struct';
  readonly fields: readonly NestedField[];
}

export interface ListType {
  readonly kind: 'list';
  readonly elementId: number;
  readonly element: Type;
  readonly elementRequired: boolean;
}

export interface MapType {
  readonly kind: 'map';
  readonly keyId: number;
  readonly key: Type;
  readonly valueId: number;
  readonly value: Type;
  readonly valueRequired: boolean;
}

export type Type = PrimitiveType | StructType | ListType | MapType;

export interface Schema {
  readonly schemaId: number;
  readonly fields: readonly NestedField[];
  readonly identifierFieldIds: readonly number[];
}

export function isPrimitive(type: Type): type is PrimitiveType {
  return type.kind !== 'struct' && type.kind !== 'list' && type.kind !== 'map';
}

/** Of Iceberg's or of Spark's. */
interface AnyType {
  readonly kind: string;
}

export function isFloating({ kind }: AnyType): boolean {
  return kind === 'float' || kind === 'double';
}

export function isNanos({ kind }: AnyType): boolean {
  return kind === 'timestamp_ns' || kind === 'timestamptz_ns';
}

export function isZoned({ kind }: AnyType): boolean {
  return kind === 'timestamptz' || kind === 'timestamptz_ns';
}

export function isTimestamp(type: AnyType): boolean {
  return type.kind === 'timestamp' || type.kind === 'timestamptz' || isNanos(type);
}

/** Its values have no order, and so no bounds that a filter could use. */
export function isUnordered({ kind }: Type): boolean {
  return kind === 'unknown' || kind === 'variant' || kind === 'geometry' || kind === 'geography';
}
