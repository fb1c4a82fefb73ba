// A folder of tables, served as a read-only bucket: S3's protocol has the listing that plain HTTP lacks.
import type { Dirent } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { FOLDER_ENDPOINT } from '../session/served';
import { decodedPath, findFile, refuse, sendFile } from './files';

export const FOLDER_BUCKET = 'folder';
export const FOLDER_PATH = `${FOLDER_ENDPOINT}/${FOLDER_BUCKET}`;

export interface Folder {
  readonly root: string;
  /** What each key starts with, so that every table has a namespace and a name. */
  readonly prefix: string;
  /** The namespace and name of each table. */
  readonly tables: readonly string[][];
}

/** Leaves out hidden files, such as `.git` and `.env`. A link is neither a file nor a folder here. */
async function entriesOf(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return entries.filter(({ name }) => !name.startsWith('.')).sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function findTables(folder: string, parts: string[]): Promise<string[][]> {
  const metadata = await entriesOf(path.join(folder, 'metadata'));
  if (metadata.some(({ name }) => /\.metadata\.json(\.gz)?$/.test(name))) return [parts];
  const inner = (await entriesOf(folder)).filter((entry) => entry.isDirectory());
  return (await Promise.all(inner.map(({ name }) => findTables(path.join(folder, name), [...parts, name])))).flat();
}

/** Takes a warehouse, a namespace or one table. */
export async function openFolder(given: string): Promise<Folder> {
  const root = await realpath(given).catch(() => undefined);
  if (root === undefined) throw new Error(`The folder '${given}' does not exist.`);
  const tables = await findTables(root, []);
  if (tables.length === 0)
    throw new Error(`There is no Iceberg table in '${given}': none has a metadata/*.metadata.json.`);
  const above =
    tables[0].length === 0 ? ['db', path.basename(root)] : tables.some(({ length }) => length === 1) ? ['db'] : [];
  const prefix = above.map((part) => `${part}/`).join('');
  return { root, prefix, tables: tables.map((parts) => [...above, ...parts]) };
}

/** With `isShallow`, a folder below `wanted` is one key that ends in a slash. */
async function keysOf(folder: string, prefix: string, wanted: string, isShallow: boolean): Promise<string[]> {
  const below = (await entriesOf(folder)).map(async (entry) => {
    const key = prefix + entry.name;
    if (entry.isFile()) return key.startsWith(wanted) ? [key] : [];
    if (isShallow && entry.isDirectory() && key.startsWith(wanted)) return [`${key}/`];
    const mayHold = entry.isDirectory() && (wanted.startsWith(`${key}/`) || key.startsWith(wanted));
    return mayHold ? keysOf(path.join(folder, entry.name), `${key}/`, wanted, isShallow) : [];
  });
  return (await Promise.all(below)).flat();
}

/** `url` is what follows `FOLDER_PATH`. */
export async function answerFolder(
  { root, prefix }: Folder,
  url: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (url.startsWith('?')) {
    const query = new URLSearchParams(url);
    const [wanted, isShallow] = [query.get('prefix') ?? '', query.get('delimiter') === '/'];
    // The folders of `prefix` are not on the disk.
    const isAbove = isShallow && prefix.startsWith(wanted) && prefix !== wanted;
    const keys = isAbove
      ? [prefix.slice(0, prefix.indexOf('/', wanted.length) + 1)]
      : await keysOf(root, prefix, wanted, isShallow);
    const entryOf = (key: string): string =>
      key.endsWith('/')
        ? `<CommonPrefixes><Prefix>${encodeURIComponent(key)}</Prefix></CommonPrefixes>`
        : `<Contents><Key>${encodeURIComponent(key)}</Key></Contents>`;
    const contents = keys.map(entryOf).join('');
    response.writeHead(200, { 'Content-Type': 'application/xml', 'Cache-Control': 'no-store' });
    return void response.end(`<ListBucketResult><EncodingType>url</EncodingType>${contents}</ListBucketResult>`);
  }
  const name = decodedPath(url) ?? '';
  const isShown = name.startsWith(`/${prefix}`) && !/(^|[/\\])\./.test(name.slice(prefix.length + 1));
  const found = isShown ? await findFile(root, name.slice(prefix.length)) : undefined;
  if (!found) return refuse(response, 404, 'There is no such file.');
  // Never a type that a browser would run, as this origin holds the user's tables.
  await sendFile(request, response, found, { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' });
}
