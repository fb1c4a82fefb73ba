import type { TableSummary } from '../../session/api';
import { formatShortCount } from '../common/format';

export type Snapshot = TableSummary['snapshots'][number];

/** A number from a snapshot's summary. Writers need not record any. */
export function summaryCount(snapshot: Snapshot | undefined, key: string): number | undefined {
  const text = snapshot?.summary[key];
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined;
}

/** Such as `+120 −3 rows`. */
export function changeText(snapshot: Snapshot): string {
  const count = (key: string): number => summaryCount(snapshot, key) ?? 0;
  const added = count('added-records');
  const removed = count('deleted-records') + count('added-position-deletes');
  const changes = [added && `+${formatShortCount(added)}`, removed && `−${formatShortCount(removed)}`].filter(Boolean);
  return changes.length > 0 ? `${changes.join(' ')} ${added + removed === 1 ? 'row' : 'rows'}` : '';
}

/** The snapshot that a `VERSION AS OF` names, or the current one. */
export function snapshotOf(table: TableSummary, version: string | undefined): Snapshot | undefined {
  const ref = table.refs.find(({ name }) => name === version);
  const id = String(ref?.snapshotId ?? version ?? table.currentSnapshotId);
  return table.snapshots.find(({ snapshotId }) => String(snapshotId) === id);
}

/** The ids of the current snapshot and its ancestors. */
export function mainLine({ snapshots, currentSnapshotId }: TableSummary): Set<bigint> {
  const parents = new Map(snapshots.map(({ snapshotId, parentId }) => [snapshotId, parentId]));
  const line = new Set<bigint>();
  for (let id = currentSnapshotId; id !== undefined && !line.has(id); id = parents.get(id)) line.add(id);
  return line;
}
