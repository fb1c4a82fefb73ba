// Floats and doubles as Java 17 writes and reads them, since Spark's casts do no more than call it.

/** Significant digits, and the power of ten of the first one. */
export interface Digits {
  readonly digits: string;
  readonly exponent: number;
}

function split(exponential: string): Digits {
  const [mantissa, exponent] = exponential.split('e');
  return { digits: mantissa.replace('.', '').replace(/(?<=.)0+$/, ''), exponent: Number(exponent) };
}

/** Java writes a whole number below 2^63 in full, less the digits that are far below its precision. */
function wholeDigits(magnitude: number, significandBits: number): Digits {
  const whole = BigInt(magnitude);
  const spareBits = whole.toString(2).length - significandBits - 2;
  const unit = 10n ** BigInt(spareBits > 1 ? Math.floor(spareBits * Math.log10(2)) : 0);
  const text = String(((whole + unit / 2n) / unit) * unit);
  return { digits: text.replace(/0+$/, ''), exponent: text.length - 1 };
}

/** The digits of a positive, finite double. */
export function doubleDigits(magnitude: number): Digits {
  if (magnitude >= 2 ** 53 && magnitude < 2 ** 63) return wholeDigits(magnitude, 53);
  return split(magnitude === Number.MIN_VALUE ? magnitude.toExponential(1) : magnitude.toExponential());
}

function floatDigits(magnitude: number): Digits {
  if (magnitude >= 2 ** 24 && magnitude < 2 ** 63) return wholeDigits(magnitude, 24);
  for (let fractionDigits = 1; ; fractionDigits++) {
    const text = magnitude.toExponential(fractionDigits);
    if (fractionDigits === 8 || Math.fround(Number(text)) === magnitude) return split(text);
  }
}

function write(value: number, digitsOf: (magnitude: number) => Digits): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const sign = value < 0 ? '-' : '';
  const { digits, exponent } = digitsOf(Math.abs(value));
  if (exponent < -3 || exponent >= 7) return `${sign}${digits[0]}.${digits.slice(1) || '0'}E${exponent}`;
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

export function doubleText(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-3 && magnitude < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  return write(value, doubleDigits);
}

export function floatText(value: number): string {
  return write(value, floatDigits);
}

/** Reads trimmed text. Undefined if it is no number. */
export function parseDouble(text: string): number | undefined {
  const plain = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[df]?$/i.exec(text);
  if (plain) return Number(plain[1]);
  if (/^[+-]?inf(inity)?$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  if (/^nan$/i.test(text) || /^[+-]NaN$/.test(text)) return NaN;
  const hex = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[df]?$/i.exec(text);
  if (!hex) return undefined;
  const [, sign, whole, fraction = '', exponent] = hex;
  return Number(`${sign}1`) * Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
}
