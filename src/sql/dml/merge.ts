import { append } from '../../commit/actions/append';
import { writeDataFiles } from '../../commit/write/data-files';
import { textKernel } from '../../exec/cast/to-text';
import { executionError } from '../../exec/errors';
import type { Stream } from '../../exec/operators/stream';
import type { Field } from '../../exec/types';
import { rowAt } from '../../formats/columns/batch';
import { take } from '../../formats/columns/select';
import type { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import type { Merge } from '../ast/dml';
import type { StatementContext, StatementResult } from '../context';
import { done } from '../result';
import { withWrite } from '../tables';
import { MergeCounts } from './merge-counts';
import { onlyInserts, planMerge, type MergePlan } from './merge-plan';
import { evolveSchema } from './merge-schema';
import { RemovedRows } from './positions';
import { RowChanger } from './row-change';

function matchedTwice(keys: readonly Field[], values: readonly Value[]): BergyError {
  const named = keys.map(
    ({ name, type }, i) => `${name} = ${values[i] === null ? 'NULL' : textKernel(type)(values[i])}`,
  );
  return executionError(
    `More than one source row matches ${keys.length > 0 ? `the target row with ${named.join(' and ')}` : 'a target row'}.`,
    'Give the source one row for each key, with GROUP BY or row_number().',
  );
}

/** Carries out each row's clause: marks the old row as removed, and passes on the new one. */
async function* applyClauses(
  { clauses }: Merge,
  { plan, keys, matchesOnce }: MergePlan,
  changer: RowChanger,
  counts: MergeCounts,
): Stream {
  const actions = clauses.map(({ action: { kind } }) => (kind === 'insert-row' ? 'insert' : kind));
  const matched = new RemovedRows();
  for await (const batch of changer.planner.stream(plan)) {
    const [files, positions, indexes] = batch.columns;
    const written: number[] = [];
    for (let row = 0; row < batch.length; row++) {
      const clause = indexes.values[row] as number;
      const action = clause < 0 ? undefined : actions[clause];
      if (action !== 'insert') {
        const [file, position] = [files.values[row] as string, Number(positions.values[row])];
        if (matchesOnce && !matched.add(file, position)) throw matchedTwice(keys, rowAt(batch, row).slice(3));
        changer.examined.add(file);
        if (action === undefined || !changer.removed.add(file, position)) continue;
      }
      counts.add(clause);
      if (action !== 'delete') written.push(row);
    }
    yield take({ length: batch.length, columns: batch.columns.slice(3 + keys.length) }, written);
  }
}

export async function runMerge(merge: Merge, context: StatementContext): Promise<StatementResult> {
  const counts = new MergeCounts(merge.clauses);
  await withWrite(merge.table.parts, merge.table.at, context, async (read) => {
    const { target, actions } = merge.schemaEvolution
      ? await evolveSchema(merge, read, context)
      : { target: read, actions: [] };
    const { table, branch, wapId, schema } = target;
    const changer = await RowChanger.open(merge, target, context, read);
    changer.examinesAll = merge.clauses.some((clause) => clause.when === 'not-matched-by-source');
    const planned = planMerge(merge, schema.fields, changer);
    const rows = applyClauses(merge, planned, changer, counts);
    const write = onlyInserts(merge)
      ? append(await writeDataFiles(table, rows, context.job), { branch, wapId })
      : await changer.write('merge', rows, planned.condition, (copied) => counts.summary(copied));
    return [...actions, write];
  });
  return done(counts.message());
}
