// An aggregate over each row's window frame. Neither end of a frame ever moves backwards.
import { columnOf, rowAt, type Column } from '../../formats/columns/batch';
import type { Value } from '../../spec/values';
import { evaluateAll } from '../eval/evaluate';
import type { Accumulator } from '../functions/define';
import { weigher } from '../memory';
import type { WindowCall } from '../plan/plan';
import { aggregateOverload } from '../plan/signature';
import type { Spans, WindowRows } from './frames';

/** A frame up to this long is added up from its first row, so a sum of doubles rounds as Spark's does. */
const SHORT_FRAME = 128;

/**
 * A frame is split at `middle`. Rows from there on are added to the `tail` as the frame grows. For each row
 * before it, `heads` holds the state from that row up to the middle, so the frame's start moves at no cost.
 */
export function aggregateOver(call: WindowCall & { kind: 'aggregate' }, frames: Spans, rows: WindowRows): Column {
  const overload = aggregateOverload(call.signature);
  const args = evaluateAll(call.args, rows.layout, rows.batch);
  const create = (groups: number): Accumulator => {
    const accumulator = overload.create();
    accumulator.grow(groups);
    return accumulator;
  };
  const add = (accumulator: Accumulator, group: number, row: number): void => {
    const values = rowAt(args, row);
    if (overload.takesNulls || !values.includes(null)) accumulator.add(group, ...(values as never[]));
  };
  /** Group 0 is the row before `end`, and each next group starts a row earlier. */
  const headsOf = (start: number, end: number): Accumulator => {
    const heads = create(end - start);
    for (let group = 0; group < end - start; group++) {
      add(heads, group, end - 1 - group);
      if (group > 0) heads.merge!(group, heads.save!(group - 1) as never);
    }
    return heads;
  };

  const results = new Array<Value>(rows.batch.length);
  const weighed = weigher('The window');
  let [heads, tail] = [create(0), create(1)];
  let [first, middle, next] = [-1, -1, -1];
  for (let row = 0; row < results.length; row++) {
    const [start, end] = [frames.start[row], Math.max(frames.start[row], frames.end[row])];
    if (start === first && end === next) {
      results[row] = results[row - 1];
      continue;
    }
    if (start > middle) {
      const isSplit = tail.merge !== undefined && start < next && end - start > SHORT_FRAME;
      middle = next = isSplit ? end : start;
      [heads, tail] = [headsOf(start, middle), create(1)];
    }
    for (first = start; next < end; next++) add(tail, 0, next);
    let whole = tail;
    if (start < middle) {
      whole = create(1);
      whole.merge!(0, heads.save!(middle - 1 - start) as never);
      whole.merge!(0, tail.save!(0) as never);
    }
    results[row] = weighed(whole.result(0));
  }
  return columnOf(results);
}
