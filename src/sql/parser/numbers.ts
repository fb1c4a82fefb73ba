import { BYTE, type DataType, decimal, DOUBLE, FLOAT, INT, LONG, SHORT, typeName } from '../../exec/types';
import type { Position } from '../../spec/errors';
import type { Value } from '../../spec/values';
import { accept, action, choice, here, otherwise, refuse, take } from './grammar';
import { singleString } from './strings';
import { Numeral } from './tokens';

export interface Constant {
  readonly type: DataType;
  readonly value: Value;
}

const MAX_PRECISION = 38;
const MAX_FLOAT = 3.4028234663852886e38;
const WHOLE_SUFFIXES: Record<string, [DataType, number]> = { Y: [BYTE, 8], S: [SHORT, 16], L: [LONG, 64] };

function fits(value: bigint, bits: number): boolean {
  return BigInt.asIntN(bits, value) === value;
}

function outOfRange(text: string, type: DataType, at: Position): never {
  return refuse('SYNTAX', `The number ${text} is outside the range of ${typeName(type)}.`, at);
}

function decimalConstant(text: string, at: Position): Constant {
  const [, whole, fraction = '', exponent = '0'] = /^-?(\d*)(?:\.(\d*))?(?:E(.+))?$/.exec(text)!;
  const digits = (whole + fraction).replace(/^0+(?=.)/, '');
  const scale = fraction.length - Number(exponent);
  const precision = Math.max(digits.length + Math.max(0, -scale), scale);
  if (precision > MAX_PRECISION) {
    const hint = 'Add the suffix D to make it a double.';
    refuse('SYNTAX', `This number has ${precision} digits, and a decimal holds ${MAX_PRECISION}.`, at, hint);
  }
  const unscaled = BigInt(digits) * 10n ** BigInt(Math.max(0, -scale));
  return { type: decimal(precision, Math.max(0, scale)), value: text[0] === '-' ? -unscaled : unscaled };
}

/** A sign belongs to its number, as in Spark: `-2147483648` is an int. */
export function numberConstant(image: string, at: Position): Constant {
  if (/^-?\d{1,9}$/.test(image)) return { type: INT, value: Number(image) | 0 };
  const [, text, suffix] = /^(.*?)(BD|[DFLSY])?$/.exec(image.toUpperCase())!;
  if (suffix in WHOLE_SUFFIXES) {
    const [type, bits] = WHOLE_SUFFIXES[suffix];
    if (!fits(BigInt(text), bits)) outOfRange(text, type, at);
    return { type, value: type === LONG ? BigInt(text) : Number(text) | 0 };
  }
  if (suffix === 'F' || suffix === 'D' || (!suffix && text.includes('E'))) {
    const [type, limit] = suffix === 'F' ? [FLOAT, MAX_FLOAT] : [DOUBLE, Number.MAX_VALUE];
    const value = Number(text);
    if (Math.abs(value) > limit) outOfRange(text, type, at);
    return { type, value: type === FLOAT ? Math.fround(value) : value };
  }
  if (!suffix && !text.includes('.')) {
    if (fits(BigInt(text), 32)) return { type: INT, value: Number(text) | 0 };
    if (fits(BigInt(text), 64)) return { type: LONG, value: BigInt(text) };
  }
  return decimalConstant(text, at);
}

/** A number as it is written, with its sign. */
export function numberText(): string {
  const negative = accept('-');
  return (negative ? '-' : '') + take(Numeral).image;
}

function parseWhole(text: string, bits: number, at: Position): bigint {
  const digits = /^-?\d+(?=L?$)/i.exec(text)?.[0];
  if (digits === undefined) refuse('SYNTAX', `Expected a whole number but found ${text}.`, at);
  return fits(BigInt(digits), bits) ? BigInt(digits) : outOfRange(text, bits === 32 ? INT : LONG, at);
}

export function intLiteral(): number {
  const [at, text] = [here(), numberText()];
  return action(() => Number(parseWhole(text, 32, at)));
}

/** Such as a snapshot's id, which may be in quotes. */
export function longLiteral(): bigint {
  const [at, text] = [here(), choice([otherwise(numberText), otherwise(singleString)], 'a number')];
  return action(() => parseWhole(text, 64, at));
}
