// A three-way merge of sets of files. Each side is what its branch has done since the snapshot that they share.
import type { Table } from '../../catalog/table';
import { isLive, mapFiles, readManifest, readManifestList } from '../../manifest/read';
import type { Job } from '../../runtime/job';
import { BergyError, refuse } from '../../spec/errors';
import type { DataFile, ManifestEntry } from '../../spec/files';
import { ancestorsOf, MAIN_BRANCH, schemaOfSnapshot, snapshotById, snapshotOfRef } from '../../spec/metadata';
import type { Snapshot, TableMetadata } from '../../spec/model';
import type { Action } from '../action';
import { checkNotTag, isAncestor, moveBranch, refIn, snapshotIn } from '../refs';
import { amongFiles, deletesReaching, isData, isDelete } from '../snapshot/files';
import { changesOfAll, type SnapshotChanges } from '../snapshot/history';
import { mergeVectors } from '../snapshot/merge-vectors';
import { PartitionSet } from '../snapshot/partition-set';
import { produceSnapshot } from '../snapshot/produce';
import { wordFiles } from '../snapshot/validate';

/** A snapshot has one parent, so a merge records the other in its summary. */
const MERGED_SNAPSHOT = 'merged-snapshot-id';

interface Side {
  readonly name: string;
  readonly history: readonly SnapshotChanges[];
  readonly live: readonly ManifestEntry[];
  /** Net changes. */
  readonly added: readonly DataFile[];
  readonly removed: readonly DataFile[];
}

function parentIdsOf({ parentSnapshotId, summary }: Snapshot): bigint[] {
  const merged = summary.get(MERGED_SNAPSHOT) ?? '';
  return [parentSnapshotId ?? [], /^-?\d+$/.test(merged) ? BigInt(merged) : []].flat();
}

/** The snapshots whose changes `head` includes, itself among them. */
function lineageOf(metadata: TableMetadata, head: Snapshot | undefined): Set<Snapshot> {
  const lineage = new Set(ancestorsOf(metadata, head));
  for (const snapshot of lineage) {
    for (const parent of parentIdsOf(snapshot).map((id) => snapshotById(metadata, id))) if (parent) lineage.add(parent);
  }
  return lineage;
}

/** The newest shared snapshot, or undefined if both branches began on the empty table. */
function mergeBase(metadata: TableMetadata, ours: Set<Snapshot>, theirs: Set<Snapshot>): Snapshot | undefined {
  const shared = [...theirs].filter((snapshot) => ours.has(snapshot));
  const older = new Set(shared.flatMap(parentIdsOf));
  const newest = shared.filter((snapshot) => !older.has(snapshot.snapshotId));
  const unshared = [...ours, ...theirs].filter((snapshot) => !(ours.has(snapshot) && theirs.has(snapshot)));
  if (unshared.flatMap(parentIdsOf).some((id) => !snapshotById(metadata, id))) {
    refuse('Cannot merge the branches: snapshots from after they parted have expired.');
  }
  if (newest.length > 1) refuse('Cannot merge the branches: each has merged an older state of the other.');
  const isEmptyStart = (snapshot: Snapshot): boolean =>
    snapshot.parentSnapshotId === undefined && snapshot.summary.get('total-data-files') === '0';
  if (newest.length === 0 && !unshared.some(isEmptyStart)) refuse('Cannot merge the branches: they share no history.');
  return newest[0];
}

async function liveEntries(table: Table, snapshot: Snapshot | undefined, job: Job): Promise<ManifestEntry[]> {
  const manifests = snapshot ? await readManifestList(table, snapshot, job) : [];
  return (await mapFiles(manifests, job, (manifest) => readManifest(table, manifest, job))).flat().filter(isLive);
}

function filesOf(entries: readonly ManifestEntry[]): DataFile[] {
  return entries.map((entry) => entry.dataFile);
}

function apartFrom(table: Table, files: readonly DataFile[], others: readonly DataFile[]): DataFile[] {
  const isOther = amongFiles(table, others);
  return files.filter((file) => !isOther(file));
}

/** Each rule gives the files that break it. */
function* conflictsOf(table: Table, source: Side, target: Side): Generator<[problem: string, files: DataFile[]]> {
  const own = (side: Side, other: Side): DataFile[] => apartFrom(table, side.added, other.added);
  const everAdded = (side: Side): DataFile[] => side.history.flatMap((changes) => changes.added).filter(isData);
  const reached = (deletes: readonly DataFile[], data: readonly DataFile[]): DataFile[] => {
    const reaching = [...deletesReaching(table, deletes.filter(isDelete), data.filter(isData))];
    return reaching.length === 0
      ? []
      : data.filter((file) => isData(file) && deletesReaching(table, reaching, [file]).size > 0);
  };

  yield ['both removed or rewrote', source.removed.filter(isData).filter(amongFiles(table, target.removed))];
  const takenByBoth = everAdded(source).filter(amongFiles(table, everAdded(target)));
  const keptByBoth = source.added.filter(amongFiles(table, target.added));
  yield ['both added, and one then removed or rewrote', apartFrom(table, takenByBoth, keptByBoth)];
  for (const [side, other] of [
    [source, target],
    [target, source],
  ]) {
    yield [
      `${side.name} deleted rows from files that ${other.name} removed or rewrote`,
      reached(own(side, other), other.removed),
    ];
    const byValue = own(side, other).filter((file) => file.content === 'equality-deletes');
    yield [
      `equality deletes of ${side.name} may reach files that ${other.name} added`,
      reached(byValue, own(other, side)),
    ];
  }
  // Two deletes of one row agree. Where either side also wrote rows in their place, they may not.
  if ([...source.history, ...target.history].some(({ snapshot }) => snapshot.operation === 'overwrite')) {
    const shared = filesOf(source.live).filter(amongFiles(table, filesOf(target.live)));
    yield ['both changed rows of', reached(own(target, source), reached(own(source, target), shared))];
  }
  const overwrites = source.history.filter(({ snapshot }) => snapshot.summary.get('replace-partitions') === 'true');
  const replaced = new PartitionSet(overwrites.flatMap((changes) => changes.added));
  const intruders = own(target, source).filter((file) => isData(file) && replaced.has(file));
  yield [`${source.name} replaced partitions to which ${target.name} added`, intruders];
}

function checkMergeable(table: Table, source: Side, target: Side): void {
  for (const [problem, files] of conflictsOf(table, source, target)) {
    if (files.length === 0) continue;
    const paths = files.map((file) => file.filePath);
    const message = `Cannot merge ${source.name} into ${target.name}: ${problem}: ${wordFiles(paths)}.`;
    const hint = `Make the changes again on a new branch of ${target.name}.`;
    throw new BergyError('COMMIT_CONFLICT', message, { hint, location: paths[0] });
  }
}

/**
 * Files count as new in the target, so that readers and validation see them as such. Only equality deletes go by
 * age, so where there are any, the files whose order matters keep their sequence numbers.
 */
function keptSequenceNumbers(source: Side, base: Snapshot | undefined): Map<DataFile, bigint> {
  const isOrdered = source.added.some((file) => file.content === 'equality-deletes');
  const keeps = ({ dataFile, sequenceNumber }: ManifestEntry): boolean =>
    dataFile.content !== 'position-deletes' && (isOrdered || sequenceNumber < (base?.sequenceNumber ?? 0n));
  return new Map(source.live.filter(keeps).map((entry) => [entry.dataFile, entry.sequenceNumber]));
}

/** Brings all that `branch` has done into the branch `into`, in one commit. It fast-forwards where it can. */
export function mergeBranch(branch: string, into: string = MAIN_BRANCH): Action {
  return {
    name: 'merge-branch',
    async apply(context) {
      const { table, job } = context;
      const { metadata } = table;
      const head = snapshotIn(metadata, refIn(metadata, branch).snapshotId);
      checkNotTag(metadata, into);
      if (into !== MAIN_BRANCH) refIn(metadata, into, 'branch');
      const targetHead = snapshotOfRef(metadata, into);
      if (!targetHead || isAncestor(metadata, targetHead.snapshotId, head.snapshotId)) {
        return moveBranch(metadata, into, head.snapshotId);
      }
      const [ours, theirs] = [lineageOf(metadata, targetHead), lineageOf(metadata, head)];
      if (ours.has(head)) return [];

      const base = mergeBase(metadata, ours, theirs);
      const baseFiles = filesOf(await liveEntries(table, base, job));
      const sideOf = async (name: string, at: Snapshot, own: Set<Snapshot>, other: Set<Snapshot>): Promise<Side> => {
        const live = await liveEntries(table, at, job);
        const since = [...own].filter((snapshot) => !other.has(snapshot));
        const [added, removed] = [
          apartFrom(table, filesOf(live), baseFiles),
          apartFrom(table, baseFiles, filesOf(live)),
        ];
        return { name, live, added, removed, history: await changesOfAll(table, since, job) };
      };
      const [source, target] = [await sideOf(branch, head, theirs, ours), await sideOf(into, targetHead, ours, theirs)];
      checkMergeable(table, source, target);

      const { added, superseded } = await mergeVectors(
        table,
        apartFrom(table, source.added, target.added),
        source,
        target,
        job,
      );
      const [addsRows, takesRows] = [added.some(isData), added.some(isDelete) || source.removed.length > 0];
      const kept = keptSequenceNumbers(source, base);
      return produceSnapshot(
        context,
        { branch: into },
        {
          operation: !takesRows ? 'append' : addsRows ? 'overwrite' : 'delete',
          added,
          sequenceNumberOf: (file) => kept.get(file),
          schema: schemaOfSnapshot(metadata, head),
          removal: { files: [...source.removed, ...superseded] },
          summary: new Map([
            ['merged-branch', branch],
            [MERGED_SNAPSHOT, String(head.snapshotId)],
          ]),
        },
      );
    },
  };
}
