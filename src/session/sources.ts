// The inspector's calls about where tables come from and go to: remote stores, folders and zips.
import type { OpenedFolder } from '../inspect/api/sources';
import { sumOf } from '../spec/collections';
import type { DroppedFile } from '../io/dropped';
import { findOrphans, ORPHAN_AGE_MS } from '../maintenance/orphans/find';
import type { SessionState } from '../sql/context';
import { catalogNamed } from '../sql/names';
import { DEFAULT_NAMESPACE } from '../sql/state';
import type { WithJob } from './file-viewer';
import { filesOfFolder, filesOfZip, openFolder } from './folders';
import type { Inspector } from './inspect-api';
import { NewerVersions } from './newer-versions';
import type { Subjects } from './subjects';

type SourceCalls = Pick<
  Inspector,
  | 'diagnosePaths'
  | 'newerVersion'
  | 'orphans'
  | 'openFolder'
  | 'openZip'
  | 'offerFile'
  | 'previewImport'
  | 'exportTable'
>;

export function sourceCalls(state: SessionState, subjects: Subjects, withJob: WithJob): SourceCalls {
  const newerVersions = new NewerVersions(state);

  /** A catalog would hide a local namespace of the same name. */
  async function open(name: string, files: readonly DroppedFile[]): Promise<OpenedFolder> {
    const [local] = state.catalogs.values();
    const taken = [...state.catalogs.keys(), ...(await local.listNamespaces()).flat()];
    const folder = openFolder(name, files, new Set(taken.map((each) => each.toLowerCase())));
    if (folder.hiveTables.length === 0) return folder;
    const listed = (await local.listTables(DEFAULT_NAMESPACE)).filter(({ hive }) => hive);
    for (const { identifier } of listed) {
      const table = await local.metastore?.find(identifier);
      const same = folder.hiveTables.find(({ location }) => location === table?.hive.location);
      if (same) same.known = [local.name, ...identifier.namespace, identifier.name];
    }
    return folder;
  }

  return {
    diagnosePaths: (ref, runId) =>
      withJob(runId, async (job) => {
        const { diagnosePaths } = await import('../inspect/moved-paths');
        return diagnosePaths(await subjects.load(ref, job), job);
      }),

    newerVersion: (ref) => withJob(undefined, async (job) => newerVersions.of(await subjects.load(ref, job), job)),

    orphans: (ref, runId) =>
      withJob(runId, async (job) => {
        const table = await subjects.load(ref, job);
        const request = { olderThanMs: Infinity, catalogs: [...state.catalogs.values()] };
        const { orphans, recent } = await findOrphans(catalogNamed(ref.catalog, state), table, request, job);
        const all = [...orphans, ...recent];
        const recentFiles = all.filter(
          ({ modifiedMs = Infinity }) => modifiedMs >= job.clock.now() - ORPHAN_AGE_MS,
        ).length;
        return { files: all.length, bytes: sumOf(all, ({ size = 0 }) => size), recentFiles };
      }),

    openFolder: (name, files) => withJob(undefined, () => open(name, filesOfFolder(files))),

    exportTable: (ref, location, runId) =>
      withJob(runId, async (job) => {
        const { exportTable } = await import('../maintenance/export');
        return exportTable(await subjects.load(ref, job), location, job);
      }),

    offerFile: async (name, file) => (await import('./import')).offerFile(name, file),

    previewImport: (request, runId) =>
      withJob(runId, async (job) => (await import('./import')).previewImport(request, state, job)),

    openZip: (name, zip) => withJob(undefined, async () => open(name, await filesOfZip(zip, name))),
  };
}
