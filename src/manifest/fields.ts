// The fields of manifest lists and manifests, with the ids that the spec gives them.
import type { EntryStatus, FileContent } from '../spec/files';
import type { FormatVersion } from '../spec/model';
import type { NestedField, SimpleKind, StructType, Type } from '../spec/types';

/** A status or a content is stored as its position here. */
export const ENTRY_STATUSES: readonly EntryStatus[] = ['existing', 'added', 'deleted'];
export const FILE_CONTENTS: readonly FileContent[] = ['data', 'position-deletes', 'equality-deletes'];
export const MANIFEST_CONTENTS = ['data', 'deletes'] as const;

export function optional(id: number, name: string, type: Type | SimpleKind): NestedField {
  return { id, name, type: typeof type === 'string' ? { kind: type } : type, required: false };
}

export function required(id: number, name: string, type: Type | SimpleKind): NestedField {
  return { ...optional(id, name, type), required: true };
}

export function structOf(fields: readonly NestedField[]): StructType {
  return { kind: 'struct', fields };
}

export function listOf(elementId: number, element: Type): Type {
  return { kind: 'list', elementId, element, elementRequired: true };
}

export function mapOf(keyId: number, key: SimpleKind, value: SimpleKind): Type {
  return { kind: 'map', keyId, key: { kind: key }, valueId: keyId + 1, value: { kind: value }, valueRequired: true };
}

export const SUMMARY_FIELDS: readonly NestedField[] = [
  required(509, 'contains_null', 'boolean'),
  optional(518, 'contains_nan', 'boolean'),
  optional(510, 'lower_bound', 'binary'),
  optional(511, 'upper_bound', 'binary'),
];

export function manifestFileFields(version: FormatVersion): NestedField[] {
  const count = version === 1 ? optional : required;
  const sequenced = [
    required(517, 'content', 'int'),
    required(515, 'sequence_number', 'long'),
    required(516, 'min_sequence_number', 'long'),
  ];
  return [
    required(500, 'manifest_path', 'string'),
    required(501, 'manifest_length', 'long'),
    required(502, 'partition_spec_id', 'int'),
    ...(version > 1 ? sequenced : []),
    required(503, 'added_snapshot_id', 'long'),
    count(504, 'added_files_count', 'int'),
    count(505, 'existing_files_count', 'int'),
    count(506, 'deleted_files_count', 'int'),
    count(512, 'added_rows_count', 'long'),
    count(513, 'existing_rows_count', 'long'),
    count(514, 'deleted_rows_count', 'long'),
    optional(507, 'partitions', listOf(508, structOf(SUMMARY_FIELDS))),
    optional(519, 'key_metadata', 'binary'),
    ...(version > 2 ? [optional(520, 'first_row_id', 'long')] : []),
  ];
}

export const COLUMN_SIZES = optional(108, 'column_sizes', mapOf(117, 'int', 'long'));

export const METRICS_FIELDS: readonly NestedField[] = [
  COLUMN_SIZES,
  optional(109, 'value_counts', mapOf(119, 'int', 'long')),
  optional(110, 'null_value_counts', mapOf(121, 'int', 'long')),
  optional(137, 'nan_value_counts', mapOf(138, 'int', 'long')),
  optional(125, 'lower_bounds', mapOf(126, 'int', 'binary')),
  optional(128, 'upper_bounds', mapOf(129, 'int', 'binary')),
];

export function dataFileFields(version: FormatVersion, partition: StructType): NestedField[] {
  const since = (first: FormatVersion, field: NestedField): NestedField[] => (version >= first ? [field] : []);
  return [
    ...since(2, required(134, 'content', 'int')),
    required(100, 'file_path', 'string'),
    required(101, 'file_format', 'string'),
    required(102, 'partition', partition),
    required(103, 'record_count', 'long'),
    required(104, 'file_size_in_bytes', 'long'),
    ...(version === 1 ? [required(105, 'block_size_in_bytes', 'long')] : []),
    ...METRICS_FIELDS,
    optional(131, 'key_metadata', 'binary'),
    optional(132, 'split_offsets', listOf(133, { kind: 'long' })),
    ...since(2, optional(135, 'equality_ids', listOf(136, { kind: 'int' }))),
    optional(140, 'sort_order_id', 'int'),
    ...since(3, optional(142, 'first_row_id', 'long')),
    ...since(2, optional(143, 'referenced_data_file', 'string')),
    ...since(3, optional(144, 'content_offset', 'long')),
    ...since(3, optional(145, 'content_size_in_bytes', 'long')),
  ];
}

export function manifestEntryFields(version: FormatVersion, dataFile: readonly NestedField[]): NestedField[] {
  return [
    required(0, 'status', 'int'),
    optional(1, 'snapshot_id', 'long'),
    ...(version > 1 ? [optional(3, 'sequence_number', 'long'), optional(4, 'file_sequence_number', 'long')] : []),
    required(2, 'data_file', structOf(dataFile)),
  ];
}
