import { type Expression, TRUE } from '../../expr/expression';
import type { DataFile } from '../../spec/files';
import type { Action } from '../action';
import { promoteFilter } from '../promote';
import { rowJudge } from '../snapshot/files';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';
import { checkLineageHolds, type Isolation, Validation } from '../snapshot/validate';

export interface OverwriteFiles extends WriteTarget {
  /** The data files that were read and rewritten. */
  readonly removed: readonly DataFile[];
  readonly added: readonly DataFile[];
  /** The part of the condition that was pushed into the scan. */
  readonly filter?: Expression;
  /** See `isolationOf`. */
  readonly isolation: Isolation;
}

/** Copy-on-write `DELETE`, `UPDATE` and `MERGE`. */
export function overwriteFiles({ removed, added, filter = TRUE, isolation, ...target }: OverwriteFiles): Action {
  const [removes, adds] = [removed.length > 0, added.length > 0];
  const operation = removes === adds ? 'overwrite' : removes ? 'delete' : 'append';
  return {
    name: 'overwrite-files',
    async apply(context) {
      const { metadata } = context.table;
      const validation = await Validation.sinceRead(context, target.branch);
      const { mightMatch } = rowJudge(promoteFilter(filter, metadata), metadata);
      if (isolation === 'serializable') validation.noAddedData(mightMatch);
      validation.noDeletesOn(removed);
      if (adds) checkLineageHolds(context, removed);
      return produceSnapshot(context, target, { operation, added, removal: { files: removed }, validation });
    },
  };
}
