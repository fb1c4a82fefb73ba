// Iceberg's types as the Avro schemas that Java writes for them.
import { decimalByteLength } from '../../spec/single-value';
import type { NestedField, Type } from '../../spec/types';
import type { AvroField, AvroSchema } from './schema';

/** A name that every Avro library accepts: `a.b` is `a_x2Eb`, and `1st` is `_1st`. */
export function avroName(name: string): string {
  const escape = (unit: string): string => `_x${unit.charCodeAt(0).toString(16).toUpperCase()}`;
  return name.replace(/\W/g, escape).replace(/^\d/, '_$&');
}

export function avroRecordSchema(name: string, fields: readonly NestedField[]): AvroSchema {
  // Avro lets a schema define a name once, and refer to it after that.
  const defined = new Set<string>();
  const fixed = (fixedName: string, size: number, more?: object): AvroSchema => {
    if (defined.has(fixedName)) return fixedName;
    defined.add(fixedName);
    return { type: 'fixed', name: fixedName, size, ...more };
  };

  function toOption(type: Type, id: number, required: boolean): AvroSchema {
    return required || type.kind === 'unknown' ? toSchema(type, id) : ['null', toSchema(type, id)];
  }

  function toField({ id, name: original, type, required }: NestedField): AvroField {
    return {
      name: avroName(original),
      type: toOption(type, id, required),
      ...(!required && { default: null }),
      'field-id': id,
      ...(avroName(original) !== original && { 'iceberg-field-name': original }),
    };
  }

  function toSchema(type: Type, id: number): AvroSchema {
    switch (type.kind) {
      case 'unknown':
        return 'null';
      case 'boolean':
      case 'int':
      case 'long':
      case 'float':
      case 'double':
      case 'string':
        return type.kind;
      case 'binary':
      case 'geometry':
      case 'geography':
        return 'bytes';
      case 'date':
        return { type: 'int', logicalType: 'date' };
      case 'time':
        return { type: 'long', logicalType: 'time-micros' };
      case 'timestamp':
      case 'timestamptz':
        return { type: 'long', logicalType: 'timestamp-micros', 'adjust-to-utc': type.kind === 'timestamptz' };
      case 'timestamp_ns':
      case 'timestamptz_ns':
        return { type: 'long', logicalType: 'timestamp-nanos', 'adjust-to-utc': type.kind === 'timestamptz_ns' };
      case 'uuid':
        return fixed('uuid_fixed', 16, { logicalType: 'uuid' });
      case 'fixed':
        return fixed(`fixed_${type.length}`, type.length);
      case 'decimal': {
        const { precision, scale } = type;
        return fixed(`decimal_${precision}_${scale}`, decimalByteLength(precision), {
          logicalType: 'decimal',
          precision,
          scale,
        });
      }
      case 'struct':
        return { type: 'record', name: `r${id}`, fields: type.fields.map(toField) };
      case 'list':
        return {
          type: 'array',
          items: toOption(type.element, type.elementId, type.elementRequired),
          'element-id': type.elementId,
        };
      case 'map': {
        if (type.key.kind === 'string') {
          const values = toOption(type.value, type.valueId, type.valueRequired);
          return { type: 'map', values, 'key-id': type.keyId, 'value-id': type.valueId };
        }
        const key = toField({ id: type.keyId, name: 'key', type: type.key, required: true });
        const value = toField({ id: type.valueId, name: 'value', type: type.value, required: type.valueRequired });
        const items = { type: 'record', name: `k${type.keyId}_v${type.valueId}`, fields: [key, value] };
        return { type: 'array', items, logicalType: 'map' };
      }
      case 'variant': {
        const parts = ['metadata', 'value'].map((part) => ({ name: part, type: 'bytes' }));
        return { type: 'record', name: `r${id}`, fields: parts, logicalType: 'variant' };
      }
    }
  }

  return { type: 'record', name, fields: fields.map(toField) };
}
