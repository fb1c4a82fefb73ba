// The files that belong to no table any more, such as those of a DROP TABLE without PURGE.
import type { StoredWarehouse } from '../../catalog/local/stored';
import { displayName } from '../../catalog/names';
import { inUse } from '../../commit/in-use';
import type { ListedFile } from '../../io/file-io';
import { asFolder } from '../../io/location';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';
import { needsOf, openEntries, type Opened } from './contents';

/** Nobody claims the first metadata file of a table, which is written just before the table appears. */
const FIRST_METADATA = /\/00000-[^/]*\.metadata\.json$/;
const CREATION_MS = 60_000;

export interface Survey {
  /** Each with the bytes in its folder. */
  readonly entries: readonly (Opened & { readonly bytes: number })[];
  /** In no entry's folder, and not being written. */
  readonly outside: readonly ListedFile[];
}

function foldersOf({ folder, table }: Opened): string[] {
  const more = ['write.data.path', 'write.metadata.path'].flatMap((key) => table?.metadata.properties.get(key) ?? []);
  return folder === undefined ? [] : [folder, ...more.map(asFolder)];
}

/** Sorts the warehouse's files by folder. It reads no manifest. */
export async function surveyWarehouse(stored: StoredWarehouse, job: Job): Promise<Survey> {
  // The order matters. A listed file is still claimed, or else its commit is over and the state shows it.
  const listed = await stored.io.inventory!(stored.root, job);
  const claimed = new Set((await inUse(job)).files);
  const entries: (Opened & { bytes: number })[] = [];
  for await (const entry of openEntries(stored, await stored.entries.state(), job))
    entries.push({ ...entry, bytes: 0 });

  const owners = new Map(entries.flatMap((entry) => foldersOf(entry).map((folder) => [folder, entry] as const)));
  const outside: ListedFile[] = [];
  for (const file of listed) {
    const { location, size = 0, modifiedMs = 0 } = file;
    const folders = Array.from(location.matchAll(/\//g), ({ index }) => location.slice(0, index + 1));
    const owner = owners.get(folders.findLast((folder) => owners.has(folder)) ?? '');
    const isNew = FIRST_METADATA.test(location) && job.clock.now() - modifiedMs < CREATION_MS;
    if (owner) owner.bytes += size;
    else if (!claimed.has(location) && !isNew) outside.push(file);
  }
  return { entries, outside };
}

/** Those of the files outside that no fork, importer or moved table needs. */
export async function droppedFiles(stored: StoredWarehouse, survey: Survey, job: Job): Promise<ListedFile[]> {
  const dropped = new Map(survey.outside.map((file) => [file.location, file]));
  for (const entry of survey.entries) {
    if (dropped.size === 0) break;
    const { files, logged, damaged } = await needsOf(stored, entry, job);
    if (damaged) {
      const name = displayName(entry.record.identifier);
      throw new BergyError(
        'CORRUPT',
        `Some metadata of ${name} cannot be read, so the files that it needs are unknown.`,
        {
          hint: 'Run the statement again. If it still fails, drop that table, or expire its damaged snapshots.',
        },
      );
    }
    for (const location of [...files, ...logged]) dropped.delete(location);
  }
  return [...dropped.values()];
}
