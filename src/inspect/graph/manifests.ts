// The manifests of a snapshot, from its manifest list alone.
import type { Job } from '../../runtime/job';
import type { ManifestFile } from '../../spec/files';
import { snapshotById } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import type { Change, Range } from '../api/common';
import type { ManifestNode, ManifestPage } from '../api/graph';
import { manifestDifference, manifestsOf } from '../contents';
import { Faults } from '../faults';
import { briefOf } from '../history/lineage';
import { fileRef, pageOf, snapshotOf, type Subject } from '../subject';
import { boundText, partitionTypes } from '../wording';

function partitionRanges(metadata: TableMetadata, { partitionSpecId, partitions = [] }: ManifestFile): string[] {
  const spec = metadata.partitionSpecs.find(({ specId }) => specId === partitionSpecId);
  if (spec?.fields.length !== partitions.length) return [];
  const types = partitionTypes(metadata, partitionSpecId);
  return spec.fields.flatMap(({ name, transform }, i) => {
    const { lowerBound, upperBound, containsNull, containsNan } = partitions[i];
    const bounds = [lowerBound, upperBound].flatMap((bound) => (bound ? boundText(types[i], bound, transform) : []));
    const held = [
      bounds.length > 0 ? [...new Set(bounds)].join(' to ') : [],
      containsNull ? 'null' : [],
      containsNan ? 'NaN' : [],
    ].flat();
    return transform.kind === 'void' || held.length === 0 ? [] : `${name}: ${held.join(', ')}`;
  });
}

function manifestNode(table: Subject, manifest: ManifestFile, snapshotId: bigint, change: Change): ManifestNode {
  const {
    addedFilesCount: added,
    existingFilesCount: existing,
    deletedFilesCount: deleted,
    addedSnapshotId,
  } = manifest;
  return {
    file: fileRef(table, 'manifest', manifest.manifestPath, snapshotId),
    content: manifest.content,
    bytes: manifest.manifestLength,
    specId: manifest.partitionSpecId,
    sequenceNumber: manifest.sequenceNumber,
    addedBy: addedSnapshotId === undefined ? undefined : briefOf(table.metadata, addedSnapshotId),
    counts:
      added === undefined || existing === undefined || deleted === undefined ? undefined : { added, existing, deleted },
    partitions: partitionRanges(table.metadata, manifest),
    change,
  };
}

export async function manifestPage(table: Subject, snapshotId: bigint, range: Range, job: Job): Promise<ManifestPage> {
  const snapshot = snapshotOf(table, snapshotId);
  const parent = snapshotById(table.metadata, snapshot.parentSnapshotId);
  const [faults, parentFaults] = [new Faults(), new Faults()];
  const [own, before] = await Promise.all([
    manifestsOf(table, snapshot, job, faults),
    manifestsOf(table, parent, job, parentFaults),
  ]);
  const counts = { added: 0, reused: 0, dropped: 0 };
  if (faults.list.length > 0) return { items: [], total: 0, counts, error: faults.list[0] };

  const { added, dropped } = manifestDifference(table, before, own);
  // Without the parent's list, each row still says which snapshot added its manifest.
  const fresh = new Set(
    parent && parentFaults.list.length === 0 ? added : own.filter((each) => each.addedSnapshotId === snapshotId),
  );
  const all: [ManifestFile, Change][] = [
    ...own.map((manifest): [ManifestFile, Change] => [manifest, fresh.has(manifest) ? 'added' : 'reused']),
    ...dropped.map((manifest): [ManifestFile, Change] => [manifest, 'dropped']),
  ];
  for (const [, change] of all) counts[change]++;
  const present = ([manifest, change]: [ManifestFile, Change]): ManifestNode =>
    manifestNode(table, manifest, change === 'dropped' ? parent!.snapshotId : snapshotId, change);
  return { ...pageOf(all, range, present), counts };
}
