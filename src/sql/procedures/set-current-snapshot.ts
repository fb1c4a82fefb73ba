import { setCurrentSnapshot } from '../../commit/actions/set-snapshot';
import { BergyError } from '../../spec/errors';
import { changeTable } from '../tables';
import { bigint, existingTable, optional, procedure, text } from './define';
import { mainMoved } from './outputs';

export const setCurrentSnapshotProcedure = procedure(
  { table: existingTable, snapshot_id: optional(bigint), ref: optional(text) },
  async ({ table, snapshot_id: snapshotId, ref }, context) => {
    const target = snapshotId ?? ref;
    if (target === undefined || (snapshotId !== undefined && ref !== undefined)) {
      throw new BergyError('ANALYSIS', 'set_current_snapshot takes exactly one of snapshot_id and ref.');
    }
    return mainMoved(await changeTable(table, setCurrentSnapshot(target), context));
  },
);
