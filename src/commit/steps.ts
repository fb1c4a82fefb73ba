// What a commit did, as plain data.
import type { TableIdentifier } from '../catalog/table';
import type { TableCommit } from '../catalog/updates';

export type CheckName =
  /** No data file that may match the filter was added. */
  | 'added-data'
  /** No delete file that may match the filter was added. */
  | 'added-deletes'
  /** No data file that may match the filter was removed. */
  | 'removed-data'
  /** No new delete applies to a data file that this commit replaces. */
  | 'deletes-on-replaced'
  /** Every file that this commit removes is still live. */
  | 'still-live'
  /** No data file that this commit's deletes point at was removed. */
  | 'referenced-exist'
  /** No deletion vector was added for a data file that this commit also gives one. */
  | 'added-vectors';

export interface Conflict {
  /** The other commit, where it is known. */
  readonly snapshotId?: bigint;
  readonly files: readonly string[];
}

export interface CheckRecord {
  readonly check: CheckName;
  /** The snapshots committed by others that the check examined. */
  readonly snapshotIds: readonly bigint[];
  /** Empty when the check passed. */
  readonly conflicts: readonly Conflict[];
}

export type StepDetail =
  /** The table was read: first by the statement, and then by each attempt. */
  | { readonly kind: 'read'; readonly metadataLocation: string; readonly snapshotId?: bigint }
  /** The statement wrote its data and delete files. */
  | { readonly kind: 'write'; readonly files: readonly string[] }
  /** A Hive table's folder gained or lost files, which every reader sees at once. */
  | { readonly kind: 'folder'; readonly change: 'added' | 'deleted'; readonly files: readonly string[] }
  | { readonly kind: 'validate'; readonly checks: readonly CheckRecord[] }
  /** The manifests and manifest lists are written, and the swap comes next. */
  | ({ readonly kind: 'prepare'; readonly actions: readonly string[]; readonly files: readonly string[] } & TableCommit)
  | { readonly kind: 'swap'; readonly outcome: 'won'; readonly metadataLocation: string }
  | { readonly kind: 'swap'; readonly outcome: 'lost' | 'unknown'; readonly reason: string }
  | { readonly kind: 'retry'; readonly waitMs: number }
  /** The work was given up, and these files of its own were deleted. */
  | { readonly kind: 'abort'; readonly reason: string; readonly files: readonly string[] };

export type CommitStep = StepDetail & {
  readonly catalog: string;
  readonly table: TableIdentifier;
  /** From 1. Steps before the first attempt have 0. */
  readonly attempt: number;
  readonly timestampMs: number;
};

/**
 * Awaited after each step, with no lock held. Throwing fails the commit, unless its outcome is already settled.
 */
export type OnStep = (step: CommitStep) => void | Promise<void>;
