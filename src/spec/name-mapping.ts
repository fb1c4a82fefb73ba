// Field ids for data files that carry none.
import { type JsonNode, parseJson, stringifyJson } from './json';
import { memoize } from './memo';
import type { TableMetadata } from './model';
import { childFields, type HasFields } from './schema';

export const NAME_MAPPING_PROPERTY = 'schema.name-mapping.default';

export interface MappedField {
  readonly fieldId?: number;
  /** A dot in a name is part of the name. */
  readonly names: readonly string[];
  /** A struct's fields, a list's `element`, or a map's `key` and `value`. */
  readonly fields: NameMapping;
}

export type NameMapping = readonly MappedField[];

export function parseNameMapping(text: string): NameMapping {
  const read = (node: JsonNode): MappedField => ({
    fieldId: node.optional('field-id')?.int(),
    names: (node.optional('names')?.items() ?? []).map((name) => name.string()),
    fields: (node.optional('fields')?.items() ?? []).map(read),
  });
  return parseJson(text, `table property ${NAME_MAPPING_PROPERTY}`).items().map(read);
}

export function serializeNameMapping(mapping: NameMapping): string {
  const write = ({ fieldId, names, fields }: MappedField): object => ({
    'field-id': fieldId,
    names,
    fields: fields.length > 0 ? fields.map(write) : undefined,
  });
  return stringifyJson(mapping.map(write));
}

/** The table's mapping, if it has one. */
export const nameMappingOf: (metadata: TableMetadata) => NameMapping | undefined = memoize((metadata) => {
  const text = metadata.properties.get(NAME_MAPPING_PROPERTY);
  return text === undefined ? undefined : parseNameMapping(text);
});

/** Maps every field of a schema from the name that it has now. */
export function createNameMapping({ fields }: HasFields): NameMapping {
  return fields.map(({ id, name, type }) => ({
    fieldId: id,
    names: [name],
    fields: createNameMapping({ fields: childFields(type) }),
  }));
}

export function findMappedField(mapping: NameMapping | undefined, name: string): MappedField | undefined {
  return mapping?.find((field) => field.names.includes(name));
}
