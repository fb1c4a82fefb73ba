// The top of the graph, and what its marks mean.
import type { Change, TableFileRef } from '../../inspect/api/common';
import type { LayerChanges, ManifestNode } from '../../inspect/api/graph';
import type { Overview, SnapshotDetail } from '../../inspect/api/history';
import type { Inspector } from '../../session/inspect-api';
import { plural } from '../../spec/amounts';

/** Up to this many files, reading every manifest costs next to nothing. */
const SMALL_TABLE_FILES = 200;

export interface Scene {
  overview: Overview;
  snapshot?: SnapshotDetail;
  parent?: SnapshotDetail;
  /** The metadata file before this one. */
  earlier?: TableFileRef;
  /** The table changed while it showed. */
  fresh: boolean;
  /** What that change did, where it bears on this snapshot. Without it, marks say what the snapshot did. */
  changes?: LayerChanges;
  small: boolean;
}

export async function loadScene(
  inspector: Inspector,
  overview: Overview,
  snapshotId: bigint | undefined,
  previousVersion: string | undefined,
): Promise<Scene> {
  const { table } = overview;
  const snapshot = snapshotId === undefined ? undefined : await inspector.snapshot(table, snapshotId);
  const { dataFiles, deleteFiles = 0 } = snapshot?.total ?? { dataFiles: 0 };
  const small = dataFiles !== undefined && dataFiles + deleteFiles <= SMALL_TABLE_FILES;
  const fresh = previousVersion !== undefined;
  const [parent, versions, changes] = await Promise.all([
    snapshot?.parent && inspector.snapshot(table, snapshot.parentId!),
    inspector.versions(table, { offset: 1, limit: 1 }),
    // The version before may have been deleted since.
    fresh && small && isInBrowser(overview.metadataFile)
      ? inspector.changes(table, previousVersion).catch(() => undefined)
      : undefined,
  ]);
  const bears = snapshotId === overview.current?.snapshotId || snapshotId === changes?.to?.snapshotId;
  const earlier = versions.items.find(({ file }) => file.path !== overview.metadataFile.path)?.file;
  return { overview, snapshot, parent, earlier, fresh, small, changes: bears ? changes : undefined };
}

function isInBrowser({ path }: TableFileRef): boolean {
  return path.startsWith('bergy://');
}

/** A manifest that is elsewhere, or one of many, is read only when the user opens it. */
export function opensUnasked({ small, overview }: Scene, { file, change }: ManifestNode): boolean {
  return small && change !== 'dropped' && overview.pointer.source === undefined && isInBrowser(file);
}

/** The mark of a node below the metadata file, given what the snapshot did to it. Undefined hides the node. */
export function markOf({ changes, snapshot }: Scene, path: string, change: Change): Change | undefined {
  if (!changes) return change;
  if (!changes.snapshots.added.some(({ snapshotId }) => snapshotId === snapshot?.snapshotId)) {
    return change === 'dropped' ? undefined : 'reused';
  }
  // One script may have made several commits.
  const { manifests, dataFiles, deleteFiles } = changes;
  const added = [manifests, dataFiles, deleteFiles].some((layer) => layer.added.files.some((at) => at.path === path));
  return added ? 'added' : change;
}

/** What the marks say, in sentences. */
export function caption({ changes, snapshot }: Scene, manifests: Record<Change, number> | undefined): string {
  if (changes) {
    const layers = [
      [changes.metadata, 'metadata file'],
      [changes.manifestLists, 'manifest list'],
      [changes.manifests, 'manifest'],
      [changes.dataFiles, 'data file'],
      [changes.deleteFiles, 'delete file'],
    ] as const;
    const count = (change: 'added' | 'dropped', from: number): string =>
      new Intl.ListFormat('en-GB').format(
        layers.slice(from).flatMap(([layer, noun]) => (layer[change].count ? [plural(layer[change].count, noun)] : [])),
      );
    // A commit that moves a ref back lists old files again, and writes none of them.
    const wrote = changes.snapshots.added.length > 0;
    const added = wrote ? count('added', 0) : `only ${plural(changes.metadata.added.count, 'metadata file')}`;
    const dropped = wrote && count('dropped', 2);
    const moves = changes.refs
      .filter(({ name }) => !wrote || name !== 'main')
      .map(({ name, to }) => (to ? `${name} now points to ${to.label}` : `${name} was dropped`));
    return [`Added ${added}`, dropped && `Dropped ${dropped}`, ...[...changes.definition, ...moves].slice(0, 3)]
      .filter(Boolean)
      .map((sentence) => `${sentence}.`)
      .join(' ');
  }
  if (!snapshot) return 'No snapshot is current. The next write makes one.';
  if (!manifests) return '';
  const { added, reused, dropped } = manifests;
  return `${snapshot.label} added ${plural(added, 'manifest')}, reused ${reused} and dropped ${dropped}.`;
}
