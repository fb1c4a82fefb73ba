import { cherryPick, stagedSnapshot } from '../../commit/actions/cherry-pick';
import { changeTable } from '../tables';
import { existingTable, procedure, text } from './define';
import { snapshotPicked } from './outputs';

export const publishChangesProcedure = procedure({ table: existingTable, wap_id: text }, async (args, context) => {
  const { snapshotId } = stagedSnapshot(args.table.table.metadata.snapshots, args.wap_id);
  return snapshotPicked(snapshotId, await changeTable(args.table, cherryPick(snapshotId), context));
});
