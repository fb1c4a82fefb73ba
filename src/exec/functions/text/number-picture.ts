// `to_char` and `to_number`, whose formats are pictures such as `S9,999.00`.
import { formatDecimal } from '../../../spec/text';
import type { DecimalType } from '../../../spec/types';
import { isBinary, isDatetime } from '../../coercion';
import { MAX_PRECISION, absolute, impliedDecimal } from '../../decimal';
import { executionError, quoted } from '../../errors';
import { BINARY, STRING, decimal } from '../../types';
import type { Overload, ScalarFunction } from '../define';
import { rule, withTry, type Call } from '../signature';
import { dateFormat } from '../time/formatting';
import { base64, decode, hexOfBytes } from './encodings';

const PICTURE = /^(S|MI)?(\$)?((?:[09]+(?:,[09]+)*)?)(\.?)([09]*)(\$)?(S|MI|PR)?$/;

interface Picture {
  readonly leadingSign?: string;
  readonly leadingDollar?: string;
  /** The runs of digits between the commas. One that starts with 0 is padded with zeros. */
  readonly groups: readonly string[];
  readonly point: string;
  readonly trailingSign?: string;
  readonly type: DecimalType;
}

function parsePicture(call: Call): Picture {
  const format = call.constantString(1) ?? '9';
  const match = PICTURE.exec(format.toUpperCase().replaceAll('G', ',').replace('D', '.'));
  const [, leadingSign, leadingDollar, whole = '', point = '', fraction = '', lateDollar, trailingSign] = match ?? [];
  const precision = whole.replaceAll(',', '').length + fraction.length;
  if (precision === 0 || precision > MAX_PRECISION || lateDollar || (leadingSign && leadingSign === trailingSign)) {
    throw call.error(`cannot follow the format ${quoted(format)}`, "A format looks like 'S$9,999.00'.");
  }
  return {
    leadingSign,
    leadingDollar,
    groups: whole ? whole.split(',') : [],
    point,
    trailingSign,
    type: decimal(precision, fraction.length),
  };
}

function writeDigits(magnitude: string, { groups, point, type }: Picture): string {
  const width = type.precision - type.scale;
  const [before, after = ''] = magnitude.split('.');
  let whole = before === '0' && (type.scale === 0 || width === 0) ? '' : before;
  let fraction = after.replace(/0+$/, '').padEnd(type.scale, '0');
  if (whole.length > width || fraction.length > type.scale)
    [whole, fraction] = ['#'.repeat(width), '#'.repeat(type.scale)];
  whole = whole.padStart(width);
  let text = '';
  for (const group of groups) {
    if (text) text += /\d$/.test(text) ? ',' : ' ';
    const digits = whole.slice(0, group.length);
    text += group.startsWith('0') ? digits.replaceAll(' ', '0') : digits;
    whole = whole.slice(group.length);
  }
  return text + (fraction ? `.${fraction}` : point && ' ');
}

function writeNumber(unscaled: bigint, scale: number, picture: Picture): string {
  const negative = unscaled < 0n;
  const sign = (token?: string): string => (!token ? '' : negative ? '-' : token === 'S' ? '+' : ' ');
  const body = (picture.leadingDollar ?? '') + writeDigits(formatDecimal(absolute(unscaled), scale), picture);
  // A sign keeps close to the digits, inside any padding.
  const wrap = (text: string, before: string, after: string): string =>
    text.replace(/^( *)(.*?)( *)$/, `$1${before}$2${after}$3`);
  if (picture.trailingSign !== 'PR') return wrap(body, sign(picture.leadingSign), sign(picture.trailingSign));
  const signed = wrap(body, sign(picture.leadingSign), '');
  return negative ? wrap(signed, '<', '>') : `${signed}  `;
}

function numberReader({
  leadingSign,
  leadingDollar,
  groups,
  point,
  trailingSign,
  type,
}: Picture): (text: string) => bigint | undefined {
  const sign = (token?: string): string => (token === 'S' ? '[+-]?' : token === 'MI' ? '-?' : '');
  const [open, close] = trailingSign === 'PR' ? ['<?', '>?'] : ['', ''];
  const shape = new RegExp(
    `^${open}${sign(leadingSign)}${leadingDollar ? '\\$' : ''}([\\d,]*)${point && '(?:\\.(\\d*))?'}${sign(trailingSign)}${close}$`,
  );
  return (text) => {
    const match = shape.exec(text.replace(/\s/g, ''));
    if (!match || !/\d/.test(text) || text.includes('<') !== text.includes('>')) return undefined;
    const [, whole, fraction = ''] = match;
    const given = whole.split(',').reverse();
    const fits = groups.toReversed().every((group, i) => {
      const { length } = given[i] ?? '';
      return group.startsWith('0') ? length === group.length : length <= group.length;
    });
    if (!fits || (whole !== '' && given.length > groups.length) || fraction.length > type.scale) return undefined;
    const magnitude = BigInt(whole.replaceAll(',', '') + fraction.padEnd(type.scale, '0'));
    return (text.match(/[-<]/g) ?? []).length % 2 === 1 ? -magnitude : magnitude;
  };
}

function binaryToChar(call: Call): Overload {
  const format = call.constantString(1)?.toLowerCase();
  const kernel =
    format === 'hex' ? hexOfBytes : format === 'base64' ? base64 : (bytes: Uint8Array) => decode(bytes, 'utf-8');
  if (format !== 'hex' && format !== 'base64' && format !== 'utf-8')
    throw call.error('writes a binary as hex, base64 or utf-8');
  return { parameters: [BINARY, STRING], type: STRING, kernel };
}

export const NUMBER_PICTURES: readonly ScalarFunction[] = [
  rule('to_char to_varchar', 2, (call) => {
    if (isDatetime(call.types[0])) return dateFormat(call);
    if (isBinary(call.types[0])) return binaryToChar(call);
    const type = impliedDecimal(call.types[0]);
    const picture = parsePicture(call);
    return {
      parameters: call.expect([type, STRING]),
      type: STRING,
      kernel: (value: bigint) => writeNumber(value, type.scale, picture),
    };
  }),
  ...withTry(
    rule('to_number', 2, (call) => {
      const picture = parsePicture(call);
      const read = numberReader(picture);
      const kernel = (text: string, format: string): bigint => {
        const value = read(text);
        if (value !== undefined) return value;
        throw executionError(
          `${quoted(text)} does not match the format ${quoted(format)}.`,
          'Use try_to_number to get null instead.',
        );
      };
      return { parameters: call.expect([STRING]), type: picture.type, kernel };
    }),
  ),
];
