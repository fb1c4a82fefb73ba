import { type Expression, TRUE } from '../../expr/expression';
import { BergyError } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import type { Action } from '../action';
import { promoteFilter } from '../promote';
import { isData, isDelete, rowJudge } from '../snapshot/files';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';
import { checkLineageHolds, type Isolation, Validation } from '../snapshot/validate';

export interface RowDelta extends WriteTarget {
  readonly command: 'delete' | 'update' | 'merge';
  /** Data files and delete files. */
  readonly added: readonly DataFile[];
  /** The paths of the data files that the new position deletes point at. */
  readonly referencedDataFiles: readonly string[];
  /** The data files whose rows the new ones replace. */
  readonly updatedFiles?: readonly DataFile[];
  /** Delete files whose positions the new ones include. */
  readonly rewrittenDeletes?: readonly DataFile[];
  /** The part of the condition that was pushed into the scan. */
  readonly filter?: Expression;
  /** See `isolationOf`. */
  readonly isolation: Isolation;
}

/** Merge-on-read `DELETE`, `UPDATE` and `MERGE`. */
export function rowDelta(delta: RowDelta): Action {
  const { command, added, referencedDataFiles, rewrittenDeletes, filter = TRUE, isolation } = delta;
  const [addsData, addsDeletes] = [added.some(isData), added.some(isDelete)];
  const operation = addsData === addsDeletes ? 'overwrite' : addsData ? 'append' : 'delete';
  return {
    name: 'row-delta',
    async apply(context) {
      const { metadata } = context.table;
      if (addsDeletes && metadata.formatVersion === 1) {
        throw new BergyError('ANALYSIS', 'Merge-on-read needs delete files, which format version 1 lacks.', {
          hint: "Set the table property 'format-version' to 2, or use copy-on-write.",
        });
      }
      const validation = await Validation.sinceRead(context, delta.branch);
      const { mightMatch } = rowJudge(promoteFilter(filter, metadata), metadata);
      // Deleting a row twice does no harm, whereas updating a deleted row would bring it back.
      const onlyDeletes = command === 'delete';
      validation.noneRemoved(referencedDataFiles, [
        'overwrite',
        'replace',
        ...(onlyDeletes ? [] : ['delete' as const]),
      ]);
      if (isolation === 'serializable') validation.noAddedData(mightMatch);
      if (!onlyDeletes) validation.noAddedDeletes(mightMatch);
      validation.noOtherVectors(added);
      if (addsData) checkLineageHolds(context, delta.updatedFiles ?? []);
      return produceSnapshot(context, delta, {
        operation,
        added,
        removal: { files: rewrittenDeletes },
        validation: onlyDeletes ? undefined : validation,
      });
    },
  };
}
