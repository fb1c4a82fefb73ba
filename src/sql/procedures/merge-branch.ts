import { mergeBranch } from '../../commit/actions/merge-branch';
import { MAIN_BRANCH } from '../../spec/metadata';
import { changeTable } from '../tables';
import { existingTable, optional, procedure, text } from './define';
import { branchMoved } from './outputs';

export const mergeBranchProcedure = procedure(
  { table: existingTable, branch: text, into: optional(text) },
  async ({ table, branch, into = MAIN_BRANCH }, context) =>
    branchMoved(into, await changeTable(table, mergeBranch(branch, into), context)),
);
