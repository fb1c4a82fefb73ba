// What snapshots did, as their manifests record it.
import type { Table } from '../../catalog/table';
import type { ManifestEntries } from '../../manifest/entries';
import { mapFiles, readManifestList, visitManifest } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import type { DataFile, EntryStatus, ManifestEntry } from '../../spec/files';
import { ancestorsOf, currentSnapshot, snapshotOfRef } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';

/** The data and delete files that one snapshot added and removed. */
export interface SnapshotChanges {
  readonly snapshot: Snapshot;
  readonly added: readonly DataFile[];
  readonly removed: readonly DataFile[];
}

/** A branch that does not exist yet starts from `main`. */
export function headOf(metadata: TableMetadata, branch: string): Snapshot | undefined {
  return snapshotOfRef(metadata, branch) ?? currentSnapshot(metadata);
}

/** The snapshots after `startId` up to `head`, newest first. Undefined if the one does not lead to the other. */
export function snapshotsAfter(
  metadata: TableMetadata,
  head: Snapshot | undefined,
  startId: bigint | undefined,
): Snapshot[] | undefined {
  if (head?.snapshotId === startId) return [];
  const ancestors = ancestorsOf(metadata, head);
  const first = ancestors.findIndex((snapshot) => snapshot.parentSnapshotId === startId);
  return first < 0 ? undefined : ancestors.slice(0, first + 1);
}

export async function changesOf(table: Table, snapshot: Snapshot, job: Job): Promise<SnapshotChanges> {
  const { snapshotId } = snapshot;
  const manifests = await readManifestList(table, snapshot, job);
  const own = manifests.filter((manifest) => (manifest.addedSnapshotId ?? snapshotId) === snapshotId);
  // A merged manifest is mostly files that stay as they were, which are not worth making.
  const changed = (entries: ManifestEntries): ManifestEntry[] =>
    Array.from({ length: entries.length }, (_, row) => row)
      .filter((row) => entries.status(row) !== 'existing' && entries.snapshotId(row) === snapshotId)
      .map((row) => entries.entry(row));
  const entries = (await mapFiles(own, job, (manifest) => visitManifest(table, manifest, job, {}, changed))).flat();
  const files = (status: EntryStatus): DataFile[] =>
    entries.filter((entry) => entry.status === status).map((entry) => entry.dataFile);
  return { snapshot, added: files('added'), removed: files('deleted') };
}

export function changesOfAll(table: Table, snapshots: readonly Snapshot[], job: Job): Promise<SnapshotChanges[]> {
  return mapFiles(snapshots, job, (snapshot) => changesOf(table, snapshot, job));
}
