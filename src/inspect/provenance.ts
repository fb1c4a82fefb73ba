// Why a file or a row is there.
import { openDataFile, type OpenFile } from '../formats/data-file';
import { isLive, mapFiles } from '../manifest/read';
import type { Job } from '../runtime/job';
import { inherit, inheritanceOf } from '../scan/lineage';
import { carriedFields } from '../scan/metadata-columns';
import { FileProjector } from '../scan/project';
import { BergyError } from '../spec/errors';
import type { ManifestFile } from '../spec/files';
import { ancestorsOf, currentSnapshot } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import type { FileProvenance, RowProvenance } from './api/analysis';
import type { TableFileRef } from './api/common';
import { entriesIn, findEntry, identityOf, manifestsOf, type Listed } from './contents';
import { dataRows, storedRows } from './decode/rows';
import { Faults } from './faults';
import { fileNode } from './graph/files';
import { briefOf, briefText, lineageOf } from './history/lineage';
import { snapshotOrCurrent, type Subject } from './subject';
import { plural } from '../spec/amounts';

const NAMED_SNAPSHOTS = 50;

/** What the retained snapshots say of a file. */
interface Sightings {
  /** Oldest first. */
  readonly holders: Snapshot[];
  readonly addedBy?: bigint;
  readonly removedBy: Set<bigint>;
}

function snapshotsInOrder({ metadata }: Subject): Snapshot[] {
  return lineageOf(metadata).places.map(({ snapshot }) => snapshot);
}

/** A snapshot whose manifests cannot all be read proves no removal. */
async function search(
  table: Subject,
  candidates: readonly Snapshot[],
  job: Job,
  faults: Faults,
  lists: (manifests: readonly ManifestFile[]) => Promise<boolean>,
): Promise<Sightings> {
  const found = await mapFiles(candidates, job, (snapshot) =>
    faults.attempt(manifestsOf(table, snapshot, job).then(lists)),
  );
  const holders = candidates.filter((_, i) => found[i]);
  const held = new Set<bigint | undefined>(holders.map(({ snapshotId }) => snapshotId));
  const removers = candidates.filter(({ parentSnapshotId }, i) => found[i] === false && held.has(parentSnapshotId));
  return { holders, removedBy: new Set(removers.map(({ snapshotId }) => snapshotId)) };
}

async function sightManifest(table: Subject, { path }: TableFileRef, job: Job, faults: Faults): Promise<Sightings> {
  let addedBy: bigint | undefined;
  const sightings = await search(table, snapshotsInOrder(table), job, faults, async (manifests) => {
    const row = manifests.find(({ manifestPath }) => manifestPath === path);
    addedBy ??= row?.addedSnapshotId;
    return row !== undefined;
  });
  return { ...sightings, addedBy };
}

async function sightContent(table: Subject, ref: TableFileRef, job: Job, faults: Faults): Promise<Sightings> {
  const entry = await findEntry(table, ref, job);
  const identity = identityOf(table, entry.dataFile);
  const { content, partitionSpecId } = entry.manifest;
  const { fileSizeInBytes } = entry.dataFile;
  const isIt = ({ dataFile }: Listed): boolean =>
    dataFile.fileSizeInBytes === fileSizeInBytes && identityOf(table, dataFile) === identity;
  const mentions = new Map<string, Promise<Listed[]>>();
  const dropping = new Set<bigint>();
  const hasLive = async (manifest: ManifestFile): Promise<boolean> => {
    if (!mentions.has(manifest.manifestPath)) {
      mentions.set(
        manifest.manifestPath,
        entriesIn(table, [manifest], job).then((entries) => entries.filter(isIt)),
      );
    }
    const entries = await mentions.get(manifest.manifestPath)!;
    for (const each of entries) if (!isLive(each)) dropping.add(each.snapshotId);
    return entries.some(isLive);
  };
  const sightings = await search(table, snapshotsInOrder(table), job, faults, async (manifests) => {
    const possible = manifests.filter((each) => each.content === content && each.partitionSpecId === partitionSpecId);
    return (await mapFiles(possible, job, hasLive)).includes(true);
  });
  const addedBy = isLive(entry) ? entry.snapshotId : sightings.holders.at(0)?.snapshotId;
  return { ...sightings, addedBy, removedBy: new Set([...sightings.removedBy, ...dropping]) };
}

function metadataProvenance(table: Subject, { path }: TableFileRef): FileProvenance {
  const { metadata, metadataLocation } = table;
  const log = [...metadata.metadataLog, { metadataFile: metadataLocation, timestampMs: metadata.lastUpdatedMs }];
  const writtenMs = log.find(({ metadataFile }) => metadataFile === path)?.timestampMs;
  const added = metadata.snapshots.findLast(({ timestampMs }) => timestampMs === writtenMs);
  const live = path === metadataLocation;
  return {
    addedBy: added && briefOf(metadata, added.snapshotId),
    removedBy: [],
    live,
    keptBy: { count: 0, snapshots: [] },
    refs: [],
    explanation: live
      ? 'This is the version that is being shown.'
      : 'This is an earlier version. No query reads it, and only the metadata log names it.',
    faults: [],
  };
}

function statisticsProvenance({ metadata }: Subject, { path }: TableFileRef): FileProvenance {
  const files = [...metadata.statistics, ...metadata.partitionStatistics].filter(
    (file) => file.statisticsPath === path,
  );
  const snapshots = files.map(({ snapshotId }) => briefOf(metadata, snapshotId));
  return {
    removedBy: [],
    live: files.length > 0,
    keptBy: { count: snapshots.length, snapshots },
    refs: [],
    explanation:
      files.length > 0
        ? `It describes ${briefText(snapshots[0])}, and goes when that snapshot expires.`
        : 'This version of the table no longer names it.',
    faults: [],
  };
}

function explainFile({ addedBy, removedBy, live, keptBy, refs }: Omit<FileProvenance, 'explanation'>): string {
  const heads = refs.filter(({ head }) => head).map(({ type, name }) => `the ${type} ${name}`);
  const story = [
    addedBy ? `added by ${briefText(addedBy)}` : [],
    removedBy.length > 0 ? `dropped by ${removedBy.map(briefText).join(' and ')}` : [],
  ].flat();
  const past = story.length > 0 ? `It was ${story.join(', and ')}. ` : '';
  if (live) return `${past}The current snapshot lists it.`;
  if (heads.length > 0)
    return `${past}The current snapshot does not list it, but it is pinned by ${heads.join(' and ')}.`;
  if (keptBy.count === 0) return `${past}No retained snapshot lists it.`;
  return `${past}Only history keeps it, in ${plural(keptBy.count, 'snapshot')}: expiry would free it.`;
}

export async function fileProvenance(table: Subject, ref: TableFileRef, job: Job): Promise<FileProvenance> {
  if (ref.kind === 'metadata') return metadataProvenance(table, ref);
  if (ref.kind === 'statistics') return statisticsProvenance(table, ref);
  const { metadata } = table;
  const faults = new Faults();
  const owners = snapshotsInOrder(table).filter(({ manifestList }) => manifestList === ref.path);
  const { holders, addedBy, removedBy }: Sightings =
    ref.kind === 'manifest-list'
      ? { holders: owners, addedBy: owners.at(0)?.snapshotId, removedBy: new Set() }
      : await (ref.kind === 'manifest' ? sightManifest : sightContent)(table, ref, job, faults);
  const held = new Set(holders.map(({ snapshotId }) => snapshotId));
  const facts = {
    addedBy: addedBy === undefined ? undefined : briefOf(metadata, addedBy),
    removedBy: [...removedBy].map((snapshotId) => briefOf(metadata, snapshotId)),
    live: holders.includes(currentSnapshot(metadata)!),
    keptBy: {
      count: holders.length,
      snapshots: holders
        .slice(-NAMED_SNAPSHOTS)
        .reverse()
        .map(({ snapshotId }) => briefOf(metadata, snapshotId)),
    },
    refs: [...metadata.refs].flatMap(([name, { type, snapshotId }]) => {
      const head = held.has(snapshotId);
      const keeps =
        head || (type === 'branch' && ancestorsOf(metadata, snapshotId).some((each) => held.has(each.snapshotId)));
      return keeps ? { name, type, head } : [];
    }),
    faults: faults.list,
  };
  return { ...facts, explanation: explainFile(facts) };
}

const CAVEATS = new Map<string | undefined, string>([
  ['replace', ' That commit only rewrote files, so the row itself is older.'],
  ['overwrite', ' Such a commit also copies rows that it does not change, so the row may be older.'],
]);

/** In format version 3 the row itself says when it last changed. */
async function lineageText(
  table: Subject,
  entry: Listed,
  file: OpenFile,
  position: number,
  job: Job,
): Promise<string | undefined> {
  const { metadata } = table;
  const task = { file: entry.dataFile, sequenceNumber: entry.sequenceNumber, deletes: [] };
  if (task.file.firstRowId === undefined) return undefined;
  const fields = carriedFields(metadata);
  const projector = new FileProjector(file.stored, { location: task.file.filePath, mapping: [] });
  for await (const { columns } of storedRows(file, projector, fields, { offset: position, limit: 1 }, job)) {
    const [id, updated] = fields.map(
      (field, i) => inherit(columns[i], inheritanceOf(field.id, task)!, position, 1).values[0] as bigint,
    );
    // Every snapshot of format version 1 has sequence number 0.
    const by = metadata.snapshots.find(({ sequenceNumber }) => sequenceNumber === updated && updated > 0n);
    const when = by ? `in ${briefText(briefOf(metadata, by.snapshotId))}` : `at sequence number ${updated}`;
    return ` Its _row_id is ${id}, and it last changed ${when}.`;
  }
  return undefined;
}

export async function rowProvenance(
  table: Subject,
  ref: TableFileRef,
  position: number,
  job: Job,
): Promise<RowProvenance> {
  const entry = await findEntry(table, ref, job);
  const snapshot = snapshotOrCurrent(table, ref.snapshotId)!;
  const opened = await openDataFile(table.io, entry.dataFile, job);
  const { items, columns, deletes, deleteEntries, total } = await dataRows(
    table,
    snapshot,
    entry,
    opened,
    { offset: position, limit: 1 },
    job,
  );
  if (items.length === 0) {
    throw new BergyError('NOT_FOUND', `The file has ${plural(total, 'row')}, so none is at position ${position}.`, {
      location: ref.path,
    });
  }
  const writtenBy = briefOf(table.metadata, entry.snapshotId);
  const deletedBy = deletes.map((link, i) => ({
    ...link,
    addedBy: briefOf(table.metadata, deleteEntries[i].snapshotId),
  }));
  const age = (await lineageText(table, entry, opened, position, job)) ?? CAVEATS.get(writtenBy.operation) ?? '';
  const fate = deletedBy
    .map(
      ({ addedBy, deleteFile, reason }) =>
        ` A ${deleteFile.contentOffset === undefined ? 'delete file' : 'deletion vector'} of ${briefText(addedBy)} hides it. ${reason}`,
    )
    .join('');
  return {
    file: fileNode(table, entry, snapshot.snapshotId),
    position,
    columns,
    values: items[0].values,
    writtenBy,
    deletedBy,
    explanation: `The row is at position ${position} of a file that ${briefText(writtenBy)} wrote.${age}${fate}`,
  };
}
