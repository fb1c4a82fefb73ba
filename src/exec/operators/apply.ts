// Subqueries that depend on other rows: correlated ones, and recursive ones.
import type { Batch } from '../../formats/columns/batch';
import { take, takeColumn } from '../../formats/columns/select';
import { BergyError } from '../../spec/errors';
import { evaluateAll } from '../eval/evaluate';
import { outputOf, type PlanOf } from '../plan/plan';
import { bucketRows, Grouper } from './grouper';
import { noRows, pairUp, rowsWhere } from './join';
import { allRows, collect, sideBySide, type Run, type Stream } from './stream';

export function tooManyRows(): BergyError {
  return new BergyError('EXECUTION', 'A subquery used as a value returned more than one row.', {
    hint: 'Aggregate its rows, or add LIMIT 1.',
  });
}

export async function* apply(plan: PlanOf<'apply'>, run: Run): Stream {
  const left = await collect(run(plan.left), plan.left);
  if (left.length === 0) return;
  const keys = evaluateAll(plan.keys, outputOf(plan.left), left);
  const grouper = new Grouper(plan.keys.map((key) => key.type));
  const { groups, firstRows } = grouper.add(keys);
  const { size } = grouper;
  const numbers: Batch = { length: size, columns: [{ values: allRows(size), nulls: null }] };
  const stream = run(plan.right, { filled: { slot: plan.slot, batch: sideBySide(numbers, take(keys, firstRows)) } });

  if (plan.type === 'exists') {
    const found = new Uint8Array(size);
    for await (const { length, columns } of stream) {
      for (let row = 0; row < length; row++) found[columns[0].values[row] as number] = 1;
    }
    const answers = takeColumn(
      { values: [false, true], nulls: null },
      groups.map((group) => found[group]),
    );
    yield sideBySide(left, { length: left.length, columns: [answers] });
    return;
  }

  const { length, columns } = await collect(stream, plan.right);
  const right = { length, columns: columns.slice(1) };
  const buckets = bucketRows(Int32Array.from(columns[0].values as number[]), size);
  const count = (group: number): number => buckets.starts[group + 1] - buckets.starts[group];
  if (plan.type === 'scalar') {
    if (groups.some((group) => count(group) > 1)) throw tooManyRows();
    yield sideBySide(
      left,
      take(
        right,
        groups.map((group) => (count(group) ? buckets.rows[buckets.starts[group]] : -1)),
      ),
    );
    return;
  }
  for (const pairs of pairUp(groups, buckets)) yield sideBySide(take(left, pairs.left), take(right, pairs.right));
  if (plan.type === 'inner') return;
  const alone = rowsWhere(
    Uint8Array.from(groups, (group) => Number(count(group) > 0)),
    0,
  );
  yield sideBySide(take(left, alone), take(right, noRows(alone.length)));
}

export async function* recursive(plan: PlanOf<'recursive'>, run: Run): Stream {
  let batch = await collect(run(plan.left), plan.left);
  for (let level = 1; batch.length > 0; level++) {
    if (level > plan.levels) {
      throw new BergyError('EXECUTION', `A recursive query still gave rows after ${plan.levels} levels.`, {
        hint: 'Add a condition that ends the recursion, or MAX RECURSION LEVEL n before the AS.',
      });
    }
    yield batch;
    batch = await collect(run(plan.right, { filled: { slot: plan.slot, batch } }), plan.right);
  }
}
