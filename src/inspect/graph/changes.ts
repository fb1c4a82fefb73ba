// What lies between two versions of a table, layer by layer.
import { liveFileCount } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { sumOf } from '../../spec/collections';
import { contentSize, type ManifestFile } from '../../spec/files';
import { ancestorsOf, currentSnapshot, snapshotById, snapshotOfRef } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import type { SnapshotBrief, TableFileRef } from '../api/common';
import type { LayerChange, LayerChanges, LayerDelta } from '../api/graph';
import { fileDifference, type Listed, manifestDifference, manifestsOf, withContent } from '../contents';
import { Faults } from '../faults';
import { definitionChanges } from '../history/definition';
import { briefOf, lineageOf } from '../history/lineage';
import { contentRef, fileRef, listRef, type Subject } from '../subject';

const NAMED_FILES = 200;

function layer<Item>(
  items: readonly Item[],
  refOf: (item: Item) => TableFileRef,
  size?: (item: Item) => number,
): LayerChange {
  return { count: items.length, bytes: size && sumOf(items, size), files: items.slice(0, NAMED_FILES).map(refOf) };
}

function snapshotsOnlyIn(metadata: TableMetadata | undefined, other: TableMetadata | undefined): Snapshot[] {
  const all = metadata ? lineageOf(metadata).places.map(({ snapshot }) => snapshot) : [];
  return all.filter(({ snapshotId }) => !other || !snapshotById(other, snapshotId));
}

export function refChanges(before: TableMetadata | undefined, after: TableMetadata): LayerChanges['refs'] {
  return [...new Map([...(before?.refs ?? []), ...after.refs])].flatMap(([name, { type }]) => {
    const [from, to] = [before?.refs.get(name)?.snapshotId, after.refs.get(name)?.snapshotId];
    if (from === to) return [];
    return {
      name,
      type,
      from: from === undefined ? from : briefOf(before!, from),
      to: to === undefined ? to : briefOf(after, to),
    };
  });
}

export function snapshotChanges(before: TableMetadata | undefined, after: TableMetadata): LayerChanges['snapshots'] {
  const briefs = (metadata: TableMetadata | undefined, other: TableMetadata | undefined): SnapshotBrief[] =>
    snapshotsOnlyIn(metadata, other).map(({ snapshotId }) => briefOf(metadata!, snapshotId));
  return { added: briefs(after, before), dropped: briefs(before, after) };
}

/** Main's move comes first, then a new snapshot elsewhere, then another branch's move. */
function headsToCompare(before: TableMetadata | undefined, after: TableMetadata): (Snapshot | undefined)[] {
  const [was, now] = [before && currentSnapshot(before), currentSnapshot(after)];
  if (!before || was?.snapshotId !== now?.snapshotId) return [was, now];
  const newest = snapshotsOnlyIn(after, before).at(-1);
  if (newest) return [ancestorsOf(after, newest).find(({ snapshotId }) => snapshotById(before, snapshotId)), newest];
  const moved = refChanges(before, after).find(({ type, from, to }) => type === 'branch' && from && to);
  return moved ? [snapshotOfRef(before, moved.name), snapshotOfRef(after, moved.name)] : [was, now];
}

export async function layerChanges(before: Subject | undefined, after: Subject, job: Job): Promise<LayerChanges> {
  const faults = new Faults();
  const old = before ?? after;
  const [from, to] = headsToCompare(before?.metadata, after.metadata);
  const isSame = from?.snapshotId === to?.snapshotId;
  const now = await manifestsOf(after, to, job, faults);
  const manifests = manifestDifference(after, isSame ? now : await manifestsOf(old, from, job, faults), now);
  const files = await fileDifference(after, manifests, job, faults);

  const manifestLayer = (table: Subject, list: ManifestFile[], snapshot?: Snapshot): LayerChange =>
    layer(
      list,
      (each) => fileRef(table, 'manifest', each.manifestPath, snapshot?.snapshotId),
      (each) => each.manifestLength,
    );
  const fileDelta = (content: ManifestFile['content']): LayerDelta => {
    const own = (entries: Listed[]): Listed[] => entries.filter(({ manifest }) => manifest.content === content);
    const fileLayer = (table: Subject, entries: Listed[], snapshot?: Snapshot): LayerChange =>
      layer(
        own(entries),
        (each) => contentRef(table, each.dataFile, snapshot?.snapshotId, each.manifest.manifestPath),
        (each) => contentSize(each.dataFile),
      );
    const reused =
      own(files.kept).length + sumOf(withContent(manifests.kept, content), (each) => liveFileCount(each) ?? NaN);
    return {
      added: fileLayer(after, files.added, to),
      dropped: fileLayer(old, files.dropped, from),
      reused: Number.isNaN(reused) ? undefined : reused,
    };
  };
  const listLayer = (table: Subject, snapshots: Snapshot[]): LayerChange =>
    layer(
      snapshots.flatMap((snapshot) => listRef(table, snapshot) ?? []),
      (ref) => ref,
    );
  const metadataLayer = (table: Subject | undefined): LayerChange =>
    layer(table && before?.metadataLocation !== after.metadataLocation ? [table] : [], (each) =>
      fileRef(each, 'metadata', each.metadataLocation),
    );
  const fresh = snapshotsOnlyIn(after.metadata, before?.metadata);

  return {
    metadata: { added: metadataLayer(after), dropped: metadataLayer(before), reused: 0 },
    snapshots: snapshotChanges(before?.metadata, after.metadata),
    refs: refChanges(before?.metadata, after.metadata),
    from: from && briefOf(old.metadata, from.snapshotId),
    to: to && briefOf(after.metadata, to.snapshotId),
    manifestLists: {
      added: listLayer(after, fresh),
      dropped: listLayer(old, from && !isSame ? [from] : []),
      reused: Number(to !== undefined && !fresh.includes(to)),
    },
    manifests: {
      added: manifestLayer(after, manifests.added, to),
      dropped: manifestLayer(old, manifests.dropped, from),
      reused: manifests.kept.length,
    },
    dataFiles: fileDelta('data'),
    deleteFiles: fileDelta('deletes'),
    definition: before ? definitionChanges(before.metadata, after.metadata) : [],
    faults: faults.list,
  };
}
