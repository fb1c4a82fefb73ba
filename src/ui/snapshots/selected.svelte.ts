import type { SnapshotDetail } from '../../inspect/api/history';
import { Load } from '../inspect/load.svelte';
import type { Workbench } from '../workbench/workbench.svelte';

/** The snapshot that the views show. Call it while a component starts. */
export function selectedSnapshot(bench: () => Workbench): Load<SnapshotDetail> {
  const { session, inspection } = bench();
  return new Load(session, () => {
    const { table, snapshotId } = inspection;
    return table && snapshotId !== undefined ? session.inspect.snapshot(table, snapshotId) : undefined;
  });
}
