// The Parquet types that the Iceberg spec gives each of its own.
import { BergyError } from '../../spec/errors';
import { childFields } from '../../spec/schema';
import { decimalByteLength } from '../../spec/single-value';
import { isNanos, isPrimitive, type NestedField, type PrimitiveType } from '../../spec/types';
import { VARIANT_STRUCT } from '../variant/model';
import type { SchemaNode, Storage } from './model';
import { knownFields } from './unknown';

/** Undefined for a type that is not one column. */
export function storageOf(type: PrimitiveType): Storage | undefined {
  switch (type.kind) {
    case 'boolean':
      return { physical: 'BOOLEAN' };
    case 'int':
      return { physical: 'INT32' };
    case 'long':
      return { physical: 'INT64' };
    case 'float':
      return { physical: 'FLOAT' };
    case 'double':
      return { physical: 'DOUBLE' };
    case 'decimal':
      if (type.precision <= 18) return { physical: type.precision <= 9 ? 'INT32' : 'INT64', annotation: type };
      return { physical: 'FIXED_LEN_BYTE_ARRAY', length: decimalByteLength(type.precision), annotation: type };
    case 'date':
      return { physical: 'INT32', annotation: { kind: 'date' } };
    case 'time':
      return { physical: 'INT64', annotation: { kind: 'time', unit: 6, utc: false } };
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns': {
      const unit = isNanos(type) ? 9 : 6;
      return { physical: 'INT64', annotation: { kind: 'timestamp', unit, utc: type.kind.includes('tz') } };
    }
    case 'string':
      return { physical: 'BYTE_ARRAY', annotation: { kind: 'string' } };
    case 'uuid':
      return { physical: 'FIXED_LEN_BYTE_ARRAY', length: 16, annotation: { kind: 'uuid' } };
    case 'fixed':
      return { physical: 'FIXED_LEN_BYTE_ARRAY', length: type.length };
    case 'binary':
      return { physical: 'BYTE_ARRAY' };
    case 'geometry':
    case 'geography':
      return { physical: 'BYTE_ARRAY', annotation: type };
    default:
      return undefined;
  }
}

export function parquetSchema(given: readonly NestedField[]): SchemaNode[] {
  const fields = knownFields(given);
  let columns = 0;
  function nodeOf({ id, name, type, required }: NestedField): SchemaNode {
    const named = { id, name, optional: !required };
    if (type.kind === 'variant') {
      const children = VARIANT_STRUCT.fields.map((part) => ({ ...nodeOf(part), id: undefined }));
      return { ...named, kind: 'struct', variant: true, children };
    }
    if (isPrimitive(type)) {
      const storage = storageOf(type);
      if (storage) return { ...named, ...storage, kind: 'leaf', column: columns++ };
      throw new BergyError('UNSUPPORTED', `Parquet has no list or map whose ${name} is of type ${type.kind}.`);
    }
    const children = childFields(type).map(nodeOf);
    if (children.length > 0) return { ...named, kind: type.kind, children };
    throw new BergyError('UNSUPPORTED', `Column ${name} cannot be written: Parquet has no struct without fields.`);
  }
  if (fields.length === 0) throw new BergyError('UNSUPPORTED', 'Parquet cannot hold rows that have no columns.');
  return fields.map(nodeOf);
}
