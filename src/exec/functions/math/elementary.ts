import { isAnsiInterval } from '../../coercion';
import { pickExtreme } from '../../compare';
import { checkLong } from '../../integers';
import { BOOLEAN, DOUBLE, FLOAT, INT, LONG } from '../../types';
import type { Value } from '../../../spec/values';
import type { ScalarFunction } from '../define';
import { rule, simple } from '../signature';

function real(names: string, kernel: (x: number) => number | null): ScalarFunction {
  return simple(names, [DOUBLE], DOUBLE, kernel);
}

/** Spark's logarithms are null outside their domain, where its other functions are NaN. */
function ln(x: number): number | null {
  return x <= 0 ? null : Math.log(x);
}

function logarithm(base: number, x: number): number | null {
  return base <= 0 || x <= 0 ? null : Math.log(x) / Math.log(base);
}

/** `Math.hypot` scales its arguments first, which costs the last digit. That is needed only near the ends of the range. */
function hypot(x: number, y: number): number {
  const plain = Math.sqrt(x * x + y * y);
  return plain > 1e-150 && plain < 1e150 ? plain : Math.hypot(x, y);
}

function factorial(n: number): bigint | null {
  return n < 0 || n > 20 ? null : n === 0 ? 1n : BigInt(n) * factorial(n - 1)!;
}

function widthBucket(value: number, from: number, to: number, buckets: bigint): bigint | null {
  if (buckets <= 0n || buckets === 2n ** 63n - 1n || Number.isNaN(value)) return null;
  if (from === to || !Number.isFinite(from) || !Number.isFinite(to)) return null;
  if (from < to ? value < from : value > from) return 0n;
  if (from < to ? value >= to : value <= to) return buckets + 1n;
  return checkLong(BigInt(Math.trunc((Number(buckets) * (value - from)) / (to - from))) + 1n);
}

function extreme(name: string, sign: number): ScalarFunction {
  return rule(name, [2, Infinity], (call) => {
    const type = call.orderable(call.common(call.types, false));
    const better = pickExtreme(type, sign);
    return {
      parameters: call.types.map(() => type),
      type,
      takesNulls: true,
      kernel: (...values: Value[]) => values.reduce(better),
    };
  });
}

export const ELEMENTARY: readonly ScalarFunction[] = [
  simple('pi', [], DOUBLE, () => Math.PI),
  simple('e', [], DOUBLE, () => Math.E),
  real('sqrt', Math.sqrt),
  real('cbrt', Math.cbrt),
  // JavaScript engines correct the last digit of exp(1), and Java does not.
  real('exp', (x) => (x === 1 ? Math.E + 2 * Number.EPSILON : Math.exp(x))),
  real('expm1', Math.expm1),
  real('ln', ln),
  real('log10', (x) => (x <= 0 ? null : Math.log10(x))),
  real('log2', (x) => logarithm(2, x)),
  real('log1p', (x) => (x <= -1 ? null : Math.log1p(x))),
  simple('log', [DOUBLE, DOUBLE], DOUBLE, (a: number, b?: number) => (b === undefined ? ln(a) : logarithm(a, b)), 1),
  simple('pow power', [DOUBLE, DOUBLE], DOUBLE, Math.pow),
  simple('hypot', [DOUBLE, DOUBLE], DOUBLE, hypot),
  real('sin', Math.sin),
  real('cos', Math.cos),
  real('tan', Math.tan),
  real('cot', (x) => 1 / Math.tan(x)),
  real('sec', (x) => 1 / Math.cos(x)),
  real('csc', (x) => 1 / Math.sin(x)),
  real('asin', Math.asin),
  real('acos', Math.acos),
  real('atan', Math.atan),
  simple('atan2', [DOUBLE, DOUBLE], DOUBLE, (y: number, x: number) => Math.atan2(y + 0, x + 0)),
  real('sinh', Math.sinh),
  real('cosh', Math.cosh),
  real('tanh', Math.tanh),
  // Spark's own formulas, which differ from the library's in the last digit.
  real('asinh', (x) => (x === -Infinity ? x : Math.log(x + Math.sqrt(x * x + 1)))),
  real('acosh', (x) => Math.log(x + Math.sqrt(x * x - 1))),
  real('atanh', (x) => 0.5 * (Math.log1p(x) - Math.log1p(-x))),
  real('degrees', (x) => x * (180 / Math.PI)),
  real('radians', (x) => x * (Math.PI / 180)),
  simple('factorial', [INT], LONG, factorial),
  rule('sign signum', 1, (call) => ({
    parameters: isAnsiInterval(call.types[0]) ? call.types : call.expect([DOUBLE]),
    type: DOUBLE,
    kernel: (x: number | bigint) => Math.sign(Number(x)),
  })),
  rule('width_bucket', 4, (call) => ({
    parameters: call.types.slice(0, 3).every((type) => isAnsiInterval(type) && type.kind === call.types[0].kind)
      ? [...call.types.slice(0, 3), call.oneOf(3, LONG)]
      : call.expect([DOUBLE, DOUBLE, DOUBLE, LONG]),
    type: LONG,
    kernel: (value: number | bigint, from: number | bigint, to: number | bigint, buckets: bigint) =>
      widthBucket(Number(value), Number(from), Number(to), buckets),
  })),
  rule('isnan', 1, (call) => ({
    parameters: call.expect([DOUBLE]),
    type: BOOLEAN,
    takesNulls: true,
    kernel: Number.isNaN,
  })),
  rule('nanvl', 2, (call) => {
    const floats = call.types[0].kind === 'float' && ['float', 'unknown'].includes(call.types[1].kind);
    const type = floats ? FLOAT : DOUBLE;
    const kernel = (value: number | null, otherwise: number | null): number | null =>
      Number.isNaN(value) ? otherwise : value;
    return { parameters: call.expect([type]), type, takesNulls: true, kernel };
  }),
  extreme('greatest', 1),
  extreme('least', -1),
];
