/** Words that the parser would take for syntax where a name is meant. */
const RESERVED = new Set(
  `all and anti any as between by case cast cross distinct else end except exists false fetch for from full group
   having in inner intersect interval is join lateral left like limit minus natural not null offset on or order qualify
   right select semi then true union using values when where window with`.split(/\s+/),
);

/** One part of a name, in backticks if it needs them. */
export function quoteName(name: string): string {
  const plain = /^[A-Za-z_]\w*$/.test(name) && !RESERVED.has(name.toLowerCase());
  return plain ? name : `\`${name.replaceAll('`', '``')}\``;
}

/** A dotted name, such as a table's. */
export function quoteParts(parts: readonly string[]): string {
  return parts.map(quoteName).join('.');
}

/** A string literal that parses back to the same text. */
export function quoteString(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}
