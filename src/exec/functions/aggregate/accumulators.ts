// Accumulators, built from the state of one group.
import type { Value } from '../../../spec/values';
import { weightOf } from '../../memory';
import type { Accumulator } from '../define';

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
  return () => {
    let weight = 0;
    const create = folding<T[]>({
      start: () => [],
      add(values, a: Value, b: Value) {
        const value = (pairs ? [a, b] : a) as T;
        weight += weightOf(value);
        values.push(value);
        return values;
      },
      result,
    });
    return { ...create(), weight: () => weight };
  };
}
