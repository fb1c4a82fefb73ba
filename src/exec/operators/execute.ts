import type { Batch } from '../../formats/columns/batch';
import { BergyError } from '../../spec/errors';
import { Memory, type Hold } from '../memory';
import type { Plan } from '../plan/plan';
import { aggregate } from './aggregate';
import { apply, recursive } from './apply';
import { countingHeld } from './held';
import { join } from './join';
import { filtersBelow, type KeyFilter } from './key-filter';
import { sort } from './sort';
import type { Run, Scan, Stream } from './stream';
import { filter, generate, limit, project, range } from './streaming';
import { window } from './window';

/** Where a plan's leaves get their rows. */
export interface Inputs {
  readonly scan?: Scan;
  readonly slots?: ReadonlyMap<number, Batch>;
  readonly keyFilters?: readonly KeyFilter[];
  readonly memory?: Memory;
}

async function* operate(plan: Plan, inputs: Inputs, run: Run, hold: Hold): Stream {
  switch (plan.kind) {
    case 'scan':
      return yield* inputs.scan!(plan.source, inputs.keyFilters ?? []);
    case 'batch':
      return yield plan.batch;
    case 'slot':
      return yield inputs.slots!.get(plan.slot)!;
    case 'range':
      return yield* range(plan);
    case 'filter':
      return yield* filter(plan, run);
    case 'project':
    case 'expand':
      return yield* project(plan, run);
    case 'generate':
      return yield* generate(plan, run);
    case 'aggregate':
      return yield* aggregate(plan, run, hold);
    case 'window':
      return yield* window(plan, run);
    case 'sort':
      return yield* sort(plan, run);
    case 'limit':
      return yield* limit(plan, run);
    case 'join':
      return yield* join(plan, run);
    case 'apply':
      return yield* apply(plan, run);
    case 'recursive':
      return yield* recursive(plan, run);
    case 'union':
      for (const input of plan.inputs) yield* run(input);
      return;
    case 'lateral':
      throw new BergyError('INTERNAL', 'A lateral join was not decorrelated.');
  }
}

/** The rows of an optimised plan, in batches that are never empty. */
export async function* execute(plan: Plan, inputs: Inputs): Stream {
  const { memory = new Memory() } = inputs;
  const hold = memory.share(plan.kind === 'apply' ? 'The subquery' : `The ${plan.kind}`);
  const counted = countingHeld(plan, hold);
  const run: Run = (input, { filled, keyFilters = [] } = {}) => {
    const stream = execute(input, {
      ...inputs,
      memory,
      slots: filled ? new Map(inputs.slots).set(filled.slot, filled.batch) : inputs.slots,
      keyFilters: [...keyFilters, ...filtersBelow(plan, input, inputs.keyFilters ?? [])],
    });
    return counted(input, stream);
  };
  try {
    for await (const batch of operate(plan, inputs, run, hold)) if (batch.length > 0) yield batch;
  } finally {
    hold(0);
  }
}
