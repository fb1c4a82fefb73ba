// The ranges of the integral types. A `long` is a bigint, and the others are numbers.
import { overflow } from './errors';
import { INT, LONG, type DataType } from './types';

export function bitsOf(type: DataType): number {
  return type.kind === 'byte' ? 8 : type.kind === 'short' ? 16 : type.kind === 'int' ? 32 : 64;
}

/** Returns the value, or throws if it needs more than 64 bits. `type` is named in the error. */
export function checkLong(value: bigint, type: DataType = LONG): bigint {
  if (BigInt.asIntN(64, value) !== value) throw overflow(type);
  return value;
}

/** Returns the whole number, never as -0, or throws if it needs more than 32 bits. */
export function checkInt(value: number, type: DataType = INT): number {
  if ((value | 0) !== value) throw overflow(type);
  return value | 0;
}

/** The same check for a type of up to 32 bits. */
export function narrowCheck(type: DataType): (value: number) => number {
  const shift = 32 - bitsOf(type);
  return (value) => {
    const wrapped = (value << shift) >> shift;
    if (wrapped !== value) throw overflow(type);
    return wrapped;
  };
}

/** Turns a bigint into a value of the integral type, or throws if it is out of range. */
export function integralCheck(type: DataType): (value: bigint) => number | bigint {
  if (type.kind === 'long') return (value) => checkLong(value);
  const check = narrowCheck(type);
  return (value) => check(Number(value));
}
