// Functions that cut, join and pad strings. Most take binaries too, and then count bytes.
import { encodeUtf8 } from '../../../formats/bytes/utf8';
import { concatBytes } from '../../../spec/bytes';
import type { Value } from '../../../spec/values';
import { isBinary } from '../../coercion';
import { executionError } from '../../errors';
import { codePointCount, hasSurrogates, sliceCodePoints } from '../../strings';
import { BINARY, INT, STRING, listOf, type DataType } from '../../types';
import { flatten } from '../collections/flatten';
import type { Kernel, ScalarFunction } from '../define';
import { rule, simple, type Items } from '../signature';

/** What the functions here need of a string or a binary. */
interface Units<T extends Value> {
  readonly padding: T;
  count(value: T): number;
  slice(value: T, start: number, end?: number): T;
  join(parts: readonly T[]): T;
  repeat(value: T, times: number): T;
}

const CHARACTERS: Units<string> = {
  padding: ' ',
  count: codePointCount,
  slice: sliceCodePoints,
  join: (parts) => parts.join(''),
  repeat: (text, times) => text.repeat(times),
};

const BYTES: Units<Uint8Array> = {
  padding: new Uint8Array(1),
  count: (bytes) => bytes.length,
  slice: (bytes, start, end) => bytes.slice(start, end),
  join: concatBytes,
  repeat: (bytes, times) => new Uint8Array(bytes.length * times).map((_, i) => bytes[i % bytes.length]),
};

/** Stands in a signature for the type of the first argument: string or binary. */
const SAME = undefined;

function overUnits(
  names: string,
  parameters: readonly (DataType | typeof SAME)[],
  required: number,
  kernel: <T extends Value>(units: Units<T>) => Kernel,
): ScalarFunction {
  return rule(names, [required, parameters.length], (call) => {
    const type = call.types.every((type, i) => parameters[i] !== SAME || isBinary(type)) ? BINARY : STRING;
    return {
      parameters: call.expect(parameters.map((parameter) => parameter ?? type)),
      type,
      kernel: type === BINARY ? kernel(BYTES) : kernel(CHARACTERS),
    };
  });
}

/** Positions count from 1, or from the end if negative. 0 counts as 1. */
function substring<T extends Value>(units: Units<T>, value: T, position: number, length = 2 ** 31 - 1): T {
  const start = position > 0 ? position - 1 : position < 0 ? units.count(value) + position : 0;
  return units.slice(value, Math.max(start, 0), Math.max(start + length, 0));
}

function pad(name: 'lpad' | 'rpad'): ScalarFunction {
  return overUnits(
    name,
    [SAME, INT, SAME],
    2,
    <T extends Value>(units: Units<T>) =>
      (value: T, length: number, padding: T = units.padding) => {
        const missing = length - units.count(value);
        if (missing <= 0 || units.count(padding) === 0) return units.slice(value, 0, Math.max(length, 0));
        const fill = units.slice(units.repeat(padding, Math.ceil(missing / units.count(padding))), 0, missing);
        return units.join(name === 'lpad' ? [fill, value] : [value, fill]);
      },
  );
}

function trim(text: string, characters: string, left: boolean, right: boolean): string {
  const units = hasSurrogates(characters) ? Array.from(text) : text;
  let [start, end] = [0, units.length];
  while (left && start < end && characters.includes(units[start])) start++;
  while (right && end > start && characters.includes(units[end - 1])) end--;
  return typeof units === 'string' ? units.slice(start, end) : units.slice(start, end).join('');
}

/** With two arguments, the characters to drop come first. */
function trimming(name: string, left: boolean, right: boolean): ScalarFunction {
  const kernel = (first: string, second?: string): string =>
    second === undefined ? trim(first, ' ', left, right) : trim(second, first, left, right);
  return simple(name, [STRING, STRING], STRING, kernel, 1);
}

function substringIndex(text: string, delimiter: string, count: number): string {
  if (delimiter === '' || count === 0) return '';
  // Occurrences may overlap, so each search starts one unit from the last find.
  let at = count > 0 ? -1 : text.length - delimiter.length + 1;
  for (let left = Math.abs(count); left > 0; left--) {
    at = count > 0 ? text.indexOf(delimiter, at + 1) : at > 0 ? text.lastIndexOf(delimiter, at - 1) : -1;
    if (at < 0) return text;
  }
  return count > 0 ? text.slice(0, at) : text.slice(at + delimiter.length);
}

function splitPart(text: string, delimiter: string, part: number): string {
  if (part === 0) throw executionError('split_part has no part 0.', 'Parts count from 1, or from -1 at the end.');
  return (delimiter === '' ? [text] : text.split(delimiter)).at(part > 0 ? part - 1 : part) ?? '';
}

function byteLength(value: string | Uint8Array): number {
  return (typeof value === 'string' ? encodeUtf8(value) : value).length;
}

function measure(names: string, kernel: (value: string | Uint8Array) => number): ScalarFunction {
  return rule(names, 1, (call) => ({ parameters: [call.stringOrBinary(0)], type: INT, kernel }));
}

export const SLICING: readonly ScalarFunction[] = [
  measure('length len char_length character_length', (value) =>
    typeof value === 'string' ? codePointCount(value) : value.length,
  ),
  measure('octet_length', byteLength),
  measure('bit_length', (value) => 8 * byteLength(value)),
  overUnits(
    'substring substr',
    [SAME, INT, INT],
    2,
    <T extends Value>(units: Units<T>) =>
      (value: T, position: number, length?: number) =>
        substring(units, value, position, length),
  ),
  overUnits(
    'left',
    [SAME, INT],
    2,
    <T extends Value>(units: Units<T>) =>
      (value: T, length: number) =>
        substring(units, value, 1, length),
  ),
  simple('right', [STRING, INT], STRING, (text: string, length: number) =>
    length <= 0 ? '' : sliceCodePoints(text, -length),
  ),
  overUnits(
    'overlay',
    [SAME, SAME, INT, INT],
    3,
    <T extends Value>(units: Units<T>) =>
      (value: T, inserted: T, position: number, length = -1) => {
        const resume = position + (length >= 0 ? length : units.count(inserted));
        return units.join([substring(units, value, 1, position - 1), inserted, substring(units, value, resume)]);
      },
  ),
  pad('lpad'),
  pad('rpad'),
  trimming('trim', true, true),
  trimming('ltrim', true, false),
  trimming('rtrim', false, true),
  simple('btrim', [STRING, STRING], STRING, (text: string, characters = ' ') => trim(text, characters, true, true), 1),
  simple('substring_index', [STRING, STRING, INT], STRING, substringIndex),
  simple('split_part', [STRING, STRING, INT], STRING, splitPart),
  simple('repeat', [STRING, INT], STRING, (text: string, times: number) => text.repeat(Math.max(times, 0))),
  simple('space', [INT], STRING, (times: number) => ' '.repeat(Math.max(times, 0))),
  rule('concat', [0, Infinity], (call) => {
    if (call.types.some((type) => type.kind === 'list')) {
      if (call.types.some((type) => type.kind !== 'list')) throw call.unfit();
      const type = call.common(call.types);
      return {
        parameters: call.types.map(() => type),
        type,
        kernel: (...lists: Items[]) => flatten(lists),
      };
    }
    if (call.types.length > 0 && call.types.every(isBinary)) {
      return {
        parameters: call.expect([BINARY]),
        type: BINARY,
        kernel: (...parts: Uint8Array[]) => concatBytes(parts),
      };
    }
    const kernel = call.args.length === 2 ? (a: string, b: string) => a + b : (...parts: string[]) => parts.join('');
    return { parameters: call.expect([STRING]), type: STRING, kernel };
  }),
  rule('concat_ws', [1, Infinity], (call) => ({
    parameters: call.types.map((_, i) => (i === 0 ? call.oneOf(i, STRING) : call.oneOf(i, STRING, listOf(STRING)))),
    type: STRING,
    takesNulls: true,
    kernel: (separator: string | null, ...parts: (string | null | (string | null)[])[]) =>
      separator === null
        ? null
        : parts
            .flat()
            .filter((part) => part !== null)
            .join(separator),
  })),
  rule('reverse', 1, (call) => {
    if (call.types[0].kind === 'list')
      return { parameters: call.types, type: call.types[0], kernel: (items: Items) => items.toReversed() };
    return {
      parameters: call.expect([STRING]),
      type: STRING,
      kernel: (text: string) => Array.from(text).reverse().join(''),
    };
  }),
  rule('elt', [2, Infinity], (call) => {
    const type = call.types.slice(1).every(isBinary) ? BINARY : STRING;
    const kernel = (position: number | null, ...choices: Value[]): Value => {
      if (position === null) return null;
      if (position >= 1 && position <= choices.length) return choices[position - 1];
      throw executionError(`elt has no choice ${position}: it has ${choices.length}, counted from 1.`);
    };
    return { parameters: call.expect([INT, type]), type, takesNulls: true, kernel };
  }),
];
