import type { ErrorData, Position } from '../../spec/errors';
import { isName, tokenAt } from '../common/sql-tokens';
import type { Source } from './run.svelte';

/** Where an error is in the whole script. The engine counts from the start of the part that was run. */
export interface Fault extends Position {
  error: ErrorData;
  from: number;
  to: number;
}

export function locateFault(error: ErrorData, { script, start, end }: Source): Fault | undefined {
  if (!error.position) return undefined;
  const text = script.slice(0, end);
  let from = start;
  for (let line = 1; line < error.position.line; line++) from = text.indexOf('\n', from) + 1 || end;
  from += error.position.column - 1;
  // When the text ends too early there is nothing to underline but its last character.
  from = Math.max(start, Math.min(from, text.trimEnd().length - 1));

  let last = tokenAt(text, from);
  while (isName(last) && text[last.end] === '.' && isName(tokenAt(text, last.end + 1))) {
    last = tokenAt(text, last.end + 1);
  }
  const lines = text.slice(0, from).split('\n');
  return { error, from, to: Math.min(last.end, end), line: lines.length, column: lines[lines.length - 1].length + 1 };
}
