// A rough reading of SQL that may be half typed, for completion, underlines and following a query's table.
import { endOfComment, endOfQuoted } from '../../sql/split';

export interface Token {
  kind: 'word' | 'name' | 'string' | 'comment' | 'symbol';
  /** Without its quotes. */
  text: string;
  start: number;
  end: number;
  /** A string, a name in backticks or a comment that goes on if more is typed at its end. */
  open?: boolean;
}

export interface TableMention {
  parts: string[];
  alias?: string;
  /** What follows `AS OF`. */
  asOf?: { by: 'version' | 'time'; value: string };
}

const WORD = /[\p{L}\d_]+/uy;
const BEFORE_TABLE = new Set('from join into table update describe desc overwrite using exists'.split(' '));
const CLAUSES = new Set('select where group order having limit set values window qualify when'.split(' '));
const NOT_ALIASES = new Set([
  ...CLAUSES,
  ...'on using join inner left right full cross natural semi anti lateral union except intersect'.split(' '),
]);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < text.length;) {
    const token = /\s/.test(text[at]) ? undefined : tokenAt(text, at);
    if (token) tokens.push(token);
    at = token?.end ?? at + 1;
  }
  return tokens;
}

export function tokenAt(text: string, start: number): Token {
  const comment = endOfComment(text, start);
  if (comment !== start) {
    const open = comment < 0 || text[start] === '-';
    return { kind: 'comment', text: '', start, end: comment < 0 ? text.length : comment, open };
  }
  const quoted = endOfQuoted(text, start);
  if (quoted !== start) {
    const open = quoted < 0;
    const end = open ? text.length : quoted;
    const inner = text.slice(start + 1, open ? end : end - 1);
    return text[start] === '`'
      ? { kind: 'name', text: inner.replaceAll('``', '`'), start, end, open }
      : { kind: 'string', text: inner.replace(/\\(.)/g, '$1'), start, end, open };
  }
  WORD.lastIndex = start;
  const word = WORD.exec(text)?.[0];
  const found = word ?? String.fromCodePoint(text.codePointAt(start) ?? 32);
  return { kind: word ? 'word' : 'symbol', text: found, start, end: start + found.length };
}

export function isName(token: Token | undefined): boolean {
  return token?.kind === 'word' || token?.kind === 'name';
}

/** A keyword or a symbol in lower case, and the empty text for anything quoted. */
export function syntaxOf(token: Token | undefined): string {
  return token?.kind === 'word' || token?.kind === 'symbol' ? token.text.toLowerCase() : '';
}

/** Whether the name of a table belongs at `index`. The tokens have no comments. */
export function expectsTable(tokens: Token[], index: number): boolean {
  const before = syntaxOf(tokens[index - 1]);
  if (before === 'desc') return index === 1;
  if (before !== ',') return BEFORE_TABLE.has(before);
  for (let at = index - 2, depth = 0; at >= 0 && depth >= 0; at--) {
    const word = syntaxOf(tokens[at]);
    depth += word === ')' ? 1 : word === '(' ? -1 : 0;
    if (depth === 0 && (word === 'from' || CLAUSES.has(word))) return word === 'from';
  }
  return false;
}

/** The table that a string names, if it is a procedure's first argument or the one named `table`. */
function calledTable(tokens: Token[], index: number): string[] | undefined {
  const before = tokens
    .slice(Math.max(0, index - 4), index)
    .map(syntaxOf)
    .join(' ');
  if (!/(system \. \w+ \(|[(,] table = >)$/.test(before)) return undefined;
  return tokenize(tokens[index].text)
    .filter(isName)
    .map(({ text }) => text);
}

/** Every name that stands where a table would. Callers keep those that the catalog knows. */
export function tableMentions(all: Token[]): TableMention[] {
  const tokens = all.filter((token) => token.kind !== 'comment');
  const mentions: TableMention[] = [];
  tokens.forEach((token, index) => {
    const called = token.kind === 'string' ? calledTable(tokens, index) : undefined;
    if (called?.length) mentions.push({ parts: called });
    if (!isName(token) || !expectsTable(tokens, index)) return;
    const mention: TableMention = { parts: [token.text] };
    let at = index + 1;
    for (; syntaxOf(tokens[at]) === '.' && isName(tokens[at + 1]); at += 2) mention.parts.push(tokens[at + 1].text);
    if (syntaxOf(tokens[at]) === 'for') at++;
    if (syntaxOf(tokens[at + 1]) === 'as' && syntaxOf(tokens[at + 2]) === 'of') {
      const by = syntaxOf(tokens[at]).endsWith('version') ? 'version' : 'time';
      mention.asOf = { by, value: tokens[at + 3]?.text ?? '' };
      at += 4;
    }
    if (syntaxOf(tokens[at]) === 'as') at++;
    if (isName(tokens[at]) && !NOT_ALIASES.has(syntaxOf(tokens[at]))) mention.alias = tokens[at].text;
    mentions.push(mention);
  });
  return mentions;
}
