import type { Table } from '../../catalog/table';
import type { TableUpdate } from '../../catalog/updates';
import type { Action } from '../../commit/action';
import { STRING } from '../../exec/types';
import { writePartitionStats } from '../../maintenance/stats/partition-stats';
import { writeTableStats } from '../../maintenance/stats/table-stats';
import { BergyError } from '../../spec/errors';
import { currentSnapshot, snapshotById } from '../../spec/metadata';
import type { PartitionStatisticsFile, Snapshot } from '../../spec/model';
import type { StatementContext, StatementResult } from '../context';
import { rowsResult } from '../result';
import { changeTable, type NamedTable } from '../tables';
import { requireSnapshot } from '../versions';
import { bigint, existingTable, optional, procedure, textArray } from './define';

interface Statistics<File> {
  readonly column: string;
  write(table: Table, snapshot: Snapshot): Promise<File | undefined>;
  update(file: File): TableUpdate;
}

function setStatistics({ snapshotId, statisticsPath }: PartitionStatisticsFile, update: TableUpdate): Action {
  return {
    name: update.action,
    apply({ table: { metadata } }) {
      if (!snapshotById(metadata, snapshotId)) {
        throw new BergyError('COMMIT_CONFLICT', `Snapshot ${snapshotId} expired while its statistics were computed.`);
      }
      return metadata.partitionStatistics.some((file) => file.statisticsPath === statisticsPath) ? [] : [update];
    },
  };
}

/** A table without a snapshot gives no row. */
async function compute<File extends PartitionStatisticsFile>(
  { table: named, snapshot_id: snapshotId }: { table: NamedTable; snapshot_id?: bigint },
  statistics: Statistics<File>,
  context: StatementContext,
): Promise<StatementResult> {
  const paths: string[][] = [];
  const change = async (table: Table): Promise<Action | undefined> => {
    const snapshot = snapshotId === undefined ? currentSnapshot(table.metadata) : requireSnapshot(table, snapshotId);
    const file = snapshot && (await statistics.write(table, snapshot));
    if (!file) return undefined;
    paths.push([file.statisticsPath]);
    return setStatistics(file, statistics.update(file));
  };
  await changeTable(named, change, context);
  return rowsResult({ [statistics.column]: STRING }, paths);
}

export const computeTableStatsProcedure = procedure(
  { table: existingTable, snapshot_id: optional(bigint), columns: optional(textArray) },
  (args, context) =>
    compute(
      args,
      {
        column: 'statistics_file',
        write: (table, snapshot) => writeTableStats(table, snapshot, args.columns, context.job),
        update: (statistics) => ({ action: 'set-statistics', statistics }),
      },
      context,
    ),
);

export const computePartitionStatsProcedure = procedure(
  { table: existingTable, snapshot_id: optional(bigint) },
  (args, context) =>
    compute(
      args,
      {
        column: 'partition_statistics_file',
        write: (table, snapshot) => writePartitionStats(table, snapshot, context.job),
        update: (partitionStatistics) => ({ action: 'set-partition-statistics', partitionStatistics }),
      },
      context,
    ),
);
