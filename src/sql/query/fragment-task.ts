import { positionsIn } from '../../exec/eval/codegen';
import { execute } from '../../exec/operators/execute';
import type { KeyFilter } from '../../exec/operators/key-filter';
import { sifter } from '../../exec/operators/sift';
import { collect, type Stream } from '../../exec/operators/stream';
import { FRAGMENT_SLOT } from '../../exec/optimize/fragments';
import { outputOf, type Plan } from '../../exec/plan/plan';
import { conjunctsOf } from '../../exec/plan/scalar';
import { buffersOf, type Batch } from '../../formats/columns/batch';
import { MORSEL_ROWS, selected } from '../../formats/columns/morsel';
import type { Task } from '../../runtime/task';
import { splitMorsels, type Split } from '../../scan/split';
import { free } from '../../spec/bytes';

/** Filters, projects or aggregates rows that were made in the session worker, where no cancel could stop that. */
export const batchFragmentTask: Task<{ readonly batch: Batch; readonly plan: Plan }, Batch> = {
  name: 'batch-fragment',
  run: ({ batch, plan }) => collect(execute(plan, { slots: new Map([[FRAGMENT_SLOT, batch]]) }), plan),
};

export interface FragmentInput {
  readonly split: Split;
  readonly plan: Plan;
  /** On columns of the split. */
  readonly keyFilters?: readonly KeyFilter[];
}

/** The rows of `bottom`, which is the fragment's slot or a filter of it. */
async function* sifted(bottom: Plan, { split, plan, keyFilters = [] }: FragmentInput): Stream {
  const layout = outputOf(bottom.kind === 'filter' ? bottom.input : bottom);
  const sift = sifter(layout, bottom.kind === 'filter' ? conjunctsOf(bottom.condition) : [], keyFilters);
  const wanted = outputOf(bottom).map(({ id }) => positionsIn(layout).get(id)!);
  for await (const { morsel, rows } of splitMorsels(split, MORSEL_ROWS)) {
    const kept = sift(morsel, rows);
    if (kept?.length === 0) continue;
    const batch = selected(morsel, wanted, kept);
    yield batch;
    if (kept) free(kept.buffer);
    // An aggregate keeps copies of what it needs.
    if (plan.kind === 'aggregate') buffersOf(batch).forEach(free);
  }
}

function runOnSplit(input: FragmentInput): Promise<Batch> {
  let rows: Stream;
  const scanning = (plan: Plan): Plan => {
    if ('input' in plan && !(plan.kind === 'filter' && plan.input.kind === 'slot'))
      return { ...plan, input: scanning(plan.input) };
    rows = sifted(plan, input);
    return { kind: 'scan', source: 0, output: outputOf(plan), rows: input.split.block.rowCount, narrowable: [] };
  };
  return collect(execute(scanning(input.plan), { scan: () => rows }), input.plan);
}

/** Decodes a split, and filters, projects or aggregates it in the same worker. */
export const fragmentTask: Task<FragmentInput, Batch> = {
  name: 'scan-fragment',
  run: runOnSplit,
  transfers: buffersOf,
};
