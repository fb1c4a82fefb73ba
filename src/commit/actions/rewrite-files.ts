import { refuse } from '../../spec/errors';
import type { DataFile } from '../../spec/files';
import { MAIN_BRANCH, specById } from '../../spec/metadata';
import { isUnpartitioned } from '../../spec/partition';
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
  /** For added files that are to have an older one still. */
  readonly sequenceNumbers?: ReadonlyMap<DataFile, bigint>;
}

/** Compaction: other files, the same rows. */
export function rewriteFiles(rewrite: RewriteFiles): Action {
  const { removed, added, useStartingSequenceNumber = true, sequenceNumbers, ...target } = rewrite;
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
      // An equality delete reaches older files of its own spec, or of any if that has no partitions.
      const reachesAdded = ({ content, specId }: DataFile): boolean =>
        content === 'equality-deletes' &&
        kept !== undefined &&
        (isUnpartitioned(specById(context.table.metadata, specId)) || added.every((file) => file.specId === specId));
      validation.noDeletesOn(removed, (file) => isDelete(file) && !reachesAdded(file));
      validation.noOtherVectors(added);
      checkLineageHolds(context, removed);
      return produceSnapshot(context, target, {
        operation: 'replace',
        added,
        sequenceNumberOf: (file) => (kept === undefined ? undefined : (sequenceNumbers?.get(file) ?? kept)),
        removal: { files: removed },
        validation,
      });
    },
  };
}
