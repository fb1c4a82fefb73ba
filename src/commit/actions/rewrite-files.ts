import { refuse } from '../../catalog/layout';
import type { DataFile } from '../../spec/files';
import { MAIN_BRANCH } from '../../spec/metadata';
import type { Action } from '../action';
import { isData, isDelete } from '../snapshot/files';
import { headOf } from '../snapshot/history';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';
import { checkLineageHolds, Validation } from '../snapshot/validate';

export interface RewriteFiles extends WriteTarget {
  /** Data files, delete files or both. */
  readonly removed: readonly DataFile[];
  /** Data files and position delete files that give the same rows. */
  readonly added: readonly DataFile[];
  /** Gives the new files the sequence number that was read, so later equality deletes reach them. True if left out. */
  readonly useStartingSequenceNumber?: boolean;
}

/** Compaction: other files, the same rows. */
export function rewriteFiles({ removed, added, useStartingSequenceNumber = true, ...target }: RewriteFiles): Action {
  return {
    name: 'rewrite-files',
    async apply(context) {
      if (removed.length === 0) refuse('A rewrite needs files to replace.');
      if ([isData, isDelete].some((isKind) => added.some(isKind) && !removed.some(isKind))) {
        refuse('A rewrite can add only the kinds of file that it replaces.');
      }
      if (added.some((file) => file.content === 'equality-deletes')) {
        refuse('A rewrite cannot add equality deletes, which would reach newer rows than the old ones did.');
      }
      const read = headOf(context.read, target.branch ?? MAIN_BRANCH);
      // The sequence number of this transaction's own snapshot changes when a race is lost.
      const isSettled = read !== undefined && !context.ownSnapshotIds.has(read.snapshotId);
      const kept = useStartingSequenceNumber && isSettled ? read.sequenceNumber : undefined;
      const validation = await Validation.sinceRead(context, target.branch);
      validation.noDeletesOn(removed, kept === undefined ? isDelete : (file) => file.content === 'position-deletes');
      validation.noOtherVectors(added);
      checkLineageHolds(context, removed);
      return produceSnapshot(context, target, {
        operation: 'replace',
        added,
        sequenceNumberOf: () => kept,
        removal: { files: removed },
        validation,
      });
    },
  };
}
