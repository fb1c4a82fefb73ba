// Rewrites groups of files and commits them: all at once, or with partial progress a batch at a time.
import type { Table } from '../../catalog/table';
import { WrittenFiles } from '../../commit/tracked-io';
import type { Action, Change } from '../../commit/transaction';
import type { Job } from '../../runtime/job';
import { ahead } from '../../scan/ahead';
import { plural } from '../../spec/amounts';
import { BergyError, hasCode } from '../../spec/errors';
import type { DataFile } from '../../spec/files';

export interface RewriteContext {
  readonly job: Job;
  /** Commits a change that read `table`, and gives the table as it is afterwards. */
  commit(table: Table, change: Change): Promise<Table>;
}

export interface CommitOptions {
  readonly 'max-concurrent-file-group-rewrites'?: number;
  readonly 'partial-progress.enabled'?: boolean;
  readonly 'partial-progress.max-commits'?: number;
  readonly 'partial-progress.max-failed-commits'?: number;
}

export interface Rewritten<Group> {
  readonly group: Group;
  readonly added: readonly DataFile[];
}

export interface Rewriter<Group> {
  bytesOf(group: Group): number;
  /** Writes through `table.io`. */
  write(table: Table, group: Group): Promise<DataFile[]>;
  actionFor(batch: readonly Rewritten<Group>[]): Action;
}

export interface Outcome<Group> {
  readonly table: Table;
  readonly committed: readonly Rewritten<Group>[];
  /** Groups whose files could not be read or written. */
  readonly failed: readonly Group[];
  /** What partial progress went on despite. */
  readonly faults: readonly BergyError[];
}

/** Groups overlap to hide the latency of small files. Larger ones go one at a time, which bounds memory. */
const CONCURRENT_BYTES = 4 * 2 ** 20;

export async function commitGroups<Group>(
  read: Table,
  groups: readonly Group[],
  rewriter: Rewriter<Group>,
  options: CommitOptions,
  { job, commit }: RewriteContext,
): Promise<Outcome<Group>> {
  const {
    'max-concurrent-file-group-rewrites': most = 5,
    'partial-progress.enabled': partial = false,
    'partial-progress.max-commits': maxCommits = 10,
    'partial-progress.max-failed-commits': maxFailed = maxCommits,
  } = options;
  const committed: Rewritten<Group>[] = [];
  const failed: Group[] = [];
  const faults: BergyError[] = [];

  async function writeGroup(table: Table, group: Group): Promise<Rewritten<Group> | undefined> {
    const files = new WrittenFiles(table.io);
    try {
      return { group, added: await rewriter.write({ ...table, io: files.io }, group) };
    } catch (error) {
      job.signal.throwIfAborted();
      if (!partial || !(error instanceof BergyError) || error.code === 'INTERNAL') throw error;
      await files.discard();
      failed.push(group);
      faults.push(error);
      return undefined;
    }
  }

  let latest = read;
  let failedCommits = 0;
  const perCommit = partial ? Math.ceil(groups.length / maxCommits) : groups.length;
  for (let start = 0; start < groups.length; start += perCommit) {
    const batch: Rewritten<Group>[] = [];
    const change: Change = async (table) => {
      const lookahead = { most, budget: CONCURRENT_BYTES, weigh: rewriter.bytesOf };
      const writes = ahead(groups.slice(start, start + perCommit), (group) => writeGroup(table, group), lookahead);
      for await (const written of writes) if (written) batch.push(written);
      return batch.length > 0 ? rewriter.actionFor(batch) : undefined;
    };
    try {
      // Each commit is validated from the version that was planned on.
      const table = await commit(read, change);
      if (batch.length === 0) failedCommits++;
      else latest = table;
      for (const each of batch) committed.push(each);
    } catch (error) {
      if (!partial || !hasCode(error, 'COMMIT_CONFLICT')) throw error;
      failedCommits++;
      faults.push(error);
    }
  }
  if (failedCommits > maxFailed) {
    const [cause] = faults;
    const message = `${plural(failedCommits, 'commit')} failed, and partial-progress.max-failed-commits is ${maxFailed}.`;
    const hint = `${committed.length} of ${plural(groups.length, 'file group')} did commit. Run it again for the rest.`;
    throw new BergyError(cause.code, `${message} ${cause.message}`, { hint, cause });
  }
  return { table: latest, committed, failed, faults };
}
