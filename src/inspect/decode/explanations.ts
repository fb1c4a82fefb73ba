// One line on each field of Iceberg's files.

function lookUp(entries: Record<string, string>): (name: string) => string | undefined {
  const known = new Map(Object.entries(entries));
  return (name) => known.get(name);
}

export const FILE_PURPOSES = {
  metadata: 'One version of the table: its schemas, specs, snapshots and refs. Every commit writes a new one.',
  'manifest-list': "A snapshot's manifests, with each one's partition ranges, so that a scan can skip whole manifests.",
  manifest: 'A list of data files or of delete files, with the partition and column statistics of each.',
  data: 'Rows of the table. The file never changes once it is written.',
  'position-deletes': 'Marks rows as deleted, by their data file and their position in it.',
  'equality-deletes': 'Marks as deleted every older row whose key columns have these values.',
  'deletion-vector': 'A bitmap of all the deleted positions of one data file. One Puffin file may hold many.',
  statistics: 'Figures about one snapshot, for query planners. No reader needs them to get the right rows.',
} as const;

const SUMMARY_NOUNS = lookUp({
  'data-files': 'Data files',
  'delete-files': 'Delete files',
  'position-delete-files': 'Position delete files',
  'equality-delete-files': 'Equality delete files',
  dvs: 'Deletion vectors',
  records: 'Rows of data files',
  'files-size': 'Bytes of data and delete files',
  'position-deletes': 'Rows of position delete files',
  'equality-deletes': 'Rows of equality delete files',
});

const SUMMARY_KEYS = lookUp({
  operation: 'The kind of change: append, overwrite, delete, or replace, which changes files and no row.',
  'total-records': 'Rows in all live data files. Rows that delete files hide are not subtracted.',
  'changed-partition-count': 'Partitions that gained or lost a file.',
  'manifests-created': 'Manifests that this commit wrote.',
  'manifests-kept': 'Manifests that this commit reused.',
  'manifests-replaced': 'Manifests that this commit rewrote.',
  'replace-partitions': 'Whether whole partitions were overwritten.',
  'wap.id': 'The id under which this snapshot was staged, to be audited and then published.',
  'published-wap-id': 'The id of the staged snapshot that this commit published.',
  'source-snapshot-id': 'The snapshot that this one was cherry-picked from.',
  'engine-name': 'The engine that made the commit.',
  'engine-version': "That engine's version.",
  'iceberg-version': 'The Iceberg library that made the commit.',
});

export function explainSummaryKey(key: string): string | undefined {
  const [, verb, rest] = /^(added|deleted|removed|total)-(.*)$/.exec(key) ?? [];
  const noun = SUMMARY_NOUNS(rest);
  const fate = verb === 'total' ? 'are live in this snapshot' : `this commit ${verb === 'added' ? 'added' : 'dropped'}`;
  return SUMMARY_KEYS(key) ?? (noun && `${noun} that ${fate}.`);
}

const METADATA_KEYS = lookUp({
  'format-version': 'The version of the Iceberg spec that the table follows.',
  'table-uuid': 'Identifies the table through renames and moves.',
  location: 'The folder under which new files are written.',
  'last-sequence-number': 'The highest sequence number given out. Each new snapshot takes the next.',
  'last-updated-ms': 'When this version was written.',
  'last-column-id': 'The highest field id given out. An id is never used twice.',
  schema: 'The current schema, where version 1 keeps it.',
  schemas: 'Every schema that the table has had.',
  'current-schema-id': 'The schema that reads and writes use now.',
  'schema-id': 'The id of a schema. In a snapshot, the one that was current when it was made.',
  'identifier-field-ids': 'The columns that identify a row. Nothing enforces that they are unique.',
  fields: 'The fields, in order.',
  id: 'The field id. Files match columns by it, which is why a rename rewrites nothing.',
  name: 'The name, which can change.',
  type: 'The type.',
  required: 'Whether null is ruled out.',
  doc: "The column's comment.",
  'initial-default': 'The value that rows written before the column existed read as.',
  'write-default': 'The value that new rows get when a writer gives none.',
  element: "The type of a list's items.",
  'element-id': "The field id of a list's items.",
  'element-required': "Whether a list's items cannot be null.",
  key: "The type of a map's keys.",
  'key-id': "The field id of a map's keys, or in a snapshot the key that encrypts its manifest list.",
  value: "The type of a map's values.",
  'value-id': "The field id of a map's values.",
  'value-required': "Whether a map's values cannot be null.",
  'partition-spec': 'The fields of the current partition spec, where version 1 keeps them.',
  'partition-specs': 'Every way that the table has been partitioned. Old files keep their old spec.',
  'default-spec-id': 'The partition spec that new files are written with.',
  'spec-id': 'The id by which manifests name this spec.',
  'last-partition-id': 'The highest partition field id given out. They start at 1000.',
  'source-id': 'The field id of the column that the transform takes.',
  'field-id': 'The id of this partition field.',
  transform: "The function applied to the column's value.",
  'sort-orders': 'Every sort order that the table has had.',
  'default-sort-order-id': 'The order that writers are asked to sort by. 0 means unsorted.',
  'order-id': 'The id by which data files name this order.',
  direction: 'Ascending or descending.',
  'null-order': 'Whether nulls sort first or last.',
  properties: 'Settings for the engines that read and write the table.',
  'current-snapshot-id': 'The snapshot that a plain query reads: the head of main.',
  refs: 'Branches and tags: names for snapshots.',
  'min-snapshots-to-keep': "How many of the branch's snapshots expiry must leave.",
  'max-snapshot-age-ms': "The age past which the branch's snapshots may expire.",
  'max-ref-age-ms': 'The age past which the ref itself may expire.',
  snapshots: 'Every state of the table that can still be read.',
  'snapshot-id': 'The id of a snapshot: a random 64-bit number.',
  'parent-snapshot-id': 'The snapshot that this one was built on.',
  'sequence-number': 'Orders commits, and so decides which deletes apply to which data.',
  'timestamp-ms': 'When it happened, in milliseconds since 1970.',
  summary: 'What the commit did, as its writer counted it.',
  'manifest-list': "The file that lists this snapshot's manifests.",
  manifests: "The snapshot's manifests, which version 1 may list here.",
  'snapshot-log': 'Each move of main. TIMESTAMP AS OF looks a time up here.',
  'metadata-log': 'Earlier metadata files, oldest first.',
  'metadata-file': 'An earlier version of this file.',
  statistics: 'Puffin files with statistics for query planners.',
  'partition-statistics': 'Files with counts for each partition.',
  'statistics-path': 'Where the statistics file is.',
  'file-size-in-bytes': 'The size of that file.',
  'file-footer-size-in-bytes': "The size of that file's footer.",
  'blob-metadata': 'The statistics that the file holds.',
  'next-row-id': 'The first row id that the next commit may give out.',
  'first-row-id': 'The first row id that this snapshot gave out.',
  'added-rows': 'How many row ids this snapshot took.',
  'encryption-keys': "The keys that the table's files are encrypted with.",
});

/** `path` is the names of the members from the top down, leaving out array indexes. */
export function explainMetadataKey(path: readonly string[]): string | undefined {
  const [parent, key] = [path.at(-2), path[path.length - 1]];
  if (parent === 'summary') return explainSummaryKey(key);
  if (path[0] === 'refs' && key === 'type' && path.length === 3)
    return 'A branch moves with each commit to it. A tag stays.';
  return parent === 'properties' || (parent === 'refs' && path.length === 2) ? undefined : METADATA_KEYS(key);
}

/** By the field ids that the spec gives, since writers differ on some names. */
export const MANIFEST_FIELDS: ReadonlyMap<number, string> = new Map([
  [500, 'Where the manifest is.'],
  [501, 'The size of the manifest in bytes.'],
  [502, 'The partition spec of all the files in the manifest.'],
  [517, 'Whether the manifest lists data files or delete files. It never has both.'],
  [515, 'The sequence number of the commit that added the manifest. Its new entries inherit it.'],
  [516, 'The lowest data sequence number among its live files.'],
  [503, 'The snapshot that added the manifest.'],
  [504, 'Entries with the status ADDED.'],
  [505, 'Entries with the status EXISTING.'],
  [506, 'Entries with the status DELETED.'],
  [512, 'Rows in the ADDED files.'],
  [513, 'Rows in the EXISTING files.'],
  [514, 'Rows in the DELETED files.'],
  [507, "The range of each partition field over the manifest's files. A scan skips the manifest by these."],
  [509, 'Whether some file has null for this partition field.'],
  [518, 'Whether some file has NaN for this partition field.'],
  [510, 'The lowest value of this partition field.'],
  [511, 'The highest value of this partition field.'],
  [519, 'What is needed to decrypt the manifest.'],
  [520, "The first row id for the manifest's new rows."],
  [0, "ADDED or DELETED by the manifest's own commit, or EXISTING from before. Scans ignore DELETED entries."],
  [1, 'The snapshot that added the file, or that dropped it if the status is DELETED.'],
  [3, "The age of the file's rows, which decides the deletes that apply. Compaction can keep it."],
  [4, 'The sequence number of the commit that added the file itself.'],
  [2, 'The file that this entry tracks.'],
  [134, 'Whether the file holds data, position deletes or equality deletes.'],
  [100, 'Where the file is.'],
  [101, "The file's format."],
  [102, 'The partition values that all rows of the file share.'],
  [103, 'Rows in the file, those deleted since included.'],
  [104, "The file's size, which lets a reader go straight to its footer."],
  [105, 'Unused. Version 1 requires it.'],
  [108, 'Bytes that each column takes in the file.'],
  [109, 'Values in each column, nulls and NaNs included.'],
  [110, 'Nulls in each column. With 0, IS NULL skips the file.'],
  [137, 'NaNs in each floating-point column, which bounds leave out.'],
  [111, 'Distinct values in each column. No longer written.'],
  [125, 'No value of the column is lower. A long string is cut short.'],
  [128, 'No value of the column is higher. A long string is cut short and rounded up.'],
  [131, 'What is needed to decrypt the file.'],
  [132, 'Where each row group starts, so that readers can share the file out.'],
  [135, 'The columns by which an equality delete matches rows.'],
  [140, 'The sort order of the rows in the file. 0 means unsorted.'],
  [142, "The row id of the file's first row."],
  [143, 'The only data file that these deletes point at.'],
  [144, 'Where the deletion vector starts in its Puffin file.'],
  [145, 'The length of the deletion vector.'],
]);

export const explainAvroHeaderKey: (key: string) => string | undefined = lookUp({
  'avro.schema': 'The Avro schema of the records, with the field id of each field.',
  'avro.codec': 'How the blocks of records are compressed.',
  'iceberg.schema': 'The same schema of the records, in the form that Iceberg uses.',
  schema: "The table's schema when the manifest was written.",
  'schema-id': 'The id of that schema.',
  'partition-spec': 'The fields of the partition spec of all the files listed.',
  'partition-spec-id': 'The id of that spec.',
  'format-version': 'The version of the Iceberg spec that the file follows.',
  content: 'Whether the manifest lists data files or delete files.',
  'snapshot-id': 'The snapshot that this manifest list belongs to.',
  'parent-snapshot-id': 'The snapshot that it was built on.',
  'sequence-number': "That snapshot's sequence number.",
  'first-row-id': 'The first row id that the snapshot gave out.',
});
