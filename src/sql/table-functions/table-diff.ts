import { diffTable } from '../../inspect/diff/present';
import { versionArgument, type TableFunction } from './define';

export const tableDiff: TableFunction = {
  parameters: ['from', 'to'],
  open: (table, [from, to]) => ({
    computed: diffTable(table, {
      from: versionArgument(table, 'from', from).snapshot,
      to: versionArgument(table, 'to', to).snapshot!,
    }),
  }),
};
