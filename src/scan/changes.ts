// Which snapshots lie between two others, by the rules of Java's incremental scans.
import type { Table } from '../catalog/table';
import { mapFiles, readManifestList } from '../manifest/read';
import type { Job } from '../runtime/job';
import { BergyError } from '../spec/errors';
import type { ManifestFile } from '../spec/files';
import { ancestorsOf } from '../spec/metadata';
import type { Snapshot } from '../spec/model';

/** Oldest first, after `fromId` and up to `to`. That one may have expired, if its child has not. */
export function snapshotsBetween(
  { metadata }: Table,
  fromId: bigint | undefined,
  to: Snapshot | undefined,
): Snapshot[] {
  const ancestors = ancestorsOf(metadata, to).reverse();
  if (fromId === undefined) return ancestors;
  if (fromId === to?.snapshotId) return [];
  const first = ancestors.findIndex(({ parentSnapshotId }) => parentSnapshotId === fromId);
  if (first >= 0) return ancestors.slice(first);
  throw new BergyError(
    'ANALYSIS',
    `Snapshot ${fromId} is not an ancestor of ${to ? `snapshot ${to.snapshotId}` : 'an empty table'}.`,
    {
      hint: 'The range starts after the first and ends at the second. table_diff compares any two snapshots.',
    },
  );
}

/** The data manifests that these snapshots wrote. A later snapshot may have merged them away. */
export async function manifestsAddedBy(
  table: Table,
  snapshots: readonly Snapshot[],
  job: Job,
): Promise<ManifestFile[]> {
  const lists = await mapFiles(snapshots, job, async (snapshot) =>
    (await readManifestList(table, snapshot, job)).filter(
      ({ content, addedSnapshotId = snapshot.snapshotId }) =>
        content === 'data' && addedSnapshotId === snapshot.snapshotId,
    ),
  );
  return [...new Map(lists.flat().map((manifest) => [manifest.manifestPath, manifest])).values()];
}
