// Functions that look for plain text in a string, or measure how alike two strings are.
import { sumOf } from '../../../spec/collections';
import { toHex } from '../../../spec/text';
import { isBinary } from '../../coercion';
import { codePointCount, sliceCodePoints } from '../../strings';
import { BINARY, BOOLEAN, INT, STRING } from '../../types';
import type { ScalarFunction } from '../define';
import { rule, simple } from '../signature';

/** The digit of each letter from A to Z. H and W have none, and do not part equal digits as a vowel's 0 does. */
const SOUNDEX = '0123012-02245501262301-202';

function test(name: string, holds: (text: string, part: string) => boolean): ScalarFunction {
  const spell = (bytes: Uint8Array): string => toHex(bytes).replace(/../g, '$&,');
  return rule(name, 2, (call) =>
    call.types.every(isBinary)
      ? {
          parameters: [BINARY, BINARY],
          type: BOOLEAN,
          kernel: (a: Uint8Array, b: Uint8Array) => holds(spell(a), spell(b)),
        }
      : { parameters: call.expect([STRING]), type: BOOLEAN, kernel: holds },
  );
}

function locate(part: string, text: string, start: number): number {
  if (start < 1) return 0;
  if (part === '') return 1;
  const at = text.indexOf(part, start === 1 ? 0 : sliceCodePoints(text, 0, start - 1).length);
  return at < 0 ? 0 : codePointCount(text.slice(0, at)) + 1;
}

function levenshtein(left: string, right: string, threshold = Infinity): number {
  const target = Array.from(right);
  const row = Array.from({ length: target.length + 1 }, (_, i) => i);
  for (const char of left) {
    let diagonal = row[0]++;
    for (let i = 1; i < row.length; i++) {
      const edits = Math.min(row[i] + 1, row[i - 1] + 1, diagonal + (char === target[i - 1] ? 0 : 1));
      diagonal = row[i];
      row[i] = edits;
    }
  }
  return row[target.length] > threshold ? -1 : row[target.length];
}

function soundex(text: string): string {
  if (!/^[a-z]/i.test(text)) return text;
  const digits = text.replace(/[^]/g, (char) => (/[a-z]/i.test(char) ? SOUNDEX[parseInt(char, 36) - 10] : '0'));
  const runs = (digits[0] + digits.slice(1).replaceAll('-', '')).replace(/(.)\1+/g, '$1');
  return (text[0].toUpperCase() + runs.slice(1).replaceAll('0', '')).padEnd(4, '0').slice(0, 4);
}

function luhnCheck(text: string): boolean {
  if (!/^\d+$/.test(text)) return false;
  const weighted = Array.from(text, Number)
    .reverse()
    .map((digit, i) => digit * (1 + (i % 2)));
  return sumOf(weighted, (value) => (value > 9 ? value - 9 : value)) % 10 === 0;
}

export const SEARCHING: readonly ScalarFunction[] = [
  test('contains', (text, part) => text.includes(part)),
  test('startswith', (text, part) => text.startsWith(part)),
  test('endswith', (text, part) => text.endsWith(part)),
  simple('instr', [STRING, STRING], INT, (text: string, part: string) => locate(part, text, 1)),
  rule('locate position', [2, 3], (call) => ({
    parameters: call.expect([STRING, STRING, INT]),
    type: INT,
    takesNulls: true,
    kernel: (part: string | null, text: string | null, start: number | null = 1) =>
      start === null ? 0 : part === null || text === null ? null : locate(part, text, start),
  })),
  simple('find_in_set', [STRING, STRING], INT, (item: string, set: string) => set.split(',').indexOf(item) + 1),
  simple('levenshtein', [STRING, STRING, INT], INT, levenshtein, 2),
  simple('soundex', [STRING], STRING, soundex),
  simple('luhn_check', [STRING], BOOLEAN, luhnCheck),
];
