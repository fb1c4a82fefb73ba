// The files that a table's snapshots lead to.
import type { Table } from '../catalog/table';
import { isLive, mapFiles, readManifest, readManifestList } from '../manifest/read';
import { type Job, startWork } from '../runtime/job';
import { hasCode } from '../spec/errors';
import type { DataFile, FileContent, ManifestEntry, ManifestFile } from '../spec/files';
import type { Snapshot } from '../spec/model';

export interface WalkOptions {
  /** Whether to read a manifest list or a manifest. All are read unless given. */
  readonly opens?: (path: string) => boolean;
  /** Gives undefined for a file that is to be skipped. Unless given, one unreadable file fails the walk. */
  readonly attempt?: <Item>(reading: Promise<Item>) => Promise<Item | undefined>;
}

export interface Visitor extends WalkOptions {
  /** Called for each snapshot that lists the manifest, and before any call of `entries`. */
  manifest(manifest: ManifestFile, snapshot: Snapshot): void;
  /** Called once for each manifest. The entries include deleted ones, and have no metrics. */
  entries(entries: readonly ManifestEntry[], manifest: ManifestFile): void;
}

export interface ReachedFile {
  readonly kind: FileContent | 'manifest' | 'manifest-list' | 'statistics' | 'metadata';
  /** As recorded. */
  readonly path: string;
  readonly bytes?: number;
  /** For a Puffin file, one of its deletion vectors. */
  readonly dataFile?: DataFile;
}

/** By resolved location, so a Puffin file is there once, for as long as any of its vectors is. */
export type Reached = Map<string, ReachedFile>;

export function unlessDamaged<Item>(reading: Promise<Item>): Promise<Item | undefined> {
  return reading.catch((error: unknown) =>
    hasCode(error, 'NOT_FOUND', 'CORRUPT') ? undefined : Promise.reject(error),
  );
}

/** Reads each manifest list and each manifest once. */
export async function walkSnapshots(
  table: Table,
  snapshots: readonly Snapshot[],
  visitor: Visitor,
  job: Job,
): Promise<void> {
  const { opens = () => true, attempt = (reading) => reading } = visitor;
  const manifests = new Map<string, ManifestFile>();
  const listRead = startWork(job, 'Reading manifest lists', snapshots.length);
  await mapFiles(snapshots, job, async (snapshot) => {
    const isOpened = [snapshot.manifestList ?? snapshot.manifests ?? []].flat().some(opens);
    for (const manifest of (isOpened && (await attempt(readManifestList(table, snapshot, job)))) || []) {
      visitor.manifest(manifest, snapshot);
      if (!manifests.has(manifest.manifestPath) && opens(manifest.manifestPath))
        manifests.set(manifest.manifestPath, manifest);
    }
    listRead();
  });
  const manifestRead = startWork(job, 'Reading manifests', manifests.size);
  await mapFiles([...manifests.values()], job, async (manifest) => {
    visitor.entries((await attempt(readManifest(table, manifest, job, { columns: [] }))) ?? [], manifest);
    manifestRead();
  });
}

/** Manifest lists, manifests, live data and delete files, and statistics. `removedToo` adds those of deleted entries. */
export async function filesOfSnapshots(
  table: Table,
  snapshots: readonly Snapshot[],
  job: Job,
  { removedToo, ...options }: WalkOptions & { readonly removedToo?: boolean } = {},
): Promise<Reached> {
  const reached: Reached = new Map();
  const add = (file: ReachedFile): void => void reached.set(table.resolve(file.path), file);
  for (const { manifestList: path } of snapshots) if (path !== undefined) add({ kind: 'manifest-list', path });
  // A long history lists each manifest many times, and resolving a path is not free.
  const seen = new Set<string>();
  const visitor: Visitor = {
    ...options,
    manifest({ manifestPath: path, manifestLength: bytes }) {
      if (!seen.has(path)) add({ kind: 'manifest', path, bytes });
      seen.add(path);
    },
    entries(entries) {
      for (const { dataFile } of removedToo ? entries : entries.filter(isLive)) {
        add({ kind: dataFile.content, path: dataFile.filePath, bytes: dataFile.fileSizeInBytes, dataFile });
      }
    },
  };
  await walkSnapshots(table, snapshots, visitor, job);
  const ids = new Set(snapshots.map(({ snapshotId }) => snapshotId));
  for (const [location, file] of statisticsFilesOf(table, (id) => ids.has(id))) reached.set(location, file);
  return reached;
}

function statisticsFilesOf(table: Table, wanted: (snapshotId: bigint) => boolean): Reached {
  const files = [...table.metadata.statistics, ...table.metadata.partitionStatistics];
  return new Map(
    files
      .filter(({ snapshotId }) => wanted(snapshotId))
      .map(({ statisticsPath: path, fileSizeInBytes: bytes }) => [
        table.resolve(path),
        { kind: 'statistics', path, bytes },
      ]),
  );
}

/** Everything that one version of a table names, its own metadata file and those in its log too. */
export async function filesOfTable(
  table: Table,
  job: Job,
  options?: Parameters<typeof filesOfSnapshots>[3],
): Promise<Reached> {
  const { metadata, metadataLocation } = table;
  const reached = await filesOfSnapshots(table, metadata.snapshots, job, options);
  for (const [location, file] of statisticsFilesOf(table, () => true)) reached.set(location, file);
  for (const path of [metadataLocation, ...metadata.metadataLog.map(({ metadataFile }) => metadataFile)]) {
    reached.set(table.resolve(path), { kind: 'metadata', path });
  }
  return reached;
}
