// The one commit path.
import { applyUpdates } from '../catalog/apply';
import type { Catalog, TableDefinition } from '../catalog/catalog';
import { creationUpdates } from '../catalog/definition';
import { tableExistsAlready } from '../catalog/names';
import { requirementsFor } from '../catalog/requirements';
import type { Table, TableIdentifier } from '../catalog/table';
import type { TableCommit, TableUpdate } from '../catalog/updates';
import type { Job } from '../runtime/job';
import { BergyError, hasCode, toBergyError } from '../spec/errors';
import { snapshotById } from '../spec/metadata';
import type { TableMetadata } from '../spec/model';
import type { Action } from './action';
import { checkRebase, checkWritable } from './guards';
import { Holder } from './in-use';
import { backoffMs, retryPolicyOf } from './retry';
import type { CheckRecord, CommitStep, OnStep, StepDetail } from './steps';
import { WrittenFiles } from './tracked-io';

export type { Action };

export interface CommitContext {
  readonly job: Job;
  readonly onStep?: OnStep;
}

type Actions = Action | readonly Action[] | undefined;

/**
 * A statement's change: its actions, or a function that reads the table, writes files and returns them.
 * Files written through that table's `io` are deleted if the change does not commit.
 */
export type Change = Actions | ((table: Table) => Actions | Promise<Actions>);

export interface CommitResult {
  /** The version that the commit was applied to. */
  readonly before: Table;
  readonly table: Table;
  /** Empty if there was nothing to commit. */
  readonly updates: readonly TableUpdate[];
  readonly steps: readonly CommitStep[];
}

interface Staged {
  readonly action: Action;
  readonly read: TableMetadata;
  readonly snapshotId: bigint;
}

/** An action's outcome on one base. */
interface Applied {
  readonly updates: readonly TableUpdate[];
  readonly metadata: TableMetadata;
  readonly manifests: WrittenFiles;
}

/** Changes to one table that commit together or not at all. It is used by one statement at a time. */
export class Transaction {
  readonly catalog: Catalog;
  readonly #creates: boolean;
  #base: Table;
  readonly #staged: Staged[] = [];
  /** The outcomes of the first staged actions on `#base`. */
  readonly #applied: Applied[] = [];
  readonly #statementFiles: WrittenFiles[] = [];
  readonly #steps: CommitStep[] = [];
  readonly #holder = new Holder();
  #attempt = 0;
  #ended = false;

  private constructor(catalog: Catalog, base: Table, creates: boolean) {
    checkWritable(base);
    this.catalog = catalog;
    this.#base = base;
    this.#creates = creates;
  }

  static begin(catalog: Catalog, table: Table): Transaction {
    return new Transaction(catalog, table, false);
  }

  /** A transaction whose commit creates the table. */
  static async create(
    catalog: Catalog,
    identifier: TableIdentifier,
    definition: TableDefinition,
    job: Job,
  ): Promise<Transaction> {
    return new Transaction(catalog, await catalog.stageCreate(identifier, definition, job), true);
  }

  /** The table as it stands with the changes so far. */
  get table(): Table {
    return { ...this.#base, metadata: this.#applied.at(-1)?.metadata ?? this.#base.metadata };
  }

  /** Applies one statement's change without committing it. If it fails, the transaction stays as it was. */
  async stage(change: Change, context: CommitContext): Promise<void> {
    this.#checkOpen();
    const [actions, statements] = [this.#staged.length, this.#statementFiles.length];
    try {
      await this.#run(change, context);
      await this.#applyPending(context.job, []);
    } catch (error) {
      this.#staged.length = actions;
      await this.#discard(actions, statements, toBergyError(error).message, context);
      if (this.#staged.length === 0) await this.#holder.release();
      throw error;
    }
  }

  /** Commits everything staged, and then `last`. Whatever the outcome, the transaction is over. */
  async commit(context: CommitContext, last?: Change): Promise<CommitResult> {
    this.#checkOpen();
    this.#ended = true;
    try {
      await this.#holdHeads(context.job);
      if (last !== undefined) await this.#run(last, context);
      return await this.#commitWithRetries(context);
    } catch (error) {
      if (!hasCode(error, 'COMMIT_UNKNOWN')) await this.#discard(0, 0, toBergyError(error).message, context);
      throw error;
    } finally {
      await this.#holder.release();
    }
  }

  /** Deletes the files written so far. Does nothing once the transaction is over. */
  async rollback(context: CommitContext): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    await this.#discard(0, 0, 'The transaction was rolled back.', context);
    await this.#holder.release();
  }

  /** The statement reads a branch's head, which another tab may replace and expire meanwhile. */
  #holdHeads(job: Job): Promise<void> {
    const { metadata } = this.#base;
    const branches = [...metadata.refs.values()].filter(({ type }) => type === 'branch');
    const heads = branches.flatMap(({ snapshotId }) => snapshotById(metadata, snapshotId) ?? []);
    return this.#holder.snapshots(this.#base, heads, job);
  }

  #newFiles(job: Job): WrittenFiles {
    const base = this.#base;
    return new WrittenFiles(base.io, (path) => this.#holder.file(base, path, job));
  }

  #checkOpen(): void {
    if (this.#ended) throw new BergyError('INTERNAL', 'The transaction is already over.');
  }

  async #run(change: Change, context: CommitContext): Promise<void> {
    const { table } = this;
    let actions: Actions;
    if (typeof change === 'function') {
      await this.#stepRead(table, context);
      const files = this.#newFiles(context.job);
      this.#statementFiles.push(files);
      actions = await change({ ...table, io: files.io });
      await this.#step({ kind: 'write', files: files.paths }, context);
    } else {
      actions = change;
    }
    for (const action of [actions ?? []].flat()) {
      this.#staged.push({ action, read: table.metadata, snapshotId: context.job.ids.snapshotId() });
    }
  }

  async #applyPending(job: Job, checks: CheckRecord[]): Promise<void> {
    const ownSnapshotIds = new Set(this.#staged.map((staged) => staged.snapshotId));
    for (const { action, read, snapshotId } of this.#staged.slice(this.#applied.length)) {
      const manifests = this.#newFiles(job);
      const table = { ...this.table, io: manifests.io };
      const record = (check: CheckRecord): void => void checks.push(check);
      try {
        const attempt = Math.max(1, this.#attempt);
        const updates = await action.apply({ table, read, ownSnapshotIds, snapshotId, attempt, job, record });
        this.#applied.push({ updates, manifests, metadata: applyUpdates(table.metadata, updates, job.clock.now()) });
      } catch (error) {
        await manifests.discard();
        throw error;
      }
    }
  }

  async #commitWithRetries(context: CommitContext): Promise<CommitResult> {
    const { clock, ids, signal } = context.job;
    const startedMs = clock.now();
    for (this.#attempt = 1; ; this.#attempt++) {
      const outcome = await this.#attemptCommit(context);
      if (!(outcome instanceof BergyError)) return outcome;
      const policy = retryPolicyOf(this.#base.metadata.properties, this.catalog.retryPolicy);
      if (this.#attempt > policy.retries || clock.now() - startedMs > policy.totalTimeoutMs) {
        const attempts = this.#attempt === 1 ? 'its only attempt' : `all ${this.#attempt} attempts`;
        throw new BergyError('COMMIT_CONFLICT', `The commit lost ${attempts}. ${outcome.message}`, {
          hint: 'Run the statement again, or raise commit.retry.num-retries or commit.retry.total-timeout-ms.',
        });
      }
      const waitMs = backoffMs(policy, this.#attempt, ids.random());
      await this.#step({ kind: 'retry', waitMs }, context);
      if (waitMs > 0) await clock.sleep(waitMs, signal);
    }
  }

  /** Resolves with the result, or with the reason that the race was lost. */
  async #attemptCommit(context: CommitContext): Promise<CommitResult | BergyError> {
    let commit: TableCommit;
    try {
      commit = await this.#prepare(context);
    } catch (error) {
      // Validation reads the snapshots of others, which a later commit may have expired.
      if (this.#creates || !hasCode(error, 'NOT_FOUND') || error.location === undefined) throw error;
      const latest = await this.catalog.loadTable(this.#base.identifier, context.job);
      if (latest.metadataLocation === this.#base.metadataLocation) throw error;
      return error;
    }
    const { updates } = commit;
    const before = this.#base;
    if (updates.length === 0) await Promise.all(this.#statementFiles.map((files) => files.discard()));
    const table = updates.length === 0 ? before : await this.#swap(commit, context);
    return table instanceof BergyError ? table : { before, table, updates, steps: this.#steps };
  }

  /** Brings the actions up to date with the table, and gathers their updates. */
  async #prepare(context: CommitContext): Promise<TableCommit> {
    if (this.#staged.length === 0 && !this.#creates) return { requirements: [], updates: [] };
    if (!this.#creates) await this.#rebase(await this.catalog.loadTable(this.#base.identifier, context.job));
    await this.#stepRead(this.#base, context);
    const checks: CheckRecord[] = [];
    try {
      await this.#applyPending(context.job, checks);
    } catch (error) {
      if (hasCode(error, 'COMMIT_CONFLICT')) await this.#stepQuietly({ kind: 'validate', checks }, context);
      throw error;
    }
    await this.#step({ kind: 'validate', checks }, context);

    const { metadata } = this.#base;
    const updates = this.#applied.flatMap((applied) => applied.updates);
    const commit: TableCommit = this.#creates
      ? { requirements: [{ type: 'assert-create' }], updates: [...creationUpdates(metadata), ...updates] }
      : { requirements: requirementsFor(metadata, updates), updates };
    const actions = [...(this.#creates ? ['create-table'] : []), ...this.#staged.map(({ action }) => action.name)];
    const files = this.#applied.flatMap((applied) => applied.manifests.paths);
    await this.#step({ kind: 'prepare', actions, files, ...commit }, context);
    return commit;
  }

  async #rebase(latest: Table): Promise<void> {
    const { metadataLocation, metadata } = this.#base;
    if (latest.metadataLocation === metadataLocation && latest.metadata.tableUuid === metadata.tableUuid) return;
    // A later action may have written files under the ids that an earlier one assigned.
    const builtOn = this.#applied.slice(0, this.#staged.length - 1).flatMap((applied) => applied.updates);
    checkRebase(this.#base, latest, builtOn);
    await Promise.all(this.#applied.splice(0).map((applied) => applied.manifests.discard()));
    this.#base = latest;
  }

  /** Resolves with the new table, or with the reason that the race was lost. */
  async #swap(commit: TableCommit, context: CommitContext): Promise<Table | BergyError> {
    let table: Table;
    try {
      // From here on, a cancel could only hide the outcome.
      table = await this.catalog.commitTable(this.#base, commit, {
        ...context.job,
        signal: new AbortController().signal,
      });
    } catch (error) {
      if (hasCode(error, 'COMMIT_UNKNOWN')) {
        await this.#stepQuietly({ kind: 'swap', outcome: 'unknown', reason: error.message }, context);
      }
      if (!hasCode(error, 'COMMIT_CONFLICT')) throw error;
      if (this.#creates) throw tableExistsAlready(this.#base.identifier);
      await this.#step({ kind: 'swap', outcome: 'lost', reason: error.message }, context);
      return error;
    }
    await this.#stepQuietly({ kind: 'swap', outcome: 'won', metadataLocation: table.metadataLocation }, context);
    return table;
  }

  async #discard(fromAction: number, fromStatement: number, reason: string, context: CommitContext): Promise<void> {
    const manifests = this.#applied.splice(fromAction).map((applied) => applied.manifests);
    const written = [...this.#statementFiles.splice(fromStatement), ...manifests];
    const files = (await Promise.all(written.map((each) => each.discard()))).flat();
    await this.#stepQuietly({ kind: 'abort', reason, files }, context);
  }

  #stepRead({ metadataLocation, metadata }: Table, context: CommitContext): Promise<void> {
    return this.#step({ kind: 'read', metadataLocation, snapshotId: metadata.refs.get('main')?.snapshotId }, context);
  }

  async #step(detail: StepDetail, { job, onStep }: CommitContext): Promise<void> {
    const step = {
      ...detail,
      catalog: this.catalog.name,
      table: this.#base.identifier,
      attempt: this.#attempt,
      timestampMs: job.clock.now(),
    };
    this.#steps.push(step);
    await onStep?.(step);
    job.signal.throwIfAborted();
  }

  /** For a step whose outcome is settled, which neither a cancel nor the listener's failure can change. */
  #stepQuietly(detail: StepDetail, context: CommitContext): Promise<void> {
    return this.#step(detail, context).catch(() => undefined);
  }
}

/** Commits one statement's change to the table that it read. */
export async function commitChange(
  catalog: Catalog,
  table: Table,
  change: Change,
  context: CommitContext,
): Promise<CommitResult> {
  return Transaction.begin(catalog, table).commit(context, change);
}

/** Creates a table and, in the same commit, applies `change` to it. */
export async function createTable(
  catalog: Catalog,
  identifier: TableIdentifier,
  definition: TableDefinition,
  context: CommitContext,
  change?: Change,
): Promise<CommitResult> {
  const transaction = await Transaction.create(catalog, identifier, definition, context.job);
  return transaction.commit(context, change);
}
