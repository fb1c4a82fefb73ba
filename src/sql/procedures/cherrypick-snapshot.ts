import { cherryPick } from '../../commit/actions/cherry-pick';
import { changeTable } from '../tables';
import { bigint, existingTable, procedure } from './define';
import { snapshotPicked } from './outputs';

export const cherrypickSnapshotProcedure = procedure(
  { table: existingTable, snapshot_id: bigint },
  async ({ table, snapshot_id: snapshotId }, context) =>
    snapshotPicked(snapshotId, await changeTable(table, cherryPick(snapshotId), context)),
);
