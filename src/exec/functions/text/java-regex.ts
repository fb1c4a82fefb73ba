// Translates Java's regular expressions to JavaScript's. The two look alike and differ in many details.
import { BergyError } from '../../../spec/errors';
import { executionError, quoted } from '../../errors';

const LINE_ENDS = '\\n\\r\\u0085\\u2028\\u2029';

/** Java's `\s` and its POSIX classes know ASCII alone. */
const CLASSES = new Map(
  Object.entries({
    d: '0-9',
    w: 'a-zA-Z0-9_',
    s: ' \\t-\\r',
    h: ' \\t\\u00a0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000',
    v: '\\n-\\r\\u0085\\u2028\\u2029',
  }),
);
const PROPERTIES = new Map(
  Object.entries({
    Lower: 'a-z',
    Upper: 'A-Z',
    ASCII: '\\x00-\\x7f',
    Alpha: 'a-zA-Z',
    Digit: '0-9',
    Alnum: 'a-zA-Z0-9',
    Punct: '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e',
    Graph: '\\x21-\\x7e',
    Print: '\\x20-\\x7e',
    Blank: ' \\t',
    Cntrl: '\\x00-\\x1f\\x7f',
    XDigit: '0-9a-fA-F',
    Space: ' \\t-\\r',
    IsAlphabetic: '\\p{Alphabetic}',
    IsLetter: '\\p{L}',
    IsDigit: '\\p{Nd}',
    IsLowercase: '\\p{Lowercase}',
    IsUppercase: '\\p{Uppercase}',
    IsPunctuation: '\\p{P}',
    IsWhite_Space: '\\p{White_Space}',
    javaLowerCase: '\\p{Lowercase}',
    javaUpperCase: '\\p{Uppercase}',
  }),
);
const CONTROLS = new Map(Object.entries({ t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 }));

/** To Java 17 any letter or digit is part of a word at a boundary, though not to `\w`. */
const WORD = '[\\p{L}\\p{Nd}_]';
const BOUNDARY = `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`;
const NOT_INSIDE_CRLF = '(?!(?<=\\r)\\n)';
const LAST_LINE_END = `(?=(?:\\r\\n|[${LINE_ENDS}])?$)${NOT_INSIDE_CRLF}`;
const ANCHORS = new Map(
  Object.entries({
    A: '(?:^)',
    z: '(?:$)',
    Z: `(?:${LAST_LINE_END})`,
    b: BOUNDARY,
    B: `(?:(?!${BOUNDARY}))`,
    R: `(?:\\r\\n|[${CLASSES.get('v')}])`,
  }),
);

export interface JavaRegex {
  /** Has the `g` flag: set `lastIndex` before each search. */
  readonly regex: RegExp;
  readonly groupCount: number;
  /** The number of each named group. */
  readonly names: ReadonlyMap<string, number>;
}

/** A code point as it can stand anywhere in a pattern with the `u` or `v` flag. */
export function escapeCodePoint(code: number): string {
  return `\\u{${code.toString(16)}}`;
}

class Translator {
  groupCount = 0;
  readonly names = new Map<string, number>();
  private atomics = 0;
  private flags = new Set<string>();
  private at = 0;
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  translate(): string {
    const pattern = this.alternatives();
    if (this.at < this.source.length) throw this.invalid('a ) has no (');
    return pattern;
  }

  invalid(problem: string): BergyError {
    return executionError(
      `${quoted(this.source)} is not a valid regular expression: ${problem}.`,
      'Patterns follow Java. In a SQL string, write a backslash as \\\\.',
    );
  }

  private unsupported(feature: string): BergyError {
    return new BergyError(
      'UNSUPPORTED',
      `Bergy cannot evaluate ${feature} in the regular expression ${quoted(this.source)}.`,
    );
  }

  /** Consumes what a sticky pattern matches here. */
  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.source);
    if (match) this.at += match[0].length;
    return match;
  }

  private next(): string {
    const match = this.take(/./suy);
    if (!match) throw this.invalid('it ends too soon');
    return match[0];
  }

  private skipComments(): void {
    if (this.flags.has('x')) this.take(/(?:\s|#.*)*/y);
  }

  private alternatives(): string {
    let pattern = '';
    for (this.skipComments(); this.at < this.source.length && this.source[this.at] !== ')'; this.skipComments()) {
      pattern += this.take(/\|/y) ? '|' : this.repeated(this.atom());
    }
    return pattern;
  }

  private repeated(atom: string): string {
    this.skipComments();
    const match = this.take(/([*+?]|\{\d+(?:,\d*)?\})([?+]?)/y);
    if (!match) return atom;
    return match[2] === '+' ? this.atomic(atom + match[1]) : atom + match[0];
  }

  /** A lookahead never gives back what it matched, so matching its capture again makes an atomic group. */
  private atomic(pattern: string): string {
    const name = `a${this.atomics++}`;
    return `(?:(?=(?<${name}>${pattern}))\\k<${name}>)`;
  }

  private atom(): string {
    const char = this.next();
    const ends = this.flags.has('d') ? '\\n' : LINE_ENDS;
    switch (char) {
      case '(':
        return this.group();
      case '[':
        return this.characterClass();
      case '.':
        return this.flags.has('s') ? '[\\s\\S]' : `[^${ends}]`;
      case '^':
        return this.flags.has('m') ? `(?:(?<![^${ends}])(?!$)${NOT_INSIDE_CRLF})` : '(?:^)';
      case '$':
        return this.flags.has('m') ? `(?:(?![^${ends}])${NOT_INSIDE_CRLF})` : `(?:${LAST_LINE_END})`;
      case '\\':
        return this.escapedAtom();
      default:
        if ('*+?{'.includes(char)) throw this.invalid(`${char} has nothing to repeat`);
        return this.literal(char.codePointAt(0)!);
    }
  }

  private literal(code: number): string {
    return this.flags.has('i') ? `[${this.range(code, code)}]` : escapeCodePoint(code);
  }

  /** Case is folded here and not by a flag, because Java's `(?i)` knows ASCII alone and can cover part of a pattern. */
  private range(first: number, last: number): string {
    if (first > last) throw this.invalid('a range runs backwards');
    let set = `${escapeCodePoint(first)}-${escapeCodePoint(last)}`;
    const lastFolded = !this.flags.has('i') ? -1 : Math.min(last, this.flags.has('u') ? 0x1e943 : 0x7f);
    for (let code = first; code <= lastFolded; code++) {
      const char = String.fromCodePoint(code);
      for (const other of [char.toLowerCase(), char.toUpperCase()]) {
        if (other !== char && other.length === char.length) set += escapeCodePoint(other.codePointAt(0)!);
      }
    }
    return set;
  }

  private group(): string {
    const outer = new Set(this.flags);
    const options = this.take(/\?([a-zA-Z]*)(?:-([a-zA-Z]*))?([:)])/y);
    if (options) {
      for (const flag of options[1]) this.flags.add(flag);
      for (const flag of options[2] ?? '') this.flags.delete(flag);
      if (this.flags.has('U')) throw this.unsupported('(?U)');
      if (/[^idmsux]/.test(options[1])) throw this.invalid('it has an unknown flag');
      if (options[3] === ')') return '';
    }
    const kind = options ? '?:' : (this.take(/\?(?:<?[=!]|>)/y)?.[0] ?? this.openCapture());
    const body = this.alternatives();
    if (!this.take(/\)/y)) throw this.invalid('a ( has no )');
    this.flags = outer;
    return kind === '?>' ? this.atomic(body) : `(?:(${kind}${body}))`;
  }

  private openCapture(): string {
    const number = ++this.groupCount;
    const name = this.take(/\?<([a-zA-Z][a-zA-Z0-9]*)>/y)?.[1];
    if (name !== undefined && this.names.has(name)) throw this.invalid(`two groups are named ${name}`);
    if (name !== undefined) this.names.set(name, number);
    return `?<g${number}>`;
  }

  private escapedAtom(): string {
    const quote = this.take(/Q(.*?)(?:\\E|$)/sy);
    if (quote) return Array.from(quote[1], (char) => this.literal(char.codePointAt(0)!)).join('');
    const reference = this.take(/([1-9])|k<(\w+)>/y);
    if (reference) return this.backReference(reference[1] ? Number(reference[1]) : this.names.get(reference[2]));
    const anchor = this.take(/[AzZbBR]/y);
    if (anchor) return ANCHORS.get(anchor[0])!;
    return this.escapedClass() ?? this.literal(this.escapedCodePoint());
  }

  private backReference(number: number | undefined): string {
    if (number === undefined) throw this.invalid('it refers to a group that it lacks');
    if (this.flags.has('i')) throw this.unsupported('a back reference under (?i)');
    while (/\d/.test(this.source[this.at] ?? '') && number * 10 + Number(this.source[this.at]) <= this.groupCount) {
      number = number * 10 + Number(this.next());
    }
    return number <= this.groupCount ? `\\k<g${number}>` : '[]';
  }

  private escapedClass(): string | undefined {
    const short = this.take(/[dwshv]/iy)?.[0];
    if (short) return `[${short < 'a' ? '^' : ''}${CLASSES.get(short.toLowerCase())}]`;
    const property = this.take(/(p)(?:\{([^}]*)\}|(\w))/iy);
    return property ? `[${property[1] === 'P' ? '^' : ''}${this.property(property[2] ?? property[3])}]` : undefined;
  }

  private property(name: string): string {
    if (this.flags.has('i') && /^(Lower|Upper)$/.test(name)) return 'a-zA-Z';
    if (this.flags.has('i') && /^L[lut]$/.test(name)) return '\\p{LC}';
    const known = PROPERTIES.get(name);
    if (known) return known;
    const category = /^(?:Is|gc=|general_category=)?([CLMNPSZ][a-z]?)$/.exec(name);
    if (category) return `\\p{${category[1]}}`;
    const script = /^(?:Is|sc=|script=)(\w)(\w+)$/.exec(name);
    if (script) return `\\p{Script=${script[1].toUpperCase()}${script[2].toLowerCase()}}`;
    throw this.unsupported(`\\p{${name}}`);
  }

  private escapedCodePoint(): number {
    const pair = this.take(/u([dD][89abAB]\w\w)\\u([dD][c-fC-F]\w\w)/y);
    if (pair) return String.fromCharCode(parseInt(pair[1], 16), parseInt(pair[2], 16)).codePointAt(0)!;
    const hex = this.take(/x\{([\da-fA-F]+)\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})/y);
    if (hex) return parseInt(hex[1] ?? hex[2] ?? hex[3], 16);
    const octal = this.take(/0([0-3]?[0-7]{1,2})/y);
    if (octal) return parseInt(octal[1], 8);
    const char = this.next();
    if (char === 'c') return this.next().codePointAt(0)! ^ 64;
    if ('GXN'.includes(char)) throw this.unsupported(`\\${char}`);
    if (/[a-z0-9]/i.test(char) && !CONTROLS.has(char)) throw this.invalid(`\\${char} is no escape`);
    return CONTROLS.get(char) ?? char.codePointAt(0)!;
  }

  private characterClass(): string {
    const negated = this.take(/\^/y) !== null;
    const sets = [this.classMember()];
    for (this.skipComments(); !this.take(/\]/y); this.skipComments()) {
      if (this.take(/&&/y)) sets.push('');
      else sets[sets.length - 1] += this.classMember();
    }
    const operands = sets.filter((set) => set !== '').map((set) => `[${set}]`);
    return `[${negated ? '^' : ''}${operands.join('&&')}]`;
  }

  private classMember(): string {
    const quote = this.take(/\\Q(.*?)\\E/sy);
    if (quote) return Array.from(quote[1], (char) => this.literal(char.codePointAt(0)!)).join('');
    const char = this.next();
    if (char === '[') return this.characterClass();
    const set = char === '\\' ? this.escapedClass() : undefined;
    if (set) return set;
    const codeOf = (start: string): number => (start === '\\' ? this.escapedCodePoint() : start.codePointAt(0)!);
    const first = codeOf(char);
    return this.range(first, this.take(/-(?![[\]])/y) ? codeOf(this.next()) : first);
  }
}

export function compileJavaRegex(source: string): JavaRegex {
  const translator = new Translator(source);
  const pattern = translator.translate();
  try {
    return { regex: new RegExp(pattern, 'gv'), groupCount: translator.groupCount, names: translator.names };
  } catch {
    throw translator.invalid('a repeat count or a property is wrong');
  }
}

/** What a group matched, by Java's number for it. The translation adds groups, so Java's own go by name. */
export function groupText(match: RegExpExecArray, number: number): string {
  return number === 0 ? match[0] : (match.groups![`g${number}`] ?? '');
}
