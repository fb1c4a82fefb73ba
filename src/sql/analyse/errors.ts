import { checkpoint } from '../../runtime/interrupt';
import { BergyError } from '../../spec/errors';
import type { Node } from '../ast/expression';

export function analysisError(message: string, hint?: string): BergyError {
  return new BergyError('ANALYSIS', message, { hint });
}

/** Points any error of `work` that has no position yet at the node. */
export function at<T>(node: Node, work: () => T): T {
  checkpoint();
  try {
    return work();
  } catch (error) {
    throw error instanceof BergyError && !error.position ? error.withDefaults({ position: node.at }) : error;
  }
}
