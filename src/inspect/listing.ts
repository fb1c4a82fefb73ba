// The manifests and entries that some snapshots reach.
import type { Table } from '../catalog/table';
import { type ManifestSelection, mapFiles, readManifest, readManifestList } from '../manifest/read';
import type { Job } from '../runtime/job';
import type { ManifestEntry, ManifestFile } from '../spec/files';
import type { Snapshot } from '../spec/model';

export interface EntrySelection extends ManifestSelection {
  /** Both kinds of manifest if undefined. */
  readonly content?: ManifestFile['content'];
}

/** The entries of each manifest once, however many of the snapshots list it. Deleted entries are among them. */
export async function listEntries(
  table: Table,
  snapshots: readonly Snapshot[],
  job: Job,
  selection: EntrySelection = {},
): Promise<ManifestEntry[]> {
  const byPath = new Map<string, ManifestFile>();
  for (const manifest of (await mapFiles(snapshots, job, (each) => readManifestList(table, each, job))).flat()) {
    const isWanted = manifest.content === (selection.content ?? manifest.content);
    if (isWanted && !byPath.has(manifest.manifestPath)) byPath.set(manifest.manifestPath, manifest);
  }
  return (await mapFiles([...byPath.values()], job, (each) => readManifest(table, each, job, selection))).flat();
}
