// `format_string`, which is Java's `Formatter` over Spark's internal values.
import { BergyError } from '../../../spec/errors';
import { formatDecimal } from '../../../spec/text';
import { isFloating } from '../../../spec/types';
import type { Value } from '../../../spec/values';
import { textKernel } from '../../cast/to-text';
import { isBinary, isDatetime, isNested } from '../../coercion';
import { absolute, digitCount, exactOfDouble, rescale } from '../../decimal';
import { executionError, quoted } from '../../errors';
import { bitsOf } from '../../integers';
import { zeroPad } from '../../strings';
import { type DataType, INT, isIntegral, LONG, STRING, typeName } from '../../types';
import type { ScalarFunction } from '../define';
import { rule } from '../signature';

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d+)?(?:\.(\d+))?(.?)/gs;

interface Specifier {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  /** In lower case. */
  readonly conversion: string;
}

export function groupDigits(digits: string, size = 3): string {
  return digits.replace(new RegExp(`(?<=.)(?=(?:.{${size}})+$)`, 'g'), ',');
}

function signed({ flags, width }: Specifier, negative: boolean, magnitude: string): string {
  const bracketed = negative && flags.includes('(');
  const before = bracketed ? '(' : negative ? '-' : (/[+ ]/.exec(flags)?.[0] ?? '');
  const body =
    (flags.includes(',') ? magnitude.replace(/^\d+/, (digits) => groupDigits(digits)) : magnitude) +
    (bracketed ? ')' : '');
  return before + (flags.includes('0') && /^\d/.test(body) ? body.padStart(width - before.length, '0') : body);
}

function fixed(magnitude: number, precision: number): string {
  const { unscaled, scale } = exactOfDouble(magnitude);
  return formatDecimal(rescale(unscaled, scale, precision), precision);
}

function scientific(magnitude: number, precision: number): { text: string; exponent: number } {
  const { unscaled, scale } = exactOfDouble(magnitude);
  const rounded = rescale(unscaled, digitCount(unscaled) - 1, precision);
  const carried = digitCount(rounded) > precision + 1;
  const exponent = digitCount(unscaled) - 1 - scale + Number(carried);
  const mantissa = formatDecimal(carried ? rounded / 10n : rounded, precision);
  return { text: `${mantissa}e${exponent < 0 ? '-' : '+'}${zeroPad(Math.abs(exponent), 2)}`, exponent };
}

function floating(magnitude: number, { conversion, precision = 6 }: Specifier): string {
  if (!Number.isFinite(magnitude)) return 'Infinity';
  if (conversion === 'f') return fixed(magnitude, precision);
  if (conversion === 'e') return scientific(magnitude, precision).text;
  const digits = Math.max(precision, 1);
  const { text, exponent } = scientific(magnitude, digits - 1);
  return exponent < -4 || exponent >= digits ? text : fixed(magnitude, digits - 1 - exponent);
}

/** Undefined where the conversion does not take the type. */
function convert(specifier: Specifier, value: Value, type: DataType): string | undefined {
  const { conversion, precision, flags, width } = specifier;
  if (conversion === 'b') return String(value !== null && value !== false).slice(0, precision);
  if (value === null) return 'null'.slice(0, precision);
  if (conversion === 's') return textKernel(type)(value).slice(0, precision);
  if ('feg'.includes(conversion) && isFloating(type)) {
    const number = value as number;
    return Number.isNaN(number)
      ? 'NaN'
      : signed(specifier, number < 0 || Object.is(number, -0), floating(Math.abs(number), specifier));
  }
  if (!isIntegral(type) || precision !== undefined) return undefined;
  const whole = BigInt(value as number | bigint);
  if (conversion === 'd') return signed(specifier, whole < 0n, String(absolute(whole)));
  if (conversion === 'c')
    return type.kind !== 'long' && whole >= 0n && whole <= 0x10ffff ? String.fromCodePoint(Number(whole)) : undefined;
  if (conversion !== 'x' && conversion !== 'o') return undefined;
  const prefix = !flags.includes('#') ? '' : conversion === 'x' ? '0x' : '0';
  const digits = BigInt.asUintN(bitsOf(type), whole).toString(conversion === 'x' ? 16 : 8);
  return prefix + (flags.includes('0') ? digits.padStart(width - prefix.length, '0') : digits);
}

function printf(format: string, values: readonly Value[], types: readonly DataType[]): string {
  let [next, index] = [0, -1];
  return format.replace(
    SPECIFIER,
    (
      whole: string,
      position: string | undefined,
      flags: string,
      width = '0',
      precision: string | undefined,
      letter: string,
    ) => {
      const conversion = letter.toLowerCase();
      const align = (text: string): string =>
        flags.includes('-') ? text.padEnd(Number(width)) : text.padStart(Number(width));
      if (letter === '%' || letter === 'n') return align(letter === '%' ? '%' : '\n');
      if (/[aht]/.test(conversion)) throw new BergyError('UNSUPPORTED', `Bergy's format_string lacks %${letter}.`);
      const misflagged = (/[-0]/.test(flags) && width === '0') || (/[sbc]/.test(conversion) && /[^-<]/.test(flags));
      if (!/[sSbBcCdoxXfeEgG]/.test(letter) || misflagged)
        throw executionError(`${quoted(whole)} is not a valid format.`, 'Write a percent sign as %%.');
      if (!flags.includes('<')) index = position === undefined ? next++ : Number(position) - 1;
      if (index < 0 || index >= values.length) throw executionError(`The format has no argument for ${whole}.`);
      const specifier = {
        flags,
        width: Number(width),
        precision: precision === undefined ? undefined : Number(precision),
        conversion,
      };
      const text = convert(specifier, values[index], types[index]);
      if (text === undefined) {
        throw executionError(
          `${whole} cannot format a value of type ${typeName(types[index])}.`,
          '%d takes an integer, %f a double, and %s anything.',
        );
      }
      return align(letter === conversion ? text : text.toUpperCase());
    },
  );
}

/** Spark hands Java a date as its days and a timestamp as its microseconds. */
function internalType(type: DataType): DataType {
  if (isNested(type) || isBinary(type)) {
    throw new BergyError('UNSUPPORTED', `format_string cannot write a ${typeName(type)}.`, {
      hint: 'Cast it to a string.',
    });
  }
  if (type.kind === 'date' || type.kind === 'year-month') return INT;
  return isDatetime(type) || type.kind === 'day-time' ? LONG : type;
}

export const PRINTF: readonly ScalarFunction[] = [
  rule('format_string printf', [1, Infinity], (call) => {
    const given = call.types.slice(1);
    const types = given.map(internalType);
    const kernel = (format: string | null, ...values: Value[]): string | null =>
      format === null ? null : printf(format, values, types);
    return { parameters: [call.oneOf(0, STRING), ...given], type: STRING, takesNulls: true, kernel };
  }),
];
