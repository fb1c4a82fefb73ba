import type { TableEntry } from '../../session/api';
import type { ErrorData } from '../../spec/errors';
import { quoteParts, quoteString } from '../../spec/quote';
import { allTables, findTable, type Scope } from '../catalog/names';

export interface Registration {
  url: string;
  name: string;
  pathMap: { from: string; to: string }[];
}

/** What the dialog opens with. */
export interface OpenRequest {
  url: string;
  error?: ErrorData;
}

export function registerStatement({ url, name, pathMap }: Registration): string {
  const pairs = pathMap.filter(({ from }) => from.trim() !== '').flatMap(({ from, to }) => [from.trim(), to.trim()]);
  const args = [`table => ${quoteString(name.trim())}`, `metadata_file => ${quoteString(url.trim())}`];
  if (pairs.length > 0) args.push(`path_map => map(${pairs.map(quoteString).join(', ')})`);
  return `CALL test.system.register_table(\n  ${args.join(',\n  ')})`;
}

/** A free name in `db`, after the table's folder. */
export function suggestName(url: string, scope: Scope): string {
  const folders = url
    .trim()
    .replace(/[?#].*/s, '')
    .replace(/^\w+:\/\/[^/]*/, '')
    .replace(/(\/metadata)?\/([^/]*\.json(\.gz)?|version-hint\.text)$|\/metadata\/?$/, '')
    .split('/');
  const words = decode(folders.findLast(Boolean) ?? '')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu);
  const base = words?.join('_') ?? 'remote';
  for (let copy = 1; ; copy++) {
    const parts = ['db', copy === 1 ? base : `${base}_${copy}`];
    if (!findTable(['test', ...parts], scope)) return quoteParts(parts);
  }
}

export function findBySource(url: string, scope: Scope): TableEntry | undefined {
  return allTables(scope).find(({ source }) => source !== undefined && canonical(source) === canonical(url));
}

function canonical(url: string): string {
  return (URL.canParse(url) ? new URL(url).href : url).replace(/\/+$/, '');
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
