// The fields of dates, timestamps and intervals.
import { MICROS_PER_DAY, civilFromDays } from '../../../spec/text';
import { isAnsiInterval } from '../../coercion';
import {
  MONTH_NAMES,
  WEEKDAY_NAMES,
  clockOf,
  dayOfYear,
  isoWeek,
  quarterOf,
  timeOfDay,
  weekday,
} from '../../datetime/calendar';
import { UNIT_SIZES, unitsOf, type CalendarInterval, type IntervalType } from '../../datetime/intervals';
import { quoted } from '../../errors';
import { BYTE, DATE, DOUBLE, INT, STRING, TIMESTAMP, decimal, typeName, type DataType } from '../../types';
import type { Kernel, Overload, ScalarFunction } from '../define';
import { rule, simple, type Call } from '../signature';

const SECONDS = decimal(8, 6);

const OF_DATE = {
  year: (days: number) => civilFromDays(days).year,
  yearofweek: (days: number) => isoWeek(days).year,
  quarter: quarterOf,
  month: (days: number) => civilFromDays(days).month,
  week: (days: number) => isoWeek(days).week,
  day: (days: number) => civilFromDays(days).day,
  dayofweek: (days: number) => ((weekday(days) + 1) % 7) + 1,
  dayofweek_iso: (days: number) => weekday(days) + 1,
  doy: dayOfYear,
};

const OF_CLOCK = {
  hour: (value: bigint) => clockOf(value).hour,
  minute: (value: bigint) => clockOf(value).minute,
  second: (value: bigint) => BigInt(timeOfDay(value) % 60e6),
};

type FieldName = keyof typeof OF_DATE | keyof typeof OF_CLOCK;

/** Each field, and then its other spellings. */
const SPELLINGS = [
  'year y years yr yrs',
  'yearofweek',
  'quarter qtr',
  'month mon mons months',
  'week w weeks',
  'day d days',
  'dayofweek dow',
  'dayofweek_iso dow_iso',
  'doy',
  'hour h hours hr hrs',
  'minute m min mins minutes',
  'second s sec seconds secs',
].map((line) => line.split(' '));

function clockType(call: Call, index: number): DataType {
  return call.types[index].kind === 'time' ? call.types[index] : call.oneOf(index, TIMESTAMP);
}

/** A field of an amount in months or microseconds. All but years and days wrap at the next larger unit. */
function intervalField(field: FieldName): { type: DataType; read: (amount: bigint) => number | bigint } | undefined {
  const { year, day, hour, minute } = UNIT_SIZES;
  switch (field) {
    case 'year':
    case 'day':
      return { type: INT, read: (amount) => Number(amount / UNIT_SIZES[field]) };
    case 'month':
      return { type: BYTE, read: (amount) => Number(amount % year) };
    case 'hour':
      return { type: BYTE, read: (amount) => Number((amount % day) / hour) };
    case 'minute':
      return { type: BYTE, read: (amount) => Number((amount % hour) / minute) };
    case 'second':
      return { type: SECONDS, read: (amount) => amount % minute };
    default:
      return undefined;
  }
}

function extractor(call: Call, field: FieldName): { source: DataType; type: DataType; read: Kernel } | undefined {
  const source = call.types[1];
  if (source.kind === 'calendar' || isAnsiInterval(source)) {
    const found = intervalField(field);
    if (!found) return undefined;
    if (source.kind === 'calendar') {
      const read = ([months, days, micros]: CalendarInterval): number | bigint =>
        found.read(
          field === 'year' || field === 'month'
            ? BigInt(months)
            : micros + (field === 'day' ? BigInt(days) * MICROS_PER_DAY : 0n),
        );
      return { source, type: found.type, read };
    }
    if (!unitsOf(source as IntervalType).some((unit) => unit === field)) return undefined;
    return { source, type: found.type, read: (amount: number | bigint) => found.read(BigInt(amount)) };
  }
  if (field === 'hour' || field === 'minute' || field === 'second') {
    return { source: clockType(call, 1), type: field === 'second' ? SECONDS : INT, read: OF_CLOCK[field] };
  }
  return { source: call.oneOf(1, DATE), type: INT, read: OF_DATE[field] };
}

function extract(call: Call): Overload {
  const name = call.constantString(0);
  if (name === null) return { parameters: call.types, type: DOUBLE, kernel: () => null };
  const field = SPELLINGS.find((spellings) => spellings.includes(name.toLowerCase()))?.[0];
  const found = field && extractor(call, field as FieldName);
  if (!found) {
    const hint = `The fields are ${SPELLINGS.map(([first]) => first).join(', ')}.`;
    throw call.error(`finds no field ${quoted(name)} in a value of type ${typeName(call.types[1])}`, hint);
  }
  return { parameters: [STRING, found.source], type: found.type, kernel: (_, value) => found.read(value) };
}

function clockField(name: string, kernel: (value: bigint) => number): ScalarFunction {
  return rule(name, 1, (call) => ({ parameters: [clockType(call, 0)], type: INT, kernel }));
}

export const TIME_FIELDS: readonly ScalarFunction[] = [
  simple('year', [DATE], INT, OF_DATE.year),
  simple('quarter', [DATE], INT, OF_DATE.quarter),
  simple('month', [DATE], INT, OF_DATE.month),
  simple('weekofyear', [DATE], INT, OF_DATE.week),
  simple('day dayofmonth', [DATE], INT, OF_DATE.day),
  simple('dayofweek', [DATE], INT, OF_DATE.dayofweek),
  simple('dayofyear', [DATE], INT, OF_DATE.doy),
  simple('weekday', [DATE], INT, weekday),
  simple('monthname', [DATE], STRING, (days: number) => MONTH_NAMES[OF_DATE.month(days) - 1].slice(0, 3)),
  simple('dayname', [DATE], STRING, (days: number) => WEEKDAY_NAMES[weekday(days)].slice(0, 3)),
  clockField('hour', OF_CLOCK.hour),
  clockField('minute', OF_CLOCK.minute),
  clockField('second', (value) => clockOf(value).second),
  rule('extract date_part datepart', 2, extract),
];
