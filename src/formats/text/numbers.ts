// Numbers as people and spreadsheets write them.

export interface Numeral {
  readonly sign: '' | '-';
  readonly whole: string;
  readonly fraction: string;
  /** Such as `e-5`, or empty. */
  readonly exponent: string;
  /** It may well be a code, whose spelling matters: 007, +4930123456, 12E3, 192.168.100.200. */
  readonly codeLike: boolean;
  /** It had a sign such as $ beside it. */
  readonly currency: boolean;
}

function pattern(mark: string, group: string): RegExp {
  const grouped = `[1-9]\\d{0,2}([${group} '’])\\d{3}(?:\\3\\d{3})*|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3}(?=[${mark}])`;
  return new RegExp(`^([+-]?)(\\d*|${grouped})(?:[${mark}](\\d+))?(e[+-]?\\d{1,3})?$`, 'i');
}

const [WITH_POINT, WITH_COMMA] = [pattern('.', ','), pattern(',', '.')];
const CODE_LIKE = /^-?0\d|^\+\d{7,}$|^\+\d+ |^\d+e\d+$|^\d+(\.\d+){3}$/i;
const CURRENCY = /^([-(]?)\p{Sc} ?| ?\p{Sc}([-)]?)$/u;
const FULL_WIDTH_SHIFT = 0xfee0;

function plainSpelling(text: string): string {
  if (/^[\d.,-]*\d$/.test(text)) return text;
  return text
    .replace(/[\uff01-\uff5e]/g, (char) => String.fromCharCode(char.charCodeAt(0) - FULL_WIDTH_SHIFT))
    .replace(/[\xa0\u2009\u202f]/g, ' ')
    .replace('−', '-')
    .replace(CURRENCY, '$1$2')
    .trim()
    .replace(/^\((.+)\)$|^(.+)-$/, '-$1$2');
}

export function parseNumeral(given: string, decimalComma: boolean): Numeral | undefined {
  const text = plainSpelling(given);
  const match = (decimalComma ? WITH_COMMA : WITH_POINT).exec(text);
  if (!match || (!match[2] && !match[4])) return undefined;
  const [, sign, whole, , fraction = '', exponent = ''] = match;
  return {
    sign: sign === '-' ? '-' : '',
    whole: whole.replace(/\D/g, '') || '0',
    fraction,
    exponent,
    codeLike: CODE_LIKE.test(text),
    currency: text !== given && CURRENCY.test(given),
  };
}

export function numeralText({ sign, whole, fraction, exponent }: Numeral): string {
  return `${sign}${whole}.${fraction}${exponent}`;
}

/** Whether a double gives all of its digits back. */
export function fitsDouble(numeral: Numeral): boolean {
  const digits = (numeral.whole + numeral.fraction).replace(/^0+/, '');
  if (digits.length > 100) return false;
  const significant = digits.replace(/0+$/, '');
  if (significant === '') return true;
  const value = Math.abs(Number(numeralText(numeral)));
  const spelled = (text: string): boolean => text.replace(/\.|e.*/g, '') === significant;
  return spelled(value.toExponential()) || spelled(value.toExponential(significant.length - 1));
}

export function parseNonFinite(text: string): number | undefined {
  if (/^nan$/i.test(text)) return NaN;
  return /^[+-]?inf(inity)?$/i.test(text) ? (text[0] === '-' ? -Infinity : Infinity) : undefined;
}

/**
 * The digits after the point of a number like `-12.5`, which has at most 15 digits and no leading zero. -1 for any
 * other text. Most numbers are of this kind, and need no pattern.
 */
export function plainScale(text: string): number {
  const { length } = text;
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  if (length === start || length - start > 15) return -1;
  let point = -1;
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code === 46 && point < 0 && at > start && at < length - 1) point = at;
    else if (code < 48 || code > 57) return -1;
  }
  if (text.charCodeAt(start) === 48 && (point < 0 ? length : point) > start + 1) return -1;
  return point < 0 ? 0 : length - point - 1;
}
