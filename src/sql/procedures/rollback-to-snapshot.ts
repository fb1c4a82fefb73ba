import { rollbackToSnapshot } from '../../commit/actions/set-snapshot';
import { changeTable } from '../tables';
import { bigint, existingTable, procedure } from './define';
import { mainMoved } from './outputs';

export const rollbackToSnapshotProcedure = procedure(
  { table: existingTable, snapshot_id: bigint },
  async (args, context) => mainMoved(await changeTable(args.table, rollbackToSnapshot(args.snapshot_id), context)),
);
