import { execute } from '../../exec/operators/execute';
import { collect } from '../../exec/operators/stream';
import { FRAGMENT_SLOT } from '../../exec/optimize/fragments';
import type { Plan } from '../../exec/plan/plan';
import { buffersOf, type Batch } from '../../formats/columns/batch';
import type { Task } from '../../runtime/task';
import { decodeSplit, type Split } from '../../scan/split';

export function runFragment(plan: Plan, batch: Batch): Promise<Batch> {
  return collect(execute(plan, { slots: new Map([[FRAGMENT_SLOT, batch]]) }), plan);
}

export interface FragmentInput {
  readonly split: Split;
  readonly plan: Plan;
}

/** Decodes a row group, and filters, projects or aggregates it in the same worker. */
export const fragmentTask: Task<FragmentInput, Batch> = {
  name: 'scan-fragment',
  run: async ({ split, plan }) => runFragment(plan, await decodeSplit(split)),
  transfers: buffersOf,
};
