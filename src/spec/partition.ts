// The types, keys and paths of partition tuples.
import type { DataFile } from './files';
import { memoize } from './memo';
import { currentSchema, findFieldInHistory } from './metadata';
import type { PartitionField, PartitionSpec, TableMetadata } from './model';
import { findField } from './schema';
import { toHex } from './text';
import { humanString, resultType } from './transforms';
import type { NestedField, Schema, StructType } from './types';
import type { Value } from './values';

export const FIRST_PARTITION_FIELD_ID = 1000;

export function isUnpartitioned(spec: PartitionSpec): boolean {
  return spec.fields.every((field) => field.transform.kind === 'void');
}

function typedField({ fieldId, name, transform }: PartitionField, source: NestedField | undefined): NestedField {
  return { id: fieldId, name, type: resultType(transform, source?.type ?? { kind: 'unknown' }), required: false };
}

/**
 * The struct of a spec's partition values. Given a table's metadata, a source column is typed by `schema`
 * (the current one by default) or, if it was dropped, by an older schema.
 */
export function partitionType(spec: PartitionSpec, source: Schema | TableMetadata, schema?: Schema): StructType {
  const find = (id: number): NestedField | undefined =>
    'schemas' in source ? findFieldInHistory(source, id, schema) : findField(source, id);
  return { kind: 'struct', fields: spec.fields.map((field) => typedField(field, find(field.sourceId))) };
}

/**
 * The fields of all specs in one struct, by id, as `_partition` and the metadata tables show them. The newest
 * spec names a field, a field that became `void` keeps its type, and one whose source was dropped is left out.
 */
export const unifiedPartitionType: (metadata: TableMetadata) => StructType = memoize((metadata) => {
  const schema = currentSchema(metadata);
  const fields = new Map<number, NestedField>();
  for (const spec of metadata.partitionSpecs.toSorted((a, b) => a.specId - b.specId)) {
    for (const field of spec.fields) {
      const source = findField(schema, field.sourceId);
      if (!source) continue;
      const before = field.transform.kind === 'void' ? fields.get(field.fieldId) : undefined;
      fields.set(field.fieldId, before ? { ...before, name: field.name } : typedField(field, source));
    }
  }
  return { kind: 'struct', fields: [...fields.values()].sort((a, b) => a.id - b.id) };
});

/** Lays out a partition of `spec` as a value of the unified type, with null for the fields that it lacks. */
export function unifyPartition(unified: StructType, spec: PartitionSpec, partition: readonly Value[]): Value[] {
  return unified.fields.map(({ id }) => partition[spec.fields.findIndex((field) => field.fieldId === id)] ?? null);
}

/** Text that two files share exactly when they are in the same partition of the same spec. */
export function partitionOf({ specId, partition }: Pick<DataFile, 'specId' | 'partition'>): string {
  return `${specId}/${partitionKey(partition)}`;
}

/** Text that two tuples of one spec share exactly when they are the same partition. */
export function partitionKey(partition: readonly Value[]): string {
  let key = '';
  for (const value of partition) {
    if (typeof value === 'string') key += `${value.length}"${value},`;
    else if (value instanceof Uint8Array) key += `x${toHex(value)},`;
    else key += Object.is(value, -0) ? '-0,' : `${String(value)},`;
  }
  return key;
}

/** `region=East/ts_day=2024-03-01`, with both sides form-encoded as Java does. */
export function partitionPath(
  spec: PartitionSpec,
  source: Schema | TableMetadata,
  partition: readonly Value[],
): string {
  const { fields } = partitionType(spec, source);
  return spec.fields
    .map(
      ({ name, transform }, i) =>
        `${formEncode(name)}=${formEncode(humanString(transform, fields[i].type, partition[i]))}`,
    )
    .join('/');
}

function formEncode(text: string): string {
  return new URLSearchParams([['', text]]).toString().slice(1);
}
