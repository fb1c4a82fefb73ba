import { sumOf } from '../../spec/collections';
import { rangeLength } from '../operators/streaming';
import type { Plan } from '../plan/plan';
import { conjunctsOf } from '../plan/scalar';
import { inputsOf } from '../plan/walk';

const SLOT_ROWS = 1000;
const KEPT_BY_CONDITION = 0.4;
const KEPT_BY_GROUPING = 0.25;

/** A rough count of a plan's rows. It only has to tell a join's large side from its small one. */
export function estimateRows(plan: Plan): number {
  const inputs = inputsOf(plan).map(estimateRows);
  switch (plan.kind) {
    case 'scan':
      return plan.rows;
    case 'batch':
      return plan.batch.length;
    case 'range':
      return rangeLength(plan);
    case 'slot':
      return SLOT_ROWS;
    case 'filter':
      return inputs[0] * KEPT_BY_CONDITION ** Math.min(3, conjunctsOf(plan.condition).length);
    case 'aggregate':
      return plan.keys.length === 0 ? 1 : inputs[0] * KEPT_BY_GROUPING;
    case 'limit':
      return Math.min(inputs[0], plan.limit);
    case 'union':
      return sumOf(inputs, (rows) => rows);
    case 'join':
      return plan.type === 'semi' || plan.type === 'anti' ? inputs[0] : Math.max(...inputs);
    default:
      return inputs[0];
  }
}
