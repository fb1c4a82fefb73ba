import type { DataFile } from '../../spec/files';
import type { Action } from '../action';
import { produceSnapshot, type WriteTarget } from '../snapshot/produce';

/** Adds data files. No other commit's rows conflict with that. */
export function append(files: readonly DataFile[], target: WriteTarget = {}): Action {
  return {
    name: 'append',
    apply: (context) => produceSnapshot(context, target, { operation: 'append', added: files }),
  };
}
