// Table properties that name columns, and so must follow a schema change.
import { METRICS_COLUMN_PREFIX } from '../catalog/properties';
import { sameData } from '../catalog/reuse';
import type { Properties } from '../spec/model';
import {
  createNameMapping,
  NAME_MAPPING_PROPERTY,
  type NameMapping,
  parseNameMapping,
  serializeNameMapping,
} from '../spec/name-mapping';
import { childFields, findField, indexSchema } from '../spec/schema';
import type { NestedField, Schema } from '../spec/types';

const COLUMN_PREFIXES = [
  METRICS_COLUMN_PREFIX,
  'write.parquet.bloom-filter-enabled.column.',
  'write.parquet.bloom-filter-fpp.column.',
  'write.parquet.bloom-filter-ndv.column.',
  'write.parquet.stats-enabled.column.',
];

/** A renamed field gains its new name and keeps the old one, which files use. A name belongs to its newest owner. */
function updateMapping(mapping: NameMapping, fields: readonly NestedField[], before: Schema): NameMapping {
  const named = fields.filter((field) => findField(before, field.id)?.name !== field.name);
  const updated = mapping.map((mapped) => {
    const field = fields.find((each) => each.id === mapped.fieldId);
    const kept = mapped.names.filter((name) => !named.some((each) => each.name === name && each !== field));
    return {
      ...mapped,
      names: field && named.includes(field) ? [...new Set([...kept, field.name])] : kept,
      fields: field ? updateMapping(mapped.fields, childFields(field.type), before) : mapped.fields,
    };
  });
  return [...updated, ...createNameMapping({ fields: named.filter((field) => !findField(before, field.id)) })];
}

function followedKey(key: string, before: Schema, after: Schema): string | undefined {
  const prefix = COLUMN_PREFIXES.find((each) => key.startsWith(each));
  const column = prefix === undefined ? undefined : indexSchema(before).byName.get(key.slice(prefix.length));
  if (!column) return key;
  const name = indexSchema(after).byId.get(column.field.id)?.name;
  return name === undefined ? undefined : prefix + name;
}

export function propertiesFollowing(properties: Properties, before: Schema, after: Schema): Properties {
  const followed = new Map<string, string>();
  for (const [key, value] of properties) {
    const newKey = followedKey(key, before, after);
    if (newKey !== undefined) followed.set(newKey, value);
  }
  const text = properties.get(NAME_MAPPING_PROPERTY);
  if (text === undefined) return followed;
  const mapping = parseNameMapping(text);
  const updated = updateMapping(mapping, after.fields, before);
  return sameData(mapping, updated) ? followed : followed.set(NAME_MAPPING_PROPERTY, serializeNameMapping(updated));
}
