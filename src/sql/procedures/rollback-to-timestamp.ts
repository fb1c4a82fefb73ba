import { rollbackToTime } from '../../commit/actions/set-snapshot';
import { changeTable } from '../tables';
import { existingTable, procedure, timestampMs } from './define';
import { mainMoved } from './outputs';

export const rollbackToTimestampProcedure = procedure(
  { table: existingTable, timestamp: timestampMs },
  async (args, context) => mainMoved(await changeTable(args.table, rollbackToTime(args.timestamp), context)),
);
