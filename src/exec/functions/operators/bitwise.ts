import { widerType } from '../../coercion';
import { executionError } from '../../errors';
import { bitsOf } from '../../integers';
import { BYTE, INT, LONG, isIntegral, type DataType } from '../../types';
import type { Kernel, ScalarFunction } from '../define';
import { rule, type Call } from '../signature';

function integral(call: Call, index: number): DataType {
  const type = call.types[index].kind === 'unknown' ? INT : call.types[index];
  if (isIntegral(type)) return type;
  throw call.mismatch(index, 'an integer');
}

/** JavaScript's bitwise operators take two numbers or two bigints alike, so one kernel serves every width. */
function bitwise(name: string, kernel: Kernel): ScalarFunction {
  return rule(name, 2, (call) => {
    const common = widerType(call.types[0], call.types[1]);
    const type = common?.kind === 'unknown' ? INT : common;
    if (!type || !isIntegral(type)) throw call.unfit();
    return { parameters: [type, type], type, kernel };
  });
}

function shift(
  names: string,
  onInt: (value: number, by: number) => number,
  onLong: (value: bigint, by: bigint) => bigint,
): ScalarFunction {
  return rule(names, 2, (call) => {
    const type = call.oneOf(0, INT, LONG);
    const kernel =
      type === INT ? onInt : (value: bigint, by: number) => BigInt.asIntN(64, onLong(value, BigInt(by & 63)));
    return { parameters: [type, call.oneOf(1, INT)], type, kernel };
  });
}

export const BITWISE: readonly ScalarFunction[] = [
  bitwise('&', (a: number, b: number) => a & b),
  bitwise('|', (a: number, b: number) => a | b),
  bitwise('^', (a: number, b: number) => a ^ b),
  rule('~', 1, (call) => ({
    parameters: [integral(call, 0)],
    type: integral(call, 0),
    kernel: (value: number) => ~value,
  })),
  shift(
    '<< shiftleft',
    (value, by) => value << by,
    (value, by) => value << by,
  ),
  shift(
    '>> shiftright',
    (value, by) => value >> by,
    (value, by) => value >> by,
  ),
  shift(
    '>>> shiftrightunsigned',
    (value, by) => (value >>> by) | 0,
    (value, by) => BigInt.asUintN(64, value) >> by,
  ),
  rule('bit_count', 1, (call) => ({
    parameters: [call.types[0].kind === 'boolean' ? call.types[0] : integral(call, 0)],
    type: INT,
    kernel: (value: boolean | number | bigint) =>
      BigInt.asUintN(64, BigInt(value)).toString(2).replaceAll('0', '').length,
  })),
  rule('bit_get getbit', 2, (call) => {
    const type = integral(call, 0);
    const kernel = (value: number | bigint, position: number): number => {
      if (position >= 0 && position < bitsOf(type)) return Number((BigInt(value) >> BigInt(position)) & 1n);
      throw executionError(`Bit ${position} is not between 0 and ${bitsOf(type) - 1}.`);
    };
    return { parameters: [type, call.oneOf(1, INT)], type: BYTE, kernel };
  }),
];
