// Values that a data file's rows take from the manifest and the schema, and not from the file.
import type { DataFile } from '../spec/files';
import { findFieldInHistory, specById } from '../spec/metadata';
import type { TableMetadata } from '../spec/model';
import { nameMappingOf } from '../spec/name-mapping';
import { unifyPartition } from '../spec/partition';
import type { NestedField, Schema, Type } from '../spec/types';
import type { Value } from '../spec/values';
import { FILE_COLUMN, PARTITION_COLUMN_ID, SPEC_ID_COLUMN } from './metadata-columns';
import type { FileContext } from './project';

/** Lays out a value of a type as one of the same type with its structs pruned. */
export function prune(value: Value, full: Type, wanted: Type): Value {
  if (value === null) return null;
  const items = value as readonly Value[];
  if (full.kind === 'struct' && wanted.kind === 'struct') {
    return wanted.fields.map(({ id, type }) => {
      const at = full.fields.findIndex((field) => field.id === id);
      return at < 0 ? null : prune(items[at] ?? null, full.fields[at].type, type);
    });
  }
  if (full.kind === 'list' && wanted.kind === 'list')
    return items.map((item) => prune(item, full.element, wanted.element));
  if (full.kind === 'map' && wanted.kind === 'map') {
    return (items as readonly Value[][]).map(([key, item]) => [
      prune(key, full.key, wanted.key),
      prune(item, full.value, wanted.value),
    ]);
  }
  return value;
}

/** `_partition` has the current schema's types, and the scan may have an older schema. */
function promote(value: Value, { kind }: Type): Value {
  return kind === 'long' && typeof value === 'number' ? BigInt(value) : value;
}

export function dataFileContext(metadata: TableMetadata, schema: Schema, file: DataFile): FileContext {
  const spec = specById(metadata, file.specId);

  function constant({ id, type }: NestedField): Value | undefined {
    if (id === FILE_COLUMN.id) return file.filePath;
    if (id === SPEC_ID_COLUMN.id) return file.specId;
    if (id === PARTITION_COLUMN_ID && type.kind === 'struct') {
      if (type.fields.length === 0) return null;
      return unifyPartition(type, spec, file.partition).map((value, i) => promote(value, type.fields[i].type));
    }
    const at = spec.fields.findIndex((field) => field.sourceId === id && field.transform.kind === 'identity');
    return at < 0 ? undefined : file.partition[at];
  }

  function initialDefault(field: NestedField): Value | undefined {
    const full = findFieldInHistory(metadata, field.id, schema) ?? field;
    return full.initialDefault === undefined ? undefined : prune(full.initialDefault, full.type, field.type);
  }

  return { location: file.filePath, mapping: nameMappingOf(metadata), constant, initialDefault };
}
