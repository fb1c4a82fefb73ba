// `name => value` in a call. The few functions that take it get their arguments put in order.
import { STRING } from '../../exec/types';
import type { Expr } from '../ast/expression';
import { READ_FILE_PARAMETERS } from '../import/parameters';
import { refuse } from './grammar';

/** Each parameter, with its default if it has one. */
type Parameters = readonly (readonly [name: string, fallback?: string | null])[];

function parametersOf(name: string): Parameters {
  if (/^(pos)?explode(_outer)?$/.test(name)) return [['collection']];
  if (/^inline(_outer)?$/.test(name)) return [['input']];
  if (name === 'read_file') return READ_FILE_PARAMETERS.map((each, i) => [each, i === 0 ? undefined : null]);
  if (name !== 'mask') return [];
  return [['str'], ['upperChar', 'X'], ['lowerChar', 'x'], ['digitChar', 'n'], ['otherChar', null]];
}

/** A named argument comes as an alias. */
export function inOrder(name: string, args: readonly Expr[]): readonly Expr[] {
  const first = args.findIndex((arg) => arg.kind === 'alias');
  if (first < 0) return args;
  const parameters = parametersOf(name);
  const placed = args.slice(0, first);
  for (const arg of args.slice(first)) {
    if (arg.kind !== 'alias') refuse('ANALYSIS', 'An argument without a name cannot follow one with a name.', arg.at);
    const index = parameters.findIndex(([parameter]) => parameter === arg.names[0]);
    const hint =
      parameters.length > 0 ? `It has ${parameters.map(([each]) => each).join(', ')}.` : 'Give them in order.';
    if (index < 0) refuse('ANALYSIS', `${name} has no parameter named ${arg.names[0]}.`, arg.at, hint);
    if (placed[index]) refuse('ANALYSIS', `${name} is given ${arg.names[0]} twice.`, arg.at);
    placed[index] = arg.operand;
  }
  const { at } = args[first];
  return parameters.map(([parameter, value], i): Expr => {
    if (placed[i]) return placed[i];
    return value === undefined
      ? refuse('ANALYSIS', `${name} needs ${parameter}.`, at)
      : { kind: 'literal', at, type: STRING, value };
  });
}
