// Decimal arithmetic: exact, and then rounded half up to Spark's result type.
import type { DecimalType } from '../../../spec/types';
import { adjustedDecimal, checkPrecision, divideHalfUp, pow10, rescale } from '../../decimal';
import { nonZero } from '../../errors';
import { checkLong } from '../../integers';
import { LONG } from '../../types';
import type { Overload } from '../define';

export type Operator = '+' | '-' | '*' | '/' | '%' | 'div' | 'pmod';

type Operation = (a: bigint, b: bigint) => bigint;

/** An operation whose every result has at most this precision, at this scale. */
interface ExactOperation {
  readonly precision: number;
  readonly scale: number;
  readonly apply: Operation;
}

function exactOperation(
  operator: Exclude<Operator, '/' | 'div'>,
  left: DecimalType,
  right: DecimalType,
): ExactOperation {
  if (operator === '*') {
    return { precision: left.precision + right.precision + 1, scale: left.scale + right.scale, apply: (a, b) => a * b };
  }
  const scale = Math.max(left.scale, right.scale);
  const wholeDigits = [left.precision - left.scale, right.precision - right.scale];
  const [x, y] = [pow10(scale - left.scale), pow10(scale - right.scale)];
  if (operator === '+' || operator === '-') {
    const precision = Math.max(...wholeDigits) + scale + 1;
    if (x === y) return { precision, scale, apply: operator === '+' ? (a, b) => a + b : (a, b) => a - b };
    return { precision, scale, apply: operator === '+' ? (a, b) => a * x + b * y : (a, b) => a * x - b * y };
  }
  return { precision: Math.min(...wholeDigits) + scale, scale, apply: (a, b) => (a * x) % (nonZero(b) * y) };
}

function division(left: DecimalType, right: DecimalType): { type: DecimalType; kernel: Operation } {
  const scale = Math.max(6, left.scale + right.precision + 1);
  const type = adjustedDecimal(left.precision - left.scale + right.scale + scale, scale);
  const shift = type.scale - left.scale + right.scale;
  const [x, y] = [pow10(Math.max(shift, 0)), pow10(Math.max(-shift, 0))];
  return { type, kernel: (a, b) => checkPrecision(divideHalfUp(a * x, nonZero(b) * y), type) };
}

export function decimalOperation(operator: Operator, left: DecimalType, right: DecimalType): Overload {
  const parameters = [left, right];
  if (operator === '/') return { parameters, ...division(left, right) };
  if (operator === 'div') {
    const [x, y] = [pow10(right.scale), pow10(left.scale)];
    return { parameters, type: LONG, kernel: (a: bigint, b: bigint) => checkLong((a * x) / (nonZero(b) * y)) };
  }
  const { precision, scale, apply } = exactOperation(operator, left, right);
  const type = adjustedDecimal(precision, scale);
  const fit = (exact: bigint): bigint => checkPrecision(rescale(exact, scale, type.scale), type);
  if (operator === 'pmod') {
    const kernel: Operation = (a, b) => {
      const rest = apply(a, b);
      return fit(rest < 0n && b > 0n ? rest + rescale(b, right.scale, scale) : rest);
    };
    return { parameters, type, kernel };
  }
  if (type.precision === precision) return { parameters, type, kernel: apply };
  if (type.scale !== scale) return { parameters, type, kernel: (a: bigint, b: bigint) => fit(apply(a, b)) };
  // The type has 38 digits here, so any 64-bit result fits it, and stays a machine integer.
  const kernel: Operation = (a, b) => {
    const exact = apply(a, b);
    return BigInt.asIntN(64, exact) === exact ? exact : checkPrecision(exact, type);
  };
  return { parameters, type, kernel };
}
