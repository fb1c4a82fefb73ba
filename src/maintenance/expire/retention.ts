// Which refs and snapshots outlast an expiry, by the rules of Iceberg's Java library.
import { DAY_MS } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { ancestorsOf, MAIN_BRANCH, snapshotById } from '../../spec/metadata';
import type { Snapshot, SnapshotRef, TableMetadata } from '../../spec/model';

export interface RetentionRequest {
  readonly olderThanMs?: number;
  readonly retainLast?: number;
  /** These go whatever their age. */
  readonly snapshotIds?: readonly bigint[];
  /** So do those from this span of time, both ends included. */
  readonly createdBetweenMs?: readonly [from: number, to: number];
}

export interface Retention {
  readonly expiredRefs: readonly string[];
  readonly expired: readonly Snapshot[];
  readonly retained: readonly Snapshot[];
}

const FIVE_DAYS_MS = 5 * DAY_MS;

/** A default in place of a value that was mistyped would expire what the user meant to keep. */
function policy({ properties }: TableMetadata, name: string, fallback: number): number {
  const key = `history.expire.${name}`;
  const text = properties.get(key);
  if (text === undefined) return fallback;
  if (/^[+-]?\d+$/.test(text)) return Number(text);
  throw new BergyError('ANALYSIS', `Table property ${key} must be a whole number, and not '${text}'.`, {
    hint: 'Correct it with ALTER TABLE … SET TBLPROPERTIES.',
  });
}

function checkUnreferenced(snapshotId: bigint, refs: ReadonlyMap<string, SnapshotRef>): void {
  const names = [...refs].flatMap(([name, ref]) => (ref.snapshotId === snapshotId ? `${ref.type} ${name}` : []));
  if (names.length === 0) return;
  throw new BergyError(
    'ANALYSIS',
    `Cannot expire snapshot ${snapshotId}, which is still that of ${names.join(' and ')}.`,
    {
      hint: 'Move or drop the ref first, or leave this snapshot out.',
    },
  );
}

export function retentionOf(metadata: TableMetadata, request: RetentionRequest, nowMs: number): Retention {
  const olderThanMs = request.olderThanMs ?? nowMs - policy(metadata, 'max-snapshot-age-ms', FIVE_DAYS_MS);
  const retainLast = request.retainLast ?? policy(metadata, 'min-snapshots-to-keep', 1);
  const maxRefAgeMs = policy(metadata, 'max-ref-age-ms', Infinity);
  // A ref is as old as its snapshot.
  const isYoung = (ref: SnapshotRef): boolean => {
    const snapshot = snapshotById(metadata, ref.snapshotId);
    return snapshot !== undefined && nowMs - snapshot.timestampMs <= (ref.maxRefAgeMs ?? maxRefAgeMs);
  };
  const refs = new Map([...metadata.refs].filter(([name, ref]) => name === MAIN_BRANCH || isYoung(ref)));
  const [fromMs, toMs] = request.createdBetweenMs ?? [Infinity, Infinity];
  const between = metadata.snapshots.filter(({ timestampMs }) => timestampMs >= fromMs && timestampMs <= toMs);
  const named = new Set([...(request.snapshotIds ?? []), ...between.map(({ snapshotId }) => snapshotId)]);
  for (const snapshotId of named) checkUnreferenced(snapshotId, refs);

  const kept = new Set([...refs.values()].map(({ snapshotId }) => snapshotId));
  const onBranch = new Set<bigint>();
  for (const { type, snapshotId, maxSnapshotAgeMs, minSnapshotsToKeep = retainLast } of refs.values()) {
    if (type !== 'branch') continue;
    const sinceMs = maxSnapshotAgeMs === undefined ? olderThanMs : nowMs - Number(maxSnapshotAgeMs);
    let keeps = true;
    for (const [index, ancestor] of ancestorsOf(metadata, snapshotId).entries()) {
      onBranch.add(ancestor.snapshotId);
      keeps &&= index < minSnapshotsToKeep || ancestor.timestampMs >= sinceMs;
      if (keeps) kept.add(ancestor.snapshotId);
    }
  }
  // A staged snapshot, or one that a rollback left behind, is on no branch, and goes by its age alone.
  const stays = ({ snapshotId, timestampMs }: Snapshot): boolean =>
    !named.has(snapshotId) && (kept.has(snapshotId) || (!onBranch.has(snapshotId) && timestampMs >= olderThanMs));
  return {
    expiredRefs: [...metadata.refs.keys()].filter((name) => !refs.has(name)),
    expired: metadata.snapshots.filter((snapshot) => !stays(snapshot)),
    retained: metadata.snapshots.filter(stays),
  };
}
