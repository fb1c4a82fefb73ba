// Values to and from the ISO-8601 and hexadecimal text that the spec uses.
import { BergyError } from './errors';
import { doubleText, floatText } from './float-text';

export interface CivilDate {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

export const MICROS_PER_DAY = 86_400_000_000n;

const DAYS_PER_ERA = 146_097;
/** Days from 0000-03-01 to 1970-01-01. Years that start in March end with their leap day. */
const EPOCH_SHIFT = 719_468;

/** Divides by a positive number and rounds down, where `/` rounds toward zero. */
export function floorDiv(value: bigint, divisor: bigint): bigint {
  const quotient = value / divisor;
  return value < 0n && quotient * divisor !== value ? quotient - 1n : quotient;
}

/** The proleptic Gregorian date of a day counted from 1970. It reaches further than `Date` does. */
export function civilFromDays(days: number): CivilDate {
  const era = Math.floor((days + EPOCH_SHIFT) / DAYS_PER_ERA);
  const dayOfEra = days + EPOCH_SHIFT - era * DAYS_PER_ERA;
  const leapDays = Math.floor(dayOfEra / 1460) - Math.floor(dayOfEra / 36_524) + Math.floor(dayOfEra / 146_096);
  const yearOfEra = Math.floor((dayOfEra - leapDays) / 365);
  const dayOfYear = dayOfEra - daysBeforeYear(yearOfEra);
  const fromMarch = Math.floor((5 * dayOfYear + 2) / 153);
  const month = fromMarch < 10 ? fromMarch + 3 : fromMarch - 9;
  return { year: era * 400 + yearOfEra + (month <= 2 ? 1 : 0), month, day: dayOfYear - daysBeforeMonth(fromMarch) + 1 };
}

export function daysFromCivil(year: number, month: number, day: number): number {
  const marchYear = month <= 2 ? year - 1 : year;
  const era = Math.floor(marchYear / 400);
  const dayOfEra = daysBeforeYear(marchYear - era * 400) + daysBeforeMonth((month + 9) % 12) + day - 1;
  return era * DAYS_PER_ERA + dayOfEra - EPOCH_SHIFT;
}

function daysBeforeYear(yearOfEra: number): number {
  return yearOfEra * 365 + Math.floor(yearOfEra / 4) - Math.floor(yearOfEra / 100);
}

function daysBeforeMonth(fromMarch: number): number {
  return Math.floor((153 * fromMarch + 2) / 5);
}

function pad(value: number | bigint, width: number): string {
  return String(value).padStart(width, '0');
}

/** `2024-03-01`. A year outside 0 to 9999 carries its sign. */
export function formatDate(days: number): string {
  const { year, month, day } = civilFromDays(days);
  const sign = year < 0 ? '-' : year > 9999 ? '+' : '';
  return `${sign}${pad(Math.abs(year), 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** How many digits follow the seconds: 6 for a value in microseconds, 9 for one in nanoseconds. */
export type FractionDigits = 6 | 9;

const PER_SECOND = { 6: 1_000_000, 9: 1_000_000_000 };
const PER_DAY = { 6: MICROS_PER_DAY, 9: MICROS_PER_DAY * 1000n };

/** `10:00:00.000000`. */
export function formatTime(value: bigint, digits: FractionDigits = 6): string {
  const units = Number(value);
  const seconds = Math.floor(units / PER_SECOND[digits]);
  const clock = `${pad(Math.floor(seconds / 3600), 2)}:${pad(Math.floor(seconds / 60) % 60, 2)}:${pad(seconds % 60, 2)}`;
  return `${clock}.${pad(units % PER_SECOND[digits], digits)}`;
}

/** `2024-03-01T10:00:00.000000`, with no zone. */
export function formatTimestamp(value: bigint, digits: FractionDigits = 6): string {
  const days = floorDiv(value, PER_DAY[digits]);
  return `${formatDate(Number(days))}T${formatTime(value - days * PER_DAY[digits], digits)}`;
}

/** Plain digits, with the full scale. */
export function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale <= 0) return String(unscaled * 10n ** BigInt(-scale));
  const digits = pad(unscaled < 0n ? -unscaled : unscaled, scale + 1);
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

export function parseIsoDate(text: string): number | undefined {
  const match = /^([+-]?\d{4,7})-(\d\d)-(\d\d)$/.exec(text);
  if (!match) return undefined;
  const [year, month, day] = match.slice(1).map(Number);
  const days = daysFromCivil(year, month, day);
  const found = civilFromDays(days);
  return found.month === month && found.day === day ? days : undefined;
}

export function parseIsoTime(text: string, digits: FractionDigits = 6): bigint | undefined {
  const match = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?$/.exec(text);
  if (!match) return undefined;
  const [, hour, minute, second = '0', fraction = ''] = match;
  const seconds = Number(hour) * 3600 + Number(minute) * 60 + Number(second);
  return BigInt(seconds * PER_SECOND[digits] + Number(fraction.padEnd(digits, '0').slice(0, digits)));
}

/** Reads a timestamp with an optional offset, as UTC. */
export function parseIsoTimestamp(text: string, digits: FractionDigits = 6): bigint | undefined {
  const match = /^(.+)T([\d:.]+)(?:Z|([+-])(\d\d:\d\d))?$/.exec(text);
  if (!match) return undefined;
  const days = parseIsoDate(match[1]);
  const time = parseIsoTime(match[2], digits);
  const offset = parseIsoTime(match[4] ?? '00:00', digits);
  if (days === undefined || time === undefined || offset === undefined) return undefined;
  return BigInt(days) * PER_DAY[digits] + time + (match[3] === '-' ? offset : -offset);
}

/** The unscaled value, or undefined if the text is no number or has more digits than the scale keeps. */
export function parseDecimal(text: string, scale: number): bigint | undefined {
  const match = /^([+-]?\d+)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i.exec(text);
  if (!match) return undefined;
  const [, whole, fraction = '', exponent = '0'] = match;
  const digits = BigInt(whole + fraction);
  const shift = scale - fraction.length + Number(exponent);
  const factor = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return digits * factor;
  return digits % factor === 0n ? digits / factor : undefined;
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** In lower case. */
export function toHex(bytes: Uint8Array): string {
  let text = '';
  for (let i = 0; i < bytes.length; i++) text += HEX_BYTES[bytes[i]];
  return text;
}

export function fromHex(text: string): Uint8Array | undefined {
  if (text.length % 2 !== 0 || /[^0-9a-f]/i.test(text)) return undefined;
  return Uint8Array.from({ length: text.length / 2 }, (_, i) => parseInt(text.slice(2 * i, 2 * i + 2), 16));
}

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}

export function uuidFromBytes(bytes: Uint8Array): string {
  const hex = toHex(bytes);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

/** The 16 bytes, most significant first. */
export function uuidToBytes(uuid: string): Uint8Array {
  const bytes = isUuid(uuid) ? fromHex(uuid.replaceAll('-', '')) : undefined;
  if (bytes) return bytes;
  throw new BergyError('EXECUTION', `'${uuid}' is not a UUID.`, {
    hint: 'A UUID looks like f79c3e09-677c-4bbd-a479-3f349cb785e7.',
  });
}

/** A float or a double as Java prints it: `1.0`, `0.1`, `1.0E10`, `NaN`. */
export function formatFloating(value: number, kind: 'float' | 'double'): string {
  return kind === 'float' ? floatText(value) : doubleText(value);
}

/** The number with the fewest digits that rounds to the same float. */
export function shortestFloat(value: number): number {
  for (let digits = 2; digits < 10 && value !== 0; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return value;
}
