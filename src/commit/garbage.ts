// Which of the files that a table has done with may be deleted.
import pLimit from 'p-limit';
import type { Catalog } from '../catalog/catalog';
import { isInside } from '../catalog/local/fork';
import { displayName } from '../catalog/names';
import { booleanProperty } from '../catalog/properties';
import type { Table } from '../catalog/table';
import { isHttp, schemeOf } from '../io/location';
import { forgetDecoded } from '../manifest/read';
import { type Job, startWork } from '../runtime/job';
import { BergyError, unlessNotFound } from '../spec/errors';
import type { InUse } from './in-use';
import { filesOfSnapshots, filesOfTable, type WalkOptions } from './reachable';

const DELETES_AT_ONCE = 12;

/** `deed` is such as "purge". */
export function checkGcEnabled({ metadata, identifier }: Table, deed: string, instead: string): void {
  if (booleanProperty(metadata.properties, 'gc.enabled', true)) return;
  throw new BergyError('ANALYSIS', `Cannot ${deed} ${displayName(identifier)}: gc.enabled is false.`, {
    hint: `Other tables may use its files. ${instead}`,
  });
}

/**
 * A fork owns only what it wrote, and a table in the browser nothing outside it. A read-only table is asked only by a
 * dry run, which shows what its owner would free.
 */
export function owns(table: Table, path: string): boolean {
  if (table.fork) return isInside(table.fork.home, path);
  return (
    table.readOnly || (isLocal(table, table.metadataLocation) ? isLocal(table, path) : !isHttp(table.resolve(path)))
  );
}

export function isLocal(table: Table, path: string): boolean {
  return schemeOf(table.resolve(path)) === 'bergy';
}

/** The locations that open transactions and writes in progress on a table still read. */
export async function neededByWork(
  table: Table,
  used: InUse,
  job: Job,
  opens?: WalkOptions['opens'],
): Promise<string[]> {
  // A claim can come just after another expiry has deleted the files.
  const options = { opens, attempt: unlessNotFound };
  return [...(await filesOfSnapshots(table, used.snapshotsOf(table) ?? [], job, options)).keys()];
}

/** The locations that a table's forks need. Take `used` first: a fork in the making is claimed until it is listed. */
export async function neededByForks(
  table: Table,
  catalogs: readonly Catalog[],
  used: InUse,
  job: Job,
): Promise<string[]> {
  const needed: string[][] = [];
  for (const catalog of catalogs) {
    for (const fork of (await catalog.forksOf?.(table, job)) ?? []) {
      // No remote manifest lists a local file.
      const opens = (path: string): boolean => !isLocal(table, table.metadataLocation) || isLocal(fork, path);
      needed.push([...(await filesOfTable(fork, job, { opens })).keys()], await neededByWork(fork, used, job, opens));
    }
  }
  return needed.flat();
}

/** Gives the files that it deleted. One that cannot be deleted is only an orphan. */
export async function deleteFiles<File extends { readonly path: string }>(
  table: Table,
  files: readonly File[],
  job: Job,
  atOnce: number = DELETES_AT_ONCE,
): Promise<{ deleted: File[]; failure?: unknown }> {
  const advance = startWork(job, 'Deleting files', files.length);
  const failures = new Map<File, unknown>();
  await pLimit(atOnce).map(files, async (file) => {
    job.signal.throwIfAborted();
    forgetDecoded(table, file.path);
    await table.io.delete(file.path).catch((error: unknown) => failures.set(file, error));
    advance();
  });
  return { deleted: files.filter((file) => !failures.has(file)), failure: failures.values().next().value };
}

/** For what follows a change that has happened, where a cancel comes too late. */
export function uncancellable(job: Job): Job {
  return { ...job, signal: new AbortController().signal };
}
