// Moving main to a snapshot that exists. No snapshot is made, and the schema stays as it is.
import { BergyError, refuse } from '../../spec/errors';
import { ancestorsOf, currentSnapshot, MAIN_BRANCH } from '../../spec/metadata';
import type { Action } from '../action';
import { isAncestor, moveBranch, refIn, snapshotIn } from '../refs';

/** Takes any snapshot, by its id or by the name of a ref. */
export function setCurrentSnapshot(target: bigint | string): Action {
  return {
    name: 'set-current-snapshot',
    apply({ table: { metadata } }) {
      const { snapshotId } = typeof target === 'string' ? refIn(metadata, target) : snapshotIn(metadata, target);
      return moveBranch(metadata, MAIN_BRANCH, snapshotId);
    },
  };
}

export function rollbackToSnapshot(snapshotId: bigint): Action {
  return {
    name: 'rollback',
    apply({ table: { metadata } }) {
      snapshotIn(metadata, snapshotId);
      if (!isAncestor(metadata, snapshotId, currentSnapshot(metadata)?.snapshotId)) {
        refuse(
          `Cannot roll back to snapshot ${snapshotId}: it is not an ancestor of the current one.`,
          'set_current_snapshot takes any snapshot.',
        );
      }
      return moveBranch(metadata, MAIN_BRANCH, snapshotId);
    },
  };
}

/** Goes back to the newest ancestor that was made strictly before the time. */
export function rollbackToTime(timestampMs: number): Action {
  return {
    name: 'rollback',
    apply({ table: { metadata } }) {
      const ancestors = ancestorsOf(metadata, currentSnapshot(metadata));
      const earlier = ancestors.filter((snapshot) => snapshot.timestampMs < timestampMs);
      const [newest] = earlier.sort((a, b) => b.timestampMs - a.timestampMs);
      if (newest) return moveBranch(metadata, MAIN_BRANCH, newest.snapshotId);
      const oldest = ancestors.at(-1);
      throw new BergyError('NOT_FOUND', 'The current snapshot has no ancestor from before that time.', {
        hint: oldest && `The oldest is from ${new Date(oldest.timestampMs).toISOString()}.`,
      });
    },
  };
}
