import { refuse } from '../../spec/errors';
import type { Action } from '../action';
import { checkNotTag, isAncestor, moveBranch, refIn } from '../refs';

/** Moves `branch` up to the ref `to`, of which it must be an ancestor. A missing branch is created. */
export function fastForward(branch: string, to: string): Action {
  return {
    name: 'fast-forward',
    apply({ table: { metadata } }) {
      const { snapshotId } = refIn(metadata, to);
      if (branch === '') refuse('The name of a branch cannot be empty.');
      checkNotTag(metadata, branch);
      const head = metadata.refs.get(branch);
      if (head && !isAncestor(metadata, head.snapshotId, snapshotId)) {
        refuse(
          `Cannot fast-forward ${branch}: it is not an ancestor of ${to}.`,
          'merge_branch can merge branches that have diverged.',
        );
      }
      return moveBranch(metadata, branch, snapshotId);
    },
  };
}
