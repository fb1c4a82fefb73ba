import { createToken, type CustomPatternMatcherFunc, type IToken, Lexer, type TokenType } from 'chevrotain';
import { checkpoint } from '../../runtime/interrupt';
import { BergyError, type Position } from '../../spec/errors';
import { checkDepth, MAX_NESTING } from '../../spec/limits';
import { endOfComment, endOfQuoted } from '../split';

export interface Token extends IToken {
  /** A word in upper case, or a sign. Keywords are compared with it. */
  spelling?: string;
  /** For `(`: how many tokens further on its `)` is. */
  span?: number;
}

function scanned(end: (text: string, start: number) => number): CustomPatternMatcherFunc {
  return (text, start) => {
    checkpoint();
    const stop = end(text, start);
    return stop > start ? [text.slice(start, stop)] : null;
  };
}

/** Chevrotain would drop a pattern's `u` flag. */
function unicode(pattern: RegExp): CustomPatternMatcherFunc {
  return scanned((text, start) => {
    pattern.lastIndex = start;
    return pattern.test(text) ? pattern.lastIndex : start;
  });
}

/** Any word or sign. */
export const Bare = createToken({ name: 'Bare', pattern: Lexer.NA });
/** Any word, in backticks or not. As in Spark, a keyword can be a name. */
export const Name = createToken({ name: 'Name', label: 'a name', pattern: Lexer.NA });
export const End = createToken({ name: 'End', label: 'the end of the statement', pattern: Lexer.NA });
export const Word = createToken({
  name: 'Word',
  pattern: unicode(/[\p{L}\d_]+/uy),
  line_breaks: false,
  categories: [Bare, Name],
});
export const QuotedName = createToken({
  name: 'QuotedName',
  pattern: scanned((text, start) => (text[start] === '`' ? endOfQuoted(text, start) : start)),
  line_breaks: true,
  categories: Name,
});
export const Text = createToken({
  name: 'Text',
  label: 'a string in quotes',
  pattern: scanned(endOfQuoted),
  line_breaks: true,
});
export const Numeral = createToken({
  name: 'Numeral',
  label: 'a number',
  pattern: unicode(/(?:\d+[lsy]|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?:bd|[df])?)(?![\p{L}\d_])/iuy),
  line_breaks: false,
});
export const Sign = createToken({
  name: 'Sign',
  pattern: unicode(/<=>|>>>|<<|>>|<[=>]|>=|![=<>]|==|=>|->|\|[|>]|::|\/\*|[^]/uy),
  line_breaks: false,
  categories: Bare,
});
const Space = createToken({ name: 'Space', pattern: /\s+/, line_breaks: true, group: Lexer.SKIPPED });
const Comment = createToken({
  name: 'Comment',
  pattern: scanned(endOfComment),
  line_breaks: true,
  group: Lexer.SKIPPED,
});

export const VOCABULARY = [Space, Comment, QuotedName, Text, Numeral, Word, Sign, Bare, Name, End];

const lexer = new Lexer(VOCABULARY, { positionTracking: 'onlyStart', safeMode: true, skipValidations: true });

/** The grammar declares a keyword or a sign by using it, so there is no list to keep in step. */
const spelled = new Map<string, TokenType>();

export function tokenTypeOf(spelling: string): TokenType {
  let type = spelled.get(spelling);
  if (!type) {
    type = createToken({ name: spelling, pattern: Lexer.NA });
    // Given as `categories`, each new member would make Chevrotain index all the others again.
    for (const category of /^\w/.test(spelling) ? [Word, Name, Bare] : [Sign, Bare]) {
      category.isParent = category.categoryMatchesMap![type.tokenTypeIdx!] = true;
      category.categoryMatches!.push(type.tokenTypeIdx!);
    }
    spelled.set(spelling, type);
  }
  return type;
}

export function keywords(): string[] {
  return [...spelled.keys()].filter((spelling) => /^\w/.test(spelling));
}

export function respell(token: Token, spelling: string): Token {
  const type = spelled.get(spelling) ?? token.tokenType;
  return Object.assign(token, { spelling, tokenType: type, tokenTypeIdx: type.tokenTypeIdx });
}

export function positionOf(token: IToken): Position {
  return { line: token.startLine!, column: token.startColumn! };
}

export function checkNesting(depth: number, token: Token): void {
  if (depth > MAX_NESTING)
    checkDepth(depth, 'This', { hint: 'Split it into smaller steps.', position: positionOf(token) });
}

const UNCLOSED = new Map([
  ["'", "This string has no closing '."],
  ['"', 'This string has no closing ".'],
  ['`', 'This name has no closing `.'],
  ['/*', 'This comment has no closing */.'],
]);

/** The tokens of each statement, the last of which is an `End`. */
export function tokenize(text: string): Token[][] {
  const statements: Token[][] = [];
  let tokens: Token[] = [];
  let opened: number[] = [];
  let typeDepth = 0;
  const finish = (): void => {
    if (tokens.length > 0) {
      tokens.push(endAfter(tokens[tokens.length - 1]));
      statements.push(tokens);
    }
    [tokens, opened, typeDepth] = [[], [], 0];
  };
  for (const token of lexer.tokenize(text).tokens as Token[]) {
    checkpoint();
    const { image, tokenType } = token;
    if (tokenType !== Sign) {
      tokens.push(tokenType === Word ? respell(token, image.toUpperCase()) : token);
    } else if (image === ';') {
      finish();
    } else if (UNCLOSED.has(image)) {
      throw new BergyError('SYNTAX', UNCLOSED.get(image)!, { position: positionOf(token) });
    } else if (typeDepth > 0 && /^>+$/.test(image)) {
      // In `array<array<int>>` the last two signs are brackets, not a shift.
      for (let i = 0; i < image.length; i++) {
        tokens.push(respell({ ...token, image: '>', startColumn: token.startColumn! + i }, '>'));
      }
      typeDepth = Math.max(0, typeDepth - image.length);
    } else {
      if (image === '<' && /^(ARRAY|MAP|STRUCT)$/.test(tokens.at(-1)?.spelling ?? '')) typeDepth++;
      if (image === '(') checkNesting(opened.push(tokens.length), token);
      const opening = image === ')' ? opened.pop() : undefined;
      if (opening !== undefined) tokens[opening].span = tokens.length - opening;
      tokens.push(respell(token, image));
    }
  }
  finish();
  return statements;
}

function endAfter({ image, startOffset, startLine = 1, startColumn = 1 }: Token): Token {
  const lines = image.split(/\r\n?|\n/);
  return {
    image: '',
    startOffset: startOffset + image.length,
    startLine: startLine + lines.length - 1,
    startColumn: (lines.length > 1 ? 1 : startColumn) + lines[lines.length - 1].length,
    tokenType: End,
    tokenTypeIdx: End.tokenTypeIdx!,
  };
}
