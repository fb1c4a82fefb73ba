// Every scalar function, by name.
import type { ScalarFunction } from './define';
import { ARITHMETIC } from './operators/arithmetic';
import { BITWISE } from './operators/bitwise';
import { LIKE } from './text/like';
import { REGEX } from './text/regex';

const TOPICS = [ARITHMETIC, BITWISE, LIKE, REGEX];

const BY_NAME = new Map(TOPICS.flat().flatMap((entry) => entry.names.map((name) => [name, entry] as const)));

/** `name` is in lower case. */
export function findFunction(name: string): ScalarFunction | undefined {
  return BY_NAME.get(name);
}

/** In order, operators included. */
export function functionNames(): string[] {
  return [...BY_NAME.keys()].sort();
}
