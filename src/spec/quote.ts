/** Words that the parser would take for syntax where a name is meant. */
const RESERVED = new Set(
  `all and anti any as between by case cast cross distinct else end except exists false fetch for from full group
   having in inner intersect interval is join lateral left like limit minus natural not null offset on or order qualify
   right select semi then true union using values when where window with`.split(/\s+/),
);

const PLAIN_NAME = /^[A-Za-z_]\w*$/;

function inBackticks(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** One part of a name, in backticks if it needs them. */
export function quoteName(name: string): string {
  return PLAIN_NAME.test(name) && !RESERVED.has(name.toLowerCase()) ? name : inBackticks(name);
}

/** As Spark spells a field in the text of a type, where a keyword needs none. */
export function quoteField(name: string): string {
  return PLAIN_NAME.test(name) ? name : inBackticks(name);
}

/** A dotted name, such as a table's. */
export function quoteParts(parts: readonly string[]): string {
  return parts.map(quoteName).join('.');
}

/** A string literal that parses back to the same text. */
export function quoteString(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

/** Names ignore case. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** An apostrophe keeps a spreadsheet from running the text as a formula. */
export function inertInSheet(text: string): string {
  return /^[\t\r]|^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
}
