// Builds one snapshot on the head of a branch. Every action that changes rows ends here.
import type { TableUpdate } from '../../catalog/updates';
import { liveFileCount, readManifestList } from '../../manifest/read';
import { type NewEntry, rowIdRange, writeManifestList } from '../../manifest/write';
import { BergyError } from '../../spec/errors';
import { type DataFile, isVector, type ManifestFile } from '../../spec/files';
import { currentSchema, MAIN_BRANCH } from '../../spec/metadata';
import type { Operation, Properties, Snapshot, TableMetadata } from '../../spec/model';
import type { Schema } from '../../spec/types';
import type { ActionContext } from '../action';
import { checkStillReadable, promotePartition } from '../promote';
import { checkNotTag, moveBranch } from '../refs';
import { amongFiles, identityOf, isData, isDelete } from './files';
import { type Filtered, ManifestFilter, type Removal } from './filter-manifests';
import { headOf } from './history';
import { ManifestWriter } from './manifest-writer';
import { mergeManifests } from './merge-manifests';
import { summarize } from './summary';
import type { Validation } from './validate';

/** Where a snapshot goes. */
export interface WriteTarget {
  /** `main` if left out. A missing branch is created from `main`. */
  readonly branch?: string;
  /** Stages the snapshot under this id, and moves no ref. */
  readonly wapId?: string;
  /** More keys for the snapshot's summary. */
  readonly summary?: Properties;
}

export interface SnapshotContent {
  readonly operation: Operation;
  /** Data and delete files. */
  readonly added?: readonly DataFile[];
  /** The data sequence number of an added file that is not to inherit the snapshot's. */
  readonly sequenceNumberOf?: (file: DataFile) => bigint | undefined;
  /** The schema of the added files. The one that the statement read, if left out. */
  readonly schema?: Schema;
  readonly removal?: Removal;
  /** Requires the files that `removal` names to be live. */
  readonly validation?: Validation;
  readonly summary?: Properties;
}

/** About what fills a manifest to its default target size. */
const ENTRIES_PER_MANIFEST = 20_000;

async function writeAdded(entries: readonly NewEntry[], writer: ManifestWriter): Promise<ManifestFile[]> {
  const manifests: ManifestFile[] = [];
  // In the order of their ids, as in Java: which manifest comes first decides which are merged.
  for (const partitionSpecId of [...new Set(entries.map((entry) => entry.dataFile.specId))].sort((a, b) => a - b)) {
    const group = entries.filter((entry) => entry.dataFile.specId === partitionSpecId);
    const content = isData(group[0].dataFile) ? 'data' : 'deletes';
    for (let start = 0; start < group.length; start += ENTRIES_PER_MANIFEST) {
      manifests.push(
        await writer.write({ partitionSpecId, content }, () => group.slice(start, start + ENTRIES_PER_MANIFEST)),
      );
    }
  }
  return manifests;
}

/** The least data sequence number of the live files, up to the table's last. */
function oldestOf(manifests: readonly ManifestFile[], { lastSequenceNumber }: TableMetadata): bigint {
  return manifests
    .filter((manifest) => liveFileCount(manifest) !== 0)
    .reduce((oldest, { minSequenceNumber: own }) => (own < oldest ? own : oldest), lastSequenceNumber);
}

/** Later than any before it, so that each snapshot has a moment of its own to travel to. */
export function timestampFor({ snapshots, snapshotLog }: TableMetadata, nowMs: number): number {
  return Math.max(nowMs, (snapshots.at(-1)?.timestampMs ?? -1) + 1, (snapshotLog.at(-1)?.timestampMs ?? -1) + 1);
}

function checkBranch({ table: { metadata }, read }: ActionContext, branch: string): void {
  checkNotTag(metadata, branch);
  if (branch === '') throw new BergyError('ANALYSIS', 'The name of a branch cannot be empty.');
  if (branch !== MAIN_BRANCH && read.refs.has(branch) && !metadata.refs.has(branch)) {
    throw new BergyError('COMMIT_CONFLICT', `Another commit dropped branch ${branch} after it was read.`);
  }
}

function checkDeleteFormat({ formatVersion }: TableMetadata, added: readonly DataFile[]): void {
  const stale = added.find((file) => file.content === 'position-deletes' && !isVector(file));
  if (formatVersion < 3 || !stale) return;
  const message = 'Another commit upgraded the table to format version 3, which takes no new position delete files.';
  throw new BergyError('COMMIT_CONFLICT', message, { hint: 'Run the statement again.', location: stale.filePath });
}

export async function produceSnapshot(
  context: ActionContext,
  { branch = MAIN_BRANCH, wapId, summary: targetSummary }: WriteTarget,
  content: SnapshotContent,
): Promise<TableUpdate[]> {
  const { table, snapshotId, job } = context;
  const { metadata } = table;
  checkBranch(context, branch);
  checkDeleteFormat(metadata, content.added ?? []);
  checkStillReadable(content.schema ?? currentSchema(context.read), metadata);
  const parent = headOf(metadata, branch);
  const inherited = parent ? await readManifestList(table, parent, job) : [];
  const writer = new ManifestWriter(context);

  const newEntries = (isWanted: (file: DataFile) => boolean): NewEntry[] =>
    (content.added ?? []).filter(isWanted).map((file) => {
      const sequenceNumber = content.sequenceNumberOf?.(file);
      return { status: 'added', sequenceNumber, dataFile: promotePartition(file, metadata) };
    });
  const ofContent = (wanted: ManifestFile['content']): ManifestFile[] => inherited.filter((m) => m.content === wanted);
  const filter = new ManifestFilter(content.removal ?? {}, branch, writer, context);
  const data = await filter.data(ofContent('data'));
  const newData = await writeAdded(newEntries(isData), writer);
  const oldest = { kept: oldestOf(data.manifests, metadata), added: oldestOf(newData, metadata) };
  const deletes = await filter.deletes(ofContent('deletes'), oldest, data.removed);
  const newDeletes = await writeAdded(newEntries(isDelete), writer);

  const entriesRemoved = [...data.removed, ...deletes.removed];
  const removed = [...new Map(entriesRemoved.map((file) => [identityOf(table, file), file])).values()];
  const wasRemoved = amongFiles(table, removed);
  content.validation?.noneMissing((content.removal?.files ?? []).filter((file) => !wasRemoved(file)));

  const merged: Omit<Filtered, 'removed'>[] = [
    await mergeManifests([...newData, ...data.manifests], writer, context),
    await mergeManifests([...newDeletes, ...deletes.manifests], writer, context),
  ];
  const manifests = merged.flatMap((each) => each.manifests);
  await writer.deleteUnlisted(manifests);
  const identity = { snapshotId, parentSnapshotId: parent?.snapshotId, sequenceNumber: writer.sequenceNumber };
  const listed = await writeManifestList(table, { ...identity, location: writer.listLocation, manifests }, job);

  const created = manifests.filter((manifest) => writer.isNew(manifest)).length;
  const duplicates = entriesRemoved.length - removed.length;
  const added = (content.added ?? []).map((file) => promotePartition(file, metadata));
  const summary = new Map([
    ...(targetSummary ?? []),
    ...(content.summary ?? []),
    ...(wapId === undefined ? [] : [['wap.id', wapId] as const]),
    ['manifests-created', String(created)],
    ['manifests-kept', String(manifests.length - created)],
    ['manifests-replaced', String([data, deletes, ...merged].reduce((sum, each) => sum + each.replaced, 0))],
    ...(duplicates === 0 ? [] : [['deleted-duplicate-files', String(duplicates)] as const]),
    ...summarize({ added, removed }, parent, metadata),
    ['engine-name', 'bergy'],
  ]);
  summary.delete('operation');
  const snapshot: Snapshot = {
    ...identity,
    ...rowIdRange(metadata, manifests, listed),
    timestampMs: timestampFor(metadata, job.clock.now()),
    manifestList: writer.listLocation,
    operation: content.operation,
    summary,
    schemaId: metadata.currentSchemaId,
  };
  return [
    { action: 'add-snapshot', snapshot },
    ...(wapId === undefined ? moveBranch(metadata, branch, snapshotId) : []),
  ];
}
