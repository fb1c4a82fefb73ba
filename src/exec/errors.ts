import { BergyError } from '../spec/errors';
import { typeName, type DataType } from './types';

/** A value is at fault. */
export function executionError(message: string, hint?: string): BergyError {
  return new BergyError('EXECUTION', message, { hint });
}

export function overflow(type: DataType): BergyError {
  return executionError(
    `Overflow: the result is out of range for ${typeName(type)}.`,
    'Cast an operand to a wider type, or use a try_ function to get null instead.',
  );
}

export function divisionByZero(): BergyError {
  return executionError('Division by zero.', 'Use try_divide or try_mod, or nullif(divisor, 0), to get null instead.');
}

export function nonZero<T extends number | bigint>(divisor: T): T {
  if (divisor === 0 || divisor === 0n) throw divisionByZero();
  return divisor;
}

/** Text as an error message shows it: quoted, and cut if it is long. */
export function quoted(text: string): string {
  return `'${text.length > 100 ? `${text.slice(0, 100)}…` : text}'`;
}

/** Gives null where the function would fail on a value, as Spark's `try_` functions do. */
export function orNull<Args extends unknown[], Result>(
  run: (...args: Args) => Result,
): (...args: Args) => Result | null {
  return (...args) => {
    try {
      return run(...args);
    } catch (error) {
      if (error instanceof BergyError && error.code === 'EXECUTION') return null;
      throw error;
    }
  };
}
