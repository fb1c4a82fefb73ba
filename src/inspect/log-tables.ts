// The metadata tables that need nothing but the metadata file.
import type { Table } from '../catalog/table';
import { mapOf } from '../manifest/fields';
import { ancestorsOf, currentSnapshot, snapshotAsOf, snapshotById } from '../spec/metadata';
import type { Snapshot, SnapshotRef, TableMetadata } from '../spec/model';
import { column, defineTable, type MetadataTable, timeColumn } from './define';

export function historyTable({ metadata }: Table): MetadataTable {
  const ancestors = new Set(ancestorsOf(metadata, currentSnapshot(metadata)).map((each) => each.snapshotId));
  return defineTable<TableMetadata['snapshotLog'][number]>(
    [
      timeColumn('made_current_at', (entry) => entry.timestampMs),
      column('snapshot_id', 'long', (entry) => entry.snapshotId),
      column('parent_id', 'long', (entry) => snapshotById(metadata, entry.snapshotId)?.parentSnapshotId),
      column('is_current_ancestor', 'boolean', (entry) => ancestors.has(entry.snapshotId)),
    ],
    () => metadata.snapshotLog,
  );
}

export function snapshotsTable({ metadata }: Table): MetadataTable {
  return defineTable<Snapshot>(
    [
      timeColumn('committed_at', (snapshot) => snapshot.timestampMs),
      column('snapshot_id', 'long', (snapshot) => snapshot.snapshotId),
      column('parent_id', 'long', (snapshot) => snapshot.parentSnapshotId),
      column('operation', 'string', (snapshot) => snapshot.operation),
      column('manifest_list', 'string', (snapshot) => snapshot.manifestList),
      column('summary', mapOf(0, 'string', 'string'), (snapshot) => snapshot.operation && [...snapshot.summary]),
    ],
    () => metadata.snapshots,
  );
}

export function metadataLogTable({ metadata, metadataLocation }: Table): MetadataTable {
  type Entry = TableMetadata['metadataLog'][number] & { latest?: Snapshot };
  return defineTable<Entry>(
    [
      timeColumn('timestamp', (entry) => entry.timestampMs),
      column('file', 'string', (entry) => entry.metadataFile),
      column('latest_snapshot_id', 'long', (entry) => entry.latest?.snapshotId),
      column('latest_schema_id', 'int', (entry) => entry.latest?.schemaId),
      column('latest_sequence_number', 'long', (entry) => entry.latest?.sequenceNumber),
    ],
    () =>
      [...metadata.metadataLog, { metadataFile: metadataLocation, timestampMs: metadata.lastUpdatedMs }].map(
        (entry) => ({
          ...entry,
          latest: snapshotAsOf(metadata, entry.timestampMs),
        }),
      ),
  );
}

export function refsTable({ metadata }: Table): MetadataTable {
  return defineTable<[string, SnapshotRef]>(
    [
      column('name', 'string', ([name]) => name),
      column('type', 'string', ([, ref]) => ref.type.toUpperCase()),
      column('snapshot_id', 'long', ([, ref]) => ref.snapshotId),
      column('max_reference_age_in_ms', 'long', ([, ref]) => ref.maxRefAgeMs),
      column('min_snapshots_to_keep', 'int', ([, ref]) => ref.minSnapshotsToKeep),
      column('max_snapshot_age_in_ms', 'long', ([, ref]) => ref.maxSnapshotAgeMs),
    ],
    () => [...metadata.refs],
  );
}
