// JSON as Spark's reader sees it. `JSON.parse` would round long numbers, reorder keys and refuse single quotes.
import { doubleText } from '../../../spec/float-text';
import { checkDepth } from '../../../spec/limits';

export interface JsonNumber {
  readonly kind: 'number';
  readonly text: string;
  readonly integral: boolean;
}

export type Json =
  | null
  | JsonNumber
  | { readonly kind: 'boolean'; readonly value: boolean }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'array'; readonly items: readonly Json[] }
  | { readonly kind: 'object'; readonly members: readonly (readonly [string, Json])[] };

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?(?![\w.])/y;
const NON_FINITE = /NaN|[+-]?Infinity|[+-]INF/y;
const WORD = /(?:true|false|null)\b/y;
const ESCAPES = new Map(
  Object.entries({ b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '"': '"', "'": "'", '\\': '\\', '/': '/' }),
);

/** `from_json` takes NaN and refuses a raw control character. `parse_json` takes only standard JSON. */
type Dialect = 'loose' | 'typed' | 'strict';

/** Each method gives undefined where the text is malformed. */
class Reader {
  private at = 0;
  private readonly text: string;
  private readonly dialect: Dialect;

  constructor(text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialect;
  }

  value(depth: number): Json | undefined {
    const char = this.peek();
    if (char === '{' || char === '[') {
      this.at++;
      checkDepth(depth + 1, 'A JSON value');
      return char === '{' ? this.object(depth + 1) : this.array(depth + 1);
    }
    if (char === '"' || char === "'") {
      const value = this.string();
      return value === undefined ? undefined : { kind: 'string', value };
    }
    const number = this.take(NUMBER);
    if (number) return { kind: 'number', text: number[0], integral: !number[1] && !number[2] };
    const word = this.take(WORD)?.[0];
    if (word) return word === 'null' ? null : { kind: 'boolean', value: word === 'true' };
    const special = this.dialect === 'typed' && this.take(NON_FINITE);
    return special ? { kind: 'number', text: special[0].replace('INF', 'Infinity'), integral: false } : undefined;
  }

  private peek(): string | undefined {
    while (' \n\r\t'.includes(this.text[this.at])) this.at++;
    return this.text[this.at];
  }

  private skip(char: string): boolean {
    const found = this.peek() === char;
    if (found) this.at++;
    return found;
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const match = token.exec(this.text);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private string(): string | undefined {
    const quote = this.peek();
    if (quote !== '"' && (quote !== "'" || this.dialect === 'strict')) return undefined;
    let value = '';
    for (let start = ++this.at; this.at < this.text.length;) {
      const char = this.text[this.at++];
      if (char === quote) return value + this.text.slice(start, this.at - 1);
      if (char < ' ' && this.dialect !== 'loose') return undefined;
      if (char !== '\\') continue;
      value += this.text.slice(start, this.at - 1);
      if (this.dialect === 'strict' && this.text[this.at] === "'") return undefined;
      const code = this.take(/u([\da-fA-F]{4})/y);
      const escaped = code ? String.fromCharCode(parseInt(code[1], 16)) : ESCAPES.get(this.text[this.at++]);
      if (escaped === undefined) return undefined;
      value += escaped;
      start = this.at;
    }
    return undefined;
  }

  private array(depth: number): Json | undefined {
    const items: Json[] = [];
    while (!this.skip(']')) {
      const item = items.length === 0 || this.skip(',') ? this.value(depth) : undefined;
      if (item === undefined) return undefined;
      items.push(item);
    }
    return { kind: 'array', items };
  }

  private object(depth: number): Json | undefined {
    const members: [string, Json][] = [];
    while (!this.skip('}')) {
      const name = members.length === 0 || this.skip(',') ? this.string() : undefined;
      const value = name !== undefined && this.skip(':') ? this.value(depth) : undefined;
      if (value === undefined) return undefined;
      members.push([name!, value]);
    }
    return { kind: 'object', members };
  }
}

/** Reads the first value and ignores the rest of the text. Undefined if it is malformed. */
export function parseJson(text: string, dialect: Dialect = 'loose'): Json | undefined {
  return new Reader(text, dialect).value(0);
}

export function quoteJson(text: string): string {
  return JSON.stringify(text).replace(/\\(?:u(.{4})|.)/g, (escape, code?: string) =>
    code ? `\\u${code.toUpperCase()}` : escape,
  );
}

/** JSON has no NaN or infinity, so those are quoted. */
export function floatingJson(value: number, text: string): string {
  return Number.isFinite(value) ? text : `"${text}"`;
}

/** Without spaces. As in Spark, a number with a fraction or an exponent passes through a double. */
export function writeJson(json: Json): string {
  switch (json?.kind) {
    case undefined:
      return 'null';
    case 'boolean':
      return String(json.value);
    case 'string':
      return quoteJson(json.value);
    case 'number':
      return json.integral ? String(BigInt(json.text)) : floatingJson(Number(json.text), doubleText(Number(json.text)));
    case 'array':
      return `[${json.items.map(writeJson).join(',')}]`;
    case 'object':
      return `{${json.members.map(([name, value]) => `${quoteJson(name)}:${writeJson(value)}`).join(',')}}`;
  }
}

/** A string's own text, or else the value's JSON. */
export function jsonAsText(json: Json): string {
  return json?.kind === 'string' ? json.value : writeJson(json);
}
