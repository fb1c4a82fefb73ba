// Floats and doubles as Java 17 writes and reads them, which is what partition paths and Spark's casts use.

/** Significant digits, and the power of ten of the first one. */
interface Digits {
  readonly digits: string;
  readonly exponent: number;
}

interface Format {
  readonly significandBits: number;
  /** The power of two of the smallest value. */
  readonly leastExponent: number;
}

const FLOAT: Format = { significandBits: 24, leastExponent: -149 };
const DOUBLE: Format = { significandBits: 53, leastExponent: -1074 };

function digitsOf(whole: bigint, scale: number): Digits {
  const text = String(whole);
  return { digits: text.replace(/0+$/, ''), exponent: text.length - 1 - scale };
}

/** Java writes a whole number below 2^63 in full, less the digits that are far below its precision. */
function wholeDigits(magnitude: number, { significandBits }: Format): Digits {
  const whole = BigInt(magnitude);
  const spareBits = whole.toString(2).length - significandBits - 2;
  const unit = 10n ** BigInt(spareBits > 1 ? Math.floor(spareBits * Math.log10(2)) : 0);
  return digitsOf(((whole + unit / 2n) / unit) * unit, 0);
}

/** Adds digits until they are nearer to the value than half the gap to the one below it. That is not always the shortest text. */
function freeDigits(magnitude: number, { significandBits, leastExponent }: Format): Digits {
  const rounded = Math.round(Math.log2(magnitude));
  const gapExponent = Math.max((2 ** rounded > magnitude ? rounded : rounded + 1) - significandBits, leastExponent);
  const significand = BigInt(magnitude / 2 ** gapExponent);
  const first = Number(magnitude.toExponential(20).split('e')[1]);
  const powers = (twos: number, tens: number): bigint =>
    (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0));
  // The value is rest / unit, in units of its first digit. A quarter of the gap is the smallest amount needed.
  const [quarterGap, unit] = [powers(gapExponent - 2, -first), powers(2 - gapExponent, first)];
  let rest = 4n * significand * quarterGap;
  let margin = (significand & (significand - 1n)) === 0n ? quarterGap : 2n * quarterGap;
  let digits = 0n;
  for (let count = 0; ; count++, rest *= 10n, margin *= 10n) {
    digits = digits * 10n + rest / unit;
    rest %= unit;
    const [low, high] = [rest < margin, rest + margin > unit];
    // With an exponent, there is always a digit after the point.
    if (!(low || high) || (count === 0 && (first < -3 || first >= 8))) continue;
    const up = high && (!low || 2n * rest > unit || (2n * rest === unit && digits % 2n === 1n));
    return digitsOf(up ? digits + 1n : digits, count - first);
  }
}

function write(value: number, format: Format): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const sign = value < 0 ? '-' : '';
  const magnitude = Math.abs(value);
  const { digits, exponent } = (Number.isInteger(value) && magnitude < 2 ** 63 ? wholeDigits : freeDigits)(
    magnitude,
    format,
  );
  if (exponent < -3 || exponent >= 7) return `${sign}${digits[0]}.${digits.slice(1) || '0'}E${exponent}`;
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

export function doubleText(value: number): string {
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-3 && magnitude < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  return write(value, DOUBLE);
}

export function floatText(value: number): string {
  return write(value, FLOAT);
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
