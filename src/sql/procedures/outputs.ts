// The results that several procedures share.
import type { Table } from '../../catalog/table';
import { LONG, STRING } from '../../exec/types';
import { MAIN_BRANCH } from '../../spec/metadata';
import type { StatementResult } from '../context';
import { rowsResult } from '../result';
import type { Changed } from '../tables';

function headId({ metadata }: Table, branch = MAIN_BRANCH): bigint | null {
  return metadata.refs.get(branch)?.snapshotId ?? null;
}

export function mainMoved({ before, table }: Changed): StatementResult {
  return rowsResult({ previous_snapshot_id: LONG, current_snapshot_id: LONG }, [[headId(before), headId(table)]]);
}

export function snapshotPicked(snapshotId: bigint, { table }: Changed): StatementResult {
  return rowsResult({ source_snapshot_id: LONG, current_snapshot_id: LONG }, [[snapshotId, headId(table)]]);
}

export function branchMoved(branch: string, { before, table }: Changed): StatementResult {
  const columns = { branch_updated: STRING, previous_ref: LONG, updated_ref: LONG };
  return rowsResult(columns, [[branch, headId(before, branch), headId(table, branch)]]);
}
