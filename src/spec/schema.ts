// Looking up fields, assigning ids and promoting types.
import { checkDepth } from './limits';
import { memoize } from './memo';
import { isPrimitive, type NestedField, type PrimitiveType, type Type } from './types';

/** A schema or a struct. */
export interface HasFields {
  readonly fields: readonly NestedField[];
}

/** A field at any depth. A list's element and a map's key and value count as fields. */
export interface IndexedField {
  readonly field: NestedField;
  readonly parent?: IndexedField;
  /** The names from the top level down, with `element`, `key` and `value`. */
  readonly path: readonly string[];
  /** The path, joined by dots. */
  readonly name: string;
  /** Whether it lies inside a list or a map. */
  readonly repeated: boolean;
}

export interface SchemaIndex {
  /** In the schema's order, parents first. */
  readonly byId: ReadonlyMap<number, IndexedField>;
  readonly byName: ReadonlyMap<string, IndexedField>;
}

/** The fields directly inside a type. */
export function childFields(type: Type): readonly NestedField[] {
  switch (type.kind) {
    case 'struct':
      return type.fields;
    case 'list':
      return [{ id: type.elementId, name: 'element', type: type.element, required: type.elementRequired }];
    case 'map':
      return [
        { id: type.keyId, name: 'key', type: type.key, required: true },
        { id: type.valueId, name: 'value', type: type.value, required: type.valueRequired },
      ];
    default:
      return [];
  }
}

export function checkTypeDepth(fields: readonly NestedField[], depth: number = 0): void {
  checkDepth(depth, 'A type');
  for (const { type } of fields) if (!isPrimitive(type)) checkTypeDepth(childFields(type), depth + 1);
}

/** The inverse of `childFields`: the same kind of type around other children. */
export function withChildFields(type: Type, fields: readonly NestedField[]): Type {
  const [first, second] = fields;
  switch (type.kind) {
    case 'struct':
      return { kind: 'struct', fields };
    case 'list':
      return { kind: 'list', elementId: first.id, element: first.type, elementRequired: first.required };
    case 'map': {
      const { id: valueId, type: value, required: valueRequired } = second;
      return { kind: 'map', keyId: first.id, key: first.type, valueId, value, valueRequired };
    }
    default:
      return type;
  }
}

export function indexField(field: NestedField, parent?: IndexedField): IndexedField {
  const path = [...(parent?.path ?? []), field.name];
  const repeated = parent !== undefined && (parent.repeated || parent.field.type.kind !== 'struct');
  return { field, parent, path, name: path.join('.'), repeated };
}

export const indexSchema: (schema: HasFields) => SchemaIndex = memoize((schema) => {
  const byId = new Map<number, IndexedField>();
  const byName = new Map<string, IndexedField>();
  const visit = (field: NestedField, parent?: IndexedField): void => {
    const indexed = indexField(field, parent);
    byId.set(field.id, indexed);
    byName.set(indexed.name, indexed);
    for (const child of childFields(field.type)) visit(child, indexed);
  };
  for (const field of schema.fields) visit(field);
  return { byId, byName };
});

/** Finds a field at any depth by id, dotted name or path. A name's exact case wins over another case. */
export function findField(schema: HasFields, key: number | string | readonly string[]): NestedField | undefined {
  if (typeof key === 'number') return indexSchema(schema).byId.get(key)?.field;
  if (typeof key === 'string') {
    const { byName } = indexSchema(schema);
    return (byName.get(key) ?? named([...byName.values()], key))?.field;
  }
  let found: NestedField | undefined;
  for (const name of key) {
    found = named(found ? childFields(found.type) : schema.fields, name);
    if (!found) break;
  }
  return found;
}

function named<T extends { readonly name: string }>(all: readonly T[], name: string): T | undefined {
  const lower = name.toLowerCase();
  return all.find((each) => each.name === name) ?? all.find((each) => each.name.toLowerCase() === lower);
}

export function highestFieldId({ fields }: HasFields): number {
  const within = (type: Type): number => (isPrimitive(type) ? 0 : highestFieldId({ fields: childFields(type) }));
  return fields.reduce((highest, { id, type }) => Math.max(highest, id, within(type)), 0);
}

/**
 * Numbers fields from `lastColumnId + 1` as Java does: all the fields of a level, then what is inside each.
 * A field whose path exists in `base` takes the id that it has there, as `REPLACE TABLE` needs.
 */
export function assignFreshIds(
  fields: readonly NestedField[],
  lastColumnId = 0,
  base?: HasFields,
): { fields: NestedField[]; lastColumnId: number } {
  let last = lastColumnId;
  const assign = (level: readonly NestedField[], before: readonly NestedField[]): NestedField[] => {
    const earlier = level.map(({ name }) => before.find((each) => each.name === name));
    const ids = earlier.map((field) => field?.id ?? ++last);
    return level.map((field, i) => {
      const children = assign(childFields(field.type), earlier[i] ? childFields(earlier[i].type) : []);
      return { ...field, id: ids[i], type: withChildFields(field.type, children) };
    });
  };
  return { fields: assign(fields, base?.fields ?? []), lastColumnId: last };
}

function samePrimitive(a: PrimitiveType, b: PrimitiveType): boolean {
  const [left, right] = [a, b] as unknown as Record<string, unknown>[];
  return Object.keys({ ...left, ...right }).every((key) => left[key] === right[key]);
}

/** Whether a column of one primitive type may become another. A type may become itself. */
export function canPromote(from: Type, to: Type, formatVersion = 2): boolean {
  if (from.kind === 'unknown') return formatVersion >= 3 || to.kind === 'unknown';
  if (!isPrimitive(from) || !isPrimitive(to)) return false;
  if (samePrimitive(from, to)) return true;
  switch (from.kind) {
    case 'int':
      return to.kind === 'long';
    case 'float':
      return to.kind === 'double';
    case 'decimal':
      return to.kind === 'decimal' && to.scale === from.scale && to.precision > from.precision;
    case 'date':
      return formatVersion >= 3 && (to.kind === 'timestamp' || to.kind === 'timestamp_ns');
    default:
      return false;
  }
}
