import { executionError, quoted } from '../../errors';
import { hasSurrogates } from '../../strings';
import { BOOLEAN, STRING } from '../../types';
import type { ScalarFunction } from '../define';
import { memoLast, rule } from '../signature';
import { escapeCodePoint } from './java-regex';

type Matcher = (text: string) => boolean;

/** The characters between two `%`, with null for `_`. */
type Segment = (string | null)[];

function segmentsOf(pattern: string, escape: string): Segment[] {
  const segments: Segment[] = [[]];
  const chars = Array.from(pattern);
  for (let i = 0; i < chars.length; i++) {
    const segment = segments[segments.length - 1];
    if (chars[i] === escape) {
      const escaped = chars[++i];
      if (escaped !== '_' && escaped !== '%' && escaped !== escape) {
        throw executionError(`In the pattern ${quoted(pattern)}, ${escape} must come before _, % or itself.`);
      }
      segment.push(escaped);
    } else if (chars[i] === '%') segments.push([]);
    else segment.push(chars[i] === '_' ? null : chars[i]);
  }
  return segments;
}

function literalMatcher(parts: readonly string[]): Matcher {
  const [first, last, middle] = [parts[0], parts[parts.length - 1], parts.slice(1, -1)];
  if (parts.length === 1) return (text) => text === first;
  return (text) => {
    if (!text.startsWith(first) || !text.endsWith(last)) return false;
    let at = first.length;
    for (const part of middle) {
      const found = text.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return at + last.length <= text.length;
  };
}

/** Takes the first fit of each segment in turn. One regular expression with many `.*` could backtrack for ever. */
function wildcardMatcher(segments: readonly Segment[]): Matcher {
  const searches = segments.map((segment, i) => {
    const source = segment.map((char) => (char === null ? '.' : escapeCodePoint(char.codePointAt(0)!))).join('');
    return new RegExp(`${i === 0 ? '^' : ''}${source}${i === segments.length - 1 ? '$' : ''}`, 'gsu');
  });
  return (text) => {
    let at = 0;
    for (const search of searches) {
      search.lastIndex = at;
      if (!search.test(text)) return false;
      at = search.lastIndex;
    }
    return true;
  };
}

function compileLike(pattern: string, escape: string): Matcher {
  const segments = segmentsOf(pattern, escape);
  if (segments.some((segment) => segment.includes(null))) return wildcardMatcher(segments);
  return literalMatcher(segments.map((segment) => segment.join('')));
}

export const LIKE: readonly ScalarFunction[] = [
  rule('like ilike', [2, 3], (call) => {
    const escape = call.args.length === 3 ? call.constantString(2) : '\\';
    if (escape?.length !== 1 || hasSurrogates(escape)) throw call.error('needs one character as its escape');
    const ignoresCase = call.name === 'ilike';
    const matcher = memoLast((pattern) => compileLike(ignoresCase ? pattern.toLowerCase() : pattern, escape));
    const kernel = ignoresCase
      ? (text: string, pattern: string) => matcher(pattern)(text.toLowerCase())
      : (text: string, pattern: string) => matcher(pattern)(text);
    return { parameters: call.expect([STRING]), type: BOOLEAN, kernel };
  }),
];
