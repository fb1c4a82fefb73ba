// What a data or delete file says of itself, field by field.
import type { FileDescription, StoredFile } from '../../formats/format';
import type { StoredField } from '../../formats/stored';
import { formatBytes, plural } from '../../spec/amounts';
import { typeToString } from '../../spec/type-json';
import type { NestedField, Type } from '../../spec/types';
import type { DecodedField, DecodedRecord } from '../api/files';

/** A file's own columns, for reading it with no table's schema. Both sides get new ids, as the file may have none. */
export function ownColumns(file: StoredFile): { nodes: StoredField[]; fields: NestedField[] } {
  let lastId = 0;
  const renumber = (node: StoredField): StoredField =>
    node.kind === 'leaf' ? { ...node, id: ++lastId } : { ...node, id: ++lastId, children: node.children.map(renumber) };
  const typeOf = (node: StoredField | undefined): Type => {
    if (!node || node.kind === 'leaf') return node ? file.typeOf(node) : { kind: 'unknown' };
    if (node.variant) return { kind: 'variant' };
    const [first, second] = node.children;
    if (node.kind === 'struct') return { kind: 'struct', fields: node.children.map(fieldOf) };
    if (node.kind === 'list')
      return { kind: 'list', elementId: first.id!, element: typeOf(first), elementRequired: false };
    return {
      kind: 'map',
      keyId: first.id!,
      key: typeOf(first),
      valueId: second?.id ?? 0,
      value: typeOf(second),
      valueRequired: false,
    };
  };
  const fieldOf = (node: StoredField): NestedField => ({
    id: node.id!,
    name: node.name,
    type: typeOf(node),
    required: false,
  });
  const nodes = file.fields.map(renumber);
  return { nodes, fields: nodes.map(fieldOf) };
}

/** Gives the name that a field id has in the table now, or null if it was dropped. */
export type CurrentName = (fieldId: number) => string | null;

function schemaField(file: StoredFile, node: StoredField, currentName?: CurrentName): DecodedField {
  const type =
    node.kind === 'leaf'
      ? `${typeToString(file.typeOf(node))} as ${file.storageOf(node)}`
      : node.variant
        ? 'variant'
        : node.kind;
  const id = node.id === undefined ? 'no field id' : `field id ${node.id}`;
  const now = node.id === undefined ? undefined : currentName?.(node.id);
  const renamed =
    now === null ? 'The table has dropped this column.' : `The table now calls it ${now}: the id still matches.`;
  return {
    name: node.name,
    value: `${id}, ${node.optional ? 'optional' : 'required'} ${type}`,
    explanation: now === undefined || now === node.name ? undefined : renamed,
    children: node.kind === 'leaf' ? undefined : node.children.map((child) => schemaField(file, child, currentName)),
  };
}

export function storedSchema(file: StoredFile, currentName?: CurrentName): DecodedField {
  return {
    name: 'schema',
    explanation: 'The columns as they were written. Iceberg matches them by field id, not by name.',
    children: file.fields.map((node) => schemaField(file, node, currentName)),
  };
}

export function blockRecord({ blockName, blocks }: FileDescription, index: number): DecodedRecord {
  const block = blocks[index];
  return {
    title: `${blockName} ${index}`,
    summary: `${plural(block.rowCount, 'row')}, ${formatBytes(block.size)}`,
    fields: block.details(),
  };
}
