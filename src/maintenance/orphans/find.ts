// Finds the files in a table's folder that nothing needs.
import type { Catalog } from '../../catalog/catalog';
import { isInside } from '../../catalog/local/fork';
import { displayName } from '../../catalog/names';
import { reopenSource } from '../../catalog/registered';
import type { Table } from '../../catalog/table';
import { VERSION_HINT } from '../../catalog/versions';
import { checkGcEnabled, neededByForks, neededByWork, owns } from '../../commit/garbage';
import { inUse } from '../../commit/in-use';
import { neededByNeighbours } from '../../commit/neighbours';
import { filesOfTable, type Reached } from '../../commit/reachable';
import type { ListedFile } from '../../io/file-io';
import { asFolder, joinLocation } from '../../io/location';
import { type Job, startWork } from '../../runtime/job';
import { DAY_MS } from '../../spec/amounts';
import { BergyError } from '../../spec/errors';
import { foreignTest, METADATA_FILE } from './foreign';
import { type Equivalences, orphanTest } from './match';

/** A younger file is spared unless the caller says otherwise. */
export const ORPHAN_AGE_MS = 3 * DAY_MS;

export interface OrphanRequest extends Equivalences {
  readonly olderThanMs: number;
  /** The table's own unless given. */
  readonly location?: string;
  /** Stands in for a listing of the store. Its locations are spelled as the table's paths are. */
  readonly files?: readonly ListedFile[];
  /** Those that may hold the table's forks. */
  readonly catalogs: readonly Catalog[];
}

export interface Orphans {
  readonly orphans: readonly ListedFile[];
  /** No part of the table either, but not old enough. */
  readonly recent: readonly ListedFile[];
  /** No part of the table, but another table or work in progress needs them. */
  readonly spared: readonly ListedFile[];
  readonly reached: Reached;
  readonly table: Table;
}

function checkFolder(table: Table, folder: string): void {
  const refuse = (reason: string): never => {
    throw new BergyError('ANALYSIS', `Cannot remove orphan files from ${folder}: ${reason}.`, {
      hint: `Leave location out, or name a folder below ${table.metadata.location}.`,
      location: folder,
    });
  };
  if (/^$|(^|\/)\.\.?(\/|$)/.test(folder)) refuse('write the folder in full, without . or ..');
  if (table.fork && !owns(table, folder)) refuse('a fork deletes only its own files');
  const [listed, own] = [folder, table.metadata.location].map((path) => asFolder(table.resolve(path)));
  if (listed !== own && isInside(listed, own)) refuse(`it holds more than ${displayName(table.identifier)}`);
}

/** As in Hadoop, a name that starts with `_` or `.` is hidden, unless it is a partition's folder. */
function hiddenTest({ metadata }: Table, folder: string): (location: string) => boolean {
  const partitions = metadata.partitionSpecs.flatMap(({ fields }) => fields.map(({ name }) => `${name}=`));
  const isHidden = (name: string): boolean => /^[_.]/.test(name) && !partitions.some((each) => name.startsWith(each));
  return (location) => location.slice(asFolder(folder).length).split('/').some(isHidden);
}

async function listFolder(table: Table, folder: string, job: Job): Promise<ListedFile[]> {
  if (!table.io.inventory)
    throw new BergyError('UNSUPPORTED', `The store of ${folder} cannot list files with their times.`);
  startWork(job, 'Listing files', 0);
  const isHidden = hiddenTest(table, table.resolve(folder));
  return (await table.io.inventory(asFolder(folder), job)).filter(({ location }) => !isHidden(location));
}

/** To an older version, a newer one's files would look like orphans. Only the user moves a registered table on. */
async function newestOf(catalog: Catalog, { identifier }: Table, job: Job): Promise<Table> {
  const table = await catalog.loadTable(identifier, job);
  const { registered, store, metadataLocation } = table;
  const newest = registered ? await reopenSource(store!, registered.source, metadataLocation, job) : table;
  if (newest.metadataLocation === metadataLocation) return table;
  throw new BergyError('ANALYSIS', 'The table has a newer version. Refresh it first.');
}

export async function findOrphans(catalog: Catalog, read: Table, request: OrphanRequest, job: Job): Promise<Orphans> {
  checkGcEnabled(read, 'remove the orphan files of', "If none does, set 'gc.enabled' to 'true'.");
  const folder = request.location ?? read.metadata.location;
  checkFolder(read, folder);
  const given = request.files?.filter(({ location }) => isInside(folder, location));
  // The order matters. A listed file is still claimed, or else its commit is over and the table shows it.
  const listed = given ?? (await listFolder(read, folder, job));
  const used = await inUse(job);
  const table = await newestOf(catalog, read, job);
  if (table.metadata.tableUuid !== read.metadata.tableUuid) {
    const message = `Table ${displayName(read.identifier)} was dropped and created again since it was read.`;
    throw new BergyError('COMMIT_CONFLICT', message, { hint: 'Run the statement again.' });
  }

  const opens = (path: string): boolean => !table.fork || owns(table, path);
  const reached = await filesOfTable(table, job, { opens });
  const hint = joinLocation(table.resolve(table.metadata.location), `metadata/${VERSION_HINT}`);
  const placeOf = ({ location }: ListedFile): string => (given ? table.resolve(location) : location);
  const isUnreached = orphanTest([...reached.keys(), hint], request);
  const isOld = ({ modifiedMs = Infinity }: ListedFile): boolean => modifiedMs < request.olderThanMs;
  const unreached = listed.filter((file) =>
    isOld(file) ? isUnreached(placeOf(file)) : !reached.has(placeOf(file)) && placeOf(file) !== hint,
  );
  const [old, recent] = [unreached.filter(isOld), unreached.filter((file) => !isOld(file))];
  if (old.length === 0) return { orphans: [], recent, spared: [], reached, table };

  const needed = [
    used.files,
    await neededByWork(table, used, job, (path) => opens(path) && !reached.has(table.resolve(path))),
    await neededByForks(table, request.catalogs, used, job),
    await neededByNeighbours(catalog, table, used, job),
  ];
  const isUnneeded = orphanTest(needed.flat(), { ...request, mismatchMode: 'IGNORE' });
  const isForeign = await foreignTest(catalog, table, listed.map(placeOf), job);
  // The catalog writes a commit's metadata file itself, just before the swap.
  const isBusy = used.snapshotsOf(table) !== undefined;
  const isOrphan = (file: ListedFile): boolean => {
    const place = placeOf(file);
    return isUnneeded(place) && !isForeign(place) && !(isBusy && METADATA_FILE.test(place));
  };
  return { orphans: old.filter(isOrphan), recent, spared: old.filter((file) => !isOrphan(file)), reached, table };
}
