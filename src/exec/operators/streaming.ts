// Operators that hold no more than one batch.
import { batchOfRows, rowAt } from '../../formats/columns/batch';
import { slice, take } from '../../formats/columns/select';
import type { Value } from '../../spec/values';
import { evaluateAll, selectRows } from '../eval/evaluate';
import { outputOf, type PlanOf } from '../plan/plan';
import { generatorOverload } from '../plan/signature';
import { BATCH_ROWS, pick, sideBySide, type Run, type Stream } from './stream';

export function rangeLength({ start, end, step }: PlanOf<'range'>): number {
  return Math.max(0, Number((end - start + step - (step > 0n ? 1n : -1n)) / step));
}

export async function* range(plan: PlanOf<'range'>): Stream {
  let next = plan.start;
  for (let remaining = rangeLength(plan); remaining > 0; remaining -= BATCH_ROWS) {
    const values = new BigInt64Array(Math.min(remaining, BATCH_ROWS));
    for (let row = 0; row < values.length; row++, next += plan.step) values[row] = next;
    yield { length: values.length, columns: [{ values, nulls: null }] };
  }
}

export async function* filter(plan: PlanOf<'filter'>, run: Run): Stream {
  const layout = outputOf(plan.input);
  if (plan.condition.kind === 'literal' && plan.condition.value !== true) return;
  for await (const batch of run(plan.input)) {
    const rows = selectRows(plan.condition, layout, batch);
    const kept = pick(batch, layout, outputOf(plan));
    yield rows.length === batch.length ? kept : take(kept, rows);
  }
}

export async function* project(plan: PlanOf<'project' | 'expand'>, run: Run): Stream {
  const layout = outputOf(plan.input);
  const projections = plan.kind === 'expand' ? plan.projections : [plan.items.map((item) => item.expr)];
  for await (const batch of run(plan.input)) {
    for (const scalars of projections) yield evaluateAll(scalars, layout, batch);
  }
}

export async function* limit(plan: PlanOf<'limit'>, run: Run): Stream {
  if (plan.limit === 0) return;
  let [skip, wanted] = [plan.offset, plan.limit];
  for await (const batch of run(plan.input)) {
    const part = slice(batch, Math.min(skip, batch.length), skip + wanted);
    skip = Math.max(0, skip - batch.length);
    wanted -= part.length;
    yield part;
    if (wanted === 0) return;
  }
}

export async function* generate(plan: PlanOf<'generate'>, run: Run): Stream {
  const { kernel } = generatorOverload(plan.signature);
  const width = plan.generated.length;
  const padding = plan.outer ? [new Array<Value>(width).fill(null)] : [];
  for await (const batch of run(plan.input)) {
    const args = evaluateAll(plan.args, outputOf(plan.input), batch);
    const sources: number[] = [];
    const made: (readonly Value[])[] = [];
    for (let row = 0; row < batch.length; row++) {
      const rows = kernel(...(rowAt(args, row) as never[]));
      for (const each of rows.length > 0 ? rows : padding) {
        sources.push(row);
        made.push(each);
      }
      if (made.length >= BATCH_ROWS || row === batch.length - 1) {
        yield sideBySide(take(batch, sources.splice(0)), batchOfRows(made.splice(0), width));
      }
    }
  }
}
