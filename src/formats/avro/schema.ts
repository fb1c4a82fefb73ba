// An Avro schema as its JSON spells it, with the attributes that Iceberg adds.

export interface AvroField {
  readonly name: string;
  readonly type: AvroSchema;
  readonly 'field-id'?: number;
  readonly [attribute: string]: unknown;
}

export interface AvroObjectSchema {
  readonly type: string;
  readonly name?: string;
  readonly namespace?: string;
  readonly logicalType?: string;
  readonly fields?: readonly AvroField[];
  readonly items?: AvroSchema;
  readonly values?: AvroSchema;
  readonly symbols?: readonly string[];
  readonly size?: number;
  readonly [attribute: string]: unknown;
}

/** A primitive's or a named type's name, a union, or a definition. */
export type AvroSchema = string | readonly AvroSchema[] | AvroObjectSchema;

/**
 * A record by field name. A `long` is a bigint, `bytes` and `fixed` are Uint8Arrays, a union is its branch's
 * value, and logical types are not applied. Writing also takes a number for a `long`, and undefined for null.
 */
export type AvroRecord = Record<string, unknown>;

export function isUnion(schema: AvroSchema): schema is readonly AvroSchema[] {
  return Array.isArray(schema);
}
