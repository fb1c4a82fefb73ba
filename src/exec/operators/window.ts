import { columnOf, valueAt, type Column } from '../../formats/columns/batch';
import { take, takeColumn } from '../../formats/columns/select';
import { evaluate, evaluateAll } from '../eval/evaluate';
import { outputOf, type PlanOf, type WindowCall } from '../plan/plan';
import { aggregateOver } from './frame-aggregate';
import { boundRows, spansOf, type Spans, type WindowRows } from './frames';
import { bucketRows, Grouper } from './grouper';
import { rowOrder } from './sort';
import { collect, type Run, type Stream } from './stream';

type CallOf<Kind> = WindowCall & { readonly kind: Kind };

function tile(index: number, size: number, buckets: number): number {
  const small = Math.floor(size / buckets);
  const inLarge = (size % buckets) * (small + 1);
  return (
    1 + (index < inLarge ? Math.floor(index / (small + 1)) : (size % buckets) + Math.floor((index - inLarge) / small))
  );
}

function rank({ name, buckets }: CallOf<'rank'>, { batch, partitions, peers }: WindowRows): Column {
  const values =
    name === 'percent_rank' || name === 'cume_dist' ? new Float64Array(batch.length) : new Int32Array(batch.length);
  for (let row = 0; row < batch.length; row++) {
    const first = partitions.start[row];
    const size = partitions.end[row] - first;
    const before = peers.start[row] - first;
    if (name === 'row_number') values[row] = row - first + 1;
    else if (name === 'rank') values[row] = before + 1;
    else if (name === 'dense_rank')
      values[row] = row === first ? 1 : values[row - 1] + Number(peers.start[row] === row);
    else if (name === 'percent_rank') values[row] = size > 1 ? before / (size - 1) : 0;
    else if (name === 'cume_dist') values[row] = (peers.end[row] - first) / size;
    else values[row] = tile(row - first, size, buckets);
  }
  return { values, nulls: null };
}

/** Finds the nth row of a span, from its end if `n` is negative, counting only rows that are not skipped. */
function nthFinder(length: number, skipped: Uint8Array | null): (start: number, end: number, n: number) => number {
  const countBefore = new Int32Array(length + 1);
  const counted = new Int32Array(length);
  for (let row = 0; row < length; row++) {
    counted[countBefore[row]] = row;
    countBefore[row + 1] = countBefore[row] + 1 - (skipped?.[row] ?? 0);
  }
  return (start, end, n) => {
    const index = n > 0 ? countBefore[start] + n - 1 : countBefore[end] + n;
    return index >= countBefore[start] && index < countBefore[end] ? counted[index] : -1;
  };
}

function otherRow(call: CallOf<'shift' | 'nth'>, frames: Spans, { batch, layout }: WindowRows): Column {
  const { offset } = call;
  const values = evaluate(call.args[0], layout, batch);
  const nth = nthFinder(batch.length, call.ignoreNulls ? values.nulls : null);
  const rows = frames.start.map((start, row) => {
    if (call.kind === 'nth') return nth(start, frames.end[row], offset);
    return offset === 0 ? row : offset > 0 ? nth(row + 1, frames.end[row], offset) : nth(start, row, offset);
  });
  if (call.args.length === 1) return takeColumn(values, rows);
  const defaults = evaluate(call.args[1], layout, batch);
  return columnOf(Array.from(rows, (from, row) => (from < 0 ? valueAt(defaults, row) : valueAt(values, from))));
}

function compute(call: WindowCall, rows: WindowRows): Column {
  if (call.kind === 'rank') return rank(call, rows);
  const frames = { start: boundRows(call.frame.start, 'start', rows), end: boundRows(call.frame.end, 'end', rows) };
  return call.kind === 'aggregate' ? aggregateOver(call, frames, rows) : otherRow(call, frames, rows);
}

export async function* window(plan: PlanOf<'window'>, run: Run): Stream {
  const layout = outputOf(plan.input);
  const input = await collect(run(plan.input), plan.input);
  const grouper = new Grouper(plan.partitionBy.map((key) => key.type));
  const { groups } = grouper.add(evaluateAll(plan.partitionBy, layout, input));
  const { starts, rows: sorted } = bucketRows(groups, grouper.size);
  const order = rowOrder(plan.orderBy, layout, input);
  if (plan.orderBy.length > 0) {
    for (let group = 0; group < grouper.size; group++) sorted.subarray(starts[group], starts[group + 1]).sort(order);
  }
  const samePartition = (row: number): boolean => groups[sorted[row]] === groups[sorted[row - 1]];
  const rows: WindowRows = {
    batch: take(input, sorted),
    layout,
    orderBy: plan.orderBy,
    partitions: spansOf(input.length, samePartition),
    peers: spansOf(input.length, (row) => samePartition(row) && order(sorted[row], sorted[row - 1]) === 0),
  };
  yield { length: input.length, columns: [...rows.batch.columns, ...plan.calls.map((call) => compute(call, rows))] };
}
