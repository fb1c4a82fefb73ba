// `format_number`, which is Java's `DecimalFormat`.
import { BergyError } from '../../../spec/errors';
import { formatDecimal } from '../../../spec/text';
import { isFloating } from '../../../spec/types';
import { absolute, divideHalfEven, exactOfDouble, parseExact, rescale, type Exact } from '../../decimal';
import { quoted } from '../../errors';
import { type DataType, INT, isNumeric, STRING } from '../../types';
import type { ScalarFunction } from '../define';
import { memoLast, rule } from '../signature';
import { groupDigits } from './printf';

const DEFAULT_PATTERN = '#,###,###,###,###,###,##0';
/** Java writes no more of a fraction than this. */
const MAX_FRACTION = 340;

interface Pattern {
  readonly prefix: string;
  readonly suffix: string;
  /** 0 for no separators. */
  readonly groupSize: number;
  readonly leastWhole: number;
  readonly leastFraction: number;
  readonly mostFraction: number;
}

function parsePattern(text: string): Pattern {
  const match = /^([^#0,.;'¤‰]*)([#,]*[0,]*)(?:\.(0*)(#*))?([^#0,.;'¤‰]*)$/.exec(text || DEFAULT_PATTERN);
  if (!match || match[2].endsWith(',') || !/[#0]/.test(match[0]) || text.endsWith('.')) {
    throw new BergyError('UNSUPPORTED', `Bergy's format_number cannot follow the pattern ${quoted(text)}.`, {
      hint: 'Use #, 0, commas and a point, with any plain text before and after.',
    });
  }
  const [, prefix, whole, zeros = '', hashes = '', suffix] = match;
  // Java reads a pattern such as #.## as if the digit before the point were a 0.
  const implied = !text.includes('0') && text.includes('#.') ? 1 : 0;
  return {
    prefix,
    suffix,
    groupSize: whole.includes(',') ? whole.length - 1 - whole.lastIndexOf(',') : 0,
    leastWhole: whole.replace(/[#,]/g, '').length || implied,
    leastFraction: zeros.length,
    mostFraction: zeros.length + hashes.length,
  };
}

function digitsOf({ unscaled, scale }: Exact, pattern: Pattern): string {
  const rounded = rescale(absolute(unscaled), scale, pattern.mostFraction, divideHalfEven);
  const [before, after = ''] = formatDecimal(rounded, pattern.mostFraction).split('.');
  const whole = before.replace(/^0$/, '').padStart(pattern.leastWhole, '0');
  const fraction = after.replace(/0+$/, '').padEnd(pattern.leastFraction, '0');
  return (pattern.groupSize > 0 ? groupDigits(whole, pattern.groupSize) : whole) + (fraction && `.${fraction}`) || '0';
}

function formatNumber(value: number | bigint, type: DataType, pattern: Pattern): string {
  if (Number.isNaN(value)) return 'NaN';
  const percent = (pattern.prefix + pattern.suffix).includes('%');
  let digits = '∞';
  if (!isFloating(type)) {
    digits = digitsOf(
      { unscaled: BigInt(value), scale: (type.kind === 'decimal' ? type.scale : 0) - (percent ? 2 : 0) },
      pattern,
    );
  } else if (Number.isFinite(value)) {
    const number = Number(value) * (percent ? 100 : 1);
    const printed = exactOfDouble(number);
    // Unlike `round`, this breaks a seeming tie by the double's true value.
    digits = digitsOf(printed.scale === pattern.mostFraction + 1 ? parseExact(number.toFixed(100))! : printed, pattern);
  }
  return `${value < 0 || Object.is(value, -0) ? '-' : ''}${pattern.prefix}${digits}${pattern.suffix}`;
}

export const FORMAT_NUMBER: readonly ScalarFunction[] = [
  rule('format_number', 2, (call) => {
    const [type, format] = call.types;
    if (!isNumeric(type) && type.kind !== 'unknown') throw call.mismatch(0, 'a number');
    if (format.kind !== 'string' && format.kind !== 'int' && format.kind !== 'unknown')
      throw call.mismatch(1, 'an int or a string');
    const pattern = memoLast(parsePattern);
    const kernel = (value: number | bigint, by: number | string): string | null => {
      if (typeof by === 'string') return formatNumber(value, type, pattern(by));
      if (by < 0) return null;
      return formatNumber(
        value,
        type,
        pattern(DEFAULT_PATTERN + (by > 0 ? `.${'0'.repeat(Math.min(by, MAX_FRACTION))}` : '')),
      );
    };
    return { parameters: [type, format.kind === 'string' ? STRING : INT], type: STRING, kernel };
  }),
];
