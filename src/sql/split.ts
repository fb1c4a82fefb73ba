// Finds where statements, strings and comments end, without parsing. The lexer and the editor both rely on it.

/** Offsets into a script: from a statement's first character up to, but not including, `end`. */
export interface StatementRange {
  readonly start: number;
  readonly end: number;
}

/** The offset after the comment that starts at `start`: `start` if none does, and -1 if it is never closed. */
export function endOfComment(text: string, start: number): number {
  if (text.startsWith('--', start)) {
    let end = start;
    while (end < text.length && text[end] !== '\n' && text[end] !== '\r') end++;
    return end;
  }
  if (!text.startsWith('/*', start)) return start;
  for (let depth = 0, at = start; at < text.length;) {
    const step = text.startsWith('/*', at) ? 1 : text.startsWith('*/', at) ? -1 : 0;
    depth += step;
    at += step === 0 ? 1 : 2;
    if (depth === 0) return at;
  }
  return -1;
}

/** The same for a string, a raw string or a name in backticks. */
export function endOfQuoted(text: string, start: number): number {
  const raw = text[start] === 'r' || text[start] === 'R';
  const quote = text[raw ? start + 1 : start];
  if (raw) return quote === "'" || quote === '"' ? text.indexOf(quote, start + 2) + 1 || -1 : start;
  if (quote !== "'" && quote !== '"' && quote !== '`') return start;
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\' && quote !== '`') at++;
    else if (text[at] === quote && text[++at] !== quote) return at;
  }
  return -1;
}

const WORD = /[\p{L}\d_]+/uy;

/** The statements of a script, without their semicolons and the space and comments around them. */
export function splitStatements(text: string): StatementRange[] {
  const ranges: StatementRange[] = [];
  let start = -1;
  let end = 0;
  for (let at = 0; at <= text.length;) {
    const afterComment = endOfComment(text, at);
    if (afterComment > at) {
      at = afterComment;
    } else if (at === text.length || text[at] === ';') {
      if (start >= 0) ranges.push({ start, end });
      start = -1;
      at++;
    } else if (/\s/.test(text[at])) {
      at++;
    } else {
      if (start < 0) start = at;
      at = end = afterComment < 0 ? text.length : endOfToken(text, at);
    }
  }
  return ranges;
}

function endOfToken(text: string, start: number): number {
  const end = endOfQuoted(text, start);
  if (end !== start) return end < 0 ? text.length : end;
  WORD.lastIndex = start;
  return WORD.test(text) ? WORD.lastIndex : start + 1;
}

export function statementTexts(script: string): string[] {
  return splitStatements(script).map(({ start, end }) => script.slice(start, end));
}
