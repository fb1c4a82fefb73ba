import type { Batch } from '../../formats/columns/batch';
import { takeColumn } from '../../formats/columns/select';
import { evaluateAll, selectRows } from '../eval/evaluate';
import { and } from '../plan/build';
import { splitJoinCondition } from '../plan/join-keys';
import { idsOf, outputOf, type PlanOf } from '../plan/plan';
import type { Attribute } from '../plan/scalar';
import { columnsOf } from '../plan/walk';
import { bucketRows, Grouper, type Buckets } from './grouper';
import { keyFilter } from './key-filter';
import { BATCH_ROWS, collect, type Run, type Stream } from './stream';

/** Row `left[i]` goes with row `right[i]`. -1 stands for no row. */
export interface Pairs {
  readonly left: Int32Array;
  readonly right: Int32Array;
}

function countPairs(groups: Int32Array, starts: Int32Array): number {
  let count = 0;
  for (let row = 0; row < groups.length; row++)
    if (groups[row] >= 0) count += starts[groups[row] + 1] - starts[groups[row]];
  return count;
}

/** Fills `pairs` from where `cursor` stands: a row, and how many of its partners it has had. */
function fillPairs({ left, right }: Pairs, groups: Int32Array, { starts, rows }: Buckets, cursor: number[]): void {
  let [row, done] = cursor;
  for (let count = 0; count < left.length;) {
    const group = groups[row];
    if (group < 0 || starts[group] + done === starts[group + 1]) {
      row++;
      done = 0;
      continue;
    }
    left[count] = row;
    right[count++] = rows[starts[group] + done++];
  }
  cursor[0] = row;
  cursor[1] = done;
}

/** Pairs each row with every row in its group's bucket, a bounded number at a time. */
export function* pairUp(groups: Int32Array, buckets: Buckets): Iterable<Pairs> {
  const cursor = [0, 0];
  for (let remaining = countPairs(groups, buckets.starts); remaining > 0; remaining -= BATCH_ROWS) {
    const size = Math.min(remaining, BATCH_ROWS);
    const pairs = { left: new Int32Array(size), right: new Int32Array(size) };
    fillPairs(pairs, groups, buckets, cursor);
    yield pairs;
  }
}

function mark(marks: Uint8Array, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) marks[rows[i]] = 1;
}

function markPaired(marks: Uint8Array, groups: Int32Array, starts: Int32Array): void {
  for (let row = 0; row < groups.length; row++)
    if (groups[row] >= 0 && starts[groups[row] + 1] > starts[groups[row]]) marks[row] = 1;
}

export function rowsWhere(marks: Uint8Array, wanted: 0 | 1): Int32Array {
  const rows = new Int32Array(marks.length);
  let count = 0;
  for (let row = 0; row < marks.length; row++) if (marks[row] === wanted) rows[count++] = row;
  return rows.subarray(0, count);
}

export function noRows(length: number): Int32Array {
  return new Int32Array(length).fill(-1);
}

export async function* join(plan: PlanOf<'join'>, run: Run): Stream {
  const { type } = plan;
  const [leftLayout, rightLayout, output] = [outputOf(plan.left), outputOf(plan.right), outputOf(plan)];
  const { keys, others } = splitJoinCondition(plan.condition, idsOf(plan.left), idsOf(plan.right));
  const residual = others.length > 0 ? and(others) : undefined;
  const residualLayout = [...columnsOf(others).values()];
  const onlyTests = type === 'semi' || type === 'anti';
  const dropsUnmatched = type === 'inner' || type === 'semi' || type === 'right';

  const built = await collect(run(plan.right), plan.right);
  if (built.length === 0 && dropsUnmatched) return;
  const grouper = new Grouper(keys.map((key) => key.right.type));
  const builtKeys = evaluateAll(
    keys.map((key) => key.right),
    rightLayout,
    built,
  );
  const { groups, firstRows } = grouper.add(builtKeys);
  builtKeys.columns.forEach(({ nulls }, i) => {
    if (nulls && !keys[i].nullSafe) for (const row of rowsWhere(nulls, 1)) groups[row] = -1;
  });
  const buckets = bucketRows(groups, grouper.size);
  const keyRows = dropsUnmatched ? firstRows.filter((row) => groups[row] >= 0) : [];
  const keyFilters = keys.flatMap(
    ({ left, nullSafe }, i) =>
      (nullSafe ? undefined : keyFilter(left, keyRows.length, () => takeColumn(builtKeys.columns[i], keyRows))) ?? [],
  );
  const builtMatched = new Uint8Array(built.length);

  const leftAt = new Map(leftLayout.map(({ id }, i) => [id, i]));
  const rightAt = new Map(rightLayout.map(({ id }, i) => [id, i]));
  const assemble = (wanted: readonly Attribute[], batch: Batch, pairs: Pairs): Batch => ({
    length: pairs.left.length,
    columns: wanted.map(({ id }) =>
      leftAt.has(id)
        ? takeColumn(batch.columns[leftAt.get(id)!], pairs.left)
        : takeColumn(built.columns[rightAt.get(id)!], pairs.right),
    ),
  });

  for await (const batch of run(plan.left, { keyFilters })) {
    const found = grouper.find(
      evaluateAll(
        keys.map((key) => key.left),
        leftLayout,
        batch,
      ),
    );
    const matched = new Uint8Array(batch.length);
    if (onlyTests && !residual) {
      markPaired(matched, found, buckets.starts);
    } else {
      for (let pairs of pairUp(found, buckets)) {
        if (residual) {
          const kept = selectRows(residual, residualLayout, assemble(residualLayout, batch, pairs));
          const { left, right } = pairs;
          pairs = { left: kept.map((i) => left[i]), right: kept.map((i) => right[i]) };
        }
        if (type !== 'inner' && type !== 'right') mark(matched, pairs.left);
        if (type === 'right' || type === 'full') mark(builtMatched, pairs.right);
        if (!onlyTests) yield assemble(output, batch, pairs);
      }
    }
    if (type === 'inner' || type === 'right') continue;
    const left = rowsWhere(matched, type === 'semi' ? 1 : 0);
    yield assemble(output, batch, { left, right: noRows(left.length) });
  }

  if (type !== 'right' && type !== 'full') return;
  const right = rowsWhere(builtMatched, 0);
  const none = { length: 0, columns: leftLayout.map(() => ({ values: [], nulls: null })) };
  yield assemble(output, none, { left: noRows(right.length), right });
}
