// Writes a timestamp by a pattern, in UTC and in English.
import { civilFromDays, type CivilDate } from '../../spec/text';
import { zeroPad } from '../strings';
import { MONTH_NAMES, WEEKDAY_NAMES, clockOf, dayOfYear, daysOf, quarterOf, weekday, type Clock } from './calendar';
import { tokenize } from './pattern';

type Writer = (date: CivilDate, clock: Clock, days: number) => string;

const QUARTERS = ['1st', '2nd', '3rd', '4th'];

const NUMBERS: Partial<Record<string, (date: CivilDate, clock: Clock, days: number) => number>> = {
  D: (_date, _clock, days) => dayOfYear(days),
  d: ({ day }) => day,
  F: ({ day }) => ((day - 1) % 7) + 1,
  h: (_, { hour }) => hour % 12 || 12,
  K: (_, { hour }) => hour % 12,
  k: (_, { hour }) => hour || 24,
  H: (_, { hour }) => hour,
  m: (_, { minute }) => minute,
  s: (_, { second }) => second,
};

/** UTC by each zone letter, for each count of it. */
const ZONE_TEXTS: Partial<Record<string, readonly string[]>> = {
  V: ['', 'UTC'],
  z: ['UTC', 'UTC', 'UTC', 'Coordinated Universal Time'],
  O: ['GMT', '', '', 'GMT'],
  X: ['Z', 'Z', 'Z', 'Z', 'Z'],
  x: ['+00', '+0000', '+00:00', '+0000', '+00:00'],
  Z: ['+0000', '+0000', '+0000', 'GMT', 'Z'],
};

function yearText(year: number, count: number): string {
  if (count === 2) return zeroPad(Math.abs(year) % 100, 2);
  const digits = zeroPad(Math.abs(year), count);
  return (year < 0 ? '-' : count >= 4 && digits.length > count ? '+' : '') + digits;
}

function fieldWriter(letter: string, count: number, hasEra: boolean): Writer {
  const shorten = (name: string): string => (count < 4 ? name.slice(0, 3) : name);
  switch (letter) {
    case 'G':
      return ({ year }) => (count < 4 ? ['BC', 'AD'] : ['Before Christ', 'Anno Domini'])[Number(year > 0)];
    case 'y':
      return ({ year }) => yearText(hasEra && year <= 0 ? 1 - year : year, count);
    case 'M':
    case 'L':
      return ({ month }) => (count < 3 ? zeroPad(month, count) : shorten(MONTH_NAMES[month - 1]));
    case 'Q':
    case 'q':
      return (_date, _clock, days) => {
        const quarter = quarterOf(days);
        return count < 3 ? zeroPad(quarter, count) : count === 3 ? `Q${quarter}` : `${QUARTERS[quarter - 1]} quarter`;
      };
    case 'E':
      return (_date, _clock, days) => shorten(WEEKDAY_NAMES[weekday(days)]);
    case 'a':
      return (_, { hour }) => (hour < 12 ? 'AM' : 'PM');
    case 'S':
      return (_, { micros }) => zeroPad(micros, 6).padEnd(count, '0').slice(0, count);
    default: {
      const number = NUMBERS[letter];
      return number
        ? (date, clock, days) => zeroPad(number(date, clock, days), count)
        : () => ZONE_TEXTS[letter]![count - 1];
    }
  }
}

export function compileFormatter(pattern: string): (timestamp: bigint) => string {
  const tokens = tokenize(pattern);
  const hasEra = tokens.some((token) => token.kind === 'field' && token.letter === 'G');
  const writers = tokens.map((token): Writer =>
    token.kind === 'field'
      ? fieldWriter(token.letter, token.count, hasEra)
      : () => (token.kind === 'text' ? token.text : ''),
  );
  return (timestamp) => {
    const days = daysOf(timestamp);
    const [date, clock] = [civilFromDays(days), clockOf(timestamp)];
    let text = '';
    for (const write of writers) text += write(date, clock, days);
    return text;
  };
}
