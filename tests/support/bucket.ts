// A bucket on loopback whose tables a session writes directly, and whose requests a test can watch and spoil.
import { HadoopCatalog } from '../../src/catalog/hadoop';
import { MemoryIO } from '../../src/io/memory';
import { serveFiles, type Quirks } from './http';
import { openSession } from './session';

function listing(keys: string[], query: URLSearchParams) {
  const prefix = query.get('prefix') ?? '';
  const below = keys.filter((key) => key.startsWith(prefix));
  const cut = (key: string) => (query.has('delimiter') && key.slice(0, key.indexOf('/', prefix.length) + 1)) || key;
  const entries = [...new Set(below.map(cut))].map((key) =>
    key.endsWith('/')
      ? `<CommonPrefixes><Prefix>${key}</Prefix></CommonPrefixes>`
      : `<Contents><Key>${key}</Key><Size>10</Size><LastModified>2020-01-01T00:00:00Z</LastModified></Contents>`,
  );
  return `<ListBucketResult><Prefix>${prefix}</Prefix>${entries.join('')}</ListBucketResult>`;
}

/** The warehouse is `s3://b`, and also the web folder `url`. */
export async function serveBucket(sql: string, quirks: Quirks = {}) {
  const io = new MemoryIO();
  const writer = openSession({ warehouse: { catalog: new HadoopCatalog({ warehouse: 's3://b', io }) } });
  await writer.sql(sql);
  const files = { get: (path: string) => io.files.get(`s3:/${path}`) } as Map<string, Uint8Array>;
  const server = await serveFiles(files, {
    ...quirks,
    intercept(request, response) {
      if (bucket.intercept?.(request, response)) return true;
      if (!request.url!.startsWith('/b?')) return false;
      const keys = [...io.files.keys()].map((location) => location.slice('s3://b/'.length));
      return !!response.end(listing(keys, new URLSearchParams(request.url!.slice(2))));
    },
  });
  const bucket = {
    writer,
    files: io.files,
    endpoint: server.url,
    url: `${server.url}/b`,
    intercept: quirks.intercept,
    /** The URLs that were asked for since the last call. */
    asked: () => server.requests.splice(0).map(({ url }) => url),
    catalog: (more = '') =>
      `CREATE CATALOG lake WITH ('type' = 'hadoop', 'warehouse' = 's3://b', 's3.endpoint' = '${server.url}'${more})`,
  };
  return bucket;
}
