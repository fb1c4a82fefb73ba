// Spark's datetime patterns, such as `yyyy-MM-dd'T'HH:mm`, as tokens.
import { BergyError } from '../../spec/errors';
import { quoted } from '../errors';

export type Token =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'field'; readonly letter: string; readonly count: number }
  /** The brackets round an optional section. */
  | { readonly kind: 'open' | 'close' };

/** How often each letter may repeat. */
const MOST = new Map(
  Object.entries({
    G: 4,
    y: 6,
    D: 3,
    M: 4,
    L: 4,
    d: 2,
    Q: 4,
    q: 4,
    E: 4,
    F: 1,
    a: 1,
    h: 2,
    K: 2,
    k: 2,
    H: 2,
    m: 2,
    s: 2,
    S: 9,
    V: 2,
    z: 4,
    O: 4,
    X: 5,
    x: 5,
    Z: 5,
  }),
);

export function invalidPattern(pattern: string, problem: string): BergyError {
  return new BergyError('ANALYSIS', `${quoted(pattern)} is not a valid datetime pattern: ${problem}.`, {
    hint: 'A pattern looks like yyyy-MM-dd HH:mm:ss. Put other letters in single quotes.',
  });
}

function fieldToken(pattern: string, run: string): Token {
  const [letter, count] = [run[0], run.length];
  const allowed = count <= (MOST.get(letter) ?? 0) && run !== 'V' && run !== 'OO' && run !== 'OOO';
  if (!allowed) throw invalidPattern(pattern, `Spark has no field ${run}`);
  return { kind: 'field', letter, count };
}

export function tokenize(pattern: string): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  for (const [run, letter, quote] of pattern.matchAll(/([a-zA-Z])\1*|'((?:[^']|'')*)'|./gs)) {
    if (letter) tokens.push(fieldToken(pattern, run));
    else if (quote !== undefined) tokens.push({ kind: 'text', text: quote === '' ? "'" : quote.replaceAll("''", "'") });
    else if ("'{}#".includes(run) || (run === ']' && depth === 0))
      throw invalidPattern(pattern, `it has a stray ${run}`);
    else if (run === '[' || run === ']') {
      depth += run === '[' ? 1 : -1;
      tokens.push({ kind: run === '[' ? 'open' : 'close' });
    } else tokens.push({ kind: 'text', text: run });
  }
  for (; depth > 0; depth--) tokens.push({ kind: 'close' });
  return tokens;
}
