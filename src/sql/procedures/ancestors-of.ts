import { LONG } from '../../exec/types';
import { ancestorsOf, currentSnapshot } from '../../spec/metadata';
import { rowsResult } from '../result';
import { requireSnapshot } from '../versions';
import { bigint, existingTable, optional, procedure } from './define';

export const ancestorsOfProcedure = procedure(
  { table: existingTable, snapshot_id: optional(bigint) },
  async ({ table: { table }, snapshot_id: snapshotId }) => {
    const start = snapshotId === undefined ? currentSnapshot(table.metadata) : requireSnapshot(table, snapshotId);
    const rows = ancestorsOf(table.metadata, start).map((each) => [each.snapshotId, BigInt(each.timestampMs)]);
    return rowsResult({ snapshot_id: LONG, timestamp: LONG }, rows);
  },
);
