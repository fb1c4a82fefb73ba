// What work in progress needs of a table's storage. Whatever deletes files asks first.
import type { Catalog } from '../catalog/catalog';
import type { Table } from '../catalog/table';
import type { TableFiles } from '../manifest/table-files';
import type { Release } from '../runtime/claims';
import type { Job } from '../runtime/job';
import { snapshotById } from '../spec/metadata';
import type { Snapshot } from '../spec/model';

interface ClaimedSnapshot extends Pick<Snapshot, 'manifestList' | 'manifests'> {
  readonly id: string;
}

/** It says all there is to know, because the metadata file that it came from may be deleted. */
type Claim = { readonly file: string } | { readonly table: string; readonly snapshots: readonly ClaimedSnapshot[] };

function nameOf({ metadata }: TableFiles): string {
  return metadata.tableUuid ?? metadata.location;
}

/** The claims of one piece of work. */
export class Holder {
  readonly #releases: Promise<Release>[] = [];

  /** A file that is about to be written, and that no snapshot lists yet. */
  file(table: Pick<TableFiles, 'resolve'>, path: string, job: Job): Promise<void> {
    return this.#hold({ file: table.resolve(path) }, job);
  }

  /** Snapshots whose files must outlast an expiry. */
  snapshots(table: TableFiles, snapshots: readonly Snapshot[], job: Job): Promise<void> {
    const claimed = snapshots.map(({ snapshotId, manifestList, manifests }) => ({
      id: String(snapshotId),
      manifestList,
      manifests,
    }));
    return this.#hold({ table: nameOf(table), snapshots: claimed }, job);
  }

  /** All of a table's snapshots. Gives the version that it holds, which is a newer one if an expiry came first. */
  async table(catalog: Catalog, table: Table, job: Job): Promise<Table> {
    if (table.readOnly) return table;
    const { snapshots } = table.metadata;
    await this.snapshots(table, snapshots, job);
    const latest = await catalog.loadTable(table.identifier, job);
    const isWhole = snapshots.every(({ snapshotId }) => snapshotById(latest.metadata, snapshotId));
    return isWhole ? table : this.table(catalog, latest, job);
  }

  async release(): Promise<void> {
    await Promise.allSettled(this.#releases.splice(0).map(async (release) => (await release)()));
  }

  async #hold(claim: Claim, { claims }: Job): Promise<void> {
    if (!claims) return;
    const holding = claims.hold(JSON.stringify(claim));
    this.#releases.push(holding);
    await holding;
  }
}

export interface InUse {
  /** The locations of files that live writers have yet to commit. */
  readonly files: readonly string[];
  /** Undefined if nobody is at work on the table. */
  snapshotsOf(table: TableFiles): Snapshot[] | undefined;
}

/** What all live sessions hold at this moment. */
export async function inUse({ claims }: Job): Promise<InUse> {
  const held = ((await claims?.held()) ?? []).map((name) => JSON.parse(name) as Claim);
  return {
    files: held.flatMap((claim) => ('file' in claim ? claim.file : [])),
    snapshotsOf(table) {
      const lists = held.flatMap((claim) =>
        'table' in claim && claim.table === nameOf(table) ? [claim.snapshots] : [],
      );
      if (lists.length === 0) return undefined;
      const unknown = { sequenceNumber: 0n, timestampMs: 0, summary: new Map() };
      return lists.flat().map(({ id, ...files }) => ({ ...unknown, ...files, snapshotId: BigInt(id) }));
    },
  };
}
