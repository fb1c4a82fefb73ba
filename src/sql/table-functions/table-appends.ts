import type { Table } from '../../catalog/table';
import { snapshotsBetween } from '../../scan/changes';
import { versionArgument, type Constant, type TableFunction } from './define';

/** Null is before the first snapshot. An id need only be some snapshot's parent, as it may have expired. */
function startOf(table: Table, from: Constant): bigint | undefined {
  if (from.value === null) return undefined;
  const child = table.metadata.snapshots.find(
    ({ parentSnapshotId: id }) => id !== undefined && String(id) === String(from.value),
  );
  return child?.parentSnapshotId ?? versionArgument(table, 'from', from).snapshot?.snapshotId;
}

export const tableAppends: TableFunction = {
  parameters: ['from', 'to'],
  open(table, [from, to]) {
    const { snapshot } = versionArgument(table, 'to', to);
    const between = snapshotsBetween(table, startOf(table, from), snapshot);
    return { snapshot, appends: between.filter(({ operation }) => operation === 'append') };
  },
};
