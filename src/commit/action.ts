import type { Table } from '../catalog/table';
import type { TableUpdate } from '../catalog/updates';
import type { Job } from '../runtime/job';
import type { TableMetadata } from '../spec/model';
import type { CheckRecord } from './steps';

export interface ActionContext {
  /** The table to build on: the newest version, with the transaction's earlier actions applied. */
  readonly table: Table;
  /** The table as the statement saw it. Validation examines what others have committed since. */
  readonly read: TableMetadata;
  /** The snapshots that this transaction has made, which never conflict with it. */
  readonly ownSnapshotIds: ReadonlySet<bigint>;
  /** The id for the action's snapshot. It is the same on every attempt. */
  readonly snapshotId: bigint;
  readonly attempt: number;
  readonly job: Job;
  record(check: CheckRecord): void;
}

/**
 * One change to a table. It edits nothing: it returns updates, from which the requirements follow. After a lost
 * race it is applied again to the newer table, so it keeps no state.
 */
export interface Action {
  readonly name: string;
  apply(context: ActionContext): readonly TableUpdate[] | Promise<readonly TableUpdate[]>;
}
