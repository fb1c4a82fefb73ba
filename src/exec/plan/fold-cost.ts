// Constants are folded in the session worker, where no cancel can stop a kernel. So a call that might take long, or
// make something large, is left in the plan for a worker that can be ended.
import { weightOf } from '../memory';
import { isIntegral } from '../types';
import type { Scalar, ScalarOf } from './scalar';

const MOST_STEPS = 10_000_000;
const MOST_WEIGHT = 4_000_000;
const MOST_ITEMS = 100_000;

const MATCHES = /^(rlike|regexp.*|split|str_to_map)$/;
const REPEATS = /^(repeat|space|lpad|rpad|array_repeat|array_insert|sequence)$/;
const PAIRS = /^(levenshtein|replace|like|ilike|array_join)$/;

/** An upper bound on the steps of a backtracking search. */
function searchSteps(length: number, pattern: string): number {
  const syntax = pattern.replace(/\\./gs, 'x').replaceAll('(?', '(');
  if (/\)[*+{]/.test(syntax)) return Infinity;
  const count = (signs: RegExp): number => syntax.match(signs)?.length ?? 0;
  return (length + 1) ** (1 + count(/[*+{]/g)) * 2 ** count(/[?|]/g);
}

/** `args` are the call's arguments, as literals. */
export function isCheap({ signature: { name } }: ScalarOf<'call'>, args: readonly Scalar[]): boolean {
  const values = args.map((arg) => (arg.kind === 'literal' ? arg.value : null));
  if (values.some((value) => weightOf(value) > MOST_WEIGHT)) return false;
  const [first, ...others] = values;
  if (MATCHES.test(name)) {
    const patterns = others.slice(0, name === 'str_to_map' ? 2 : 1);
    return patterns.every((pattern) => searchSteps(String(first).length, String(pattern)) <= MOST_STEPS);
  }
  if (PAIRS.test(name)) return others.every((other) => weightOf(first) * weightOf(other) <= MOST_STEPS);
  if (!REPEATS.test(name)) return true;
  if (name === 'sequence' && !isIntegral(args[0].type)) return false;
  const counts = values.filter((_, i) => isIntegral(args[i].type)).map((value) => Math.abs(Number(value)));
  return counts.every((count) => count <= MOST_ITEMS && count * weightOf(first) <= MOST_WEIGHT);
}
