// Dates and timestamps to and from text, and to and from counts since 1970.
import { floorDiv } from '../../../spec/text';
import { isFloating } from '../../../spec/types';
import { castKernel } from '../../cast/cast';
import { isDatetime, isString } from '../../coercion';
import { MICROS_PER_SECOND, daysOf } from '../../datetime/calendar';
import { compileFormatter } from '../../datetime/pattern-format';
import { compileParser } from '../../datetime/pattern-parse';
import { pow10 } from '../../decimal';
import { executionError, quoted } from '../../errors';
import { checkLong } from '../../integers';
import { type DataType, DATE, INT, isIntegral, isNumeric, LONG, STRING, TIMESTAMP, TIMESTAMP_NTZ } from '../../types';
import type { Overload, ScalarFunction } from '../define';
import { memoLast, rule, simple, withTry, type Call } from '../signature';

const DEFAULT_PATTERN = 'yyyy-MM-dd HH:mm:ss';

/** Compiles the pattern in the second argument once. A constant one is checked before any row is read. */
function patternOf<Compiled>(call: Call, compile: (pattern: string) => Compiled): (pattern: string) => Compiled {
  const compiled = memoLast(compile);
  const pattern = call.args[1]?.constant;
  if (typeof pattern === 'string') compiled(pattern);
  return compiled;
}

export function dateFormat(call: Call): Overload {
  const formatter = patternOf(call, compileFormatter);
  return {
    parameters: call.expect([TIMESTAMP, STRING]),
    type: STRING,
    kernel: (value: bigint, pattern: string) => formatter(pattern)(value),
  };
}

/** Reads the first argument by the pattern in the second. One that is a date or a timestamp already needs none. */
function byPattern(call: Call, type: DataType, finish: (timestamp: bigint) => number | bigint): Overload {
  if (isDatetime(call.types[0])) return { parameters: call.expect([TIMESTAMP, STRING]), type, kernel: finish };
  const parser = patternOf(call, (pattern) => compileParser(pattern, type !== TIMESTAMP_NTZ));
  const kernel = (text: string, pattern = DEFAULT_PATTERN): number | bigint => {
    const value = parser(pattern)(text);
    if (value !== undefined) return finish(value);
    throw executionError(
      `${quoted(text)} does not match the pattern ${quoted(pattern)}.`,
      'Use try_to_timestamp or try_to_date to get null instead.',
    );
  };
  return { parameters: call.expect([STRING]), type, kernel };
}

function conversion(names: string, type: DataType): ScalarFunction {
  return rule(names, [1, 2], (call) => {
    if (call.args.length === 2) return byPattern(call, type, type === DATE ? daysOf : (value) => value);
    const given = call.types[0];
    const from = isDatetime(given) || (isNumeric(given) && type === TIMESTAMP) ? given : call.oneOf(0, STRING);
    return { parameters: [from], type, kernel: castKernel(from, type) };
  });
}

function toCount(name: string, unit: bigint): ScalarFunction {
  return rule(name, 1, (call) => {
    if (call.types[0].kind === 'timestamp' || call.types[0].kind === 'date' || isString(call.types[0]))
      throw call.mismatch(0, 'a timestamp');
    return { parameters: call.expect([TIMESTAMP]), type: LONG, kernel: (value: bigint) => floorDiv(value, unit) };
  });
}

function fromCount(name: string, unit: bigint): ScalarFunction {
  return rule(name, 1, (call) => {
    if (!isIntegral(call.types[0]) && call.types[0].kind !== 'unknown') throw call.mismatch(0, 'an integer');
    return { parameters: [LONG], type: TIMESTAMP, kernel: (count: bigint) => checkLong(count * unit, TIMESTAMP) };
  });
}

function fromSeconds(seconds: number | bigint, type: DataType): bigint | null {
  if (isFloating(type))
    return Number.isFinite(seconds) ? checkLong(BigInt(Math.trunc(Number(seconds) * 1e6)), TIMESTAMP) : null;
  const [scaled, unit] = [BigInt(seconds) * MICROS_PER_SECOND, pow10(type.kind === 'decimal' ? type.scale : 0)];
  if (scaled % unit !== 0n)
    throw executionError('A timestamp has at most six digits after the seconds.', 'Round the seconds first.');
  return checkLong(scaled / unit, TIMESTAMP);
}

export const TIME_FORMATTING: readonly ScalarFunction[] = [
  rule('date_format', 2, dateFormat),
  rule('from_unixtime', [1, 2], (call) => {
    const formatter = patternOf(call, compileFormatter);
    const kernel = (seconds: bigint, pattern = DEFAULT_PATTERN): string =>
      formatter(pattern)(BigInt.asIntN(64, seconds * MICROS_PER_SECOND));
    return { parameters: call.expect([LONG, STRING]), type: STRING, kernel };
  }),
  ...withTry(conversion('to_date', DATE)),
  ...withTry(conversion('to_timestamp to_timestamp_ltz', TIMESTAMP)),
  conversion('to_timestamp_ntz', TIMESTAMP_NTZ),
  rule('unix_timestamp to_unix_timestamp', [1, 2], (call) =>
    byPattern(call, LONG, (value) => value / MICROS_PER_SECOND),
  ),
  toCount('unix_seconds', MICROS_PER_SECOND),
  toCount('unix_millis', 1000n),
  toCount('unix_micros', 1n),
  fromCount('timestamp_millis', 1000n),
  fromCount('timestamp_micros', 1n),
  rule('timestamp_seconds', 1, (call) => {
    if (isString(call.types[0])) throw call.mismatch(0, 'a number');
    const type = call.numeric(0);
    return { parameters: [type], type: TIMESTAMP, kernel: (seconds: number | bigint) => fromSeconds(seconds, type) };
  }),
  rule('unix_date', 1, (call) => {
    if (call.types[0].kind !== 'date' && call.types[0].kind !== 'unknown') throw call.mismatch(0, 'a date');
    return { parameters: [DATE], type: INT, kernel: Number };
  }),
  simple('date_from_unix_date', [INT], DATE, Number),
];
