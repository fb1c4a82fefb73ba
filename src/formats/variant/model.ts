// Variant values, as stored and as a tree. The encoding is Parquet's, in VariantEncoding.md.
import type { PrimitiveType, StructType } from '../../spec/types';
import type { Primitive } from '../../spec/values';

/** A dictionary of member names, and a value that refers to them. */
export type Variant = readonly [metadata: Uint8Array, value: Uint8Array];

/** What holds a variant in a file or in Arrow. Its values are the same pairs. The ids mean nothing. */
export const VARIANT_STRUCT: StructType = {
  kind: 'struct',
  fields: ['metadata', 'value'].map((name, i) => ({ id: -1 - i, name, type: { kind: 'binary' }, required: true })),
};

/** An integer of any width is a `long`. */
export interface VariantScalar {
  readonly kind: 'scalar';
  readonly type: PrimitiveType;
  readonly value: Primitive;
}

export type VariantMember = readonly [name: string, value: VariantNode];

export type VariantNode =
  | null
  | VariantScalar
  | { readonly kind: 'array'; readonly items: readonly VariantNode[] }
  | { readonly kind: 'object'; readonly members: readonly VariantMember[] };

/** The low two bits of a value's first byte. */
export const [PRIMITIVE, SHORT_STRING, OBJECT, ARRAY] = [0, 1, 2, 3];

/** In the order of their numbers on disk. */
export const PRIMITIVE_IDS = [
  ...['null', 'true', 'false', 'int8', 'int16', 'int32', 'int64', 'double', 'decimal4', 'decimal8', 'decimal16'],
  ...[
    'date',
    'timestamptz',
    'timestamp',
    'float',
    'binary',
    'string',
    'time',
    'timestamptz_ns',
    'timestamp_ns',
    'uuid',
  ],
] as const;

export function scalar(type: PrimitiveType, value: Primitive): VariantScalar {
  return type.kind === 'int' ? scalar({ kind: 'long' }, BigInt(value as number)) : { kind: 'scalar', type, value };
}
