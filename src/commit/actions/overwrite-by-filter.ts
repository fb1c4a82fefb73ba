import type { Expression } from '../../expr/expression';
import type { DataFile } from '../../spec/files';
import type { Action, ActionContext } from '../action';
import { promoteFilter } from '../promote';
import { rowJudge } from '../snapshot/files';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';
import { type Isolation, Validation } from '../snapshot/validate';

export interface OverwriteOptions extends WriteTarget {
  /** Left out, nothing is validated: the overwrite replaces whatever is there by then. */
  readonly isolation?: Isolation;
}

export async function validateOverwrite(
  context: ActionContext,
  { branch, isolation }: OverwriteOptions,
  isOverwritten: (file: DataFile) => boolean,
): Promise<void> {
  if (isolation === undefined) return;
  const validation = await Validation.sinceRead(context, branch);
  if (isolation === 'serializable') validation.noAddedData(isOverwritten);
  validation.noAddedDeletes(isOverwritten);
  validation.noRemovedData(isOverwritten);
}

/** Replaces the rows that match a filter, which must cover whole files. */
export function overwriteByFilter(
  filter: Expression,
  added: readonly DataFile[],
  options: OverwriteOptions = {},
): Action {
  const removes = filter.op !== 'false';
  const operation = removes === added.length > 0 ? 'overwrite' : removes ? 'delete' : 'append';
  return {
    name: 'overwrite',
    async apply(context) {
      const { metadata } = context.table;
      const removal = { filter: promoteFilter(filter, metadata) };
      await validateOverwrite(context, options, rowJudge(removal.filter, metadata).mightMatch);
      return produceSnapshot(context, options, { operation, added, removal });
    },
  };
}
