import type { Batch, Column } from '../../formats/columns/batch';
import { asDoubles } from '../../formats/columns/doubles';
import { concat, take } from '../../formats/columns/select';
import { comparator } from '../compare';
import { evaluate, storageOf } from '../eval/evaluate';
import { outputOf, type PlanOf, type SortKey } from '../plan/plan';
import type { Attribute } from '../plan/scalar';
import { allRows, BATCH_ROWS, type Run, type Stream } from './stream';

export type RowOrder = (a: number, b: number) => number;

function keyOrder({ expr, descending, nullsFirst }: SortKey, { values, nulls }: Column): RowOrder {
  const sign = descending ? -1 : 1;
  // Doubles compare much faster than bigints, and hold most of them exactly.
  const whole = storageOf(expr.type).startsWith('int') ? asDoubles({ values, nulls }) : undefined;
  const doubles = Number.isSafeInteger(whole?.bound) ? whole!.values : undefined;
  const compare = comparator(expr.type);
  const present: RowOrder = doubles
    ? (a, b) => sign * (doubles[a] - doubles[b])
    : (a, b) => sign * compare(values[a], values[b]);
  if (!nulls) return present;
  const nullSign = nullsFirst ? -1 : 1;
  return (a, b) => (nulls[a] | nulls[b] ? nullSign * (nulls[a] - nulls[b]) : present(a, b));
}

export function rowOrder(keys: readonly SortKey[], layout: readonly Attribute[], batch: Batch): RowOrder {
  const orders = keys.map((key) => keyOrder(key, evaluate(key.expr, layout, batch)));
  if (orders.length === 1) return orders[0];
  return (a, b) => {
    for (const order of orders) {
      const result = order(a, b);
      if (result !== 0) return result;
    }
    return 0;
  };
}

/** The first `limit` rows in order. Equal rows keep their order. */
function leastRows(order: RowOrder, length: number, limit: number): Int32Array {
  if (limit * 4 >= length) return allRows(length).sort(order).subarray(0, limit);
  let kept: number[] = [];
  let worst = -1;
  for (let row = 0; row < length; row++) {
    if (worst >= 0 && order(row, worst) >= 0) continue;
    if (kept.push(row) < 2 * limit + 64) continue;
    kept = kept.sort(order).slice(0, limit);
    worst = kept[limit - 1] ?? -1;
  }
  return Int32Array.from(kept.sort(order).slice(0, limit));
}

export async function* sort(plan: PlanOf<'sort'>, run: Run): Stream {
  const layout = outputOf(plan.input);
  const least = (batch: Batch): Int32Array => leastRows(rowOrder(plan.keys, layout, batch), batch.length, plan.limit);
  let held: Batch[] = [];
  let count = 0;
  for await (const batch of run(plan.input)) {
    held.push(batch);
    count += batch.length;
    if (count < 2 * plan.limit + BATCH_ROWS) continue;
    const all = concat(held, layout.length);
    held = [take(all, least(all))];
    count = held[0].length;
  }
  const all = concat(held.splice(0), layout.length);
  const rows = least(all);
  for (let start = 0; start < rows.length; start += BATCH_ROWS)
    yield take(all, rows.subarray(start, start + BATCH_ROWS));
}
