// The Arrow type of each Iceberg type.
import {
  Binary,
  Bool,
  DateDay,
  Decimal,
  Field,
  FixedSizeBinary,
  Float32,
  Float64,
  Int32,
  Int64,
  List,
  Map_,
  Null,
  Struct,
  TimeMicrosecond,
  TimestampMicrosecond,
  TimestampNanosecond,
  Utf8,
  type DataType,
} from 'apache-arrow';
import { childFields } from '../../spec/schema';
import type { NestedField, Type } from '../../spec/types';
import { VARIANT_STRUCT } from '../variant/model';

const EXTENSIONS: Partial<Record<Type['kind'], string>> = { uuid: 'arrow.uuid', variant: 'arrow.parquet.variant' };

function arrowType(type: Type): DataType {
  const children = childFields(type).map(arrowField);
  switch (type.kind) {
    case 'unknown':
      return new Null();
    case 'boolean':
      return new Bool();
    case 'int':
      return new Int32();
    case 'long':
      return new Int64();
    case 'float':
      return new Float32();
    case 'double':
      return new Float64();
    case 'decimal':
      return new Decimal(type.scale, type.precision, 128);
    case 'date':
      return new DateDay();
    case 'time':
      return new TimeMicrosecond();
    case 'timestamp':
    case 'timestamptz':
      return new TimestampMicrosecond(type.kind === 'timestamptz' ? 'UTC' : undefined);
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return new TimestampNanosecond(type.kind === 'timestamptz_ns' ? 'UTC' : undefined);
    case 'string':
      return new Utf8();
    case 'uuid':
      return new FixedSizeBinary(16);
    case 'fixed':
      return new FixedSizeBinary(type.length);
    case 'binary':
    case 'geometry':
    case 'geography':
      return new Binary();
    case 'struct':
      return new Struct(children);
    case 'list':
      return new List(children[0]);
    case 'map':
      return new Map_(new Field('entries', new Struct(children), false) as ConstructorParameters<typeof Map_>[0]);
    case 'variant':
      return arrowType(VARIANT_STRUCT);
  }
}

export function arrowField({ name, type, required }: NestedField): Field {
  const extension = EXTENSIONS[type.kind];
  const metadata = extension ? new Map([['ARROW:extension:name', extension]]) : undefined;
  return new Field(name, arrowType(type), !required, metadata);
}
