// A query's rows for a writer.
import type { RowSource } from '../../commit/write/data-files';
import { buffersOfPieces, divide, type Division, type Piece } from '../../commit/write/divide';
import type { Plan } from '../../exec/plan/plan';
import type { Job } from '../../runtime/job';
import type { Task } from '../../runtime/task';
import { fragmentTask, type FragmentInput } from '../query/fragment-task';
import type { Planner } from '../query/planner';

export const divideFragmentTask: Task<{ readonly input: FragmentInput; readonly division: Division }, Piece[]> = {
  name: 'divide-fragment',
  run: async ({ input, division }) => divide(division, await fragmentTask.run(input, undefined)),
  transfers: buffersOfPieces,
};

/** Where the query only filters and projects a table, the workers that scan it also divide its rows. */
export function queriedRows(planner: Planner, plan: Plan, { codecs, signal }: Job): RowSource {
  return (division) =>
    planner.stream(plan, (input, transfer) =>
      codecs.run(divideFragmentTask, { input, division }, { signal, transfer }),
    );
}
