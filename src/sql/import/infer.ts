// From what a file's values have in common to its columns, and to what only the user can settle.
import {
  BOOLEAN,
  DATE,
  decimal,
  DOUBLE,
  isNumeric,
  listOf,
  LONG,
  STRING,
  structOf,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  type DataType,
} from '../../exec/types';
import { parseMoment, type SerialSystem } from '../../formats/text/moments';
import { numeralText, parseNumeral } from '../../formats/text/numbers';
import { AS, AS_MOMENT, AS_NUMBER, HAS, MOST_COLUMNS, type Profile } from '../../formats/text/profile';
import { excerpt, question, type Question } from '../../formats/text/question';
import { BergyError } from '../../spec/errors';
import { didYouMean } from '../../spec/suggest';
import { formatDate } from '../../spec/text';
import type { ReadOptions } from './options';

const DATE_NAME = /(?<![a-z])(date|datum|fecha|timestamp)(?![a-z])|дата|^day$|_at$/i;
const MOST_DIGITS = 38;

/** How to read one column, or one part of a nested one. */
export interface Reading {
  /** A cell's index, or a key of JSON. */
  readonly key: string;
  readonly name: string;
  readonly type: DataType;
  readonly decimalComma?: boolean;
  readonly dayFirst?: boolean;
  /** Set where numbers stand for dates. */
  readonly serial?: SerialSystem;
  /** A struct's fields, or a list's element. */
  readonly parts?: readonly Reading[];
}

export interface Found {
  readonly key: string;
  /** As written. */
  readonly name: string;
  readonly profile: Profile;
}

/** Names that differ in more than case, and none of them empty. */
export function distinctNames(given: readonly string[]): string[] {
  const written = new Set(given.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return given.map((each, i) => {
    const base = each.trim() === '' ? `column_${i + 1}` : each;
    let name = base;
    for (let copy = 2; taken.has(name.toLowerCase()) || (name !== each && written.has(name.toLowerCase())); copy++)
      name = `${base}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** The type that the user chose for each of `names`. */
export function chosenTypes(names: readonly string[], types: ReadonlyMap<string, DataType>): (DataType | undefined)[] {
  const chosen = new Array<DataType | undefined>(names.length).fill(undefined);
  for (const [name, type] of types) {
    const index = names.findIndex((each) => each.toLowerCase() === name.toLowerCase());
    const hint = didYouMean(name, names) ?? `It has ${names.join(', ')}.`;
    if (index < 0) throw new BergyError('ANALYSIS', `The file has no column named ${name}.`, { hint });
    chosen[index] = type;
  }
  return chosen;
}

export function membersOf({ members }: Profile): Found[] {
  return [...(members ?? [])].map(([key, profile]) => ({ key, name: key, profile }));
}

/** The narrowest type that loses nothing. */
function numberType({ has, wholeDigits, scale }: Profile, decimalComma: boolean): DataType {
  const isWhole = !(has & (decimalComma ? HAS.fractionByComma : HAS.fractionByPoint));
  if (isWhole && !(has & HAS.beyondLong)) return LONG;
  if (!(has & HAS.beyondDouble)) return DOUBLE;
  const fits = !(has & HAS.beyondDecimal) && wholeDigits + scale <= MOST_DIGITS;
  return fits ? decimal(MOST_DIGITS, isWhole ? 0 : scale) : STRING;
}

function scalarType(profile: Profile, decimalComma: boolean): DataType {
  const { readings, has } = profile;
  if (readings === 0 || !(has & HAS.value) || has & HAS.spelling) return STRING;
  if (readings & AS.boolean) return BOOLEAN;
  if (readings & AS_NUMBER) return numberType(profile, decimalComma);
  if (has & HAS.zone) return has & HAS.noZone ? STRING : TIMESTAMP;
  return has & HAS.clock ? TIMESTAMP_NTZ : DATE;
}

function numberQuestion(name: string, value: string): Question {
  const as = (comma: boolean): string => numeralText(parseNumeral(value, comma)!).replace(/\.$/, '');
  return question('decimal_mark', `Column ${name} has ${excerpt(value)}. Which number is that?`, {
    '.': `${as(false)}, with a decimal point`,
    ',': `${as(true)}, with a decimal comma`,
  });
}

function dateQuestion(name: string, value: string): Question {
  const as = (dayFirst: boolean): string => formatDate(parseMoment(value, dayFirst)!.days);
  return question('date_order', `Column ${name} has ${excerpt(value)}. Which date is that?`, {
    dmy: `${as(true)}, day first`,
    mdy: `${as(false)}, month first`,
  });
}

function serialQuestion(name: string): Question {
  return question('serial_dates', `Column ${name} has numbers. Are they a spreadsheet's dates?`, {
    '1900': 'Yes, 45292 is 2024-01-01',
    '1904': 'Yes, from an old Mac: 45292 is 2028-01-02',
    none: 'No, they are numbers',
  });
}

/** The reading, of a pair, that every column which leaves no doubt agrees on. */
function agreed(columns: readonly Found[], pair: number): number | undefined {
  const sure = columns
    .filter(({ profile }) => profile.telling !== undefined && !(profile.has & HAS.spelling))
    .map(({ profile }) => profile.readings & pair)
    .filter((readings) => readings !== 0 && readings !== pair);
  return new Set(sure).size === 1 ? sure[0] : undefined;
}

/** A column that has a question is text. */
export function inferColumns(
  columns: readonly Found[],
  options: ReadOptions,
  types: ReadonlyMap<string, DataType>,
): { readings: Reading[]; questions: Question[]; notes: string[] } {
  const questions: Question[] = [];
  const notes: string[] = [];
  const shown = agreed(columns, AS_NUMBER);
  // Semicolons come from places that write 1.234 for a thousand, and a version like 2.1 proves nothing against that.
  const trusted = shown === AS.point && options.delimiter === ';' ? undefined : shown;
  const mark = options.decimal_mark ? (options.decimal_mark === ',' ? AS.comma : AS.point) : trusted;
  const order = options.date_order
    ? options.date_order === 'dmy'
      ? AS.dayFirst
      : AS.monthFirst
    : agreed(columns, AS_MOMENT);

  function scalar({ key, name, profile }: Found, path: string, chosen?: DataType): Reading {
    const { readings, has, telling, misfit } = profile;
    const settled = (pair: number, usual: number | undefined): number | undefined =>
      (readings & pair) === pair ? usual : readings & pair || usual;
    const decimalComma = settled(AS_NUMBER, mark) === AS.comma;
    const dayFirst = settled(AS_MOMENT, order) !== AS.monthFirst;
    const type = chosen ?? scalarType(profile, decimalComma);
    const ask = (open: Question): Reading => (questions.push(open), { key, name, type: STRING });
    if (telling !== undefined && type.kind !== 'string') {
      if (readings === AS_NUMBER && !mark) return ask(numberQuestion(path, telling));
      if (readings === AS_MOMENT && !order) return ask(dateQuestion(path, telling));
    }
    const mayBeSerial = chosen
      ? /^(date|timestamp)/.test(chosen.kind) && (readings & AS_NUMBER) !== 0 && has & HAS.value
      : isNumeric(type) && !(has & HAS.notSerial) && DATE_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_'));
    const serial = options.serial_dates;
    if (mayBeSerial && serial !== 'none') {
      if (!serial) return ask(serialQuestion(path));
      return { key, name, type: chosen ?? (type === LONG ? DATE : TIMESTAMP_NTZ), decimalComma, serial };
    }
    if (!chosen && readings !== 0 && has & HAS.currency)
      notes.push(`Column ${path} is text, to keep its currency signs. A numeric type drops them.`);
    if (!chosen && misfit !== undefined && has & HAS.typedValue)
      notes.push(`Column ${path} is text, as it has ${excerpt(misfit)} among values of another kind.`);
    if (type.kind !== 'string' && has & HAS.missingMark) notes.push(`In column ${path}, marks such as N/A are NULL.`);
    return { key, name, type, decimalComma, dayFirst };
  }

  /** A mix of kinds stays JSON text, as does an object with no keys or too many. */
  function infer(found: Found, path: string, chosen?: DataType): Reading {
    const { key, name, profile } = found;
    const { element, members, has } = profile;
    if (chosen || (!element && !members)) return scalar(found, path, chosen);
    const isMixed = (element && members) || has & (HAS.value | HAS.missingMark);
    if (isMixed || members?.size === 0 || (members?.size ?? 0) > MOST_COLUMNS) return { key, name, type: STRING };
    if (element) {
      const part = infer({ key: '', name: 'element', profile: element }, path);
      return { key, name, type: listOf(part.type), parts: [part] };
    }
    const parts = named(membersOf(profile)).map((member) => infer(member, `${path}.${member.name}`));
    return { key, name, type: structOf(parts.map(({ name, type }) => ({ name, type }))), parts };
  }

  function named(all: readonly Found[]): Found[] {
    return distinctNames(all.map(({ name }) => name)).map((name, i) => {
      if (all[i].name !== name && all[i].name !== '') notes.push(`Another ${excerpt(all[i].name)} is named ${name}.`);
      return { ...all[i], name };
    });
  }

  const top = named(columns);
  const chosen = chosenTypes(
    top.map(({ name }) => name),
    types,
  );
  return { readings: top.map((found, i) => infer(found, found.name, chosen[i])), questions, notes };
}
