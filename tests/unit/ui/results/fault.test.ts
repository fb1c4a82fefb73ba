import { expect, it } from 'vitest';
import { locateFault } from '../../../../src/ui/results/fault';

it.each([
  ['SELECT 1; SELECT nope', 10, [1, 8], ['nope', 1, 18]],
  ['SELECT 1;\nSELECT *\nFROM db.`a b`.c x', 10, [2, 6], ['db.`a b`.c', 3, 6]],
  ["SELECT 'never closed", 0, [1, 8], ["'never closed", 1, 8]],
  ['SELECT 1 +\n', 0, [2, 1], ['+', 1, 10]],
])('an error in %j, run from offset %i, is placed in the whole script', (script, start, [line, column], expected) => {
  const error = { code: 'SYNTAX', message: '', position: { line, column } } as const;
  const fault = locateFault(error, { script, start, end: script.length })!;
  expect([script.slice(fault.from, fault.to), fault.line, fault.column]).toEqual(expected);
});
