import { BergyError } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import type { Action } from '../action';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';

/** Commits what `writeUpsert` wrote. It read no row, so no other commit's rows conflict with it. */
export function upsert(files: readonly DataFile[], target: WriteTarget): Action {
  return {
    name: 'upsert',
    apply(context) {
      if (context.table.metadata.defaultSpecId !== context.read.defaultSpecId) {
        const message = 'Another commit changed the partitioning, and these deletes may not reach its files.';
        throw new BergyError('COMMIT_CONFLICT', message, { hint: 'Run the statement again.' });
      }
      return produceSnapshot(context, target, { operation: 'overwrite', added: files });
    },
  };
}
