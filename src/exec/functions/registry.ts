// Every scalar function, by name.
import type { ScalarFunction } from './define';
import { byName } from './names';
import * as scalars from './scalars';

const BY_NAME = byName<ScalarFunction>(scalars);

/** `name` is in lower case. */
export function findFunction(name: string): ScalarFunction | undefined {
  return BY_NAME.get(name);
}

/** In order, operators included. */
export function functionNames(): string[] {
  return [...BY_NAME.keys()].sort();
}
