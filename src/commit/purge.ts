import type { Catalog } from '../catalog/catalog';
import { readMetadata } from '../catalog/metadata-file';
import type { Table } from '../catalog/table';
import type { Job } from '../runtime/job';
import type { TableMetadata } from '../spec/model';
import { checkGcEnabled, deleteFiles, neededByForks, owns, uncancellable } from './garbage';
import { inUse } from './in-use';
import { neededByImporters } from './neighbours';
import { filesOfTable, type ReachedFile, unlessDamaged } from './reachable';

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

/** A damaged table can still be dropped. What it no longer leads to stays behind. */
async function ownFilesOf(table: Table, job: Job): Promise<ReachedFile[]> {
  const isOwn = (path: string): boolean => owns(table, path);
  const files = await filesOfTable(table, job, { opens: isOwn, attempt: unlessDamaged, removedToo: true });
  for (const path of await metadataFilesOf(table, job)) files.set(table.resolve(path), { kind: 'metadata', path });
  return [...files.values()].filter(({ path }) => isOwn(path));
}

/**
 * Drops a table and deletes its files, and says how many. The files of a registered table are left alone, and so
 * are those that a fork inherited, and those that the table's own forks, in any of `catalogs`, or an importer need.
 */
export async function purgeTable(
  catalog: Catalog,
  table: Table,
  job: Job,
  catalogs: readonly Catalog[] = [catalog],
): Promise<number> {
  if (!table.readOnly) checkGcEnabled(table, 'purge', 'Drop it without PURGE.');
  const own = table.readOnly ? [] : await ownFilesOf(table, job);
  job.signal.throwIfAborted();
  await catalog.dropTable(table.identifier);
  if (own.length === 0) return 0;
  const rest = uncancellable(job);
  const used = await inUse(rest);
  const needed = await Promise.all([
    neededByForks(table, catalogs, used, rest),
    neededByImporters(catalog, table, used, rest),
  ]).then(
    (all) => new Set(all.flat()),
    () => undefined,
  );
  const files = needed ? own.filter(({ path }) => !needed.has(table.resolve(path))) : [];
  return (await deleteFiles(table, files, rest)).deleted.length;
}
