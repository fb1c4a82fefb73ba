import type { Catalog } from '../catalog/catalog';
import { isInside } from '../catalog/local/fork';
import { readMetadata } from '../catalog/metadata-file';
import { displayName } from '../catalog/names';
import { booleanProperty } from '../catalog/properties';
import type { Table } from '../catalog/table';
import { isHttp, schemeOf } from '../io/location';
import { mapFiles, readManifest, readManifestList } from '../manifest/read';
import type { Job } from '../runtime/job';
import { BergyError, hasCode } from '../spec/errors';
import type { TableMetadata } from '../spec/model';

/** A damaged table can still be dropped. What it no longer leads to stays behind. */
function unlessDamaged<Item>(reading: Promise<Item>): Promise<Item | undefined> {
  return reading.catch((error: unknown) =>
    hasCode(error, 'NOT_FOUND', 'CORRUPT') ? undefined : Promise.reject(error),
  );
}

/** The log is of limited length, but its oldest file has a log too. */
async function metadataFilesOf(table: Table, job: Job): Promise<string[]> {
  const files = new Set([table.metadataLocation]);
  let log: TableMetadata['metadataLog'] = table.metadata.metadataLog;
  while (log.length > 0 && !files.has(log[0].metadataFile)) {
    for (const { metadataFile } of log) files.add(metadataFile);
    log = (await unlessDamaged(readMetadata(table.io, log[0].metadataFile, job)))?.metadataLog ?? [];
  }
  return [...files];
}

/** Opens only the manifest lists and manifests that `matters` accepts. */
async function filesOf(table: Table, matters: (path: string) => boolean, job: Job): Promise<Set<string>> {
  const { statistics, partitionStatistics } = table.metadata;
  const snapshots = table.metadata.snapshots.filter(({ manifestList }) => !manifestList || matters(manifestList));
  const lists = await mapFiles(snapshots, job, (snapshot) => unlessDamaged(readManifestList(table, snapshot, job)));
  const manifests = new Map(lists.flatMap((list) => list ?? []).map((manifest) => [manifest.manifestPath, manifest]));
  const content = await mapFiles(
    [...manifests.values()].filter(({ manifestPath }) => matters(manifestPath)),
    job,
    async (manifest) => {
      const entries = await unlessDamaged(readManifest(table, manifest, job, { columns: [] }));
      return (entries ?? []).map((entry) => entry.dataFile.filePath);
    },
  );
  return new Set([
    ...content.flat(),
    ...manifests.keys(),
    ...snapshots.flatMap((snapshot) => snapshot.manifestList ?? []),
    ...[...statistics, ...partitionStatistics].map((file) => file.statisticsPath),
    ...(await metadataFilesOf(table, job)),
  ]);
}

async function neededByForks(catalog: Catalog, table: Table, job: Job): Promise<Set<string>> {
  const needed = new Set<string>();
  for (const fork of (await catalog.forksOf?.(table, job)) ?? []) {
    const isLocal = (path: string): boolean => schemeOf(fork.resolve(path)) === 'bergy';
    for (const path of await filesOf(fork, isLocal, job)) needed.add(fork.resolve(path));
  }
  return needed;
}

/**
 * Drops a table and deletes its files, and says how many. The files of a registered table are left alone, and so
 * are those that a fork inherited or that the table's own forks need.
 */
export async function purgeTable(catalog: Catalog, table: Table, job: Job): Promise<number> {
  if (!table.readOnly && !booleanProperty(table.metadata.properties, 'gc.enabled', true)) {
    throw new BergyError('ANALYSIS', `Cannot purge ${displayName(table.identifier)}: gc.enabled is false.`, {
      hint: 'Other tables may use its files. Drop it without PURGE.',
    });
  }
  const isOwn = (path: string): boolean =>
    table.fork ? isInside(table.fork.home, path) : !isHttp(table.resolve(path));
  const own = table.readOnly ? [] : [...(await filesOf(table, isOwn, job))].filter(isOwn);
  job.signal.throwIfAborted();
  await catalog.dropTable(table.identifier);
  // The table is gone, so a file that cannot be deleted is only an orphan, and a cancel comes too late.
  const uncancelled = { ...job, signal: new AbortController().signal };
  const needed = own.length > 0 ? await neededByForks(catalog, table, uncancelled).catch(() => undefined) : undefined;
  const files = needed ? own.filter((path) => !needed.has(table.resolve(path))) : [];
  const outcomes = await Promise.allSettled(files.map((path) => table.io.delete(path)));
  return outcomes.filter((outcome) => outcome.status === 'fulfilled').length;
}
