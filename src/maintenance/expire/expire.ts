// Commits the removal of snapshots, and only then deletes the files that nothing needs any more.
import { applyUpdates } from '../../catalog/apply';
import type { Catalog } from '../../catalog/catalog';
import type { Table } from '../../catalog/table';
import type { TableUpdate } from '../../catalog/updates';
import { checkGcEnabled, deleteFiles, neededByForks, neededByWork, owns, uncancellable } from '../../commit/garbage';
import { inUse } from '../../commit/in-use';
import { neededByImporters } from '../../commit/neighbours';
import { filesOfSnapshots, type Reached, type ReachedFile, unlessDamaged } from '../../commit/reachable';
import { type Action, commitChange, type CommitContext } from '../../commit/transaction';
import type { Job } from '../../runtime/job';
import { plural } from '../../spec/amounts';
import { BergyError, toBergyError } from '../../spec/errors';
import { snapshotById } from '../../spec/metadata';
import type { TableMetadata } from '../../spec/model';
import { retentionOf, type RetentionRequest } from './retention';
import { removeUnusedMetadata } from './unused-metadata';

export interface ExpiryRequest extends RetentionRequest {
  readonly cleanMetadata?: boolean;
  readonly deletesAtOnce?: number;
  readonly catalog: Catalog;
  /** Those that may hold the table's forks. */
  readonly catalogs: readonly Catalog[];
}

export interface Expiry {
  readonly before: TableMetadata;
  readonly after: TableMetadata;
  /** The table's own files, by what becomes of them. */
  readonly kept: readonly ReachedFile[];
  readonly deleted: readonly ReachedFile[];
  /** Only another table, or work in progress, still needs these. */
  readonly spared: readonly ReachedFile[];
  /** Why some files that should have gone are still there. */
  readonly failure?: BergyError;
}

/** What one version of a table leads to and the next does not. */
interface Garbage {
  readonly kept: Reached;
  readonly unused: Reached;
}

async function updatesFor(table: Table, request: ExpiryRequest, job: Job): Promise<TableUpdate[]> {
  checkGcEnabled(table, 'expire the snapshots of', "If none does, set 'gc.enabled' to 'true'.");
  const { expiredRefs, expired, retained } = retentionOf(table.metadata, request, job.clock.now());
  const snapshotIds = expired.map(({ snapshotId }) => snapshotId);
  return [
    ...expiredRefs.map((refName) => ({ action: 'remove-snapshot-ref', refName }) as const),
    ...(snapshotIds.length > 0 ? [{ action: 'remove-snapshots', snapshotIds } as const] : []),
    ...(request.cleanMetadata ? await removeUnusedMetadata(table, retained, job) : []),
  ];
}

/** A fork opens only its own manifests, since no inherited one can list a file that it owns. */
function keptBy(table: Table, job: Job): Promise<Reached> {
  return filesOfSnapshots(table, table.metadata.snapshots, job, { opens: (path) => owns(table, path) });
}

async function unusedBetween(before: Table, after: TableMetadata, kept: Reached, job: Job): Promise<Reached> {
  const expired = before.metadata.snapshots.filter(({ snapshotId }) => !snapshotById(after, snapshotId));
  const isUnused = (path: string): boolean => owns(before, path) && !kept.has(before.resolve(path));
  const files = await filesOfSnapshots(before, expired, job, { opens: isUnused });
  return new Map([...files].filter(([, { path }]) => isUnused(path)));
}

async function sortOut(
  before: Table,
  after: TableMetadata,
  { kept, unused }: Garbage,
  request: ExpiryRequest,
  job: Job,
): Promise<Expiry> {
  const needed = new Set<string>();
  if (unused.size > 0) {
    const used = await inUse(job);
    const opens = (path: string): boolean => owns(before, path) && !kept.has(before.resolve(path));
    const byWork = await neededByWork(before, used, job, opens);
    const byForks = await neededByForks(before, request.catalogs, used, job);
    const byImporters = await neededByImporters(request.catalog, before, used, job);
    for (const location of [...byWork, ...byForks, ...byImporters]) needed.add(location);
  }
  const having = (isNeeded: boolean): ReachedFile[] =>
    [...unused].flatMap(([location, file]) => (needed.has(location) === isNeeded ? file : []));
  const own = [...kept.values()].filter(({ path }) => owns(before, path));
  return { before: before.metadata, after, kept: own, deleted: having(false), spared: having(true) };
}

/** What an expiry would do now. */
export async function planExpiry(table: Table, request: ExpiryRequest, job: Job): Promise<Expiry> {
  const after = applyUpdates(table.metadata, await updatesFor(table, request, job), job.clock.now());
  const kept = await keptBy({ ...table, metadata: after }, job);
  return sortOut(table, after, { kept, unused: await unusedBetween(table, after, kept, job) }, request, job);
}

function sameSnapshots(a: TableMetadata, b: TableMetadata): boolean {
  return (
    a.snapshots.length === b.snapshots.length && a.snapshots.every(({ snapshotId }) => snapshotById(b, snapshotId))
  );
}

export async function expireSnapshots(read: Table, request: ExpiryRequest, context: CommitContext): Promise<Expiry> {
  let planned: (Garbage & { after: TableMetadata }) | undefined;
  const action: Action = {
    name: 'expire-snapshots',
    // Reading everything before the commit means that a file which cannot be read leaves the table as it was.
    async apply({ table, job }) {
      planned = undefined;
      const updates = await updatesFor(table, request, job);
      const after = applyUpdates(table.metadata, updates, job.clock.now());
      if (sameSnapshots(table.metadata, after)) return updates;
      const kept = await keptBy({ ...table, metadata: after }, job);
      // But a damaged snapshot must be able to expire, as that is the way to be rid of it.
      const unused = await unlessDamaged(unusedBetween(table, after, kept, job));
      planned = unused && { after, kept, unused };
      return updates;
    },
  };
  const { before, table } = await commitChange(request.catalog, read, action, context);
  const after = table.metadata;
  if (sameSnapshots(before.metadata, after))
    return { before: before.metadata, after, kept: [], deleted: [], spared: [] };

  const job = uncancellable(context.job);
  try {
    // A REST server may have applied the updates to a newer version than the one that was planned on.
    let garbage: Garbage | undefined = planned && sameSnapshots(planned.after, after) ? planned : undefined;
    if (!garbage) {
      const kept = await keptBy(table, job);
      garbage = { kept, unused: await unusedBetween(before, after, kept, job) };
    }
    const expiry = await sortOut(before, after, garbage, request, job);
    const { deleted, failure } = await deleteFiles(table, expiry.deleted, job, request.deletesAtOnce);
    return { ...expiry, deleted, failure: failure === undefined ? undefined : toBergyError(failure) };
  } catch (cause) {
    const { code, message, location } = toBergyError(cause);
    const count = before.metadata.snapshots.filter(({ snapshotId }) => !snapshotById(after, snapshotId)).length;
    throw new BergyError(code, `Expired ${plural(count, 'snapshot')}, but deleted no file. ${message}`, {
      hint: 'remove_orphan_files can delete their files later.',
      location,
      cause,
    });
  }
}
