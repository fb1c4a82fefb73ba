import { floorDiv } from '../../../spec/text';
import type { DecimalType } from '../../../spec/types';
import { doubleToLong } from '../../cast/numeric';
import {
  boundedDecimal,
  checkPrecision,
  decimalToDouble,
  divideCeiling,
  divideHalfEven,
  divideHalfUp,
  exactOfDouble,
  impliedDecimal,
  pow10,
  rescale,
  type Rounding,
} from '../../decimal';
import { integralCheck } from '../../integers';
import { DOUBLE, INT, LONG, isIntegral, type DataType } from '../../types';
import type { Kernel, Overload, ScalarFunction } from '../define';
import { rule, simple, type Call } from '../signature';

/** No double has a digit further from the point than this, so a larger scale changes nothing. */
const FURTHEST_DIGIT = 400;

function scaleOf(call: Call): number {
  const scale = call.args.length > 1 ? (call.constantInt(1) ?? 0) : 0;
  return Math.max(-FURTHEST_DIGIT, Math.min(scale, FURTHEST_DIGIT));
}

function roundDecimal(from: DecimalType, scale: number, divide: Rounding): { type: DataType; kernel: Kernel } {
  const whole = from.precision - from.scale + 1;
  const kept = Math.min(scale, from.scale);
  const type = scale < 0 ? boundedDecimal(Math.max(whole, 1 - scale), 0) : boundedDecimal(whole + kept, kept);
  const kernel = (value: bigint): bigint =>
    checkPrecision(rescale(rescale(value, from.scale, kept, divide), kept, type.scale), type);
  return { type, kernel };
}

/** Rounds the digits that the double prints as. */
function roundDouble(value: number, scale: number, divide: Rounding = divideHalfUp): number {
  if (!Number.isFinite(value)) return value;
  if (scale >= 0 && scale <= 15) {
    // Far from a tie, the error of one multiplication cannot change the result.
    const unit = Number(pow10(scale));
    const scaled = value * unit;
    const nearest = Math.round(scaled);
    if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) return nearest / unit + 0;
  }
  const exact = exactOfDouble(value);
  return exact.scale <= scale ? value + 0 : decimalToDouble(rescale(exact.unscaled, exact.scale, scale, divide), scale);
}

function roundKernel(type: DataType, scale: number, divide: Rounding): Kernel {
  if (type.kind === 'double') return (value: number) => roundDouble(value, scale, divide);
  if (type.kind === 'float') return (value: number) => Math.fround(roundDouble(value, scale, divide));
  if (scale >= 0) return (value) => value;
  const [check, unit] = [integralCheck(type), pow10(-scale)];
  return (value: number | bigint) => check(divide(BigInt(value), unit) * unit);
}

function nearest(name: string, divide: Rounding): ScalarFunction {
  return rule(name, [1, 2], (call) => {
    const type = call.numeric(0);
    const parameters = [type, INT].slice(0, call.args.length);
    if (type.kind === 'decimal') return { parameters, ...roundDecimal(type, scaleOf(call), divide) };
    return { parameters, type, kernel: roundKernel(type, scaleOf(call), divide) };
  });
}

/** Java's conversion: NaN is 0, and what is out of range stops at its end. */
function saturatedLong(value: number): bigint {
  return doubleToLong(Math.max(-(2 ** 63), Math.min(value, 2 ** 63))) ?? 0n;
}

function directed(names: string, divide: Rounding, onDouble: (value: number) => number): ScalarFunction {
  return rule(names, [1, 2], (call): Overload => {
    const type = call.numeric(0);
    if (call.args.length === 2) {
      if (call.types[1].kind !== 'int' || call.constant(1) === null) throw call.mismatch(1, 'an int');
      const exact = impliedDecimal(call.types[0]);
      return { parameters: [exact, INT], ...roundDecimal(exact, scaleOf(call), divide) };
    }
    if (isIntegral(type) || (type.kind === 'decimal' && type.scale === 0)) {
      const whole = isIntegral(type) ? LONG : type;
      return { parameters: [whole], type: whole, kernel: (value) => value };
    }
    if (type.kind === 'decimal') return { parameters: [type], ...roundDecimal(type, 0, divide) };
    return { parameters: [DOUBLE], type: LONG, kernel: (value: number) => saturatedLong(onDouble(value)) };
  });
}

function rint(value: number): number {
  const rounded = Math.round(value);
  const even = rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
  return even === 0 ? 0 * value : even;
}

export const ROUNDING: readonly ScalarFunction[] = [
  nearest('round', divideHalfUp),
  nearest('bround', divideHalfEven),
  directed('floor', floorDiv, Math.floor),
  directed('ceil ceiling', divideCeiling, Math.ceil),
  simple('rint', [DOUBLE], DOUBLE, rint),
];
