// Dates, timestamps and intervals from their fields.
import { MICROS_PER_DAY, formatDecimal } from '../../../spec/text';
import { MICROS_PER_HOUR, MICROS_PER_MINUTE, startOfDay, validDate, validTime } from '../../datetime/calendar';
import { CALENDAR, DAY_TO_SECOND, YEAR_TO_MONTH, type CalendarInterval } from '../../datetime/intervals';
import { requireZone, toInstant } from '../../datetime/zones';
import { executionError } from '../../errors';
import { checkInt, checkLong } from '../../integers';
import { DATE, INT, STRING, TIMESTAMP, TIMESTAMP_NTZ, decimal, type DataType } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, simple, withTry } from '../signature';

/** Seconds to six places, so the unscaled value is in microseconds. */
const SECONDS = decimal(18, 6);
const TIME: DataType = { kind: 'time' };

function makeDate(year: number, month: number, day: number): number {
  const days = validDate(year, month, day);
  if (days === undefined) throw executionError(`There is no date with year ${year}, month ${month} and day ${day}.`);
  return days;
}

/** Second 60 is the start of the next minute. */
function makeTime(hour: number, minute: number, micros: bigint): bigint {
  const start = validTime(hour, minute, 0, 0);
  if (start !== undefined && micros >= 0n && micros <= MICROS_PER_MINUTE) return start + micros;
  throw executionError(`There is no time with hour ${hour}, minute ${minute} and second ${formatDecimal(micros, 6)}.`);
}

function timestampMaker(name: string, type: DataType): ScalarFunction[] {
  const zone = type === TIMESTAMP ? [STRING] : [];
  const fromDate = (days: number, time = 0n, zoneName = 'UTC'): bigint =>
    toInstant(startOfDay(days) + time, requireZone(zoneName));
  const fromFields = (
    year: number,
    month: number,
    day: number,
    hour: number,
    minute: number,
    micros: bigint,
    zoneName?: string,
  ): bigint => fromDate(makeDate(year, month, day), makeTime(hour, minute, micros), zoneName);
  return withTry(
    rule(name, [1, 6 + zone.length], (call) => {
      if (call.args.length <= 2 + zone.length)
        return { parameters: call.expect([DATE, TIME, STRING]), type, kernel: fromDate };
      call.checkArity([6, 6 + zone.length]);
      return { parameters: call.expect([INT, INT, INT, INT, INT, SECONDS, ...zone]), type, kernel: fromFields };
    }),
  );
}

function makeMonths(years = 0, months = 0): number {
  return checkInt(years * 12 + months, YEAR_TO_MONTH);
}

function makeMicros(days = 0, hours = 0, minutes = 0, micros = 0n): bigint {
  const whole = BigInt(days) * MICROS_PER_DAY + BigInt(hours) * MICROS_PER_HOUR + BigInt(minutes) * MICROS_PER_MINUTE;
  return checkLong(whole + micros, DAY_TO_SECOND);
}

function makeInterval(
  years = 0,
  months = 0,
  weeks = 0,
  days = 0,
  hours = 0,
  minutes = 0,
  micros = 0n,
): CalendarInterval {
  return [makeMonths(years, months), checkInt(weeks * 7 + days, CALENDAR), makeMicros(0, hours, minutes, micros)];
}

export const TIME_MAKING: readonly ScalarFunction[] = [
  simple('make_date', [INT, INT, INT], DATE, makeDate),
  ...timestampMaker('make_timestamp', TIMESTAMP),
  ...timestampMaker('make_timestamp_ltz', TIMESTAMP),
  ...timestampMaker('make_timestamp_ntz', TIMESTAMP_NTZ),
  simple('make_ym_interval', [INT, INT], YEAR_TO_MONTH, makeMonths, 0),
  simple('make_dt_interval', [INT, INT, INT, SECONDS], DAY_TO_SECOND, makeMicros, 0),
  ...withTry(simple('make_interval', [INT, INT, INT, INT, INT, INT, SECONDS], CALENDAR, makeInterval, 0)),
];
