import type { Overview, SnapshotNode } from '../../inspect/api/history';
import type { Inspector } from '../../session/inspect-api';

/** Small enough that taking one in does not hold up the main thread. */
const PAGE = 500;
const loaded = new WeakMap<Overview, Promise<SnapshotNode[]>>();

/** Oldest first. An edge may cross the screen between two distant snapshots, so a drawing needs all of them. */
export function allSnapshots(inspector: Inspector, overview: Overview): Promise<SnapshotNode[]> {
  let nodes = loaded.get(overview);
  if (!nodes) {
    nodes = readPages(inspector, overview);
    nodes.catch(() => loaded.delete(overview));
    loaded.set(overview, nodes);
  }
  return nodes;
}

async function readPages(inspector: Inspector, { table, snapshotCount }: Overview): Promise<SnapshotNode[]> {
  const nodes: SnapshotNode[] = [];
  for (let offset = 0; offset < snapshotCount; offset += PAGE) {
    nodes.push(...(await inspector.history(table, { offset, limit: PAGE })).items);
  }
  return nodes;
}
