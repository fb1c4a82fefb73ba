import type { Catalog } from '../catalog/catalog';
import type { Namespace } from '../catalog/table';
import type { OnStep } from '../commit/steps';
import type { Field } from '../exec/types';
import type { Batch } from '../formats/columns/batch';
import type { Job } from '../runtime/job';

/** What a session keeps between statements. */
export interface SessionState {
  readonly catalogs: Map<string, Catalog>;
  catalog: string;
  namespace: Namespace;
  /** Values given with `SET`. */
  readonly settings: Map<string, string>;
}

/** What one statement runs with. */
export interface StatementContext {
  readonly state: SessionState;
  readonly job: Job;
  readonly onStep?: OnStep;
}

export interface StatementResult {
  readonly fields: readonly Field[];
  readonly batches: readonly Batch[];
  /** What a statement without rows did, in a sentence. */
  readonly message?: string;
}
