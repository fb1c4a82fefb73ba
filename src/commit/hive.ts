// Changes a Hive table as Hive does. There is no commit: each file counts from the moment that it is in its folder.
import type { Catalog } from '../catalog/catalog';
import { listPartition, locationOf } from '../catalog/hive/listing';
import { partitionFolder, partitionValues } from '../catalog/hive/paths';
import type { HiveTable } from '../catalog/hive/table';
import { displayName } from '../catalog/names';
import { fileNameOf } from '../catalog/versions';
import type { Batch } from '../formats/columns/batch';
import { mapFiles } from '../manifest/read';
import { startWork, type Job } from '../runtime/job';
import { sumOf } from '../spec/collections';
import { BergyError } from '../spec/errors';
import { NAME_MAPPING_PROPERTY } from '../spec/name-mapping';
import type { Value } from '../spec/values';
import { isLocal } from './garbage';
import { allTables } from './neighbours';
import { filesOfTable } from './reachable';
import type { StepDetail } from './steps';
import type { CommitContext } from './transaction';
import { writeDataFiles } from './write/data-files';

export interface HiveTarget {
  readonly catalog: Catalog;
  readonly table: HiveTable;
}

export interface Overwrite {
  /** A partition to empty even if it gets no rows. Those that get some are always emptied. */
  readonly partition?: readonly Value[];
}

function checkWritable({ readOnly, identifier, hive }: HiveTable): void {
  if (!readOnly) return;
  throw new BergyError(
    'READ_ONLY',
    `The Hive table ${displayName(identifier)} is outside the warehouse, so it is read-only.`,
    {
      hint: 'CALL system.snapshot(source, table) makes a writable Iceberg table of its files, and copies no data.',
      location: hive.location,
    },
  );
}

async function step({ catalog, table }: HiveTarget, detail: StepDetail, { job, onStep }: CommitContext): Promise<void> {
  await onStep?.({
    ...detail,
    catalog: catalog.name,
    table: table.identifier,
    attempt: 0,
    timestampMs: job.clock.now(),
  });
  job.signal.throwIfAborted();
}

/** The files of some partitions. Refuses if an Iceberg table has taken one, which gave that table a name mapping. */
async function deletableFiles(
  { catalog, table }: HiveTarget,
  folders: readonly string[],
  job: Job,
): Promise<string[][]> {
  const listed = await mapFiles(folders, job, async (folder) =>
    (await listPartition(table, folder, job)).map((file) => file.location),
  );
  const files = listed.flat();
  for (const { identifier, source, hive } of files.length > 0 ? await allTables(catalog) : []) {
    if (hive || source !== undefined) continue;
    const other = await catalog.loadTable(identifier, job);
    if (!other.metadata.properties.has(NAME_MAPPING_PROPERTY)) continue;
    const used = await filesOfTable(other, job, { opens: (path) => isLocal(other, path) });
    const location = files.find((file) => used.has(file));
    if (location === undefined) continue;
    throw new BergyError(
      'ANALYSIS',
      `This would delete files that the Iceberg table ${displayName(identifier)} uses.`,
      {
        hint: 'Drop that table first. DROP TABLE without PURGE deletes no file of either.',
        location,
      },
    );
  }
  return listed;
}

async function removeFiles(target: HiveTarget, files: readonly string[], context: CommitContext): Promise<void> {
  if (files.length === 0) return;
  for (const file of files) await target.table.io.delete(file);
  await step(target, { kind: 'folder', change: 'deleted', files }, context);
}

/** The query's rows go to a hidden folder first, so that it can read the table itself. Gives the number of rows. */
export async function writeHiveRows(
  target: HiveTarget,
  batches: AsyncIterable<Batch>,
  overwrite: Overwrite | undefined,
  context: CommitContext,
): Promise<number> {
  const [{ catalog, table }, { job }] = [target, context];
  const { io, hive } = table;
  checkWritable(table);
  const staging = `${hive.location}/.hive-staging_${job.ids.uuid()}`;
  const staged = new Set<string>();
  // A folder that another writer named may spell its values differently, as `month=01` does.
  const spell = (values: readonly Value[]): string => partitionFolder(hive.partitionColumns, values);
  const known = new Map(
    hive.partitions.map((folder) => [spell(partitionValues(hive.partitionColumns, folder)), folder]),
  );
  const folderOf = (values: readonly Value[]): string => known.get(spell(values)) ?? spell(values);
  try {
    const metadata = {
      ...table.metadata,
      properties: new Map(table.metadata.properties).set('write.data.path', staging),
    };
    const files = await writeDataFiles({ ...table, metadata }, batches, job, {
      onFile: (location) => staged.add(location),
    });
    const byFolder = new Map(files.map(({ partition }): [string, string[]] => [folderOf(partition), []]));
    for (const { partition, filePath } of files) byFolder.get(folderOf(partition))!.push(filePath);
    const named = overwrite?.partition && folderOf(overwrite.partition);
    const folders = [...new Set([...byFolder.keys(), ...(named === undefined ? [] : [named])])];
    const old = overwrite ? await deletableFiles(target, folders, job) : [];
    const advance = startWork(job, 'Moving files into place', files.length);
    for (const [i, folder] of folders.entries()) {
      await removeFiles(target, old.at(i) ?? [], context);
      await catalog.metastore!.update(table, (newest) => ({
        ...newest,
        partitions: [...new Set(newest.partitions).add(folder)],
      }));
      for (const filePath of byFolder.get(folder) ?? []) {
        const location = locationOf(table, folder) + fileNameOf(filePath);
        await io.write(location, await io.read(filePath, job), job);
        await io.delete(filePath);
        staged.delete(filePath);
        advance();
        await step(target, { kind: 'folder', change: 'added', files: [location] }, context);
      }
    }
    return sumOf(files, (file) => file.recordCount);
  } finally {
    await Promise.allSettled([...staged].map((location) => io.delete(location)));
    // Whoever watches the catalog learns of the files this way.
    await catalog.metastore!.update(table, (newest) => newest).catch(() => undefined);
  }
}

/** Deletes the files of some partitions, and with `drop` forgets those too. Gives the number of files. */
export async function emptyPartitions(
  target: HiveTarget,
  folders: readonly string[],
  drop: boolean,
  context: CommitContext,
): Promise<number> {
  const { catalog, table } = target;
  checkWritable(table);
  const listed = await deletableFiles(target, folders, context.job);
  for (const files of listed) await removeFiles(target, files, context);
  const dropped = new Set(drop ? folders : []);
  await catalog.metastore!.update(table, (newest) => ({
    ...newest,
    partitions: newest.partitions.filter((each) => !dropped.has(each)),
  }));
  return listed.flat().length;
}
