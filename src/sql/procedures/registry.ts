import { BergyError } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';
import { adviseLayoutProcedure } from './advise-layout';
import { addFilesProcedure } from './add-files';
import { ancestorsOfProcedure } from './ancestors-of';
import { cherrypickSnapshotProcedure } from './cherrypick-snapshot';
import { createChangelogViewProcedure } from './create-changelog-view';
import { computePartitionStatsProcedure, computeTableStatsProcedure } from './compute-stats';
import type { Procedure } from './define';
import { expireSnapshotsProcedure } from './expire-snapshots';
import { fastForwardProcedure } from './fast-forward';
import { mergeBranchProcedure } from './merge-branch';
import { migrateProcedure } from './migrate';
import { publishChangesProcedure } from './publish-changes';
import { registerTableProcedure } from './register-table';
import { removeDroppedFilesProcedure } from './remove-dropped-files';
import { removeOrphanFilesProcedure } from './remove-orphan-files';
import { restoreWarehouseProcedure } from './restore-warehouse';
import { optimizeTableProcedure, rewriteDataFilesProcedure } from './rewrite-data-files';
import { rewriteManifestsProcedure } from './rewrite-manifests';
import { rewritePositionDeleteFilesProcedure } from './rewrite-position-delete-files';
import { rewriteTablePathProcedure } from './rewrite-table-path';
import { rollbackToSnapshotProcedure } from './rollback-to-snapshot';
import { rollbackToTimestampProcedure } from './rollback-to-timestamp';
import { setCurrentSnapshotProcedure } from './set-current-snapshot';
import { upsertProcedure } from './upsert';
import { verifyTableProcedure } from './verify-table';
import { snapshotProcedure } from './snapshot';

export const PROCEDURES: ReadonlyMap<string, Procedure> = new Map([
  ['advise_layout', adviseLayoutProcedure],
  ['add_files', addFilesProcedure],
  ['ancestors_of', ancestorsOfProcedure],
  ['cherrypick_snapshot', cherrypickSnapshotProcedure],
  ['compute_partition_stats', computePartitionStatsProcedure],
  ['compute_table_stats', computeTableStatsProcedure],
  ['create_changelog_view', createChangelogViewProcedure],
  ['expire_snapshots', expireSnapshotsProcedure],
  ['fast_forward', fastForwardProcedure],
  ['merge_branch', mergeBranchProcedure],
  ['optimize_table', optimizeTableProcedure],
  ['migrate', migrateProcedure],
  ['publish_changes', publishChangesProcedure],
  ['register_table', registerTableProcedure],
  ['remove_dropped_files', removeDroppedFilesProcedure],
  ['remove_orphan_files', removeOrphanFilesProcedure],
  ['restore_warehouse', restoreWarehouseProcedure],
  ['rewrite_data_files', rewriteDataFilesProcedure],
  ['rewrite_manifests', rewriteManifestsProcedure],
  ['rewrite_position_delete_files', rewritePositionDeleteFilesProcedure],
  ['rewrite_table_path', rewriteTablePathProcedure],
  ['rollback_to_snapshot', rollbackToSnapshotProcedure],
  ['rollback_to_timestamp', rollbackToTimestampProcedure],
  ['set_current_snapshot', setCurrentSnapshotProcedure],
  ['snapshot', snapshotProcedure],
  ['upsert', upsertProcedure],
  ['verify_table', verifyTableProcedure],
]);

export function findProcedure(name: string): Procedure {
  const found = PROCEDURES.get(name);
  if (found) return found;
  const hint = didYouMean(name, PROCEDURES.keys()) ?? `Bergy has ${[...PROCEDURES.keys()].join(', ')}.`;
  throw new BergyError('ANALYSIS', `There is no procedure named ${name}.`, { hint });
}
