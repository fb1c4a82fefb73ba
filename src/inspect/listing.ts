// The manifests and entries that some snapshots reach.
import type { Table } from '../catalog/table';
import { FILES_AT_ONCE, type ManifestSelection, readManifest, readManifestList } from '../manifest/read';
import type { Job } from '../runtime/job';
import { ahead } from '../scan/ahead';
import { toArray } from '../spec/collections';
import type { ManifestEntry, ManifestFile } from '../spec/files';
import type { Snapshot } from '../spec/model';

export interface EntrySelection extends ManifestSelection {
  /** Both kinds of manifest if undefined. */
  readonly content?: ManifestFile['content'];
}

/** Entries take many times their stored size as objects. */
const MANIFEST_BYTES_AHEAD = 2 * 2 ** 20;

/** Each snapshot with its manifests, in order. */
export function manifestLists(
  table: Table,
  snapshots: readonly Snapshot[],
  job: Job,
): AsyncIterable<{ snapshot: Snapshot; manifests: readonly ManifestFile[] }> {
  const read = async (snapshot: Snapshot): Promise<{ snapshot: Snapshot; manifests: readonly ManifestFile[] }> => {
    job.signal.throwIfAborted();
    return { snapshot, manifests: await readManifestList(table, snapshot, job) };
  };
  return ahead(snapshots, read, { most: FILES_AT_ONCE });
}

/** The entries of each manifest once, however many of the snapshots list it. Deleted entries are among them. */
export async function* entriesByManifest(
  table: Table,
  snapshots: readonly Snapshot[],
  job: Job,
  selection: EntrySelection = {},
): AsyncIterable<readonly ManifestEntry[]> {
  const byPath = new Map<string, ManifestFile>();
  for await (const { manifests } of manifestLists(table, snapshots, job)) {
    for (const manifest of manifests) {
      const isWanted = manifest.content === (selection.content ?? manifest.content);
      if (isWanted && !byPath.has(manifest.manifestPath)) byPath.set(manifest.manifestPath, manifest);
    }
  }
  const read = (manifest: ManifestFile): Promise<readonly ManifestEntry[]> => {
    job.signal.throwIfAborted();
    return readManifest(table, manifest, job, selection);
  };
  const weigh = ({ manifestLength }: ManifestFile): number => manifestLength;
  yield* ahead(byPath.values(), read, { most: FILES_AT_ONCE, budget: MANIFEST_BYTES_AHEAD, weigh });
}

/** All of `entriesByManifest` at once. */
export async function listEntries(...selection: Parameters<typeof entriesByManifest>): Promise<ManifestEntry[]> {
  return (await toArray(entriesByManifest(...selection))).flat();
}
