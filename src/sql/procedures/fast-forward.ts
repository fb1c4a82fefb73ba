import { fastForward } from '../../commit/actions/fast-forward';
import { changeTable } from '../tables';
import { existingTable, procedure, text } from './define';
import { branchMoved } from './outputs';

export const fastForwardProcedure = procedure(
  { table: existingTable, branch: text, to: text },
  async ({ table, branch, to }, context) =>
    branchMoved(branch, await changeTable(table, fastForward(branch, to), context)),
);
