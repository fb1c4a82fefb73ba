// Text to values of a column's type. What would not come through whole is refused.
import { typeName, type DataType } from '../../exec/types';
import type { Values } from '../../formats/columns/batch';
import { parseMoment, serialMoment, type Moment } from '../../formats/text/moments';
import { numeralText, parseNonFinite, parseNumeral, plainScale } from '../../formats/text/numbers';
import { excerpt, lineError } from '../../formats/text/question';
import { BergyError } from '../../spec/errors';
import { MICROS_PER_DAY, parseDecimal } from '../../spec/text';
import type { Value } from '../../spec/values';
import type { Reading } from './infer';

/** Undefined where the text is no value of the type. */
export type Converter = (text: string) => Value | undefined;

function exact(text: string, decimalComma: boolean, scale: number): bigint | undefined {
  if (scale === 0 && plainScale(text) === 0) return BigInt(Number(text));
  const numeral = parseNumeral(text, decimalComma);
  return numeral && parseDecimal(numeralText(numeral), scale);
}

function floating(text: string, decimalComma: boolean, round: (value: number) => number): number | undefined {
  if (!decimalComma && plainScale(text) >= 0) return round(Number(text));
  const numeral = parseNumeral(text, decimalComma);
  if (!numeral) return parseNonFinite(text);
  const value = round(Number(numeralText(numeral)));
  return Number.isFinite(value) ? value : undefined;
}

export function converter({ name, type, decimalComma = false, dayFirst = true, serial }: Reading): Converter {
  const momentOf = (text: string): Moment | undefined =>
    serial ? serialMoment(floating(text, decimalComma, Number) ?? NaN, serial) : parseMoment(text, dayFirst);
  const within =
    (least: bigint, most: bigint, scale: number): ((text: string) => bigint | undefined) =>
    (text) => {
      const value = exact(text, decimalComma, scale);
      return value !== undefined && value >= least && value <= most ? value : undefined;
    };
  switch (type.kind) {
    case 'string':
      return (text) => text;
    case 'boolean':
      return (text) => (/^(t|true|y|yes|1)$/i.test(text) ? true : /^(f|false|n|no|0)$/i.test(text) ? false : undefined);
    case 'int': {
      const whole = within(-(2n ** 31n), 2n ** 31n - 1n, 0);
      return (text) => {
        const value = whole(text);
        return value === undefined ? undefined : Number(value);
      };
    }
    case 'long':
      return within(-(2n ** 63n), 2n ** 63n - 1n, 0);
    case 'decimal':
      return within(1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n, type.scale);
    case 'float':
      return (text) => floating(text, decimalComma, Math.fround);
    case 'double':
      return (text) => floating(text, decimalComma, Number);
    case 'date':
      return (text) => {
        const moment = momentOf(text);
        return moment?.micros ? undefined : moment?.days;
      };
    case 'timestamp':
    case 'timestamptz':
      return (text) => {
        const moment = momentOf(text);
        if (!moment || (moment.zoned && type.kind === 'timestamp')) return undefined;
        return BigInt(moment.days) * MICROS_PER_DAY + BigInt(moment.micros ?? 0);
      };
    default:
      throw new BergyError('UNSUPPORTED', `read_file cannot read column ${name} as ${typeName(type)}.`, {
        hint: 'Read it as a string, and CAST it in the SELECT.',
      });
  }
}

export function valuesFor({ kind }: DataType, length: number): Values {
  if (kind === 'int' || kind === 'date') return new Int32Array(length);
  if (kind === 'double') return new Float64Array(length);
  if (kind === 'long' || kind === 'timestamp' || kind === 'timestamptz') return new BigInt64Array(length);
  return new Array<Value>(length).fill(null);
}

export function misfitError(line: number, { name, type }: Reading, text: string): BergyError {
  const problem = `has ${excerpt(text)} in column ${name}, which does not fit the type ${typeName(type)}`;
  return lineError('EXECUTION', line, problem, 'Mend the value, or choose another type, such as string.');
}
