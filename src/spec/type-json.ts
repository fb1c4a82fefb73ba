// Types and schemas in the spec's JSON form.
import { BergyError } from './errors';
import { JsonNode } from './json';
import { checkDepth } from './limits';
import { checkTypeDepth, childFields } from './schema';
import type { NestedField, PrimitiveType, Schema, SimpleKind, Type } from './types';
import { valueFromJson, valueToJson } from './value-json';

export interface FieldJson {
  id: number;
  name: string;
  required: boolean;
  type: TypeJson;
  doc?: string;
  'initial-default'?: unknown;
  'write-default'?: unknown;
}

export type TypeJson =
  | string
  | { type: 'struct'; fields: FieldJson[] }
  | { type: 'list'; 'element-id': number; element: TypeJson; 'element-required': boolean }
  | { type: 'map'; 'key-id': number; key: TypeJson; 'value-id': number; value: TypeJson; 'value-required': boolean };

export interface SchemaJson {
  type: 'struct';
  'schema-id': number;
  'identifier-field-ids'?: readonly number[];
  fields: FieldJson[];
}

const SIMPLE_KINDS: readonly SimpleKind[] = [
  'unknown',
  'boolean',
  'int',
  'long',
  'float',
  'double',
  'date',
  'time',
  'timestamp',
  'timestamptz',
  'timestamp_ns',
  'timestamptz_ns',
  'string',
  'uuid',
  'binary',
  'variant',
];

/** Iceberg's text for a type: `long`, `decimal(9, 2)`, `list<string>`. */
export function typeToString(type: Type): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision}, ${type.scale})`;
    case 'fixed':
      return `fixed[${type.length}]`;
    case 'geometry':
      return type.crs === undefined ? 'geometry' : `geometry(${type.crs})`;
    case 'geography':
      if (type.algorithm !== undefined) return `geography(${type.crs ?? 'OGC:CRS84'}, ${type.algorithm})`;
      return type.crs === undefined ? 'geography' : `geography(${type.crs})`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}: ${typeToString(field.type)}`).join(', ')}>`;
    case 'list':
      return `list<${typeToString(type.element)}>`;
    case 'map':
      return `map<${typeToString(type.key)}, ${typeToString(type.value)}>`;
    default:
      return type.kind;
  }
}

/** Defaults may hold bigints: write the result with `stringifyJson`. */
export function typeToJson(type: Type): TypeJson {
  switch (type.kind) {
    case 'struct':
      return { type: 'struct', fields: type.fields.map(fieldToJson) };
    case 'list':
      return {
        type: 'list',
        'element-id': type.elementId,
        element: typeToJson(type.element),
        'element-required': type.elementRequired,
      };
    case 'map':
      return {
        type: 'map',
        'key-id': type.keyId,
        key: typeToJson(type.key),
        'value-id': type.valueId,
        value: typeToJson(type.value),
        'value-required': type.valueRequired,
      };
    default:
      return typeToString(type);
  }
}

function fieldToJson({ id, name, required, type, doc, initialDefault, writeDefault }: NestedField): FieldJson {
  const json: FieldJson = { id, name, required, type: typeToJson(type) };
  if (doc !== undefined) json.doc = doc;
  if (initialDefault != null) json['initial-default'] = valueToJson(type, initialDefault, 'initialDefault');
  if (writeDefault != null) json['write-default'] = valueToJson(type, writeDefault, 'writeDefault');
  return json;
}

export function schemaToJson(schema: Schema): SchemaJson {
  // What could not be read again must not be written.
  checkTypeDepth(schema.fields);
  return {
    type: 'struct',
    'schema-id': schema.schemaId,
    ...(schema.identifierFieldIds.length > 0 && { 'identifier-field-ids': schema.identifierFieldIds }),
    fields: schema.fields.map(fieldToJson),
  };
}

export function typeFromJson(json: unknown): Type {
  return typeAt(json, 0);
}

function typeAt(json: unknown, depth: number): Type {
  const node = JsonNode.of(json, 'type');
  if (typeof node.value === 'string') return primitiveFromText(node.value, node);
  checkDepth(depth + 1, 'A type');
  switch (node.get('type').oneOf(['struct', 'list', 'map'])) {
    case 'struct':
      return { kind: 'struct', fields: fieldsFromJson(node, depth + 1) };
    case 'list':
      return {
        kind: 'list',
        elementId: node.get('element-id').int(),
        element: typeAt(node.get('element'), depth + 1),
        elementRequired: node.get('element-required').boolean(),
      };
    case 'map':
      return {
        kind: 'map',
        keyId: node.get('key-id').int(),
        key: typeAt(node.get('key'), depth + 1),
        valueId: node.get('value-id').int(),
        value: typeAt(node.get('value'), depth + 1),
        valueRequired: node.get('value-required').boolean(),
      };
  }
}

function primitiveFromText(text: string, node: JsonNode): PrimitiveType {
  const kind = SIMPLE_KINDS.find((each) => each === text.toLowerCase());
  if (kind) return { kind };
  const fixed = /^fixed\[\s*(\d+)\s*\]$/i.exec(text);
  if (fixed) return { kind: 'fixed', length: Number(fixed[1]) };
  const decimal = /^decimal\(\s*(\d+)\s*,\s*(\d+)\s*\)$/i.exec(text);
  if (decimal) {
    const [precision, scale] = decimal.slice(1).map(Number);
    if (precision < 1 || precision > 38) throw node.expected('a decimal of 1 to 38 digits');
    return { kind: 'decimal', precision, scale };
  }
  const spatial = /^(geometry|geography)\s*(?:\(([^,]*)(?:,\s*(\w+)\s*)?\))?$/i.exec(text);
  if (!spatial) throw new BergyError('UNSUPPORTED', node.expected('a type of format version 1, 2 or 3').message);
  const crs = spatial[2]?.trim() ? { crs: spatial[2].trim() } : {};
  if (spatial[1].toLowerCase() === 'geometry') return { kind: 'geometry', ...crs };
  return { kind: 'geography', ...crs, ...(spatial[3] && { algorithm: spatial[3].toLowerCase() }) };
}

function fieldsFromJson(struct: JsonNode, depth: number): NestedField[] {
  const fields = struct.get('fields').items();
  return fields.map((field) => fieldFromJson(field, depth));
}

function fieldFromJson(node: JsonNode, depth: number): NestedField {
  const type = typeAt(node.get('type'), depth);
  const [doc, initial, write] = ['doc', 'initial-default', 'write-default'].map((key) => node.optional(key));
  return {
    id: node.get('id').int(),
    name: node.get('name').string(),
    type,
    required: node.get('required').boolean(),
    ...(doc && { doc: doc.string() }),
    ...(initial && { initialDefault: valueFromJson(type, initial, 'initialDefault') }),
    ...(write && { writeDefault: valueFromJson(type, write, 'writeDefault') }),
  };
}

export function schemaFromJson(json: unknown): Schema {
  const node = JsonNode.of(json, 'schema');
  const fields = fieldsFromJson(node, 0);
  const ids = new Set<number>();
  const claim = ({ id, type }: NestedField): void => {
    if (ids.has(id)) throw node.invalid(`gives the id ${id} to two fields`);
    ids.add(id);
    childFields(type).forEach(claim);
  };
  fields.forEach(claim);
  return {
    schemaId: node.optional('schema-id')?.int() ?? 0,
    fields,
    identifierFieldIds: (node.optional('identifier-field-ids')?.items() ?? []).map((id) => id.int()),
  };
}
