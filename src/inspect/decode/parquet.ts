// A Parquet footer, field by field.
import { leavesOf, type ColumnChunk, type Footer, type LeafNode, type SchemaNode } from '../../formats/parquet/model';
import { boundValue } from '../../formats/parquet/statistics';
import { toHex } from '../../spec/text';
import { typeToString } from '../../spec/type-json';
import type { NestedField, PrimitiveType, Type } from '../../spec/types';
import type { DecodedField, DecodedRecord } from '../api/files';
import { sumOf } from '../subject';
import { formatBytes, formatCount, plural } from '../../spec/amounts';
import { valueText } from '../wording';

// Both in the order of their numbers on disk.
const CODECS = ['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'LZO', 'BROTLI', 'LZ4', 'ZSTD', 'LZ4_RAW'];
const ENCODINGS = `PLAIN GROUP_VAR_INT PLAIN_DICTIONARY RLE BIT_PACKED DELTA_BINARY_PACKED DELTA_LENGTH_BYTE_ARRAY
  DELTA_BYTE_ARRAY RLE_DICTIONARY BYTE_STREAM_SPLIT`.split(/\s+/);
const PLAIN_KINDS = {
  BOOLEAN: 'boolean',
  INT32: 'int',
  INT64: 'long',
  INT96: 'timestamptz',
  FLOAT: 'float',
  DOUBLE: 'double',
  BYTE_ARRAY: 'binary',
} as const;

function leafType({ physical, annotation, length = 0 }: LeafNode): PrimitiveType {
  switch (annotation?.kind) {
    case undefined:
      return physical === 'FIXED_LEN_BYTE_ARRAY' ? { kind: 'fixed', length } : { kind: PLAIN_KINDS[physical] };
    case 'unsigned':
      return { kind: 'long' };
    case 'decimal':
      return annotation;
    case 'timestamp':
      return { kind: `timestamp${annotation.utc ? 'tz' : ''}${annotation.unit === 9 ? '_ns' : ''}` };
    default:
      return { kind: annotation!.kind as 'string' | 'uuid' | 'date' | 'time' };
  }
}

/** A file's own columns, for reading it with no table's schema. Both sides get new ids, as the file may have none. */
export function ownColumns(stored: readonly SchemaNode[]): { nodes: SchemaNode[]; fields: NestedField[] } {
  let lastId = 0;
  const renumber = (node: SchemaNode): SchemaNode =>
    node.kind === 'leaf' ? { ...node, id: ++lastId } : { ...node, id: ++lastId, children: node.children.map(renumber) };
  const typeOf = (node: SchemaNode | undefined): Type => {
    if (!node || node.kind === 'leaf') return node ? leafType(node) : { kind: 'unknown' };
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
  const fieldOf = (node: SchemaNode): NestedField => ({
    id: node.id!,
    name: node.name,
    type: typeOf(node),
    required: false,
  });
  const nodes = stored.map(renumber);
  return { nodes, fields: nodes.map(fieldOf) };
}

/** Gives the name that a field id has in the table now, or null if it was dropped. */
export type CurrentName = (fieldId: number) => string | null;

function schemaField(node: SchemaNode, currentName?: CurrentName): DecodedField {
  const type = node.kind === 'leaf' ? `${typeToString(leafType(node))} as ${node.physical}` : node.kind;
  const id = node.id === undefined ? 'no field id' : `field id ${node.id}`;
  const now = node.id === undefined ? undefined : currentName?.(node.id);
  const renamed =
    now === null ? 'The table has dropped this column.' : `The table now calls it ${now}: the id still matches.`;
  return {
    name: node.name,
    value: `${id}, ${node.optional ? 'optional' : 'required'} ${type}`,
    explanation: now === undefined || now === node.name ? undefined : renamed,
    children: node.kind === 'leaf' ? undefined : node.children.map((child) => schemaField(child, currentName)),
  };
}

export function parquetHeader({ fields, rowGroups, createdBy }: Footer, currentName?: CurrentName): DecodedField[] {
  return [
    { name: 'created_by', value: createdBy ?? null, explanation: 'The library that wrote the file.' },
    {
      name: 'num_rows',
      value: formatCount(sumOf(rowGroups, (group) => group.rowCount)),
      explanation: 'Rows in all row groups.',
    },
    {
      name: 'schema',
      explanation: 'The columns as they were written. Iceberg matches them by field id, not by name.',
      children: fields.map((node) => schemaField(node, currentName)),
    },
  ];
}

function chunkFields(chunk: ColumnChunk, leaf: LeafNode): DecodedField[] {
  const type = leafType(leaf);
  const { min, max, nullCount } = chunk.statistics ?? {};
  const bound = (bytes: Uint8Array | undefined): string | null => {
    const value = bytes && boundValue(bytes, leaf, type);
    return value !== undefined ? valueText(type, value) : bytes ? `0x${toHex(bytes)}` : null;
  };
  const rows: [string, string | null, string][] = [
    ['field_id', leaf.id?.toString() ?? null, 'The Iceberg field that this column holds.'],
    ['codec', CODECS[chunk.codec] ?? String(chunk.codec), 'How its pages are compressed.'],
    [
      'encodings',
      chunk.encodings.map((code) => ENCODINGS[code] ?? code).join(', '),
      'How values and nulls are laid out before compression.',
    ],
    ['offset', formatCount(chunk.start), 'Where it starts, so that a ranged read can fetch this column alone.'],
    ['compressed_size', formatCount(chunk.size), 'Bytes in the file.'],
    ['uncompressed_size', formatCount(chunk.uncompressedSize), 'Bytes after decompression.'],
    ['num_values', formatCount(chunk.valueCount), 'Values, nulls included.'],
    ['null_count', nullCount === undefined ? null : formatCount(nullCount), 'Nulls among them.'],
    ['min', bound(min), 'No value is lower. A scan skips row groups by this.'],
    ['max', bound(max), 'No value is higher. A scan skips row groups by this.'],
  ];
  return rows.map(([name, value, explanation]) => ({ name, value, explanation }));
}

function leafNames(nodes: readonly SchemaNode[]): string[] {
  return nodes.flatMap((node) =>
    node.kind === 'leaf' ? node.name : leafNames(node.children).map((name) => `${node.name}.${name}`),
  );
}

export function rowGroupRecord(footer: Footer, index: number): DecodedRecord {
  const { rowCount, chunks } = footer.rowGroups[index];
  const names = leafNames(footer.fields);
  return {
    title: `Row group ${index}`,
    summary: `${plural(rowCount, 'row')}, ${formatBytes(sumOf(chunks, (chunk) => chunk.size))}`,
    fields: leavesOf(footer.fields).map((leaf, i) => ({
      name: names[i],
      value: formatBytes(chunks[leaf.column].size),
      children: chunkFields(chunks[leaf.column], leaf),
    })),
  };
}
