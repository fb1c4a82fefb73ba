// Takes files out of a snapshot, by rewriting the manifests that list them.
import { type Expression, FALSE } from '../../expr/expression';
import { manifestEvaluator } from '../../expr/partitions';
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

export class ManifestFilter {
  readonly #context: ActionContext;
  readonly #writer: ManifestWriter;
  readonly #mayHold: (manifest: ManifestFile) => boolean;
  readonly #removes: (entry: ManifestEntry) => boolean;

  constructor(removal: Removal, branch: string, writer: ManifestWriter, context: ActionContext) {
    const { files = [], filter = FALSE, partitions = new PartitionSet([]) } = removal;
    const { table } = context;
    const [summaries, rows] = [manifestEvaluator(filter, table.metadata), rowJudge(filter, table.metadata)];
    const [isNamed, partitionsOfNamed] = [amongFiles(table, files), new PartitionSet(files)];
    this.#context = context;
    this.#writer = writer;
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

  /** Also drops what has nothing left to apply to: delete files from before `oldestData`, and the vectors of `lost`. */
  deletes(manifests: readonly ManifestFile[], oldestData: bigint, lost: readonly DataFile[]): Promise<Filtered> {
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
        (lost.length > 0 && manifest.minSequenceNumber < oldestData) ||
        partitions.mayBeIn(manifest, table.metadata) ||
        this.#mayHold(manifest),
      (entry) =>
        (entry.sequenceNumber > 0n && entry.sequenceNumber < oldestData) ||
        isDangling(entry.dataFile) ||
        this.#removes(entry),
    );
  }

  async #filter(
    all: readonly ManifestFile[],
    mayHold: (manifest: ManifestFile) => boolean,
    removes: (entry: ManifestEntry) => boolean,
  ): Promise<Filtered> {
    const { table, snapshotId, job } = this.#context;
    const withLiveFiles = all.filter((manifest) => liveFileCount(manifest) !== 0);
    let earlier: Promise<unknown> | undefined;
    const results = await mapFiles(withLiveFiles, job, async (manifest) => {
      // Reads may end in any order. Writes start in the list's, so that the new names never depend on timing.
      const turn = Promise.all([mayHold(manifest) ? readManifest(table, manifest, job) : [], earlier]).then(
        ([read]) => read,
      );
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
