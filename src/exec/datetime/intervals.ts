// Intervals to and from text.
import { BergyError } from '../../spec/errors';
import { MICROS_PER_DAY, formatDecimal } from '../../spec/text';
import type { Value } from '../../spec/values';
import { absolute } from '../decimal';
import { quoted } from '../errors';
import { bitsOf } from '../integers';
import { trimBlanks, zeroPad } from '../strings';
import { INT, LONG, typeName, type DataType, type DayTimeUnit, type YearMonthUnit } from '../types';
import { MICROS_PER_HOUR, MICROS_PER_MINUTE, MICROS_PER_SECOND } from './calendar';

export type IntervalType = Extract<DataType, { kind: 'year-month' | 'day-time' }>;
export type CalendarInterval = readonly [months: number, days: number, micros: bigint];
type Unit = YearMonthUnit | DayTimeUnit;

export interface IntervalLiteral {
  readonly type: DataType;
  readonly value: Value;
}

/** One part of `1 DAY 2 HOURS`. The unit may be plural, in any case. */
export interface IntervalPart {
  readonly value: string;
  readonly unit: string;
}

export const YEAR_TO_MONTH: IntervalType = { kind: 'year-month', start: 'year', end: 'month' };
export const DAY_TO_SECOND: IntervalType = { kind: 'day-time', start: 'day', end: 'second' };
export const CALENDAR: DataType = { kind: 'calendar' };

/** In months or in microseconds. */
export const UNIT_SIZES: Readonly<Record<Unit, bigint>> = {
  year: 12n,
  month: 1n,
  day: MICROS_PER_DAY,
  hour: MICROS_PER_HOUR,
  minute: MICROS_PER_MINUTE,
  second: MICROS_PER_SECOND,
};

const UNITS = Object.keys(UNIT_SIZES) as Unit[];
/** What comes before a field that is not the first. */
const SEPARATORS: Partial<Record<Unit, string>> = { month: '-', hour: ' ', minute: ':', second: ':' };

/** Each word that can follow a number: the field that it counts towards, and its size. */
const WORDS = new Map<string, readonly [Unit, bigint]>([
  ...UNITS.map((unit) => [unit, [unit, UNIT_SIZES[unit]]] as const),
  ['week', ['day', 7n * MICROS_PER_DAY]],
  ['millisecond', ['second', 1000n]],
  ['microsecond', ['second', 1n]],
]);

function singular(unit: string): string {
  return unit.toLowerCase().replace(/s$/, '');
}

function isYearMonth(unit: Unit): unit is YearMonthUnit {
  return unit === 'year' || unit === 'month';
}

export function unitsOf({ start, end }: IntervalType): Unit[] {
  return UNITS.slice(UNITS.indexOf(start), UNITS.indexOf(end) + 1);
}

function intervalType(start: Unit, end: Unit): IntervalType | undefined {
  if (isYearMonth(start)) return isYearMonth(end) ? { kind: 'year-month', start, end } : undefined;
  return isYearMonth(end) ? undefined : { kind: 'day-time', start, end };
}

/** Months or microseconds as a value of the type, or undefined if they are too many. */
export function intervalValue(amount: bigint, type: IntervalType): number | bigint | undefined {
  const inMonths = type.kind === 'year-month';
  if (BigInt.asIntN(bitsOf(inMonths ? INT : LONG), amount) !== amount) return undefined;
  return inMonths ? Number(amount) : amount;
}

function fractionMicros(digits = ''): bigint {
  return BigInt(digits.padEnd(6, '0').slice(0, 6));
}

function measure({ value, unit }: IntervalPart): { unit: Unit; amount: bigint } | undefined {
  const word = singular(unit);
  const found = WORDS.get(word);
  const match = /^([+-]?)\s*(?=\.?\d)(\d*)(?:\.(\d{0,9}))?$/.exec(value.trim());
  if (!found || !match || (match[3] !== undefined && word !== 'second')) return undefined;
  const amount = BigInt(match[2]) * found[1] + fractionMicros(match[3]);
  return { unit: found[0], amount: match[1] === '-' ? -amount : amount };
}

function splitParts(text: string): IntervalPart[] | undefined {
  const words = trimBlanks(text)
    .replace(/^interval\s+/i, '')
    .replace(/([+-])\s+/g, '$1')
    .split(/\s+/);
  if (words.length % 2 !== 0) return undefined;
  return Array.from({ length: words.length / 2 }, (_, i) => ({ value: words[2 * i], unit: words[2 * i + 1] }));
}

function invalidLiteral(
  text: string,
  hint = "Write it as INTERVAL 3 DAYS or INTERVAL '1 10:30' DAY TO MINUTE.",
): BergyError {
  return new BergyError('SYNTAX', `${quoted(text)} is not a valid interval.`, { hint });
}

/** `INTERVAL 1 DAY 2 HOURS`. Throws `SYNTAX`, as the other two forms of literal do. */
export function intervalFromUnits(parts: readonly IntervalPart[]): IntervalLiteral {
  const text = parts.map(({ value, unit }) => `${value} ${unit}`).join(' ');
  const measured = parts.map(measure).filter((part) => part !== undefined);
  if (measured.length < parts.length) throw invalidLiteral(text);
  const used = UNITS.filter((unit) => measured.some((part) => part.unit === unit));
  const type = intervalType(used[0], used[used.length - 1]);
  if (!type) throw invalidLiteral(text, 'Years and months do not mix with days and times: add two intervals in turn.');
  const total = measured.reduce((sum, part) => sum + part.amount, 0n);
  const value = intervalValue(total, type);
  if (value === undefined) throw invalidLiteral(text, `It is out of range for ${typeName(type)}.`);
  return { type, value };
}

/** `INTERVAL '1 day 2 hours'`. */
export function intervalFromText(text: string): IntervalLiteral {
  const parts = splitParts(text);
  if (!parts) throw invalidLiteral(text);
  return intervalFromUnits(parts);
}

/** `INTERVAL '1 02:03' DAY TO MINUTE`. */
export function intervalFromRange(text: string, startUnit: string, endUnit: string): IntervalLiteral {
  const [start, end] = [startUnit, endUnit].map((unit) => UNITS.indexOf(singular(unit) as Unit));
  const type = start >= 0 && start <= end ? intervalType(UNITS[start], UNITS[end]) : undefined;
  if (!type) throw invalidLiteral(text, `No interval runs from ${startUnit} to ${endUnit}.`);
  const value = parseInterval(text, type);
  if (value === undefined) throw invalidLiteral(text);
  return { type, value };
}

function parseFields(text: string, type: IntervalType): bigint | undefined {
  const units = unitsOf(type);
  const fields = units.map((unit, i) => (i === 0 ? '(\\d+)' : `${SEPARATORS[unit]}(\\d\\d?)`)).join('');
  const match = new RegExp(`^[+-]?${fields}${type.end === 'second' ? '(?:\\.(\\d{1,9}))?' : ''}$`).exec(text);
  if (!match) return undefined;
  const amounts = units.map((unit, i) => BigInt(match[i + 1]) * UNIT_SIZES[unit]);
  if (amounts.some((amount, i) => i > 0 && amount >= UNIT_SIZES[units[i - 1]])) return undefined;
  const total = amounts.reduce((sum, amount) => sum + amount, fractionMicros(match[units.length + 1]));
  return text.startsWith('-') ? -total : total;
}

/** Reads the fields alone, or a whole literal of the same type. */
export function parseInterval(text: string, type: IntervalType): number | bigint | undefined {
  const trimmed = trimBlanks(text);
  const literal = /^interval\s+([+-]?)'(.*)'\s+(.*)$/i.exec(trimmed);
  if (literal && `interval ${literal[3].toLowerCase().replace(/\s+/g, ' ')}` !== typeName(type)) return undefined;
  const amount = parseFields(literal ? literal[2] : trimmed, type);
  return amount === undefined ? undefined : intervalValue(literal?.[1] === '-' ? -amount : amount, type);
}

export function parseCalendarInterval(text: string): CalendarInterval | undefined {
  const measured = splitParts(text)?.map(measure);
  if (!measured) return undefined;
  let [months, days, micros] = [0, 0, 0n];
  for (const part of measured) {
    if (!part) return undefined;
    if (isYearMonth(part.unit)) months += Number(part.amount);
    else if (part.unit === 'day') days += Number(part.amount / MICROS_PER_DAY);
    else micros += part.amount;
  }
  const fits = (months | 0) === months && (days | 0) === days && BigInt.asIntN(64, micros) === micros;
  return fits ? [months, days, micros] : undefined;
}

function secondsText(micros: bigint): string {
  return formatDecimal(micros, 6).replace(/\.?0+$/, '');
}

/** `INTERVAL '1 02:03' DAY TO MINUTE`. */
export function intervalText(value: number | bigint, type: IntervalType): string {
  let rest = absolute(BigInt(value));
  let text = value < 0 ? '-' : '';
  for (const unit of unitsOf(type)) {
    if (unit !== type.start) text += SEPARATORS[unit];
    if (unit === 'second') text += (rest < 10n * MICROS_PER_SECOND ? '0' : '') + secondsText(rest);
    else text += zeroPad(rest / UNIT_SIZES[unit], unit === 'hour' || unit === 'minute' ? 2 : 1);
    rest %= UNIT_SIZES[unit];
  }
  return `INTERVAL '${text}'${typeName(type).slice('interval'.length).toUpperCase()}`;
}

/** `1 years 2 days 3.5 seconds`. */
export function calendarIntervalText([months, days, micros]: CalendarInterval): string {
  const parts = [
    `${Math.trunc(months / 12)} years`,
    `${months % 12} months`,
    `${days} days`,
    `${micros / MICROS_PER_HOUR} hours`,
    `${(micros % MICROS_PER_HOUR) / MICROS_PER_MINUTE} minutes`,
    `${secondsText(micros % MICROS_PER_MINUTE)} seconds`,
  ];
  return parts.filter((part) => !part.startsWith('0 ')).join(' ') || '0 seconds';
}
