// Checks against what others have committed to a branch since the statement read it.
import { BergyError } from '../../spec/errors';
import { type DataFile, isVector } from '../../spec/files';
import { ancestorsOf, currentSchema, MAIN_BRANCH, snapshotById } from '../../spec/metadata';
import type { Operation, Snapshot, TableMetadata } from '../../spec/model';
import type { ActionContext } from '../action';
import { checkStillReadable } from '../promote';
import type { CheckName, Conflict } from '../steps';
import { amongFiles, amongVectorsOf, deletesReaching, isData, isDelete } from './files';
import { changesOfAll, headOf, type SnapshotChanges, snapshotsAfter } from './history';

/** Serializable also fails a commit when others have added rows that it would have matched. */
export type Isolation = 'serializable' | 'snapshot';

export function isolationOf(metadata: TableMetadata, command: 'delete' | 'update' | 'merge'): Isolation {
  const level = metadata.properties.get(`write.${command}.isolation-level`);
  return level?.toLowerCase() === 'snapshot' ? 'snapshot' : 'serializable';
}

type Matcher = (file: DataFile) => boolean;

const WORDING: Record<CheckName, string> = {
  'added-data': 'added data files that may hold rows which this change would have matched',
  'added-deletes': 'added delete files that may apply to rows which this change matched',
  'removed-data': 'removed data files that may hold rows which this change matched',
  'deletes-on-replaced': 'added delete files that apply to data files which this change replaces',
  'still-live': 'removed files that this change also removes',
  'referenced-exist': 'removed data files from which this change deletes rows',
  'added-vectors': 'added deletion vectors for data files that this change also gives one',
};

const RUN_AGAIN = 'Run the statement again, on the table as it is now.';
const FILES_NAMED = 5;

export function wordFiles(paths: readonly string[]): string {
  const more = paths.length > FILES_NAMED ? ` and ${paths.length - FILES_NAMED} more` : '';
  return paths.slice(0, FILES_NAMED).join(', ') + more;
}

/** The last snapshot that the statement saw and that this transaction did not make. */
function startingSnapshot({ read, ownSnapshotIds }: ActionContext, branch: string): Snapshot | undefined {
  const head = headOf(read, branch);
  if (!head || !ownSnapshotIds.has(head.snapshotId)) return head;
  return ancestorsOf(read, head).find((snapshot) => !ownSnapshotIds.has(snapshot.snapshotId));
}

/**
 * `moved` are the data files whose rows a change wrote again, with their lineage. What a transaction's own snapshots
 * gave those rows changes when a race is lost, and the copies would then claim another commit's row ids.
 */
export function checkLineageHolds({ read, table, ownSnapshotIds }: ActionContext, moved: readonly DataFile[]): void {
  const first = read.snapshots.find((each) => ownSnapshotIds.has(each.snapshotId) && each.firstRowId !== undefined);
  if (!first || snapshotById(table.metadata, first.snapshotId)?.sequenceNumber === first.sequenceNumber) return;
  if (!moved.some(({ firstRowId = -1n }) => firstRowId >= first.firstRowId!)) return;
  const message =
    'Another commit came first, and took the row ids of rows that this transaction wrote and then changed.';
  throw new BergyError('COMMIT_CONFLICT', message, { hint: 'Run the transaction again.' });
}

export class Validation {
  readonly #context: ActionContext;
  /** Oldest first. */
  readonly #changes: readonly SnapshotChanges[];

  constructor(context: ActionContext, changes: readonly SnapshotChanges[]) {
    this.#context = context;
    this.#changes = changes;
  }

  /** Fails if the branch no longer descends from what was read, because then nothing can be checked. */
  static async sinceRead(context: ActionContext, branch: string = MAIN_BRANCH): Promise<Validation> {
    const { table, read, ownSnapshotIds, job } = context;
    const startId = startingSnapshot(context, branch)?.snapshotId;
    const head = headOf(table.metadata, branch);
    const since = snapshotsAfter(table.metadata, head, startId);
    if (!since) {
      const from = startId === undefined ? 'the empty table' : `snapshot ${startId}`;
      const now = head ? `is at snapshot ${head.snapshotId}, which cannot be traced back to it` : 'has been emptied';
      throw new BergyError('COMMIT_CONFLICT', `This change read ${from}, but ${branch} ${now}.`, { hint: RUN_AGAIN });
    }
    checkStillReadable(currentSchema(read), table.metadata);
    const others = since.filter((snapshot) => !ownSnapshotIds.has(snapshot.snapshotId)).reverse();
    return new Validation(context, await changesOfAll(table, others, job));
  }

  noAddedData(matches: Matcher): void {
    this.#check('added-data', ['append', 'overwrite'], ({ added }) => added.filter(isData).filter(matches));
  }

  noAddedDeletes(matches: Matcher): void {
    this.#check('added-deletes', ['overwrite', 'delete'], ({ added }) => added.filter(isDelete).filter(matches));
  }

  noRemovedData(matches: Matcher): void {
    const find = ({ removed }: SnapshotChanges): DataFile[] => removed.filter(isData).filter(matches);
    this.#check('removed-data', ['overwrite', 'replace', 'delete'], find);
  }

  /** `counts` picks the delete files that matter. */
  noDeletesOn(replaced: readonly DataFile[], counts: Matcher = isDelete): void {
    this.#check('deletes-on-replaced', ['overwrite', 'delete'], ({ added }) => [
      ...deletesReaching(this.#context.table, added.filter(counts), replaced.filter(isData)),
    ]);
  }

  noneRemoved(paths: readonly string[], operations: readonly Operation[]): void {
    const { table } = this.#context;
    const referenced = new Set(paths.map((path) => table.resolve(path)));
    this.#check('referenced-exist', operations, ({ removed }) =>
      removed.filter((file) => referenced.has(table.resolve(file.filePath))),
    );
  }

  /** A data file has at most one vector, and one that was written before the other's lacks its positions. */
  noOtherVectors(own: readonly DataFile[]): void {
    const paths = own.filter(isVector).map((vector) => vector.referencedDataFile!);
    if (paths.length === 0) return;
    const isRival = amongVectorsOf(this.#context.table, paths);
    this.#check('added-vectors', ['overwrite', 'replace', 'delete'], ({ added }) => added.filter(isRival));
  }

  /** Takes the files that the branch's head lacks, and names the commits that removed them where it can. */
  noneMissing(missing: readonly DataFile[]): void {
    const { table } = this.#context;
    const isMissing = amongFiles(table, missing);
    const blamed = this.#conflicts(this.#changes, ({ removed }) => removed.filter(isMissing));
    const unexplained = missing.length > 0 ? [{ files: missing.map((file) => file.filePath) }] : [];
    this.#conclude('still-live', this.#changes, blamed.length > 0 ? blamed : unexplained);
  }

  #check(check: CheckName, operations: readonly Operation[], find: (changes: SnapshotChanges) => DataFile[]): void {
    const examined = this.#changes.filter(({ snapshot }) => operations.includes(snapshot.operation ?? 'overwrite'));
    this.#conclude(check, examined, this.#conflicts(examined, find));
  }

  #conflicts(examined: readonly SnapshotChanges[], find: (changes: SnapshotChanges) => DataFile[]): Conflict[] {
    return examined
      .map((changes) => ({
        snapshotId: changes.snapshot.snapshotId,
        files: find(changes).map((file) => file.filePath),
      }))
      .filter((conflict) => conflict.files.length > 0);
  }

  #conclude(check: CheckName, examined: readonly SnapshotChanges[], conflicts: readonly Conflict[]): void {
    this.#context.record({ check, snapshotIds: examined.map(({ snapshot }) => snapshot.snapshotId), conflicts });
    if (conflicts.length === 0) return;
    const { snapshotId, files } = conflicts[0];
    const other = examined.find(({ snapshot }) => snapshot.snapshotId === snapshotId)?.snapshot;
    const who = other ? `Snapshot ${snapshotId} (${other.operation ?? 'overwrite'})` : 'Another commit';
    throw new BergyError('COMMIT_CONFLICT', `${who} came first, and ${WORDING[check]}: ${wordFiles(files)}.`, {
      hint: RUN_AGAIN,
      location: files[0],
    });
  }
}
