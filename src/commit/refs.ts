// Looking up the refs and snapshots that an action names.
import type { TableUpdate } from '../catalog/updates';
import { BergyError } from '../spec/errors';
import { ancestorsOf, snapshotById } from '../spec/metadata';
import type { Snapshot, SnapshotRef, TableMetadata } from '../spec/model';
import { didYouMean } from '../spec/suggest';

export function snapshotIn(metadata: TableMetadata, snapshotId: bigint): Snapshot {
  const snapshot = snapshotById(metadata, snapshotId);
  if (snapshot) return snapshot;
  throw new BergyError('NOT_FOUND', `Snapshot ${snapshotId} does not exist.`, {
    hint: "The table's snapshots metadata table lists those that do.",
  });
}

export function refIn(metadata: TableMetadata, name: string, type?: SnapshotRef['type']): SnapshotRef {
  const ref = metadata.refs.get(name);
  if (!ref) {
    throw new BergyError('NOT_FOUND', `The table has no ${type ?? 'branch or tag'} ${name}.`, {
      hint: didYouMean(name, metadata.refs.keys()) ?? "The table's refs metadata table lists those that it has.",
    });
  }
  if (type && ref.type !== type) throw new BergyError('ANALYSIS', `${name} is a ${ref.type}, and not a ${type}.`);
  return ref;
}

/** A snapshot counts as its own ancestor. */
export function isAncestor(metadata: TableMetadata, ancestorId: bigint, ofId: bigint | undefined): boolean {
  return ancestorsOf(metadata, ofId).some((snapshot) => snapshot.snapshotId === ancestorId);
}

export function checkNotTag(metadata: TableMetadata, name: string): void {
  if (metadata.refs.get(name)?.type !== 'tag') return;
  throw new BergyError('READ_ONLY', `${name} is a tag, and a tag is read-only.`, {
    hint: 'Write to a branch instead.',
  });
}

/** Points a branch at a snapshot. It keeps its retention, and is created if it is missing. */
export function moveBranch(metadata: TableMetadata, refName: string, snapshotId: bigint): TableUpdate[] {
  checkNotTag(metadata, refName);
  const ref = metadata.refs.get(refName);
  if (ref?.snapshotId === snapshotId) return [];
  return [{ action: 'set-snapshot-ref', refName, ref: { ...ref, type: 'branch', snapshotId } }];
}
