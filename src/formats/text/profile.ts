// What all the values of a column have in common. Its type follows from that.
import { hasOrder, parseMoment, type Moment } from './moments';
import { fitsDouble, parseNonFinite, parseNumeral, plainScale, type Numeral } from './numbers';

/** Of a file, or of an object in it. Profiles stop one member beyond it. */
export const MOST_COLUMNS = 2000;

/** The ways to read a value. */
export const AS = { boolean: 1, point: 2, comma: 4, dayFirst: 8, monthFirst: 16 } as const;
export const AS_NUMBER = AS.point | AS.comma;
export const AS_MOMENT = AS.dayFirst | AS.monthFirst;

/** What some value was seen to have. */
export const HAS = {
  value: 1,
  typedValue: 2,
  /** It is text unless the user asks for a type. */
  spelling: 4,
  missingMark: 8,
  fractionByPoint: 16,
  fractionByComma: 32,
  beyondLong: 64,
  beyondDouble: 128,
  beyondDecimal: 256,
  clock: 512,
  zone: 1024,
  noZone: 2048,
  /** It is no spreadsheet's count of days for a date from 1954 to 2064. */
  notSerial: 4096,
  currency: 8192,
} as const;

export interface Profile {
  /** Those of `AS` that fit every value. */
  readings: number;
  has: number;
  wholeDigits: number;
  scale: number;
  /** The first value on which two readings differ. */
  telling?: string;
  /** The value that left no reading. */
  misfit?: string;
  /** In JSON. */
  element?: Profile;
  members?: Map<string, Profile>;
}

export function emptyProfile(): Profile {
  const readings = AS.boolean | AS_NUMBER | AS_MOMENT;
  return { readings, has: 0, wholeDigits: 0, scale: 0, telling: undefined, misfit: undefined };
}

/** Outside a column of text, it is a null. */
export function isMissingMark(text: string): boolean {
  return /^\s*(#?n\/?a|null|none|\\N|)\s*$/i.test(text);
}

function isSerial(text: string, wholeDigits: number): boolean {
  return wholeDigits === 5 && text[0] >= '2' && text[0] <= '5';
}

function noteNumeral(profile: Profile, numeral: Numeral, fractional: number): void {
  const { sign, whole, fraction, exponent } = numeral;
  // pandas writes 12 as 12.0 in a column that has gaps.
  const isWhole = !exponent && (fraction === '' || fraction === '0');
  if (!isWhole) profile.has |= fractional;
  if (!isSerial(whole, whole.length) || sign || exponent) profile.has |= HAS.notSerial;
  if (numeral.currency) profile.has |= HAS.currency | HAS.spelling;
  if (whole.length > 18 && (whole.length > 19 || BigInt(whole) > 2n ** 63n - (sign ? 0n : 1n)))
    profile.has |= HAS.beyondLong;
  // A whole number this long is an id or a count, whose neighbours a double cannot tell apart.
  const isLongWhole = isWhole && !Number.isSafeInteger(Number(whole));
  if (isLongWhole || ((exponent || whole.length + fraction.length > 15) && !fitsDouble(numeral)))
    profile.has |= HAS.beyondDouble;
  const shift = Number(exponent.slice(1));
  profile.wholeDigits = Math.max(profile.wholeDigits, whole.length + shift);
  profile.scale = Math.max(profile.scale, fraction.length - shift);
}

function observeNumber(profile: Profile, text: string, isLiteral: boolean): number {
  const scale = plainScale(text);
  if (scale === 0 || (scale > 0 && (isLiteral || !(profile.readings & AS.comma)))) {
    const wholeDigits = scale === 0 ? text.length : text.length - scale - 1;
    if (wholeDigits > profile.wholeDigits) profile.wholeDigits = wholeDigits;
    if (!isSerial(text, wholeDigits)) profile.has |= HAS.notSerial;
    if (scale === 0) return AS_NUMBER;
    if (scale > profile.scale) profile.scale = scale;
    if (scale > 1 || !text.endsWith('0')) profile.has |= HAS.fractionByPoint;
    return AS.point;
  }
  const byPoint = profile.readings & AS.point ? parseNumeral(text, false) : undefined;
  const byComma = profile.readings & AS.comma && !isLiteral ? parseNumeral(text, true) : undefined;
  if (byPoint) noteNumeral(profile, byPoint, HAS.fractionByPoint);
  if (byComma) noteNumeral(profile, byComma, HAS.fractionByComma);
  const numeral = byPoint ?? byComma;
  if (!numeral) {
    if (parseNonFinite(text) === undefined) return 0;
    profile.has |= HAS.fractionByPoint | HAS.fractionByComma | HAS.beyondDecimal | HAS.notSerial;
    return AS_NUMBER;
  }
  if (numeral.codeLike && !isLiteral) profile.has |= HAS.spelling;
  if (!isLiteral && /[.,．，]/.test(text)) profile.telling ??= text;
  return (byPoint ? AS.point : 0) | (byComma ? AS.comma : 0);
}

function noteMoment(profile: Profile, { micros, zoned, shortYear }: Moment): void {
  profile.has |= (micros === undefined ? 0 : HAS.clock) | (zoned ? HAS.zone : HAS.noZone);
  if (shortYear) profile.has |= HAS.spelling;
}

function observeMoment(profile: Profile, text: string): number {
  const dayFirst = parseMoment(text, true);
  const monthFirst = hasOrder(text) ? parseMoment(text, false) : dayFirst;
  const moment = dayFirst ?? monthFirst;
  if (!moment) return 0;
  noteMoment(profile, moment);
  if (dayFirst?.days !== monthFirst?.days) profile.telling ??= text;
  return (dayFirst ? AS.dayFirst : 0) | (monthFirst ? AS.monthFirst : 0);
}

/** `isLiteral` marks a number of JSON, whose point is never in doubt. */
export function observe(profile: Profile, text: string, isLiteral: boolean = false): void {
  const { readings } = profile;
  if (readings === 0 || text === '') return;
  let fitting = readings & AS_NUMBER && observeNumber(profile, text, isLiteral);
  if (!fitting && readings & AS_MOMENT) fitting = observeMoment(profile, text);
  if (!fitting && /^(true|false)$/i.test(text)) fitting = AS.boolean;
  if (!fitting && isMissingMark(text)) return void (profile.has |= HAS.missingMark);
  profile.readings &= fitting;
  profile.has |= profile.readings === 0 ? HAS.value : HAS.value | HAS.typedValue;
  if (profile.readings === 0) profile.misfit = text;
}

export function isTyped(text: string): boolean {
  const profile = emptyProfile();
  observe(profile, text);
  return (profile.has & HAS.typedValue) !== 0 && /\d|true|false/i.test(text);
}

/** Adds what a later part of the file showed. */
export function mergeProfile(into: Profile, later: Profile): void {
  const wasText = into.readings === 0;
  into.readings &= later.readings;
  into.has |= wasText ? later.has & ~HAS.typedValue : later.has;
  into.wholeDigits = Math.max(into.wholeDigits, later.wholeDigits);
  into.scale = Math.max(into.scale, later.scale);
  into.telling ??= later.telling;
  into.misfit ??= later.misfit;
  if (later.element) mergeProfile((into.element ??= emptyProfile()), later.element);
  if (later.members) into.members ??= new Map();
  for (const [key, member] of later.members ?? []) {
    const known = into.members!.get(key);
    if (known) mergeProfile(known, member);
    else if (into.members!.size <= MOST_COLUMNS) into.members!.set(key, member);
  }
}
