// Snapshots in order, with how each stands to the refs, and its track in a git-style graph.
import { memoize } from '../../spec/memo';
import { currentSnapshot, MAIN_BRANCH, ownAncestor, snapshotById } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import type { SnapshotBrief } from '../api/common';
import type { SnapshotNode } from '../api/history';

export interface Place {
  readonly snapshot: Snapshot;
  readonly index: number;
  readonly label: string;
  state: SnapshotNode['state'];
  lane: number;
}

export interface Lineage {
  /** Oldest first. */
  readonly places: readonly Place[];
  readonly byId: ReadonlyMap<bigint | undefined, Place>;
  readonly laneCount: number;
}

/** Clocks disagree, so a parent goes before its child whatever their times. */
function inOrder(metadata: TableMetadata): Snapshot[] {
  const sorted = metadata.snapshots.toSorted(
    (a, b) => Number(a.sequenceNumber - b.sequenceNumber) || a.timestampMs - b.timestampMs,
  );
  const ordered = new Set<Snapshot>();
  for (const snapshot of sorted) {
    const chain = new Set<Snapshot>();
    let at: Snapshot | undefined = snapshot;
    for (; at && !ordered.has(at); at = snapshotById(metadata, at.parentSnapshotId)) {
      if (chain.has(at)) throw ownAncestor(at);
      chain.add(at);
    }
    for (const each of [...chain].reverse()) ordered.add(each);
  }
  return [...ordered];
}

export const lineageOf: (metadata: TableMetadata) => Lineage = memoize((metadata) => {
  const ordered = inOrder(metadata);
  const isSequenced = ordered.every(({ sequenceNumber }) => sequenceNumber > 0n);
  const places = ordered.map((snapshot, index): Place => {
    return {
      snapshot,
      index,
      label: `S${isSequenced ? snapshot.sequenceNumber : index + 1}`,
      state: 'staged',
      lane: -1,
    };
  });
  const byId = new Map<bigint | undefined, Place>(places.map((place) => [place.snapshot.snapshotId, place]));

  const mark = (snapshotId: bigint | undefined, state: Place['state']): void => {
    for (let at = byId.get(snapshotId); at?.state === 'staged'; at = byId.get(at.snapshot.parentSnapshotId))
      at.state = state;
  };
  mark(metadata.refs.get(MAIN_BRANCH)?.snapshotId, 'ancestor');
  for (const { snapshotId } of metadata.refs.values()) mark(snapshotId, 'branch');
  for (const { snapshotId } of metadata.snapshotLog) mark(snapshotId, 'rolled-back');
  for (const place of places) if (place.state === 'ancestor') place.lane = 0;
  const current = byId.get(currentSnapshot(metadata)?.snapshotId);
  if (current) current.state = 'current';

  // From the newest tip down. A lane is taken as far down as the snapshot that its line forks from.
  const takenDownTo = [-1];
  for (const tip of places.toReversed()) {
    if (tip.lane >= 0) continue;
    const free = takenDownTo.findIndex((index) => index >= tip.index);
    const lane = free < 0 ? takenDownTo.length : free;
    let at: Place | undefined = tip;
    for (; at && at.lane < 0; at = byId.get(at.snapshot.parentSnapshotId))
      [at.lane, takenDownTo[lane]] = [lane, at.index - 1];
    if (at) takenDownTo[lane] = at.index;
  }
  return { places, byId, laneCount: takenDownTo.length };
});

export function briefOf(metadata: TableMetadata, snapshotId: bigint): SnapshotBrief {
  const place = lineageOf(metadata).byId.get(snapshotId);
  if (!place) return { snapshotId, label: 'expired' };
  const { timestampMs, operation } = place.snapshot;
  return { snapshotId, label: place.label, timestampMs, operation };
}

/** `S3 (append)`, for a sentence. */
export function briefText({ snapshotId, label, timestampMs, operation }: SnapshotBrief): string {
  if (timestampMs === undefined) return `the expired snapshot ${snapshotId}`;
  return operation ? `${label} (${operation})` : label;
}
