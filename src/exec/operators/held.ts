// Counts the rows that operators gather, on their way in. An aggregate keeps groups and not rows, so it counts for itself.
import { weightOfBatch, type Hold } from '../memory';
import type { Plan } from '../plan/plan';
import { BATCH_ROWS, type Stream } from './stream';

/** Beside each row: its place in an order or a hash table. */
const ROW_WEIGHT = 32;
/** And for each window function, its frame and its result. */
const CALL_WEIGHT = 48;

/** How many rows of this input the operator may hold at once. */
function rowsHeld(plan: Plan, input: Plan): number {
  switch (plan.kind) {
    case 'sort':
      return 2 * plan.limit + BATCH_ROWS;
    case 'join':
      return input === plan.right ? Infinity : 0;
    case 'apply':
      return input === plan.left || plan.type !== 'exists' ? Infinity : 0;
    case 'window':
    case 'recursive':
      return Infinity;
    default:
      return 0;
  }
}

/** Gives a function that passes on the stream of one of the operator's inputs. */
export function countingHeld(plan: Plan, hold: Hold): (input: Plan, stream: Stream) => Stream {
  const rowWeight = ROW_WEIGHT + (plan.kind === 'window' ? CALL_WEIGHT * plan.calls.length : 0);
  let weight = 0;
  async function* counted(stream: Stream, most: number): Stream {
    // Each level of a recursion takes the place of the last.
    if (plan.kind === 'recursive') weight = 0;
    let rows = 0;
    for await (const batch of stream) {
      if (rows < most) hold((weight += weightOfBatch(batch) + rowWeight * batch.length));
      rows += batch.length;
      yield batch;
    }
  }
  return (input, stream) => (rowsHeld(plan, input) > 0 ? counted(stream, rowsHeld(plan, input)) : stream);
}
