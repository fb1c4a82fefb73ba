// The inspector's calls about the warehouse as a whole.
import { kindOf } from '../catalog/local/directory';
import { displayName, partsOf } from '../catalog/names';
import { unlessDamaged } from '../commit/reachable';
import type { BackupMade } from '../inspect/api/warehouse';
import { clearDiskCache, diskCacheBytes } from '../io/file-cache';
import { droppedFiles, surveyWarehouse } from '../maintenance/warehouse/dropped';
import type { Job } from '../runtime/job';
import { sumOf } from '../spec/collections';
import { BergyError } from '../spec/errors';
import type { SessionState } from '../sql/context';
import { storedWarehouse } from '../sql/stored-warehouse';
import type { WithJob } from './file-viewer';
import type { Inspector } from './inspect-api';

type WarehouseCalls = Pick<Inspector, 'backend' | 'warehouseUsage' | 'clearCache' | 'backUp'>;

async function makeBackup(state: SessionState, file: FileSystemFileHandle | undefined, job: Job): Promise<BackupMade> {
  const stored = await storedWarehouse(state);
  const { backUp } = await import('../maintenance/warehouse/backup');
  const { BlobSink } = await import('../formats/zip/write');
  const open = async (): Promise<InstanceType<typeof BlobSink> | FileSystemWritableFileStream> =>
    file ? file.createWritable() : new BlobSink();
  try {
    const { target, bytes, entries } = await backUp(stored, open, job);
    const damaged = entries.flatMap(({ damaged, record }) => (damaged ? displayName(record.identifier) : []));
    const made = { bytes, entries: entries.length, damaged };
    if (target instanceof BlobSink) return { ...made, zip: target.blob() };
    await target.close();
    return made;
  } catch (cause) {
    if (!(cause instanceof DOMException) || job.signal.aborted) throw cause;
    const hint = 'Choose a place with more room, where you may write.';
    throw new BergyError('STORAGE', `The backup could not be saved: ${cause.message}`, { hint, cause });
  }
}

export function warehouseCalls(state: SessionState, withJob: WithJob): WarehouseCalls {
  return {
    async backend() {
      const [local] = state.catalogs.values();
      return local.stored?.backend ?? 'memory';
    },

    warehouseUsage: (runId) =>
      withJob(runId, async (job) => {
        const stored = await storedWarehouse(state);
        const survey = await surveyWarehouse(stored, job);
        const dropped = (await unlessDamaged(droppedFiles(stored, survey, job))) ?? [];
        const entries = survey.entries
          .filter(({ record, folder }) => record.source === undefined && folder !== undefined)
          .map(({ record, bytes, table }) => ({
            parts: [...partsOf(record.identifier)],
            kind: kindOf(record),
            bytes,
            snapshots: table?.metadata.snapshots.length ?? 0,
          }));
        return {
          entries: entries.sort((a, b) => b.bytes - a.bytes),
          droppedBytes: sumOf(dropped, ({ size = 0 }) => size),
          cacheBytes: await diskCacheBytes(),
        };
      }),

    clearCache: clearDiskCache,

    backUp: (file, runId) => withJob(runId, (job) => makeBackup(state, file, job)),
  };
}
