// One CSV record in Spark's dialect, where a backslash escapes a quote.
import type { Options } from '../json/options';

export const CSV_OPTIONS = ['sep', 'delimiter', 'quote', 'escape', 'nullvalue'];

export interface Dialect {
  readonly separator: string;
  readonly quote: string;
  readonly escape: string;
  readonly nullValue: string;
}

export function dialectOf(options: Options): Dialect {
  return {
    separator: (options.get('sep') || options.get('delimiter') || ',').replaceAll('\\t', '\t'),
    quote: (options.get('quote') ?? '"') || '\0',
    escape: (options.get('escape') ?? '\\') || '\0',
    nullValue: options.get('nullvalue') ?? '',
  };
}

/** Undefined if a quote inside it is not escaped: then the field is read as it stands. */
function quotedField(
  text: string,
  start: number,
  { separator, quote, escape }: Dialect,
): { value: string; end: number } | undefined {
  let value = '';
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === escape && (text[at + 1] === quote || text[at + 1] === escape)) at++;
    else if (text[at] === quote)
      return at + 1 === text.length || text.startsWith(separator, at + 1) ? { value, end: at + 1 } : undefined;
    value += text[at];
  }
  return { value, end: text.length };
}

export function splitRecord(text: string, dialect: Dialect): (string | null)[] {
  const fields: (string | null)[] = [];
  for (let at = 0; at <= text.length; at += dialect.separator.length) {
    const quoted = text[at] === dialect.quote ? quotedField(text, at, dialect) : undefined;
    const next = quoted?.end ?? text.indexOf(dialect.separator, at);
    const end = next < 0 ? text.length : next;
    const value = quoted?.value ?? text.slice(at, end);
    fields.push(end === at || value === dialect.nullValue ? null : value);
    at = end;
  }
  return fields;
}

export function joinRecord(
  fields: readonly (string | null)[],
  { separator, quote, escape, nullValue }: Dialect,
): string {
  const write = (field: string | null): string => {
    const text = field?.replace(/^[\0- ]+|[\0- ]+$/g, '');
    if (text === undefined) return nullValue;
    if (text !== '' && ![separator, quote, '\n', '\r'].some((special) => text.includes(special))) return text;
    return (
      quote + Array.from(text, (char) => (char === quote || char === escape ? escape + char : char)).join('') + quote
    );
  };
  return fields.map(write).join(separator);
}
