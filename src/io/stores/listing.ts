// Listing a bucket, a page at a time.
import { childrenAmong } from '../children';
import type { Children, ListedFile } from '../file-io';
import { joinLocation } from '../location';
import type { Address } from './address';
import { strangeReply } from './errors';
import { elements, textOf } from './xml';

type Query = Record<string, string | undefined>;

interface Entry extends Omit<ListedFile, 'location'> {
  readonly key: string;
}

function entryOf(key = '', size = '', modified = ''): Entry {
  const known = (value: number): number | undefined => (Number.isNaN(value) ? undefined : value);
  return { key, size: known(Number.parseInt(size, 10)), modifiedMs: known(Date.parse(modified)) };
}

export type FetchPage = (query: Query) => Promise<string>;

interface Dialect {
  query(prefix: string, token: string | undefined): Query;
  /** Undefined where the text is no whole page. A key that ends in a slash stands for a folder. */
  parse(xml: string): { entries: Entry[]; next?: string } | undefined;
}

/** ListObjectsV2, which Google Cloud Storage speaks too. */
const S3: Dialect = {
  query: (prefix, token) => ({ 'continuation-token': token, 'encoding-type': 'url', 'list-type': '2', prefix }),
  parse(xml) {
    const next = textOf(xml, 'NextContinuationToken') || undefined;
    const truncated = textOf(xml, 'IsTruncated') === 'true';
    if (!xml.includes('</ListBucketResult>') || (truncated && !next)) return undefined;
    const entries = elements(xml, 'Contents').map((each) =>
      entryOf(textOf(each, 'Key'), textOf(each, 'Size'), textOf(each, 'LastModified')),
    );
    entries.push(...elements(xml, 'CommonPrefixes').map((each) => entryOf(textOf(each, 'Prefix'))));
    const decode = (entry: Entry): Entry => ({
      ...entry,
      key: new URLSearchParams(`key=${entry.key.replaceAll('&', '%26')}`).get('key')!,
    });
    return {
      entries: textOf(xml, 'EncodingType') === 'url' ? entries.map(decode) : entries,
      next: truncated ? next : undefined,
    };
  },
};

const AZURE: Dialect = {
  query: (prefix, marker) => ({ restype: 'container', comp: 'list', include: 'metadata', prefix, marker }),
  parse(xml) {
    if (!xml.includes('</EnumerationResults>')) return undefined;
    const files = elements(xml, 'Blob').filter((blob) => textOf(blob, 'hdi_isfolder') !== 'true');
    return {
      entries: [...files, ...elements(xml, 'BlobPrefix')].map((blob) =>
        entryOf(textOf(blob, 'Name'), textOf(blob, 'Content-Length'), textOf(blob, 'Last-Modified')),
      ),
      next: textOf(xml, 'NextMarker') || undefined,
    };
  },
};

/** The keys are those from the folder on. */
async function listEntries(folder: string, { provider, key }: Address, fetchPage: FetchPage): Promise<Entry[]> {
  const dialect = provider === 'azure' ? AZURE : S3;
  const prefix = key === '' || key.endsWith('/') ? key : `${key}/`;
  const entries: Entry[] = [];
  const seen = new Set<string | undefined>();
  let token: string | undefined;
  do {
    const page = dialect.parse(await fetchPage(dialect.query(prefix, token)));
    if (!page || seen.has(page.next)) throw strangeReply(folder, 'a listing of a bucket');
    for (const entry of page.entries)
      if (entry.key.startsWith(prefix) && entry.key !== prefix)
        entries.push({ ...entry, key: entry.key.slice(prefix.length) });
    token = page.next;
    seen.add(token);
  } while (token !== undefined);
  return entries;
}

/** Every file below a folder. */
export async function listFiles(folder: string, address: Address, fetchPage: FetchPage): Promise<ListedFile[]> {
  return (await listEntries(folder, address, fetchPage))
    .filter(({ key }) => !key.endsWith('/'))
    .map(({ key, ...rest }) => ({ location: joinLocation(folder, key), ...rest }))
    .sort((a, b) => (a.location < b.location ? -1 : 1));
}

export async function listChildren(folder: string, address: Address, fetchPage: FetchPage): Promise<Children> {
  const entries = await listEntries(folder, address, (query) => fetchPage({ delimiter: '/', ...query }));
  return childrenAmong(entries.map(({ key }) => key));
}
