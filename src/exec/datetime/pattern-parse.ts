// Reads a timestamp by a pattern, as strictly as Spark does: `MM` takes two digits, and no text may be left over.
import { MICROS_PER_DAY, civilFromDays, daysFromCivil } from '../../spec/text';
import { findZone } from '../../spec/zones';
import { MONTH_NAMES, validDate, validTime } from './calendar';
import { invalidPattern, tokenize, type Token } from './pattern';
import { toInstant } from './zones';

/** What the text says, by pattern letter. */
type Fields = Partial<Record<string, number>>;

const OFFSETS = ['\\d\\d(?:\\d\\d)?', '\\d{4}', '\\d\\d:\\d\\d', '\\d{4}(?:\\d\\d)?', '\\d\\d:\\d\\d(?::\\d\\d)?'];
const GMT_OFFSET = 'GMT(?:[+-]\\d\\d?(?::\\d\\d){0,2})?';
const ZONE_NAME = `(?:UTC?|GMT)?[+-]${OFFSETS[4]}|[a-z][\\w/+-]*`;
/** To `z`, an abbreviation names a region and not an offset, whatever the season. */
const ABBREVIATIONS: readonly (readonly [RegExp, string])[] = [
  [/^E[SD]T$/i, 'America/New_York'],
  [/^C[SD]T$/i, 'America/Chicago'],
  [/^M[SD]T$/i, 'America/Denver'],
  [/^P[SD]T$/i, 'America/Los_Angeles'],
  [/^CES?T$/i, 'Europe/Paris'],
];
/** The range of each way to give the hour. */
const HOURS = { H: [0, 23], k: [1, 24], K: [0, 11], h: [1, 12] } as const;

function fieldSource(letter: string, count: number): string | undefined {
  switch (letter) {
    case 'G':
      return count < 4 ? 'AD|BC' : 'Anno Domini|Before Christ';
    case 'y':
      return count === 2 ? '\\d\\d' : count < 4 ? `-?\\d{${count},9}` : `-?\\d{${count}}|[+-]\\d{${count + 1},9}`;
    case 'M':
    case 'L':
      return count < 3
        ? fieldSource('d', count)
        : MONTH_NAMES.map((name) => (count < 4 ? name.slice(0, 3) : name)).join('|');
    case 'D':
      return `\\d{${count},3}`;
    case 'a':
      return 'AM|PM';
    case 'S':
      return `\\d{1,${count}}`;
    case 'V':
    case 'z':
      return ZONE_NAME;
    case 'O':
      return GMT_OFFSET;
    case 'X':
    case 'x':
      return `${letter === 'X' ? 'Z|' : ''}[+-]${OFFSETS[count - 1]}`;
    case 'Z':
      return count < 4 ? '[+-]\\d{4}' : count === 4 ? GMT_OFFSET : fieldSource('X', 5);
    default:
      return 'dhHkKms'.includes(letter) ? (count === 1 ? '\\d{1,9}' : '\\d\\d') : undefined;
  }
}

/** Java cannot part two numbers of varying width with only digits between them, as in `dMyyyy`, so nothing matches. */
function runsTogether(tokens: readonly Token[]): boolean {
  const widths = tokens.map((token) => {
    if (token.kind !== 'field') return ' ';
    const { letter, count } = token;
    if (letter === 'S') return count === 1 ? 'fixed' : 'varying';
    if (letter === 'y' || letter === 'D') return count === (letter === 'y' ? 2 : 3) ? 'fixed' : 'varying';
    return !'MLdhHkKms'.includes(letter) || count > 2 ? ' ' : count === 2 ? 'fixed' : 'varying';
  });
  return /varying(fixed)*varying/.test(widths.join(''));
}

function fieldValue(letter: string, count: number, text: string): number {
  if (letter === 'G') return /^b/i.test(text) ? 0 : 1;
  if (letter === 'a') return /^p/i.test(text) ? 1 : 0;
  if (letter === 'S') return Number(text.padEnd(6, '0').slice(0, 6));
  if (letter === 'y' && count === 2) return 2000 + Number(text);
  if (letter === 'M' && count > 2)
    return MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase())) + 1;
  return Number(text);
}

function zoneId(letter: string, text: string): string {
  const region = letter === 'z' ? ABBREVIATIONS.find(([short]) => short.test(text))?.[1] : undefined;
  return region ?? (text.includes('/') ? text : text.toUpperCase());
}

function dateOf({ G, y = 1970, M, d, D }: Fields): number | undefined {
  const year = G === 0 ? 1 - y : y;
  if (D === undefined) return validDate(year, M ?? 1, d ?? 1);
  const days = daysFromCivil(year, 1, 1) + D - 1;
  const date = civilFromDays(days);
  return date.year === year && date.month === (M ?? date.month) && date.day === (d ?? date.day) ? days : undefined;
}

function timeOf(fields: Fields): bigint | undefined {
  for (const [letter, [least, most]] of Object.entries(HOURS)) {
    const hour = fields[letter];
    if (hour !== undefined && (hour < least || hour > most)) return undefined;
  }
  const { H, k, K, h, a, m = 0, s = 0, S = 0 } = fields;
  const hour = (H ?? k ?? ((K ?? h ?? 0) % 12) + 12 * (a ?? 0)) % 24;
  return a === undefined || a === Number(hour >= 12) ? validTime(hour, m, s, S) : undefined;
}

/** The parser gives undefined for text that does not fit. Unless `zoned`, it ignores a zone in the text. */
export function compileParser(pattern: string, zoned: boolean): (text: string) => bigint | undefined {
  const captures: { letter: string; count: number }[] = [];
  const tokens = tokenize(pattern);
  const source = tokens.map((token) => {
    if (token.kind === 'text') return token.text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    if (token.kind !== 'field') return token.kind === 'open' ? '(?:' : ')?';
    const field = fieldSource(token.letter, token.count);
    if (field === undefined) throw invalidPattern(pattern, `${token.letter} is for writing, not for reading`);
    captures.push({ letter: token.letter === 'L' ? 'M' : token.letter, count: token.count });
    return `(${field})`;
  });
  if (runsTogether(tokens)) return () => undefined;
  const regex = new RegExp(`^${source.join('')}$`, 'i');
  return (text) => {
    const match = regex.exec(text);
    if (!match) return undefined;
    const fields: Fields = {};
    let zoneName = 'Z';
    for (const [i, { letter, count }] of captures.entries()) {
      const found = match[i + 1];
      if (found === undefined) continue;
      if ('VzOXxZ'.includes(letter)) zoneName = zoneId(letter, found);
      else {
        const value = fieldValue(letter, count, found);
        if ((fields[letter] ??= value) !== value) return undefined;
      }
    }
    const [days, time, zone] = [dateOf(fields), timeOf(fields), findZone(zoneName)];
    if (days === undefined || time === undefined || !zone) return undefined;
    const local = BigInt(days) * MICROS_PER_DAY + time;
    return BigInt.asIntN(64, local) !== local ? undefined : zoned ? toInstant(local, zone) : local;
  };
}
