// Arithmetic on dates, timestamps and intervals.
import { MICROS_PER_DAY } from '../../../spec/text';
import { isNanos, isTimestamp } from '../../../spec/types';
import { castKernel } from '../../cast/cast';
import { unitsPerDay } from '../../cast/temporal';
import { isAnsiInterval, isDatetime, isString, widerType } from '../../coercion';
import { addMonths, addMonthsToTimestamp, daysOf, startOfDay } from '../../datetime/calendar';
import {
  CALENDAR,
  DAY_TO_SECOND,
  YEAR_TO_MONTH,
  intervalValue,
  type CalendarInterval,
  type IntervalType,
} from '../../datetime/intervals';
import { asDecimalType, divideHalfUp, pow10 } from '../../decimal';
import { divisionByZero, executionError, overflow } from '../../errors';
import { checkInt, checkLong } from '../../integers';
import { DATE, DOUBLE, INT, LONG, STRING, TIMESTAMP, isIntegral, type DataType } from '../../types';
import type { Kernel, Overload } from '../define';
import type { Call } from '../signature';
import type { Operator } from './decimal-arithmetic';

type Sign = 1 | -1;

const DAYS: DataType = { kind: 'day-time', start: 'day', end: 'day' };

function isInterval(type: DataType): boolean {
  return isAnsiInterval(type) || type.kind === 'calendar';
}

function swapped(overload: Overload | undefined): Overload | undefined {
  if (!overload) return undefined;
  const { parameters, type, kernel } = overload;
  return { parameters: parameters.toReversed(), type, kernel: (a, b) => kernel(b, a) };
}

function calendarOf(months: number, days: number, micros: bigint): CalendarInterval {
  return [checkInt(months, CALENDAR), checkInt(days, CALENDAR), checkLong(micros, CALENDAR)];
}

export function negateCalendar([months, days, micros]: CalendarInterval): CalendarInterval {
  return calendarOf(-months, -days, -micros);
}

function shiftTimestamp(type: DataType, by: DataType, sign: Sign): (value: bigint, amount: never) => bigint {
  const perDay = unitsPerDay(type);
  const perMicro = BigInt(sign) * (perDay / MICROS_PER_DAY);
  if (by.kind === 'year-month') return (value, months: number) => addMonthsToTimestamp(value, sign * months, perDay);
  if (by.kind === 'day-time') return (value, micros: bigint) => checkLong(value + micros * perMicro, type);
  return (value, [months, days, micros]: CalendarInterval) =>
    checkLong(
      addMonthsToTimestamp(value, sign * months, perDay) + (BigInt(days) * MICROS_PER_DAY + micros) * perMicro,
      type,
    );
}

/** Undefined where the result is a timestamp. */
function shiftDate(by: DataType, sign: Sign): Kernel | undefined {
  if (by.kind === 'year-month') return (date: number, months: number) => addMonths(date, sign * months);
  if (by.kind === 'day-time') {
    if (by.end !== 'day') return undefined;
    return (date: number, micros: bigint) => checkInt(date + sign * Number(micros / MICROS_PER_DAY), DATE);
  }
  const shift = shiftTimestamp(TIMESTAMP, by, sign);
  return (date: number, interval: CalendarInterval) => {
    if (interval[2] === 0n) return daysOf(shift(startOfDay(date), interval as never));
    throw executionError(
      'An interval with hours, minutes or seconds cannot be added to a date.',
      'Cast the date to a timestamp.',
    );
  };
}

/** A date or timestamp, moved by an interval or by days. */
function shifted(base: DataType, by: DataType, sign: Sign): Overload | undefined {
  if (base.kind === 'date' && isIntegral(by) && by.kind !== 'long') {
    return {
      parameters: [DATE, INT],
      type: DATE,
      kernel: (date: number, days: number) => checkInt(date + sign * days, DATE),
    };
  }
  if (isDatetime(base) && by.kind === 'unknown') return shifted(base, DAY_TO_SECOND, sign);
  if (!isInterval(by)) return undefined;
  if (isString(base) && by.kind !== 'year-month') {
    const [read, write] = [castKernel(STRING, TIMESTAMP), castKernel(TIMESTAMP, STRING)];
    const shift = shiftTimestamp(TIMESTAMP, by, sign);
    return {
      parameters: [STRING, by],
      type: STRING,
      kernel: (text: string, amount) => write(shift(read(text) as bigint, amount)),
    };
  }
  if (!isDatetime(base)) return undefined;
  const kernel = base.kind === 'date' && shiftDate(by, sign);
  if (kernel) return { parameters: [DATE, by], type: DATE, kernel };
  const type = base.kind === 'date' ? TIMESTAMP : base;
  return { parameters: [type, by], type, kernel: shiftTimestamp(type, by, sign) };
}

function intervalSum(type: DataType, sign: Sign): Overload {
  const big = BigInt(sign);
  const overload = (kernel: Kernel): Overload => ({ parameters: [type, type], type, kernel });
  if (type.kind === 'year-month') return overload((a: number, b: number) => checkInt(a + sign * b, type));
  if (type.kind === 'day-time') return overload((a: bigint, b: bigint) => checkLong(a + big * b, type));
  return overload((a: CalendarInterval, b: CalendarInterval) =>
    calendarOf(a[0] + sign * b[0], a[1] + sign * b[1], a[2] + big * b[2]),
  );
}

function difference(type: DataType): Overload {
  const parameters = [type, type];
  if (!isTimestamp(type)) {
    return {
      parameters,
      type: DAYS,
      kernel: (a: number, b: number) => checkLong(BigInt(a - b) * MICROS_PER_DAY, DAYS),
    };
  }
  const perMicro = isNanos(type) ? 1000n : 1n;
  return {
    parameters,
    type: DAY_TO_SECOND,
    kernel: (a: bigint, b: bigint) => checkLong((a - b) / perMicro, DAY_TO_SECOND),
  };
}

function scaledCalendar([months, days, micros]: CalendarInterval, scale: (part: number) => number): CalendarInterval {
  const wholeDays = Math.trunc(scale(days));
  const rest = Math.round(scale(Number(micros)) + 86_400e6 * (scale(days) - wholeDays));
  if (!Number.isFinite(rest)) throw overflow(CALENDAR);
  return calendarOf(Math.trunc(scale(months)), wholeDays, BigInt(rest));
}

/** An interval times or over a number, rounded half up to a month or a microsecond. */
function scaled(interval: DataType, factor: DataType, divides: boolean): Overload {
  const scale = (amount: number, by: number): number => {
    if (divides && by === 0) throw divisionByZero();
    return divides ? amount / by : amount * by;
  };
  if (interval.kind === 'calendar') {
    const kernel = (value: CalendarInterval, by: number): CalendarInterval =>
      scaledCalendar(value, (part) => scale(part, by));
    return { parameters: [interval, DOUBLE], type: interval, kernel };
  }
  const type: IntervalType = interval.kind === 'year-month' ? YEAR_TO_MONTH : DAY_TO_SECOND;
  const exact = asDecimalType(factor);
  const product = (amount: bigint, by: number | bigint): bigint | undefined => {
    if (!exact) {
      const result = scale(Number(amount), by as number);
      return Number.isFinite(result) ? BigInt(Math.sign(result) * Math.round(Math.abs(result))) : undefined;
    }
    if (divides && by === 0n) throw divisionByZero();
    const unit = pow10(exact.scale);
    return divides ? divideHalfUp(amount * unit, by as bigint) : divideHalfUp(amount * (by as bigint), unit);
  };
  const kernel = (value: number | bigint, by: number | bigint): number | bigint => {
    const amount = product(BigInt(value), by);
    const result = amount === undefined ? undefined : intervalValue(amount, type);
    if (result === undefined) throw overflow(type);
    return result;
  };
  return { parameters: [interval, exact ?? DOUBLE], type, kernel };
}

function wholeQuotient(a: number | bigint, b: number | bigint): bigint {
  if (Number(b) === 0) throw divisionByZero();
  return checkLong(BigInt(a) / BigInt(b));
}

export function temporalOperation(operator: Operator, call: Call): Overload | undefined {
  const [a, b] = call.types;
  const common = widerType(a, b);
  switch (operator) {
    case '+':
      if (common && isInterval(common)) return intervalSum(common, 1);
      return shifted(a, b, 1) ?? swapped(shifted(b, a, 1));
    case '-':
      if (common && isInterval(common)) return intervalSum(common, -1);
      return common && isDatetime(common) ? difference(common) : shifted(a, b, -1);
    case '*':
      if (isInterval(a)) return scaled(a, call.numeric(1), false);
      return isInterval(b) ? swapped(scaled(b, call.numeric(0), false)) : undefined;
    case '/':
      return isInterval(a) ? scaled(a, call.numeric(1), true) : undefined;
    case 'div':
      return common && isAnsiInterval(common)
        ? { parameters: [common, common], type: LONG, kernel: wholeQuotient }
        : undefined;
    default:
      return undefined;
  }
}
