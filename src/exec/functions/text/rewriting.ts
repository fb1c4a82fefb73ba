// Functions that change the characters of a string.
import { INT, LONG, STRING } from '../../types';
import type { ScalarFunction } from '../define';
import { memoLast, rule, simple } from '../signature';

/** The Croatian digraphs have a title case that is not their upper case. */
const TITLE_CASES = new Map(Object.entries({ ǆ: 'ǅ', ǉ: 'ǈ', ǌ: 'ǋ', ǳ: 'ǲ' }));

function titleCase(char: string): string {
  const [first, ...rest] = char.toUpperCase();
  return TITLE_CASES.get(char) ?? first + rest.join('').toLowerCase();
}

function translation(from: string, to: string): Map<string, string> {
  const targets = Array.from(to);
  // Reversed, so that the first mention of a character wins.
  return new Map(Array.from(from, (char, i) => [char, targets[i] ?? ''] as const).reverse());
}

/** A null mask keeps that class of character. */
function mask(
  text: string | null,
  upper: string | null = 'X',
  lower: string | null = 'x',
  digit: string | null = 'n',
  other: string | null = null,
): string | null {
  const masked = (char: string): string | null =>
    /\p{Lu}/u.test(char) ? upper : /\p{Ll}/u.test(char) ? lower : /\p{Nd}/u.test(char) ? digit : other;
  return text?.replace(/[^]/g, (char) => masked(char) ?? char) ?? null;
}

export const REWRITING: readonly ScalarFunction[] = [
  simple('upper ucase', [STRING], STRING, (text: string) => text.toUpperCase()),
  simple('lower lcase', [STRING], STRING, (text: string) => text.toLowerCase()),
  simple('initcap', [STRING], STRING, (text: string) => text.toLowerCase().replace(/(?<=^| )[^ ]/gu, titleCase)),
  simple(
    'replace',
    [STRING, STRING, STRING],
    STRING,
    (text: string, from: string, to = '') => (from === '' ? text : text.split(from).join(to)),
    2,
  ),
  rule('translate', 3, (call) => {
    const table = memoLast((from) => memoLast((to) => translation(from, to)));
    const kernel = (text: string, from: string, to: string): string => {
      const targets = table(from)(to);
      return Array.from(text, (char) => targets.get(char) ?? char).join('');
    };
    return { parameters: call.expect([STRING]), type: STRING, kernel };
  }),
  rule('mask', [1, 5], (call) => {
    for (let i = 1; i < call.args.length; i++) {
      if ((call.constantString(i)?.length ?? 1) !== 1) throw call.mismatch(i, 'one character');
    }
    return { parameters: call.expect([STRING]), type: STRING, takesNulls: true, kernel: mask };
  }),
  simple('quote', [STRING], STRING, (text: string) => `'${text.replaceAll("'", "\\'")}'`),
  simple('ascii', [STRING], INT, (text: string) => text.codePointAt(0) ?? 0),
  simple('chr char', [LONG], STRING, (code: bigint) => (code < 0n ? '' : String.fromCharCode(Number(code & 0xffn)))),
];
