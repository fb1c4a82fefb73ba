// The lenient forms of dates and times that Spark's casts and literals take.
import { MICROS_PER_DAY } from '../../spec/text';
import { findZone } from '../../spec/zones';
import { trimBlanks } from '../strings';
import { validDate, validTime } from './calendar';
import { toInstant } from './zones';

const DATE = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T].*)?)?)?$/s;
const TIMESTAMP = /^([+-]?\d{4,6})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.+))?)?)?$/s;
const CLOCK = /^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?(\D.*)?)?)?$/s;

/** Days from 1970. Anything may follow a whole date and a space or a `T`. */
export function parseDate(text: string): number | undefined {
  const match = DATE.exec(trimBlanks(text));
  return match ? validDate(Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1)) : undefined;
}

function parseClock(text: string): { micros: bigint; nanos: bigint; zone?: string } | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, hour, minute = '0', second = '0', fraction = '', zone] = match;
  const digits = fraction.padEnd(9, '0');
  const micros = validTime(Number(hour), Number(minute), Number(second), Number(digits.slice(0, 6)));
  return micros === undefined ? undefined : { micros, nanos: BigInt(digits.slice(6, 9)), zone: zone?.trim() };
}

/** Microseconds from midnight. */
export function parseTime(text: string): bigint | undefined {
  const clock = text.includes(':') ? parseClock(trimBlanks(text)) : undefined;
  return clock?.zone === undefined ? clock?.micros : undefined;
}

/** Microseconds from 1970, or nanoseconds if asked. Unless `zoned`, a zone in the text is checked and then ignored. */
export function parseTimestamp(text: string, zoned: boolean, nanos = false): bigint | undefined {
  const match = TIMESTAMP.exec(trimBlanks(text));
  if (!match) return undefined;
  const days = validDate(Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1));
  const clock = parseClock(match[4] ?? '0');
  if (days === undefined || !clock) return undefined;
  let value = BigInt(days) * MICROS_PER_DAY + clock.micros;
  if (clock.zone !== undefined) {
    const zone = findZone(clock.zone);
    if (!zone) return undefined;
    if (zoned) value = toInstant(value, zone);
  }
  if (nanos) value = value * 1000n + clock.nanos;
  return BigInt.asIntN(64, value) === value ? value : undefined;
}
