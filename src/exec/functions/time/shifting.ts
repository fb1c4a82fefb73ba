// Functions that move, truncate and subtract dates and timestamps.
import { MICROS_PER_DAY, civilFromDays, daysFromCivil, floorDiv } from '../../../spec/text';
import { isString } from '../../coercion';
import {
  MICROS_PER_HOUR,
  MICROS_PER_MINUTE,
  MICROS_PER_SECOND,
  WEEKDAY_NAMES,
  addMonths,
  addMonthsToTimestamp,
  daysInMonth,
  daysOf,
  startOfDay,
  timeOfDay,
  weekday,
} from '../../datetime/calendar';
import { requireZone, toInstant, toLocal } from '../../datetime/zones';
import { executionError, quoted } from '../../errors';
import { checkInt, checkLong } from '../../integers';
import { BOOLEAN, DATE, DOUBLE, INT, LONG, STRING, TIMESTAMP, TIMESTAMP_NTZ } from '../../types';
import type { ScalarFunction } from '../define';
import { memoLast, rule, simple, type Call } from '../signature';

const MONTHS_IN = new Map(Object.entries({ year: 12, quarter: 3, month: 1 }));
const MICROS_IN = new Map(
  Object.entries({
    week: 7n * MICROS_PER_DAY,
    day: MICROS_PER_DAY,
    hour: MICROS_PER_HOUR,
    minute: MICROS_PER_MINUTE,
    second: MICROS_PER_SECOND,
    millisecond: 1000n,
    microsecond: 1n,
  }),
);
const TRUNCATION_ALIASES = new Map(Object.entries({ yyyy: 'year', yy: 'year', mm: 'month', mon: 'month', dd: 'day' }));

function truncationUnit(format: string): string {
  return TRUNCATION_ALIASES.get(format.toLowerCase()) ?? format.toLowerCase();
}

function dateTruncation(format: string): ((days: number) => number) | undefined {
  const unit = truncationUnit(format);
  if (unit === 'week') return (days) => days - weekday(days);
  const months = MONTHS_IN.get(unit);
  if (months === undefined) return undefined;
  return (days) => {
    const { year, month } = civilFromDays(days);
    return daysFromCivil(year, month - ((month - 1) % months), 1);
  };
}

function timestampTruncation(format: string): ((value: bigint) => bigint) | undefined {
  const byDate = dateTruncation(format);
  if (byDate) return (value) => startOfDay(byDate(daysOf(value)));
  const unit = MICROS_IN.get(truncationUnit(format));
  return unit === undefined ? undefined : (value) => floorDiv(value, unit) * unit;
}

function addDays(names: string, sign: number): ScalarFunction {
  return rule(names, 2, (call) => {
    const days = call.types[1];
    if (!['int', 'short', 'byte', 'unknown'].includes(days.kind) && !isString(days)) throw call.mismatch(1, 'an int');
    return {
      parameters: call.expect([DATE, INT]),
      type: DATE,
      kernel: (date: number, count: number) => checkInt(date + sign * count, DATE),
    };
  });
}

function lastDay(days: number): number {
  const { year, month, day } = civilFromDays(days);
  return days - day + daysInMonth(year, month);
}

function nextDay(days: number, name: string): number {
  const spellings = (full: string): string[] => [full.slice(0, 2), full.slice(0, 3), full];
  const wanted = WEEKDAY_NAMES.findIndex((full) => spellings(full.toLowerCase()).includes(name.toLowerCase()));
  if (wanted < 0) throw executionError(`${quoted(name)} is not a day of the week.`, 'Write it as Mo, Mon or Monday.');
  return days + 1 + ((wanted - weekday(days + 1) + 7) % 7);
}

/** Whole where the days of the month agree or both end their months. Otherwise a month has 31 days. */
function monthsBetween(end: bigint, start: bigint, rounds = true): number {
  const [endDays, startDays] = [daysOf(end), daysOf(start)];
  const [a, b] = [civilFromDays(endDays), civilFromDays(startDays)];
  const months = (a.year - b.year) * 12 + a.month - b.month;
  if (a.day === b.day || (endDays === lastDay(endDays) && startDays === lastDay(startDays))) return months;
  const seconds = (a.day - b.day) * 86_400 + Math.floor(timeOfDay(end) / 1e6) - Math.floor(timeOfDay(start) / 1e6);
  const exact = months + seconds / (31 * 86_400);
  return rounds ? Math.round(exact * 1e8) / 1e8 + 0 : exact;
}

function wholeMonths(start: bigint, end: bigint): number {
  const [a, b] = [start, end].map((value) => civilFromDays(daysOf(value)));
  const months = (b.year - a.year) * 12 + b.month - a.month;
  const rest = Math.sign(b.day - a.day || timeOfDay(end) - timeOfDay(start));
  return months * rest < 0 ? months + rest : months;
}

/** The unit in the first argument, as months or else as microseconds. */
function unitOf(call: Call): number | bigint {
  const name = call.constantString(0)?.toLowerCase() ?? 'null';
  const size =
    MONTHS_IN.get(name) ?? MICROS_IN.get(name === 'dayofyear' && call.name === 'timestampadd' ? 'day' : name);
  if (size !== undefined) return size;
  throw call.error(`has no unit ${name}`, `The units are ${[...MONTHS_IN.keys(), ...MICROS_IN.keys()].join(', ')}.`);
}

export const TIME_SHIFTING: readonly ScalarFunction[] = [
  addDays('date_add dateadd', 1),
  addDays('date_sub', -1),
  simple('datediff date_diff', [DATE, DATE], INT, (end: number, start: number) => (end - start) | 0),
  simple('add_months', [DATE, INT], DATE, addMonths),
  simple('months_between', [TIMESTAMP, TIMESTAMP, BOOLEAN], DOUBLE, monthsBetween, 2),
  simple('last_day', [DATE], DATE, lastDay),
  simple('next_day', [DATE, STRING], DATE, nextDay),
  rule('trunc', 2, (call) => {
    const truncation = memoLast(dateTruncation);
    return {
      parameters: call.expect([DATE, STRING]),
      type: DATE,
      kernel: (days: number, format: string) => truncation(format)?.(days) ?? null,
    };
  }),
  rule('date_trunc', 2, (call) => {
    const truncation = memoLast(timestampTruncation);
    return {
      parameters: call.expect([STRING, TIMESTAMP]),
      type: TIMESTAMP,
      kernel: (format: string, value: bigint) => truncation(format)?.(value) ?? null,
    };
  }),
  rule('timestampadd', 3, (call) => {
    const [unit, type] = [unitOf(call), call.oneOf(2, TIMESTAMP, TIMESTAMP_NTZ)];
    const kernel = (_: string, count: bigint, value: bigint): bigint =>
      typeof unit === 'number'
        ? addMonthsToTimestamp(value, checkInt(Number(count) * unit, type))
        : checkLong(value + count * unit, type);
    return { parameters: call.expect([STRING, LONG, type]), type, kernel };
  }),
  rule('timestampdiff', 3, (call) => {
    const unit = unitOf(call);
    const kernel = (_: string, start: bigint, end: bigint): bigint =>
      typeof unit === 'number' ? BigInt(Math.trunc(wholeMonths(start, end) / unit)) : checkLong((end - start) / unit);
    return { parameters: call.expect([STRING, TIMESTAMP]), type: LONG, kernel };
  }),
  simple('from_utc_timestamp', [TIMESTAMP, STRING], TIMESTAMP, (value: bigint, zone: string) =>
    toLocal(value, requireZone(zone)),
  ),
  simple('to_utc_timestamp', [TIMESTAMP, STRING], TIMESTAMP, (value: bigint, zone: string) =>
    toInstant(value, requireZone(zone)),
  ),
  rule('convert_timezone', [2, 3], (call) => {
    const convert = (from: string, to: string, value: bigint): bigint =>
      toLocal(toInstant(value, requireZone(from)), requireZone(to));
    return call.args.length === 3
      ? { parameters: call.expect([STRING, STRING, TIMESTAMP_NTZ]), type: TIMESTAMP_NTZ, kernel: convert }
      : {
          parameters: call.expect([STRING, TIMESTAMP_NTZ]),
          type: TIMESTAMP_NTZ,
          kernel: (to: string, value: bigint) => convert('UTC', to, value),
        };
  }),
];
