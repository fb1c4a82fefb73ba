import { executionError } from '../errors';
import { BOOLEAN, STRING, VOID } from '../types';
import type { ScalarFunction } from './define';
import { rule } from './signature';

function raise(message: string | null): never {
  throw executionError(message ?? 'null');
}

export const ASSERTIONS: readonly ScalarFunction[] = [
  rule('raise_error', 1, (call) => ({
    parameters: call.expect([STRING]),
    type: VOID,
    takesNulls: true,
    kernel: raise,
  })),
  rule('assert_true', [1, 2], (call) => ({
    parameters: call.expect([BOOLEAN, STRING]),
    type: VOID,
    takesNulls: true,
    kernel: (holds: boolean | null, message: string | null = 'The condition of assert_true is not true.') =>
      holds ? null : raise(message),
  })),
];
