import { BergyError } from '../../../spec/errors';
import type { Value } from '../../../spec/values';
import { canImplicitCast } from '../../coercion';
import { isOrderable } from '../../compare';
import { typeName, type DataType } from '../../types';
import type { Accumulator, Argument } from '../define';

export function wrongType(name: string, wanted: string, { type }: Argument): BergyError {
  return new BergyError('ANALYSIS', `${name} needs ${wanted}, not ${typeName(type)}.`, { hint: 'Cast the argument.' });
}

export function checkCount(name: string, args: readonly unknown[], least: number, most = least): void {
  if (args.length >= least && args.length <= most) return;
  const wanted = least === most ? least : most === Infinity ? `at least ${least}` : `${least} to ${most}`;
  throw new BergyError('ANALYSIS', `${name} takes ${wanted} argument${wanted === 1 ? '' : 's'}, not ${args.length}.`);
}

/** Returns `type`, if the argument may be cast to it unasked. */
export function accept(name: string, arg: Argument, type: DataType): DataType {
  if (!canImplicitCast(arg.type, type)) throw wrongType(name, typeName(type), arg);
  return type;
}

export function orderable(name: string, arg: Argument): DataType {
  if (!isOrderable(arg.type)) throw wrongType(name, 'a type that can be ordered', arg);
  return arg.type;
}

export function constantArgument(name: string, arg: Argument, what: string): Value {
  if (arg.constant === undefined) throw new BergyError('ANALYSIS', `The ${what} of ${name} must be a constant.`);
  return arg.constant;
}

export function typesOf(args: readonly Argument[]): DataType[] {
  return args.map((arg) => arg.type);
}

/** An aggregate as a state for each group. `add` and `merge` may change the state that they are given. */
export interface Fold<State extends Value> {
  start(): State;
  add(state: State, a: never, b: never): State;
  merge?(state: State, other: State): State;
  result(state: State): Value;
}

export function folding<State extends Value>(fold: Fold<State>): () => Accumulator {
  return () => {
    const states: State[] = [];
    const accumulator: Accumulator = {
      grow(count) {
        while (states.length < count) states.push(fold.start());
      },
      add(group, a, b) {
        states[group] = fold.add(states[group], a, b);
      },
      result: (group) => fold.result(states[group]),
    };
    if (fold.merge) {
      accumulator.save = (group) => states[group];
      accumulator.merge = (group, saved) => void (states[group] = fold.merge!(states[group], saved));
    }
    return accumulator;
  };
}

/** An aggregate that combines two non-null values into one, and is null for no rows. */
export function reducing<T extends Value>(combine: (a: T, b: T) => T): () => Accumulator {
  const add = (state: T | null, value: T | null): T | null =>
    state === null ? value : value === null ? state : combine(state, value);
  return folding<T | null>({ start: () => null, add, merge: add, result: (state) => state });
}

/** An aggregate that needs all of a group's values, or of its pairs of values, at once. */
export function gathering<T extends Value>(result: (values: readonly T[]) => Value, pairs = false): () => Accumulator {
  return folding<T[]>({
    start: () => [],
    add(values, a: Value, b: Value) {
      values.push((pairs ? [a, b] : a) as T);
      return values;
    },
    result,
  });
}
