import { append } from '../../commit/actions/append';
import { writeDataFiles } from '../../commit/write/data-files';
import { textKernel } from '../../exec/cast/to-text';
import { executionError } from '../../exec/errors';
import type { Stream } from '../../exec/operators/stream';
import type { Field } from '../../exec/types';
import { rowAt } from '../../formats/columns/batch';
import { take } from '../../formats/columns/select';
import { BergyError } from '../../spec/errors';
import type { Value } from '../../spec/values';
import type { Merge } from '../ast/dml';
import type { StatementContext, StatementResult } from '../context';
import { done } from '../result';
import { withWrite } from '../tables';
import { planMerge, type MergePlan } from './merge-plan';
import { rowsText } from './message';
import { RemovedRows } from './positions';
import { RowChanger } from './row-change';

type Counts = Record<'insert' | 'update' | 'delete', number>;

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
  counts: Counts,
): Stream {
  const actions = clauses.map(({ action: { kind } }) => (kind === 'insert-row' ? 'insert' : kind));
  const matched = new RemovedRows();
  for await (const batch of changer.planner.stream(plan)) {
    const [files, positions, indexes] = batch.columns;
    const written: number[] = [];
    for (let row = 0; row < batch.length; row++) {
      const action: keyof Counts | undefined = actions[indexes.values[row] as number];
      if (action !== 'insert') {
        const [file, position] = [files.values[row] as string, Number(positions.values[row])];
        if (matchesOnce && !matched.add(file, position)) throw matchedTwice(keys, rowAt(batch, row).slice(3));
        if (action === undefined || !changer.removed.add(file, position)) continue;
      }
      counts[action]++;
      if (action !== 'delete') written.push(row);
    }
    yield take({ length: batch.length, columns: batch.columns.slice(3 + keys.length) }, written);
  }
}

export async function runMerge(merge: Merge, context: StatementContext): Promise<StatementResult> {
  if (merge.schemaEvolution) {
    throw new BergyError('UNSUPPORTED', 'Bergy lacks MERGE WITH SCHEMA EVOLUTION.', {
      hint: 'Add the columns with ALTER TABLE first.',
    });
  }
  const counts = { insert: 0, update: 0, delete: 0 };
  await withWrite(merge.table.parts, merge.table.at, context, async (target) => {
    const changer = await RowChanger.open(merge, target, context);
    const planned = planMerge(merge, target.schema.fields, changer);
    const rows = applyClauses(merge, planned, changer, counts);
    if (merge.clauses.some((clause) => clause.when !== 'not-matched'))
      return changer.write('merge', rows, planned.condition);
    // As in Spark, a merge that only inserts is an append.
    return append(await writeDataFiles(target.table, rows, context.job), {
      branch: target.branch,
      wapId: target.wapId,
    });
  });
  return done(
    `Inserted ${rowsText(counts.insert)}, updated ${rowsText(counts.update)} and deleted ${rowsText(counts.delete)}.`,
  );
}
