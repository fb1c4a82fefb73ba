import type { StoredWarehouse } from '../../catalog/local/stored';
import { Holder, inUse } from '../../commit/in-use';
import type { Job } from '../../runtime/job';
import { BergyError } from '../../spec/errors';

/** Runs work that takes files of no table for its own, or for nobody's. Two such would undo each other. */
export async function alone<T>({ root }: StoredWarehouse, job: Job, work: () => Promise<T>): Promise<T> {
  const holder = new Holder();
  try {
    await holder.file({ resolve: (path) => path }, root, job);
    if ((await inUse(job)).files.filter((file) => file === root).length > 1) {
      throw new BergyError('COMMIT_CONFLICT', 'Another tab is restoring a backup, or removing dropped files.', {
        hint: 'Run the statement again when it has finished.',
      });
    }
    return await work();
  } finally {
    await holder.release();
  }
}
