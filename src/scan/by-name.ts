// Matches a file's columns as Hive does: by name, whatever its case.
import type { StoredFile } from '../formats/format';
import { withoutIds, type StoredField } from '../formats/stored';
import { createNameMapping, findMappedField, type NameMapping } from '../spec/name-mapping';
import type { Schema } from '../spec/types';
import { FileProjector, type FileContext } from './project';

/** The mapping, with this file's spelling of each name added. Older Hive names ORC columns only by position. */
export function withSpellings(mapping: NameMapping, nodes: readonly StoredField[], positional = false): NameMapping {
  const isNumbered =
    nodes.length > 0 && nodes.every(({ name }, i) => name === `_col${i}` && !findMappedField(mapping, name));
  return mapping.map((field, i) => {
    const lower = field.names.map((name) => name.toLowerCase());
    const node =
      positional || isNumbered
        ? nodes.at(i)
        : (nodes.find(({ name }) => field.names.includes(name)) ??
          nodes.find(({ name }) => lower.includes(name.toLowerCase()) && !findMappedField(mapping, name)));
    if (!node) return field;
    return {
      ...field,
      names: positional || field.names.includes(node.name) ? field.names : [...field.names, node.name],
      fields: node.kind === 'leaf' ? field.fields : withSpellings(field.fields, node.children, node.kind !== 'struct'),
    };
  });
}

/** Any field ids in the file are some other table's. */
export function projectorByName(file: StoredFile, schema: Schema, context: FileContext): FileProjector {
  const mapping = withSpellings(createNameMapping(schema), file.fields);
  return new FileProjector(file, { ...context, mapping }, withoutIds(file.fields));
}
