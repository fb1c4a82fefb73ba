// Results that stay in the session, and the room that they take.
import { checkWeight, weightOfBatch } from '../exec/memory';
import { sumOf } from '../spec/collections';
import { BergyError } from '../spec/errors';
import { MAX_HELD_BYTES } from '../spec/limits';
import { countRows, type Output } from './output';

/** A row is an array, and a long or a timestamp in it a string. */
const ROW_WEIGHT = 48;
const CELL_WEIGHT = 48;

function weightOf({ batches }: Output): number {
  return sumOf(batches, (batch) => weightOfBatch(batch));
}

/** Refuses a result that is too large to give as arrays of values. */
export function checkEncodable(output: Output): void {
  const cells = countRows(output) * (ROW_WEIGHT + CELL_WEIGHT * output.fields.length);
  checkWeight(weightOf(output) + cells, 'The result', 'Add a LIMIT, or call bergy.arrow, which needs less.');
}

/** Together they weigh no more than one result may, so the oldest make way. */
export class HeldResults {
  private readonly results = new Map<number, { output: Output; weight: number }>();

  keep(runId: number, output: Output): void {
    this.results.set(runId, { output, weight: weightOf(output) });
    let total = [...this.results.values()].reduce((sum, { weight }) => sum + weight, 0);
    for (const [id, { weight }] of this.results) {
      if (total <= MAX_HELD_BYTES || id === runId) return;
      this.results.delete(id);
      total -= weight;
    }
  }

  get(runId: number): Output {
    const held = this.results.get(runId);
    if (held) return held.output;
    throw new BergyError('NOT_FOUND', 'This result is no longer held.', { hint: 'Run the statement again.' });
  }

  release(runId: number): void {
    this.results.delete(runId);
  }
}
