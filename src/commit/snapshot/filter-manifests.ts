// Takes files out of a snapshot, by rewriting the manifests that list them.
import { type Expression, FALSE } from '../../expr/expression';
import { manifestEvaluator } from '../../expr/partitions';
import { referencesOf } from '../../expr/rewrite';
import { describeFilter } from '../../expr/wording';
import { isLive, liveFileCount, mapFiles, readManifest } from '../../manifest/read';
import type { NewEntry } from '../../manifest/write';
import { BergyError } from '../../spec/errors';
import type { DataFile, ManifestEntry, ManifestFile } from '../../spec/files';
import { ancestorsOf } from '../../spec/metadata';
import type { ActionContext } from '../action';
import { amongFiles, amongVectorsOf, isData, rowJudge } from './files';
import { headOf } from './history';
import type { ManifestWriter } from './manifest-writer';
import { PartitionSet } from './partition-set';

export interface Removal {
  /** Data and delete files. */
  readonly files?: readonly DataFile[];
  /** Removes the files whose every row matches, and fails on a data file that only partly does. */
  readonly filter?: Expression;
  readonly partitions?: PartitionSet;
}

export interface Filtered {
  readonly manifests: readonly ManifestFile[];
  readonly removed: readonly DataFile[];
  /** How many manifests were rewritten. */
  readonly replaced: number;
}

/** The least data sequence numbers of the data files that a snapshot keeps, and of those that it adds. */
export interface OldestData {
  readonly kept: bigint;
  readonly added: bigint;
}

/**
 * As in Java, new files do not count, since no earlier position delete can name one. Unlike there, an equality delete
 * stays while it reaches a new file that took an older sequence number.
 */
function reachesNothing({ sequenceNumber, dataFile }: ManifestEntry, { kept, added }: OldestData): boolean {
  const reachesAdded = dataFile.content === 'equality-deletes' && sequenceNumber > added;
  return sequenceNumber > 0n && sequenceNumber < kept && !reachesAdded;
}

export class ManifestFilter {
  readonly #context: ActionContext;
  readonly #writer: ManifestWriter;
  /** The columns whose metrics decide what is removed. */
  readonly #columns: readonly number[];
  readonly #mayHold: (manifest: ManifestFile) => boolean;
  readonly #removes: (entry: ManifestEntry) => boolean;

  constructor(removal: Removal, branch: string, writer: ManifestWriter, context: ActionContext) {
    const { files = [], filter = FALSE, partitions = new PartitionSet([]) } = removal;
    const { table } = context;
    const [summaries, rows] = [manifestEvaluator(filter, table.metadata), rowJudge(filter, table.metadata)];
    const [isNamed, partitionsOfNamed] = [amongFiles(table, files), new PartitionSet(files)];
    this.#context = context;
    this.#writer = writer;
    this.#columns = referencesOf(filter).map((term) => term.fieldId);
    this.#mayHold = (manifest) =>
      summaries.mightMatch(manifest) ||
      [partitions, partitionsOfNamed].some((set) => set.mayBeIn(manifest, table.metadata));
    this.#removes = (entry) => {
      const file = entry.dataFile;
      if (isNamed(file) || partitions.has(file)) return true;
      if (filter.op === 'false' || !rows.mightMatch(file)) return false;
      if (rows.mustMatch(file)) return true;
      if (isData(file)) throw partlyMatches(entry, filter, branch, context);
      return false;
    };
  }

  data(manifests: readonly ManifestFile[]): Promise<Filtered> {
    return this.#filter(manifests, this.#mayHold, this.#removes);
  }

  /** Also drops what has nothing left to apply to: delete files from before all data, and the vectors of `lost`. */
  deletes(manifests: readonly ManifestFile[], oldest: OldestData, lost: readonly DataFile[]): Promise<Filtered> {
    const { table } = this.#context;
    const mayHaveVectors = table.metadata.formatVersion >= 3 ? lost : [];
    const partitions = new PartitionSet(mayHaveVectors);
    const isDangling = amongVectorsOf(
      table,
      mayHaveVectors.map((file) => file.filePath),
    );
    return this.#filter(
      manifests,
      (manifest) =>
        (lost.length > 0 && manifest.minSequenceNumber < oldest.kept) ||
        partitions.mayBeIn(manifest, table.metadata) ||
        this.#mayHold(manifest),
      (entry) => reachesNothing(entry, oldest) || isDangling(entry.dataFile) || this.#removes(entry),
    );
  }

  async #filter(
    all: readonly ManifestFile[],
    mayHold: (manifest: ManifestFile) => boolean,
    removes: (entry: ManifestEntry) => boolean,
  ): Promise<Filtered> {
    const { table, snapshotId, job } = this.#context;
    const withLiveFiles = all.filter((manifest) => liveFileCount(manifest) !== 0);
    // Only a manifest that loses a file is worth decoding with all its metrics.
    const entriesIfChanged = async (manifest: ManifestFile): Promise<readonly ManifestEntry[]> => {
      const judged = mayHold(manifest) ? await readManifest(table, manifest, job, { columns: this.#columns }) : [];
      return judged.some((entry) => isLive(entry) && removes(entry)) ? readManifest(table, manifest, job) : [];
    };
    let earlier: Promise<unknown> | undefined;
    const results = await mapFiles(withLiveFiles, job, async (manifest) => {
      // Reads may end in any order. Writes start in the list's, so that the new names never depend on timing.
      const turn = Promise.all([entriesIfChanged(manifest), earlier]).then(([read]) => read);
      earlier = turn;
      const live = (await turn).filter(isLive);
      const entries = live.map((entry): NewEntry =>
        removes(entry) ? { ...entry, status: 'deleted', snapshotId } : { ...entry, status: 'existing' },
      );
      const removed = entries.filter((entry) => entry.status === 'deleted').map((entry) => entry.dataFile);
      return { manifest: removed.length > 0 ? await this.#writer.write(manifest, entries) : manifest, removed };
    });
    return {
      manifests: results.map((result) => result.manifest),
      removed: results.flatMap((result) => result.removed),
      replaced: results.filter((result) => result.removed.length > 0).length,
    };
  }
}

/** It is a conflict if the statement cannot have seen the file, and otherwise the statement's own fault. */
function partlyMatches(entry: ManifestEntry, filter: Expression, branch: string, context: ActionContext): BergyError {
  const location = entry.dataFile.filePath;
  const problem = `may hold both rows that match ${describeFilter(filter)} and rows that do not`;
  const seen = ancestorsOf(context.read, headOf(context.read, branch)).map((snapshot) => snapshot.snapshotId);
  const isSinceRead = ancestorsOf(context.table.metadata, headOf(context.table.metadata, branch)).some(
    ({ snapshotId }) =>
      snapshotId === entry.snapshotId && !seen.includes(snapshotId) && !context.ownSnapshotIds.has(snapshotId),
  );
  if (isSinceRead) {
    const message = `Snapshot ${entry.snapshotId} came first, and added ${location}, which ${problem}.`;
    return new BergyError('COMMIT_CONFLICT', message, { location, hint: 'Run the statement again.' });
  }
  return new BergyError('ANALYSIS', `Only whole files can be overwritten, and ${location} ${problem}.`, {
    location,
    hint: 'Use DELETE and then INSERT, or MERGE, which rewrite such files.',
  });
}
