// Takes fields of type `unknown` out of rows, as Parquet does not store them.
import { childFields, withChildFields } from '../../spec/schema';
import type { NestedField, Type } from '../../spec/types';
import type { Value } from '../../spec/values';
import { columnOf, valueAt, type Batch } from '../columns/batch';

const isKnown = ({ type }: NestedField): boolean => type.kind !== 'unknown';

function holdsUnknown(type: Type): boolean {
  return type.kind === 'unknown' || childFields(type).some((child) => holdsUnknown(child.type));
}

function knownType(type: Type): Type {
  const children = childFields(type).map((child) => ({ ...child, type: knownType(child.type) }));
  return withChildFields(type, type.kind === 'struct' ? children.filter(isKnown) : children);
}

function knownValue(value: Value, type: Type): Value {
  if (value === null || !holdsUnknown(type)) return value;
  const items = value as readonly Value[];
  if (type.kind === 'list') return items.map((item) => knownValue(item, type.element));
  const fields = childFields(type);
  if (type.kind === 'map') return items.map((entry) => knownValue(entry, { kind: 'struct', fields }));
  return fields.flatMap((field, i) => (isKnown(field) ? [knownValue(items[i], field.type)] : []));
}

export function knownFields(fields: readonly NestedField[]): readonly NestedField[] {
  return childFields(knownType({ kind: 'struct', fields }));
}

export function knownColumns(fields: readonly NestedField[], { length, columns }: Batch): Batch {
  const known = fields.flatMap((field, i) => {
    if (!isKnown(field)) return [];
    if (!holdsUnknown(field.type)) return [columns[i]];
    return [columnOf(Array.from({ length }, (_, row) => knownValue(valueAt(columns[i], row), field.type)))];
  });
  return { length, columns: known };
}
