// Listing a bucket, a page at a time.
import type { Address } from './address';
import { strangeReply } from './errors';
import { elements, textOf } from './xml';

type Query = Record<string, string | undefined>;

interface Dialect {
  query(prefix: string, token: string | undefined): Query;
  /** Undefined where the text is no whole page. */
  parse(xml: string): { keys: string[]; next?: string } | undefined;
}

/** ListObjectsV2, which Google Cloud Storage speaks too. */
const S3: Dialect = {
  query: (prefix, token) => ({ 'continuation-token': token, 'encoding-type': 'url', 'list-type': '2', prefix }),
  parse(xml) {
    const next = textOf(xml, 'NextContinuationToken') || undefined;
    const truncated = textOf(xml, 'IsTruncated') === 'true';
    if (!xml.includes('</ListBucketResult>') || (truncated && !next)) return undefined;
    const keys = elements(xml, 'Contents').map((entry) => textOf(entry, 'Key') ?? '');
    const decode = (key: string): string => new URLSearchParams(`key=${key.replaceAll('&', '%26')}`).get('key')!;
    return {
      keys: textOf(xml, 'EncodingType') === 'url' ? keys.map(decode) : keys,
      next: truncated ? next : undefined,
    };
  },
};

const AZURE: Dialect = {
  query: (prefix, marker) => ({ restype: 'container', comp: 'list', include: 'metadata', prefix, marker }),
  parse(xml) {
    if (!xml.includes('</EnumerationResults>')) return undefined;
    const files = elements(xml, 'Blob').filter((blob) => textOf(blob, 'hdi_isfolder') !== 'true');
    return { keys: files.map((blob) => textOf(blob, 'Name') ?? ''), next: textOf(xml, 'NextMarker') || undefined };
  },
};

/** The path of every file below a folder, from that folder. */
export async function listPaths(
  folder: string,
  { provider, key }: Address,
  fetchPage: (query: Query) => Promise<string>,
): Promise<string[]> {
  const dialect = provider === 'azure' ? AZURE : S3;
  const prefix = key === '' || key.endsWith('/') ? key : `${key}/`;
  const paths: string[] = [];
  const seen = new Set<string | undefined>();
  let token: string | undefined;
  do {
    const page = dialect.parse(await fetchPage(dialect.query(prefix, token)));
    if (!page || seen.has(page.next)) throw strangeReply(folder, 'a listing of a bucket');
    // A key that ends in a slash stands for a folder.
    for (const each of page.keys)
      if (each.startsWith(prefix) && !each.endsWith('/')) paths.push(each.slice(prefix.length));
    token = page.next;
    seen.add(token);
  } while (token !== undefined);
  return paths.sort();
}
