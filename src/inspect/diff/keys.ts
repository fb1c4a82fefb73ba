// Texts that two values share exactly when they are the same.
import { partitionKey } from '../../spec/partition';
import { childFields, indexSchema, type IndexedField } from '../../spec/schema';
import type { Schema, Type } from '../../spec/types';
import type { Value } from '../../spec/values';

/** NaN is the same as NaN, -0 is not 0, and the order of a map's entries does not count. */
export function valueKey(type: Type, value: Value): string {
  if (!Array.isArray(value)) return partitionKey([value]);
  const items = value as readonly Value[];
  switch (type.kind) {
    case 'struct':
      return `(${type.fields.map((field, i) => valueKey(field.type, items[i])).join('')})`;
    case 'list':
      return `[${items.map((item) => valueKey(type.element, item)).join('')}]`;
    case 'map': {
      const pairs = (items as readonly Value[][]).map(
        ([key, item]) => valueKey(type.key, key) + valueKey(type.value, item),
      );
      return `{${pairs.sort().join('')}}`;
    }
    default:
      return partitionKey(items);
  }
}

/** Takes a field's value from a row of `schema`. The field lies in no list or map. */
export function accessorOf(schema: Schema, { field, parent }: IndexedField): (row: readonly Value[]) => Value {
  const place = (parent ? childFields(parent.field.type) : schema.fields).findIndex(({ id }) => id === field.id);
  if (!parent) return (row) => row[place];
  const outer = accessorOf(schema, parent);
  return (row) => (outer(row) as readonly Value[] | null)?.[place] ?? null;
}

/** Undefined for a schema without identifier fields. */
export function identifierKey(schema: Schema): ((row: readonly Value[]) => string) | undefined {
  const fields = schema.identifierFieldIds.flatMap((id) => indexSchema(schema).byId.get(id) ?? []);
  const accessors = fields.map((field) => accessorOf(schema, field));
  return fields.length === 0 ? undefined : (row) => partitionKey(accessors.map((get) => get(row)));
}
