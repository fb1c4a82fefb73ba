import type { TableEntry } from '../../session/api';
import type { ErrorData } from '../../spec/errors';
import { quoteParts, quoteString } from '../../spec/quote';
import { splitToken } from '../../spec/url-secrets';
import { allTables, findTable, type Scope } from '../catalog/names';

export interface Registration {
  url: string;
  name: string;
  pathMap: { from: string; to: string }[];
  properties?: [key: string, value: string][];
}

/** Files on this device, as they were picked or dropped. */
export type LocalFolder = { zip: File } | { files: File[] } | { entries: FileSystemEntry[] };

/** What the dialog opens with. */
export interface OpenRequest {
  url: string;
  error?: ErrorData;
  /** The table, if it was registered and `error` is about its paths. */
  unmended?: TableEntry;
  folder?: LocalFolder;
}

export function registerStatement({ url, name, pathMap, properties = [] }: Registration): string {
  const pairs = pathMap.filter(({ from }) => from.trim() !== '').flatMap(({ from, to }) => [from.trim(), to.trim()]);
  const args = [`table => ${quoteString(name.trim())}`, `metadata_file => ${quoteString(url.trim())}`];
  if (pairs.length > 0) args.push(`path_map => map(${pairs.map(quoteString).join(', ')})`);
  if (properties.length > 0) args.push(`io_properties => map(${properties.flat().map(quoteString).join(', ')})`);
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
  return quoteParts(['db', freeName(words?.join('_') ?? 'remote', scope)]);
}

/** A name that no table of `db` has. */
export function freeName(base: string, scope: Scope, taken: readonly string[] = []): string {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? base : `${base}_${copy}`;
    if (!taken.includes(name) && !findTable(['test', 'db', name], scope)) return name;
  }
}

/** The name as `register_table` of the local catalog takes it. */
export function localName({ namespace, name }: TableEntry): string {
  return quoteParts([...namespace, name]);
}

/** A token is no part of a table's source. */
export function findBySource(url: string, scope: Scope): TableEntry | undefined {
  const wanted = canonical(splitToken(url)[0]);
  return allTables(scope).find(({ source }) => source !== undefined && canonical(source) === wanted);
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
