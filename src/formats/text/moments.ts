// Dates and times as people and spreadsheets write them.
import { daysFromCivil } from '../../spec/text';

export interface Moment {
  readonly days: number;
  /** From that day's midnight, in UTC if it is zoned. Absent for a date. */
  readonly micros?: number;
  readonly zoned?: boolean;
  /** Its year has two digits, and is taken to lie from 1969 to 2068. */
  readonly shortYear?: boolean;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const ISO = /^\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d:\d\d)?$/;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)(.*)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)(.*)$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})[.,]?[ -](\d{4}|\d\d)(?!\d)(.*)$/i;
const NAME_AND_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})(?!\d)(.*)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const CLOCK =
  /^(?:T|,? +)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,6})0*)?)?(?:\s?([ap])m)?(?: ?(Z|UTC|GMT|([+-])([01]\d)(?::?([0-5]\d))?))?$/i;

function dayOf(year: number, month: number, day: number): number | undefined {
  if (month < 1 || month > 12 || day < 1 || day > 31) return undefined;
  const days = daysFromCivil(year, month, day);
  return day <= 28 || month === 12 || days < daysFromCivil(year, month + 1, 1) ? days : undefined;
}

function pair(text: string, at: number): number {
  return 10 * (text.charCodeAt(at) - 48) + text.charCodeAt(at + 1) - 48;
}

function parseIso(text: string): Moment | undefined {
  const days = dayOf(100 * pair(text, 0) + pair(text, 2), pair(text, 5), pair(text, 8));
  if (days === undefined) return undefined;
  if (text.length === 10) return { days, micros: undefined };
  const [hour, minute, second] = [pair(text, 11), pair(text, 14), pair(text, 17)];
  if (hour > 23 || minute > 59 || second > 59) return undefined;
  return { days, micros: ((hour * 60 + minute) * 60 + second) * 1e6 };
}

function moment(year: string, month: number, day: string, rest: string): Moment | undefined {
  const shortYear = year.length === 2;
  const days = dayOf(Number(year) + (shortYear ? (Number(year) < 69 ? 2000 : 1900) : 0), month, Number(day));
  if (days === undefined) return undefined;
  if (rest === '') return { days, shortYear };
  const clock = CLOCK.exec(rest);
  if (!clock) return undefined;
  const [, hours, minute, second = '0', fraction = '', half, zone, sign, zoneHour = '0', zoneMinute = '0'] = clock;
  if (Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = (sign === '-' ? -1 : 1) * (60 * Number(zoneHour) + Number(zoneMinute));
  const seconds = (hour * 60 + Number(minute) - offset) * 60 + Number(second);
  return { days, micros: seconds * 1e6 + Number(fraction.padEnd(6, '0')), zoned: zone !== undefined, shortYear };
}

/** The day that a spreadsheet counts from, in each of its two systems. */
const SERIAL_ZERO = { '1900': -25_569, '1904': -24_107 };
export type SerialSystem = keyof typeof SERIAL_ZERO;

/** To the millisecond, as a spreadsheet keeps it. Its calendar is wrong before March 1900. */
export function serialMoment(serial: number, system: SerialSystem): Moment | undefined {
  if (!(serial >= 61 && serial < 2_958_466)) return undefined;
  return { days: SERIAL_ZERO[system] + Math.floor(serial), micros: 1000 * Math.round((serial % 1) * 86_400_000) };
}

function monthNamed(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** Whether `dayFirst` makes a difference to the text. */
export function hasOrder(text: string): boolean {
  return !ISO.test(text) && YEAR_LAST.test(text.trim().replace(WEEKDAY, ''));
}

/** Nobody puts the month first in a date with points. */
export function parseMoment(given: string, dayFirst: boolean): Moment | undefined {
  if (ISO.test(given)) return parseIso(given);
  const text = given.trim().replace(WEEKDAY, '');
  let match = YEAR_FIRST.exec(text);
  if (match) return moment(match[1], Number(match[3]), match[4], match[5]);
  if ((match = YEAR_LAST.exec(text))) {
    const [, first, separator, second, year, rest] = match;
    if (dayFirst) return moment(year, Number(second), first, rest);
    return separator === '.' ? undefined : moment(year, Number(first), second, rest);
  }
  if ((match = DAY_AND_NAME.exec(text))) return moment(match[3], monthNamed(match[2]), match[1], match[4]);
  match = NAME_AND_DAY.exec(text);
  return match ? moment(match[3], monthNamed(match[1]), match[2], match[4]) : undefined;
}
