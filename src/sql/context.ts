import type { Catalog } from '../catalog/catalog';
import type { Namespace, Table } from '../catalog/table';
import type { Holder } from '../commit/in-use';
import type { OnStep } from '../commit/steps';
import type { Transaction } from '../commit/transaction';
import type { Field } from '../exec/types';
import type { Batch } from '../formats/columns/batch';
import type { Preview } from '../inspect/api/preview';
import type { RecordedScan } from '../inspect/trace/scan';
import type { Workload } from '../maintenance/advisor/workload';
import type { Job } from '../runtime/job';
import type { View } from './views/view';

/** What lies between `BEGIN` and its `COMMIT` or `ROLLBACK`. */
export interface OpenTransaction {
  /** Each table as it was first read, by `tableKey`, so that reads repeat and validation starts from there. */
  readonly reads: Map<string, Table>;
  /** Keeps an expiry in another tab from deleting their files. */
  readonly holder?: Holder;
  /** Set by the first change. */
  writes?: Transaction;
}

/** What a session keeps between statements. */
export interface SessionState {
  readonly catalogs: Map<string, Catalog>;
  catalog: string;
  namespace: Namespace;
  /** Values given with `SET`. */
  readonly settings: Map<string, string>;
  /** Temporary views, by `viewKey`. */
  readonly views: Map<string, View>;
  transaction?: OpenTransaction;
}

/** What one statement runs with. */
export interface StatementContext {
  readonly state: SessionState;
  readonly job: Job;
  readonly onStep?: OnStep;
  /** Told of each scan once it is planned. */
  readonly onScan?: (scan: RecordedScan) => void;
  /** The filters of past queries, for the layout advisor. */
  readonly workload?: Workload;
}

export interface StatementResult {
  readonly fields: readonly Field[];
  readonly batches: readonly Batch[];
  /** What a statement without rows did, in a sentence. */
  readonly message?: string;
  /** What a dry run would have done. */
  readonly preview?: Preview;
}
