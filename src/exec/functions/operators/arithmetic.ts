// The arithmetic operators: which types they take, and their kernels for integral and floating types.
import { decimalOperand, isAnsiInterval, isString, widerType } from '../../coercion';
import { absolute } from '../../decimal';
import { nonZero } from '../../errors';
import { checkInt, checkLong, narrowCheck } from '../../integers';
import { DOUBLE, LONG, isIntegral, isNumeric, type DataType } from '../../types';
import type { Kernel, Overload, ScalarFunction } from '../define';
import { rule, type Call } from '../signature';
import { decimalOperation, type Operator } from './decimal-arithmetic';
import { negateCalendar, temporalOperation } from './temporal-arithmetic';

function positiveRemainder(a: number, b: number): number {
  const rest = a % nonZero(b);
  return rest < 0 ? (rest + b) % b : rest;
}

const ON_DOUBLES: Record<Exclude<Operator, 'div'>, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / nonZero(b),
  '%': (a, b) => a % nonZero(b),
  pmod: positiveRemainder,
};

// Spelled out, since a kernel that wraps a shared one is called through a slow, polymorphic site.
const ON_INTS: Partial<Record<Operator, (a: number, b: number) => number>> = {
  '+': (a, b) => checkInt(a + b),
  '-': (a, b) => checkInt(a - b),
  '*': (a, b) => checkInt(a * b),
  '%': (a, b) => (a % nonZero(b)) | 0,
  pmod: (a, b) => {
    const rest = a % nonZero(b);
    return (rest < 0 ? ((rest + b) | 0) % b : rest) | 0;
  },
};

const ON_LONGS: Partial<Record<Operator, (a: bigint, b: bigint) => bigint>> = {
  '+': (a, b) => checkLong(a + b),
  '-': (a, b) => checkLong(a - b),
  '*': (a, b) => checkLong(a * b),
  '%': (a, b) => a % nonZero(b),
  div: (a, b) => checkLong(a / nonZero(b)),
  pmod: (a, b) => {
    const rest = a % nonZero(b);
    return rest < 0n ? BigInt.asIntN(64, rest + b) % b : rest;
  },
};

function kernelFor(operator: Operator, type: DataType): Kernel {
  if (type.kind === 'long') return ON_LONGS[operator]!;
  if (type.kind === 'int') return ON_INTS[operator]!;
  const exact = ON_DOUBLES[operator as keyof typeof ON_DOUBLES];
  if (type.kind === 'double') return exact;
  const narrow = type.kind === 'float' ? Math.fround : narrowCheck(type);
  return (a: number, b: number) => narrow(exact(a, b));
}

function numericOperation(operator: Operator, call: Call): Overload | undefined {
  const [a, b] = call.args;
  const dividesNull = operator === '/' && a.type.kind === 'unknown';
  if ((a.type.kind === 'decimal' || b.type.kind === 'decimal') && !dividesNull) {
    const left = decimalOperand(a.type.kind === 'unknown' ? b : a);
    const right = decimalOperand(b.type.kind === 'unknown' ? a : b);
    if (left && right) return decimalOperation(operator, left, right);
  }
  let type = widerType(a.type, b.type);
  if (type?.kind === 'unknown') type = operator === 'div' ? LONG : DOUBLE;
  if (!type || !isNumeric(type) || (operator === 'div' && !isIntegral(type))) return undefined;
  if (operator === 'div') type = LONG;
  if (operator === '/') type = DOUBLE;
  return { parameters: [type, type], type, kernel: kernelFor(operator, type) };
}

function binary(names: string, operator: Operator): ScalarFunction {
  return rule(names, 2, (call) => {
    const overload = numericOperation(operator, call) ?? temporalOperation(operator, call);
    if (overload) return overload;
    if (operator === '+' && call.types.every(isString))
      throw call.error('cannot add two strings', 'Join them with ||.');
    throw call.unfit();
  });
}

function unary(
  names: string,
  onNumber: (value: number) => number,
  onBigint: (value: bigint) => bigint,
): ScalarFunction {
  return rule(names, 1, (call) => {
    const given = call.types[0];
    if (given.kind === 'calendar' && names !== 'abs') {
      return { parameters: [given], type: given, kernel: names === 'negative' ? negateCalendar : (value) => value };
    }
    const type = isAnsiInterval(given) ? given : call.numeric(0);
    return { parameters: [type], type, kernel: unaryKernel(type, onNumber, onBigint) };
  });
}

function unaryKernel(type: DataType, onNumber: (value: number) => number, onBigint: (value: bigint) => bigint): Kernel {
  switch (type.kind) {
    case 'float':
    case 'double':
      return onNumber;
    case 'decimal':
      return onBigint;
    case 'long':
    case 'day-time':
      return (value: bigint) => checkLong(onBigint(value), type);
    case 'year-month':
      return (value: number) => checkInt(onNumber(value), type);
    default: {
      const check = narrowCheck(type);
      return (value: number) => check(onNumber(value));
    }
  }
}

function negate<T extends number | bigint>(value: T): T {
  return -value as T;
}

export const ARITHMETIC: readonly ScalarFunction[] = [
  binary('+', '+'),
  binary('-', '-'),
  binary('*', '*'),
  binary('/', '/'),
  binary('% mod', '%'),
  binary('div', 'div'),
  binary('pmod', 'pmod'),
  unary('negative', negate, negate),
  unary('positive', Number, BigInt),
  unary('abs', Math.abs, absolute),
];
