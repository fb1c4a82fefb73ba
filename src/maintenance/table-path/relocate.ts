// A copy of a table at other paths, a file at a time. It writes nothing, so any table that can be read will do.
import { encodeMetadata } from '../../catalog/metadata-file';
import { metadataFileLocation } from '../../catalog/properties';
import type { Table } from '../../catalog/table';
import { fileNameOf } from '../../catalog/versions';
import { type ReachedFile, type Visitor, walkSnapshots } from '../../commit/reachable';
import { identityOf } from '../../inspect/contents';
import { isLive } from '../../manifest/read';
import { type Job, startWork } from '../../runtime/job';
import { ahead } from '../../scan/ahead';
import type { DataFile, ManifestFile } from '../../spec/files';
import type { PartitionStatisticsFile, Snapshot, TableMetadata } from '../../spec/model';
import { type DeleteLayout, moveDeletes } from './deletes';
import type { Destination } from './destination';
import { moveManifest, moveManifestList } from './manifests';

export interface RelocatedFile {
  readonly kind: ReachedFile['kind'];
  /** As the table records it, so `table.io` reads it. */
  readonly source: string;
  readonly target: string;
  /** The new content. Without it, the source is to be copied as it is. */
  readonly bytes?: Uint8Array;
  /** As recorded, for a file to copy. */
  readonly size?: number;
  /** For a manifest, the identities of its live position delete files and deletion vectors. */
  readonly deletes?: readonly string[];
}

export interface Version {
  /** As the metadata log records it. */
  readonly path: string;
  readonly metadata: TableMetadata;
}

export interface Relocation {
  readonly to: Destination;
  /** Earlier versions to copy too. Unless this is given, the copy has an empty metadata log. */
  readonly history?: readonly Version[];
  /** For a copy that brings an earlier one up to date: only what these snapshots added is yielded. */
  readonly onlyAddedBy?: ReadonlySet<bigint>;
}

const FOLDER_PROPERTIES = [
  'write.data.path',
  'write.metadata.path',
  'write.object-storage.path',
  'write.folder-storage.path',
];
const READS_AHEAD = { most: 8 };

function moveMetadata(metadata: TableMetadata, { to, history }: Relocation): TableMetadata {
  const moveStatistics = <File extends PartitionStatisticsFile>(file: File): File => ({
    ...file,
    statisticsPath: to.file(file.statisticsPath),
  });
  const properties = [...metadata.properties].flatMap(([key, value]) => {
    const moved = FOLDER_PROPERTIES.includes(key) ? to.folder(value) : value;
    return moved === undefined ? [] : [[key, moved] as const];
  });
  return {
    ...metadata,
    location: to.folder(metadata.location) ?? metadata.location,
    properties: new Map(properties),
    snapshots: metadata.snapshots.map((snapshot) => ({
      ...snapshot,
      manifestList: snapshot.manifestList && to.file(snapshot.manifestList),
      manifests: snapshot.manifests?.map((path) => to.file(path)),
    })),
    metadataLog: history
      ? metadata.metadataLog.map((entry) => ({ ...entry, metadataFile: to.file(entry.metadataFile) }))
      : [],
    statistics: metadata.statistics.map(moveStatistics),
    partitionStatistics: metadata.partitionStatistics.map(moveStatistics),
  };
}

interface Content {
  readonly file: DataFile;
  isNew: boolean;
}

/** The manifests and the live files of some snapshots, each once and with its new path. */
interface Survey {
  readonly manifests: [string, ManifestFile][];
  readonly contents: [string, Content][];
  readonly deletesIn: ReadonlyMap<string, string[]>;
}

async function survey(
  table: Table,
  snapshots: readonly Snapshot[],
  { to, onlyAddedBy }: Relocation,
  job: Job,
): Promise<Survey> {
  const manifests = new Map<string, ManifestFile>();
  const contents = new Map<string, Content>();
  const deletesIn = new Map<string, string[]>();
  const visitor: Visitor = {
    manifest: (manifest) => void manifests.set(manifest.manifestPath, manifest),
    entries(entries, { manifestPath }) {
      const positions = entries.filter((entry) => isLive(entry) && entry.dataFile.content === 'position-deletes');
      deletesIn.set(
        manifestPath,
        positions.map(({ dataFile }) => identityOf(table, dataFile)),
      );
      for (const { dataFile: file, snapshotId } of entries.filter(isLive)) {
        const content = contents.get(file.filePath) ?? { file, isNew: false };
        contents.set(file.filePath, content);
        content.isNew ||= onlyAddedBy?.has(snapshotId) ?? true;
      }
    },
  };
  await walkSnapshots(table, snapshots, visitor, job);
  const moved = <Item>(byPath: Map<string, Item>): [string, Item][] => [
    ...new Map([...byPath.keys()].sort().map((path) => [to.file(path), byPath.get(path)!])),
  ];
  return { manifests: moved(manifests), contents: moved(contents), deletesIn };
}

/** Each file comes after those that it names, so the last is the table's current metadata file. */
export async function* relocateTable(table: Table, relocation: Relocation, job: Job): AsyncGenerator<RelocatedFile> {
  const { to, history = [], onlyAddedBy } = relocation;
  const { metadata, metadataLocation, io } = table;
  const isNew = (snapshotId?: bigint): boolean =>
    !onlyAddedBy || snapshotId === undefined || onlyAddedBy.has(snapshotId);
  // The table may have been opened at a URL, which is none of its recorded paths.
  const versions = [...history, { path: metadataFileLocation(metadata, fileNameOf(metadataLocation)), metadata }];
  // A path that cannot move fails the copy before any file is yielded.
  for (const version of versions) moveMetadata(version.metadata, relocation);
  const snapshots = metadata.snapshots.filter(({ snapshotId }) => isNew(snapshotId));
  const { manifests, contents, deletesIn } = await survey(table, snapshots, relocation, job);
  const lists = [...new Set(snapshots.flatMap(({ manifestList }) => manifestList ?? []))];
  const advance = startWork(job, 'Rewriting paths', contents.length + manifests.length + lists.length);

  // An old delete file or manifest is rewritten too, to learn the length that a new file must record for it.
  const moves = { to, deletes: new Map<string, DeleteLayout>(), manifestLengths: new Map<string, number>() };
  for (const [target, { file, isNew }] of contents) {
    job.signal.throwIfAborted();
    const copy = { kind: file.content, source: file.filePath, target };
    if (file.content === 'position-deletes') {
      const { bytes, layout } = await moveDeletes(table, file, to, job);
      moves.deletes.set(target, layout);
      if (isNew) yield { ...copy, bytes };
    } else if (isNew) yield { ...copy, size: file.fileSizeInBytes };
    advance();
  }
  const fetchManifest = async ([target, manifest]: [string, ManifestFile]): Promise<
    [string, ManifestFile, Uint8Array]
  > => [target, manifest, await io.read(manifest.manifestPath, job)];
  for await (const [target, { manifestPath: source, addedSnapshotId }, old] of ahead(
    manifests,
    fetchManifest,
    READS_AHEAD,
  )) {
    const bytes = moveManifest(old, table.resolve(source), moves, job);
    moves.manifestLengths.set(target, bytes.length);
    if (isNew(addedSnapshotId)) yield { kind: 'manifest', source, target, bytes, deletes: deletesIn.get(source) };
    advance();
  }
  for await (const [source, old] of ahead(
    lists,
    async (path) => [path, await io.read(path, job)] as const,
    READS_AHEAD,
  )) {
    const bytes = moveManifestList(old, table.resolve(source), moves, job);
    yield { kind: 'manifest-list', source, target: to.file(source), bytes };
    advance();
  }
  const statistics = [...metadata.statistics, ...metadata.partitionStatistics];
  for (const [source, size] of new Map(statistics.map((file) => [file.statisticsPath, file.fileSizeInBytes]))) {
    yield { kind: 'statistics', source, target: to.file(source), size };
  }
  for (const { path: source, metadata: version } of versions) {
    job.signal.throwIfAborted();
    // Java tells by the name whether a metadata file is compressed.
    const { bytes } = await encodeMetadata(moveMetadata(version, relocation), /\.gz(\.metadata\.json)?$/.test(source));
    yield { kind: 'metadata', source, target: to.file(source), bytes };
  }
}
