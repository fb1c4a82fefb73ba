// `CAST(string AS type)`.
import { encodeUtf8 } from '../../formats/bytes/utf8';
import { wktToWkb } from '../../formats/geo/from-wkt';
import { isUuid } from '../../spec/text';
import { isNanos, isZoned } from '../../spec/types';
import type { Value } from '../../spec/values';
import { parseCalendarInterval, parseInterval } from '../datetime/intervals';
import { parseDate, parseTime, parseTimestamp } from '../datetime/parse';
import { fitExact, parseExact } from '../decimal';
import { bitsOf } from '../integers';
import { trimBlanks } from '../strings';
import type { DataType } from '../types';
import { parseDouble } from '../../spec/float-text';

/** Gives undefined for text that is no value of the type. */
export type TextParser = (text: string) => Value | undefined;

function parseBoolean(text: string): boolean | undefined {
  const word = trimBlanks(text);
  return /^(t|true|y|yes|1)$/i.test(word) ? true : /^(f|false|n|no|0)$/i.test(word) ? false : undefined;
}

function parseIntegral(text: string, bits: number): number | bigint | undefined {
  const digits = trimBlanks(text);
  if (!/^[+-]?\d+$/.test(digits)) return undefined;
  const value = BigInt(digits);
  if (BigInt.asIntN(bits, value) !== value) return undefined;
  return bits === 64 ? value : Number(value);
}

/** Undefined where no string can be cast to the type. */
export function textParser(type: DataType): TextParser | undefined {
  switch (type.kind) {
    case 'string':
      return (text) => text;
    case 'uuid':
      return (text) => (isUuid(text) ? text.toLowerCase() : undefined);
    case 'binary':
      return encodeUtf8;
    case 'fixed':
      return (text) => [encodeUtf8(text)].find((bytes) => bytes.length === type.length);
    case 'boolean':
      return parseBoolean;
    case 'byte':
    case 'short':
    case 'int':
    case 'long': {
      const bits = bitsOf(type);
      return (text) => parseIntegral(text, bits);
    }
    case 'float':
      return (text) => {
        const value = parseDouble(trimBlanks(text));
        return value === undefined ? undefined : Math.fround(value);
      };
    case 'double':
      return (text) => parseDouble(trimBlanks(text));
    case 'decimal':
      return (text) => {
        const exact = parseExact(trimBlanks(text));
        return exact && fitExact(exact, type);
      };
    case 'date':
      return parseDate;
    case 'time':
      return parseTime;
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return (text) => parseTimestamp(text, isZoned(type), isNanos(type));
    case 'year-month':
    case 'day-time':
      return (text) => parseInterval(text, type);
    case 'calendar':
      return parseCalendarInterval;
    case 'geometry':
    case 'geography':
      return wktToWkb;
    default:
      return undefined;
  }
}
