// What takes up a table's storage, and what keeps it.
import type { Table } from '../catalog/table';
import { type Visitor, walkSnapshots } from '../commit/reachable';
import { isLive } from '../manifest/read';
import type { Job } from '../runtime/job';
import { groupBy } from '../spec/collections';
import { contentSize } from '../spec/files';
import { MAIN_BRANCH } from '../spec/metadata';
import type { Snapshot } from '../spec/model';
import type { Storage, StorageUse } from './api/analysis';
import { identityOf, isData } from './contents';
import { Faults } from './faults';
import { bytesOf } from './storage-use';

/** A file, and the refs whose own snapshots list it. */
interface Holding {
  readonly kind: 'dataBytes' | 'deleteBytes' | 'manifestBytes';
  readonly bytes: number;
  refs: readonly string[];
}

function hold(holdings: Map<string, Holding>, key: string, holding: Holding): void {
  const known = holdings.get(key);
  if (!known) holdings.set(key, holding);
  else if (holding.refs.length > 0) known.refs = [...new Set([...known.refs, ...holding.refs])];
}

function addUp(holdings: readonly Holding[] = []): StorageUse {
  const use = { dataBytes: 0, deleteBytes: 0, manifestBytes: 0, files: holdings.length };
  for (const { kind, bytes } of holdings) use[kind] += bytes;
  return use;
}

/** Reads each manifest once. Given only the refs' snapshots, all but `history` is still right. */
export async function storageOf(
  table: Table,
  job: Job,
  snapshots: readonly Snapshot[] = table.metadata.snapshots,
): Promise<Storage> {
  const faults = new Faults();
  const refsAt = groupBy(table.metadata.refs, ([, { snapshotId }]) => snapshotId);
  const holdings = new Map<string, Holding>();
  const visitor: Visitor = {
    attempt: (reading) => faults.attempt(reading),
    manifest({ manifestPath, manifestLength: bytes }, { snapshotId }) {
      if (!holdings.has(manifestPath)) job.meter.manifestsTotal++;
      const refs = (refsAt.get(snapshotId) ?? []).map(([name]) => name);
      hold(holdings, manifestPath, { kind: 'manifestBytes', bytes, refs });
    },
    entries(entries, { manifestPath }) {
      const { refs } = holdings.get(manifestPath)!;
      for (const entry of entries.filter(isLive)) {
        const kind = isData(entry) ? 'dataBytes' : 'deleteBytes';
        hold(holdings, identityOf(table, entry.dataFile), { kind, bytes: contentSize(entry.dataFile), refs });
      }
      job.meter.manifestsRead++;
    },
  };
  await walkSnapshots(table, snapshots, visitor, job);

  const byClass = groupBy(holdings.values(), ({ refs }) =>
    refs.includes(MAIN_BRANCH) ? 'live' : refs.length > 0 ? 'pinned' : 'history',
  );
  const byOnlyRef = groupBy(byClass.get('pinned') ?? [], ({ refs }) => (refs.length === 1 ? refs[0] : undefined));
  return {
    live: addUp(byClass.get('live')),
    pinned: addUp(byClass.get('pinned')),
    history: addUp(byClass.get('history')),
    refs: [...table.metadata.refs]
      .flatMap(([name, { type }]) => (name === MAIN_BRANCH ? [] : { name, type, only: addUp(byOnlyRef.get(name)) }))
      .sort((a, b) => bytesOf(b.only) - bytesOf(a.only)),
    faults: faults.list,
  };
}
