// Bytes and numbers as text in another base, and text as bytes in a character set.
import { decodeUtf8, encodeUtf8 } from '../../../formats/bytes/utf8';
import { toBase64 } from '../../../spec/bytes';
import { fromHex, toHex } from '../../../spec/text';
import { isBinary, isString } from '../../coercion';
import { executionError, overflow, quoted } from '../../errors';
import { BINARY, BOOLEAN, INT, LONG, STRING, type DataType } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, simple, withTry } from '../signature';

interface Charset {
  /** Each gives undefined for input that the character set cannot hold. */
  encode(text: string): Uint8Array | undefined;
  decode(bytes: Uint8Array): string | undefined;
}

function strictDecoder(label: string, keepMark = true): Charset['decode'] {
  const decoder = new TextDecoder(label, { fatal: true, ignoreBOM: keepMark });
  return (bytes) => {
    try {
      return decoder.decode(bytes);
    } catch {
      return undefined;
    }
  };
}

function pack(units: readonly number[], width: number, littleEndian = false): Uint8Array {
  const shift = (i: number): number => 8 * (littleEndian ? i % width : width - 1 - (i % width));
  return Uint8Array.from({ length: units.length * width }, (_, i) => units[Math.floor(i / width)] >> shift(i));
}

function unitsOf(text: string): number[] {
  return Array.from({ length: text.length }, (_, i) => text.charCodeAt(i));
}

function singleByte(limit: number): Charset {
  return {
    encode: (text) => (unitsOf(text).every((unit) => unit < limit) ? pack(unitsOf(text), 1) : undefined),
    decode: (bytes) =>
      bytes.every((byte) => byte < limit) ? Array.from(bytes, (byte) => String.fromCharCode(byte)).join('') : undefined,
  };
}

function decodeUtf32(bytes: Uint8Array): string | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = bytes[0] === 0xff;
  const codes = Array.from({ length: bytes.length >> 2 }, (_, i) => view.getUint32(4 * i, littleEndian));
  if (bytes.length % 4 !== 0 || codes.some((code) => code > 0x10ffff)) return undefined;
  return codes
    .map((code) => String.fromCodePoint(code))
    .join('')
    .replace(/^\ufeff/, '');
}

const validUtf8 = strictDecoder('utf-8');

const CHARSETS = new Map<string, Charset>([
  ['utf-8', { encode: encodeUtf8, decode: validUtf8 }],
  ['us-ascii', singleByte(0x80)],
  ['iso-8859-1', singleByte(0x100)],
  ['utf-16be', { encode: (text) => pack(unitsOf(text), 2), decode: strictDecoder('utf-16be') }],
  ['utf-16le', { encode: (text) => pack(unitsOf(text), 2, true), decode: strictDecoder('utf-16le') }],
  [
    'utf-16',
    {
      encode: (text) => pack(unitsOf(text && `\ufeff${text}`), 2),
      decode: (bytes) => strictDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-16be', false)(bytes),
    },
  ],
  [
    'utf-32',
    {
      encode: (text) =>
        pack(
          Array.from(text, (char) => char.codePointAt(0)!),
          4,
        ),
      decode: decodeUtf32,
    },
  ],
]);

function inCharset<T>(name: string, convert: (charset: Charset) => T | undefined): T {
  const charset = CHARSETS.get(name.toLowerCase());
  if (!charset)
    throw executionError(`${quoted(name)} is not a character set.`, `Use one of ${[...CHARSETS.keys()].join(', ')}.`);
  const result = convert(charset);
  if (result === undefined) throw executionError(`The value is not valid in ${name}.`);
  return result;
}

export function decode(bytes: Uint8Array, name: string): string {
  return inCharset(name, (charset) => charset.decode(bytes));
}

export function hexOfBytes(bytes: Uint8Array): string {
  return toHex(bytes).toUpperCase();
}

/** In lines of 76 characters, as MIME has it. */
export function base64(bytes: Uint8Array): string {
  return toBase64(bytes).replace(/.{76}(?!$)/g, '$&\r\n');
}

/** Skips characters that are not of the alphabet. */
export function unbase64(text: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text.replace(/[^A-Za-z0-9+/=]/g, '')), (char) => char.charCodeAt(0));
  } catch {
    throw executionError(`${quoted(text)} is not valid base64.`);
  }
}

function unhex(text: string): Uint8Array | undefined {
  return fromHex(text.length % 2 === 0 ? text : `0${text}`);
}

const BINARY_FORMATS = new Map<string, (text: string) => Uint8Array | undefined>([
  ['hex', unhex],
  ['base64', (text) => (/[^A-Za-z0-9+/=\s]/.test(text) ? undefined : unbase64(text))],
  ['utf-8', encodeUtf8],
  ['utf8', encodeUtf8],
]);

function toBinary(text: string, format = 'hex'): Uint8Array {
  const read = BINARY_FORMATS.get(format.toLowerCase());
  const bytes = read?.(text);
  if (bytes) return bytes;
  throw executionError(`${quoted(text)} is not valid ${format}.`, 'Use try_to_binary to get null instead.');
}

/** Reads digits up to the first that is not of the base, as an unsigned long. A negative `to` asks for a signed result. */
function conv(text: string, from: number, to: number): string | null {
  const trimmed = text.replace(/^ +| +$/g, '');
  if (from < 2 || from > 36 || Math.abs(to) < 2 || Math.abs(to) > 36 || trimmed === '') return null;
  const negative = trimmed.startsWith('-');
  let value = 0n;
  for (const char of trimmed.slice(negative ? 1 : 0)) {
    const digit = parseInt(char, from);
    if (Number.isNaN(digit)) break;
    value = value * BigInt(from) + BigInt(digit);
    if (value >> 64n) throw overflow(LONG);
  }
  const signed = BigInt.asIntN(64, value);
  if (to > 0)
    return BigInt.asUintN(64, !negative ? value : signed < 0n ? -1n : -value)
      .toString(to)
      .toUpperCase();
  return (negative || signed < 0n ? '-' : '') + (signed < 0n ? -signed : signed).toString(-to).toUpperCase();
}

/** A string here is always valid, so only a binary can fail the check. */
function utf8Check(
  name: string,
  type: DataType,
  onBytes: (bytes: Uint8Array) => string | boolean | null,
): ScalarFunction {
  return rule(name, 1, (call) => ({
    parameters: [call.stringOrBinary(0)],
    type,
    kernel: (value: string | Uint8Array) => onBytes(typeof value === 'string' ? encodeUtf8(value) : value),
  }));
}

export const ENCODINGS: readonly ScalarFunction[] = [
  simple('encode', [STRING, STRING], BINARY, (text: string, name: string) =>
    inCharset(name, (charset) => charset.encode(text)),
  ),
  simple('decode', [BINARY, STRING], STRING, decode),
  simple('base64', [BINARY], STRING, base64),
  simple('unbase64', [STRING], BINARY, unbase64),
  rule('hex', 1, (call) =>
    isString(call.types[0]) || isBinary(call.types[0])
      ? { parameters: [BINARY], type: STRING, kernel: hexOfBytes }
      : {
          parameters: call.expect([LONG]),
          type: STRING,
          kernel: (value: bigint) => BigInt.asUintN(64, value).toString(16).toUpperCase(),
        },
  ),
  simple('unhex', [STRING], BINARY, (text: string) => unhex(text) ?? null),
  simple('bin', [LONG], STRING, (value: bigint) => BigInt.asUintN(64, value).toString(2)),
  simple('conv', [STRING, INT, INT], STRING, conv),
  ...withTry(
    rule('to_binary', [1, 2], (call) => {
      const format = call.args.length > 1 ? call.constantString(1) : null;
      if (format !== null && !BINARY_FORMATS.has(format.toLowerCase()) && call.name === 'to_binary') {
        throw call.error(`has no format ${quoted(format)}`, 'Use hex, base64 or utf-8.');
      }
      return { parameters: call.expect([STRING]), type: BINARY, kernel: toBinary };
    }),
  ),
  utf8Check('is_valid_utf8', BOOLEAN, (bytes) => validUtf8(bytes) !== undefined),
  utf8Check('make_valid_utf8', STRING, decodeUtf8),
  utf8Check('validate_utf8', STRING, (bytes) => decode(bytes, 'UTF-8')),
  utf8Check('try_validate_utf8', STRING, (bytes) => validUtf8(bytes) ?? null),
];
