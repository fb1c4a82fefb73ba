// Takes files out of a snapshot, by rewriting the manifests that list them.
import { type Expression, FALSE } from '../../expr/expression';
import { manifestEvaluator } from '../../expr/partitions';
import { referencesOf } from '../../expr/rewrite';
import { describeFilter } from '../../expr/wording';
import { type LiveEntries, liveFileCount, mapFiles, readLiveEntries, visitManifest } from '../../manifest/read';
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
  /** With no metrics but those of the filter's columns. */
  readonly removed: readonly DataFile[];
  /** How many manifests were rewritten. */
  readonly replaced: number;
}

interface Loss {
  readonly live: LiveEntries;
  /** By row. */
  readonly removed: ReadonlyMap<number, DataFile>;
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
    const { snapshotId, job } = this.#context;
    const withLiveFiles = all.filter((manifest) => liveFileCount(manifest) !== 0);
    let earlier: Promise<unknown> | undefined;
    const results = await mapFiles(withLiveFiles, job, async (manifest) => {
      // Reads may end in any order. Writes start in the list's, so that the new names never depend on timing.
      const turn = Promise.all([mayHold(manifest) ? this.#lossOf(manifest, removes) : undefined, earlier]);
      earlier = turn;
      const [loss] = await turn;
      if (!loss) return { manifest, removed: [] };
      const { live, removed } = loss;
      const rewritten = await this.#writer.write(manifest, function* () {
        for (const row of live.rows)
          yield {
            ...live.entry(row),
            ...(removed.has(row) ? { status: 'deleted', snapshotId } : { status: 'existing' }),
          };
      });
      return { manifest: rewritten, removed: [...removed.values()] };
    });
    return {
      manifests: results.map((result) => result.manifest),
      removed: results.flatMap((result) => result.removed),
      replaced: results.filter((result) => result.removed.length > 0).length,
    };
  }

  /** Only a manifest that loses a file is worth decoding with all its metrics. */
  async #lossOf(manifest: ManifestFile, removes: (entry: ManifestEntry) => boolean): Promise<Loss | undefined> {
    const { table, job } = this.#context;
    const removed = new Map<number, DataFile>();
    await visitManifest(table, manifest, job, { columns: this.#columns }, (entries) => {
      for (const row of entries.liveRows()) {
        const entry = entries.entry(row);
        if (removes(entry)) removed.set(row, entry.dataFile);
      }
    });
    return removed.size > 0 ? { live: await readLiveEntries(table, manifest, job), removed } : undefined;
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
