// Apart from the tables themselves, so that the editor can list them without loading the engine.

export const METADATA_TABLE_NAMES = [
  'history',
  'snapshots',
  'metadata_log_entries',
  'refs',
  'files',
  'data_files',
  'delete_files',
  'all_files',
  'all_data_files',
  'all_delete_files',
  'entries',
  'all_entries',
  'manifests',
  'all_manifests',
  'partitions',
  'position_deletes',
  'health',
] as const;

export type MetadataTableName = (typeof METADATA_TABLE_NAMES)[number];

/** What can follow a table's name. `changes` has rows of the table, and not of its metadata. */
export const TABLE_SUFFIXES: readonly string[] = [...METADATA_TABLE_NAMES, 'changes'];
