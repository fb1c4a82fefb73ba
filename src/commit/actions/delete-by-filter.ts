import type { Table } from '../../catalog/table';
import type { Expression } from '../../expr/expression';
import { createMeter, type Job } from '../../runtime/job';
import { matchesEveryRow, planScan } from '../../scan/plan';
import { currentSchema, MAIN_BRANCH } from '../../spec/metadata';
import type { Action } from '../action';
import { promoteFilter } from '../promote';
import { headOf } from '../snapshot/history';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';

/** Whether every file that may hold a matching row holds nothing else, so that `deleteByFilter` can do the job. */
export async function canDeleteByFilter(
  table: Table,
  filter: Expression,
  job: Job,
  branch: string = MAIN_BRANCH,
): Promise<boolean> {
  if (filter.op === 'true' || filter.op === 'false') return true;
  const request = { snapshot: headOf(table.metadata, branch), schema: currentSchema(table.metadata), filter };
  // No file is read, so this plan must not count among the statement's scans.
  const plan = await planScan(table, request, { ...job, meter: createMeter() });
  return plan.tasks.every((task) => matchesEveryRow(plan, task));
}

/** Removes whole files, and touches only metadata. The filter is applied afresh to whatever has been committed. */
export function deleteByFilter(filter: Expression, target: WriteTarget = {}): Action {
  return {
    name: 'delete',
    apply(context) {
      const removal = { filter: promoteFilter(filter, context.table.metadata) };
      return produceSnapshot(context, target, { operation: 'delete', removal });
    },
  };
}
