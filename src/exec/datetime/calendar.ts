// Calendar arithmetic on days and microseconds from 1970, in the proleptic Gregorian calendar and in UTC.
import { MICROS_PER_DAY, civilFromDays, daysFromCivil, floorDiv } from '../../spec/text';
import { checkInt, checkLong } from '../integers';
import { DATE, TIMESTAMP } from '../types';

export const MICROS_PER_SECOND = 1_000_000n;
export const MICROS_PER_MINUTE = 60n * MICROS_PER_SECOND;
export const MICROS_PER_HOUR = 60n * MICROS_PER_MINUTE;

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

export interface Clock {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly micros: number;
}

export function daysInMonth(year: number, month: number): number {
  if (month === 2) return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
  return month === 4 || month === 6 || month === 9 || month === 11 ? 30 : 31;
}

/** Undefined if there is no such day, or if it is beyond a date's range. */
export function validDate(year: number, month: number, day: number): number | undefined {
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  const days = daysFromCivil(year, month, day);
  return (days | 0) === days ? days : undefined;
}

/** Microseconds from midnight, or undefined if there is no such time of day. */
export function validTime(hour: number, minute: number, second: number, micros: number): bigint | undefined {
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) return undefined;
  return BigInt(((hour * 60 + minute) * 60 + second) * 1e6 + micros);
}

export function daysOf(timestamp: bigint): number {
  return Number(floorDiv(timestamp, MICROS_PER_DAY));
}

export function startOfDay(days: number): bigint {
  return checkLong(BigInt(days) * MICROS_PER_DAY, TIMESTAMP);
}

/** Microseconds from midnight. */
export function timeOfDay(timestamp: bigint): number {
  const micros = Number(timestamp % MICROS_PER_DAY);
  return micros < 0 ? micros + 86_400e6 : micros;
}

export function clockOf(timestamp: bigint): Clock {
  const micros = timeOfDay(timestamp);
  const seconds = Math.floor(micros / 1e6);
  return {
    hour: Math.floor(seconds / 3600),
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
    micros: micros - seconds * 1e6,
  };
}

/** From 0 for Monday. */
export function weekday(days: number): number {
  return ((days % 7) + 10) % 7;
}

export function dayOfYear(days: number): number {
  return days - daysFromCivil(civilFromDays(days).year, 1, 1) + 1;
}

export function quarterOf(days: number): number {
  return Math.ceil(civilFromDays(days).month / 3);
}

/** An ISO week belongs to the year of its Thursday. */
export function isoWeek(days: number): { year: number; week: number } {
  const thursday = days - weekday(days) + 3;
  return { year: civilFromDays(thursday).year, week: Math.ceil(dayOfYear(thursday) / 7) };
}

/** A day that the new month lacks becomes its last. */
export function addMonths(days: number, months: number): number {
  const date = civilFromDays(days);
  const total = date.year * 12 + date.month - 1 + months;
  const year = Math.floor(total / 12);
  const month = total - year * 12 + 1;
  return checkInt(daysFromCivil(year, month, Math.min(date.day, daysInMonth(year, month))), DATE);
}

/** `unitsPerDay` tells microseconds from nanoseconds. */
export function addMonthsToTimestamp(timestamp: bigint, months: number, unitsPerDay = MICROS_PER_DAY): bigint {
  const days = Number(floorDiv(timestamp, unitsPerDay));
  return checkLong(timestamp + BigInt(addMonths(days, months) - days) * unitsPerDay, TIMESTAMP);
}
