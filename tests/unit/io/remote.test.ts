import type { IncomingMessage } from 'node:http';
import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { logged } from '../../../src/io/logged';
import { MemoryIO } from '../../../src/io/memory';
import { remoteIO, type RemoteOptions } from '../../../src/io/remote';
import { tablePaths } from '../../../src/io/resolver';
import { manualClock } from '../../../src/runtime/clock';
import { RequestLog } from '../../../src/runtime/request-log';
import { serveFiles } from '../../support/http';

type Answer = [status: number, body?: string, headers?: Record<string, string>] | 'drop';

const KEYS = { 's3.access-key-id': 'id', 's3.secret-access-key': 'SECRET-key', 's3.session-token': 'SECRET-token' };
const AZURE = 'abfss://c@a.dfs.core.windows.net';
const ONE = Uint8Array.of(49);
const refusal = (code: string, more = '') => `<Error><Code>${code}</Code><Message>SECRET</Message>${more}</Error>`;

/** A scripted server on loopback, which is the endpoint of every store. */
async function store(
  answer: (url: URL, request: IncomingMessage) => Answer,
  properties = {},
  options: RemoteOptions = {},
) {
  const seen: IncomingMessage[] = [];
  const { url } = await serveFiles(new Map(), {
    intercept(request, response) {
      seen.push(request);
      request.resume().on('end', () => {
        const reply = answer(new URL(request.url!, url), request);
        if (reply === 'drop') response.destroy();
        else response.writeHead(reply[0], reply[2]).end(reply[1]);
      });
      return true;
    },
  });
  const endpoints = ['s3.endpoint', 'gcs.service.host', 'adls.connection-string.a', 'webhdfs.endpoint'];
  const all = new Map([...endpoints.map((key) => [key, url] as const), ...Object.entries<string>(properties)]);
  return { url, seen, io: remoteIO(all, { clock: manualClock(), ...options }) };
}

describe('credentials', () => {
  it('are shown to each store in its own way, and to no other', async () => {
    const secrets = {
      ...KEYS,
      'gcs.oauth2.token': 'g',
      'adls.sas-token.a.dfs.core.windows.net': '?sig=z',
      'client.region': 'r1',
    };
    const { io, seen } = await store(() => [200, '1'], { ...secrets, 'webhdfs.delegation-token': 'd' });
    for (const root of ['s3a://b', 'gs://b', AZURE, 'hdfs://nn:8020']) expect(await io.read(`${root}/k`)).toEqual(ONE);
    expect(seen.map(({ url, headers }) => [url, headers.authorization, headers['x-amz-security-token']])).toEqual([
      ['/b/k', expect.stringMatching(/^AWS4-HMAC-SHA256 Credential=id\/\d+\/r1\/s3\//), 'SECRET-token'],
      ['/b/k', 'Bearer g', undefined],
      ['/c/k?sig=z', undefined, undefined],
      ['/webhdfs/v1/k?op=OPEN&delegation=d', undefined, undefined],
    ]);
  });

  it('go to a URL under the endpoint, and to no other that a table records', async () => {
    const [own, other] = [await store(() => [200], KEYS), await store(() => [200])];
    await own.io.read(`${own.url}/b/k`);
    await own.io.read(`${other.url}/b/k`);
    expect([own, other].map(({ seen }) => 'authorization' in seen[0].headers)).toEqual([true, false]);
  });

  it('do not follow a redirect, which an anonymous read does', async () => {
    const other = await store(() => [200, '1']);
    const redirect = (): Answer => [307, '', { Location: `${other.url}/b/k` }];
    await expect((await store(redirect, KEYS)).io.read('s3://b/k')).rejects.toThrow('redirects elsewhere');
    expect(other.seen).toEqual([]);
    expect(await (await store(redirect)).io.read('s3://b/k')).toEqual(ONE);
  });

  it('are asked for before each request, by location', async () => {
    let issued = 0;
    const credentials = async (location: string) =>
      location.startsWith('gs://b/t/') ? new Map([['gcs.oauth2.token', `t${++issued}`]]) : undefined;
    const { io, seen } = await store(() => [200], { 'gcs.oauth2.token': 'own' }, { credentials });
    for (const key of ['t/1', 't/2', 'u/1']) await io.read(`gs://b/${key}`);
    expect(seen.map(({ headers }) => headers.authorization)).toEqual(['Bearer t1', 'Bearer t2', 'Bearer own']);
  });

  it('give way to a remote signer', async () => {
    const sign: RemoteOptions['sign'] = async (request, { location, region }) => ({
      ...request,
      headers: { authorization: `${request.method} ${location} ${region}` },
    });
    const { io, seen } = await store(() => [200], KEYS, { sign });
    await io.write('s3://b/k', ONE);
    expect(seen[0].headers.authorization).toBe('PUT s3://b/k us-east-1');
  });

  it.each<[Answer]>([[[403, refusal('SignatureDoesNotMatch')]], [[400, refusal('Odd')]], [[503, 'SECRET']], ['drop']])(
    'are in no error and no log after %j',
    async (answer) => {
      const tokens = {
        'adls.sas-token.a': 'sig=SECRET',
        'gcs.oauth2.token': 'SECRET',
        'webhdfs.delegation-token': 'SECRET',
      };
      const { io } = await store(() => answer, { ...KEYS, ...tokens });
      const log = new RequestLog();
      for (const root of ['s3://b', 'gs://b', AZURE, 'hdfs://nn']) {
        const error = await logged(io)
          .read(`${root}/k`, { log })
          .catch((thrown) => thrown);
        expect(error.location).toBe(`${root}/k`);
        expect(inspect([error, log.requests], { depth: null })).not.toContain('SECRET');
      }
    },
  );
});

it.each<[Answer, string, RegExp]>([
  [
    [400, refusal('AuthorizationHeaderMalformed', '<Region>eu-west-1</Region>')],
    'NETWORK',
    /region eu-west-1.*client\.region/,
  ],
  [[301, refusal('PermanentRedirect')], 'NETWORK', /another region/],
  [[400, refusal('ExpiredToken')], 'ACCESS_DENIED', /token has expired/],
  [[403, refusal('InvalidAccessKeyId')], 'ACCESS_DENIED', /does not know the access key/],
  [[403, refusal('AccessDenied')], 'ACCESS_DENIED', /also answers 403 for a file that is missing/],
  [[404, refusal('NoSuchBucket')], 'NOT_FOUND', /bucket does not exist/],
  [[404, refusal('NoSuchKey')], 'NOT_FOUND', /file s3:\/\/b\/k does not exist/],
])('names the cause of %j', async (answer, code, words) => {
  const { io } = await store(() => answer, KEYS);
  const error = await io.readRange('s3://b/k', 0, 1).catch((thrown) => thrown);
  expect([error.code, `${error.message} ${error.hint}`]).toEqual([code, expect.stringMatching(words)]);
});

describe('a listing', () => {
  const page = (keys: string[], more: string) =>
    `<ListBucketResult xmlns="x">${keys.map((key) => `<Contents><Key>${key}</Key></Contents>`).join('')}${more}</ListBucketResult>`;
  const next = (token: string) =>
    `<IsTruncated>true</IsTruncated><NextContinuationToken>${token}</NextContinuationToken>`;

  it('goes on past an empty page, decodes keys and leaves out folders', async () => {
    const pages: Record<string, string> = {
      null: page(['t/', 't/a+b%2B'], `<EncodingType>url</EncodingType>${next('1+=')}`),
      '1+=': page([], next('2')),
      2: page(['t/c+&amp;&#x44F;'], '<IsTruncated>false</IsTruncated>'),
    };
    const { io, url } = await store(({ searchParams }) => [200, pages[`${searchParams.get('continuation-token')}`]]);
    expect(await io.list('s3://b/t')).toEqual(['s3://b/t/a b+', 's3://b/t/c+&я']);
    expect(await io.list(`${url}/b/t/`)).toEqual([`${url}/b/t/a%20b%2B`, `${url}/b/t/c%2B%26%D1%8F`]);
  });

  it.each(['<html></html>', page([], '<IsTruncated>true</IsTruncated>'), page([], next('same'))])(
    'is refused rather than cut short: %s',
    async (body) => expect((await store(() => [200, body])).io.list('gs://b/t')).rejects.toThrow('not a listing'),
  );

  it('that CORS blocks counts as unsupported, so that versions are probed (pitfall 51)', async () => {
    const { io } = await store((_, { method }) => (method === 'HEAD' ? [200] : 'drop'));
    await expect(io.list('s3://b/t')).rejects.toMatchObject({
      code: 'UNSUPPORTED',
      hint: expect.stringContaining('CORS'),
    });
  });

  it("follows Azure's markers", async () => {
    const folder = '<Blob><Name>t/d</Name><Metadata><hdi_isfolder>true</hdi_isfolder></Metadata></Blob>';
    const [first, last] = [`${folder}<NextMarker>m</NextMarker>`, '<Blob><Name>t/d/f</Name></Blob><NextMarker />'];
    const { io } = await store(({ searchParams }) => [
      200,
      `<EnumerationResults>${searchParams.has('marker') ? last : first}</EnumerationResults>`,
    ]);
    expect(await io.list(`${AZURE}/t`)).toEqual([`${AZURE}/t/d/f`]);
  });
});

describe('a write', () => {
  it.each([
    ['1', true],
    ['2', false],
  ])('if absent, whose reply is lost, is judged by the stored bytes %s', async (stored, created) => {
    const written = new Set<string>();
    const { io } = await store(({ pathname }, { method }) => {
      if (method !== 'PUT') return [200, stored];
      if (written.has(pathname)) return [412];
      written.add(pathname);
      return pathname === '/b/k' ? 'drop' : [200];
    });
    expect(await io.create!('s3://b/k', ONE)).toBe(created);
  });

  it('if absent is refused by a store that would overwrite', async () => {
    const { io, seen } = await store(() => [200]);
    await expect(io.create!('s3://b/k', ONE)).rejects.toMatchObject({ code: 'UNSUPPORTED' });
    expect(seen.map(({ url }) => url)).not.toContain('/b/k');
    expect(seen.at(-1)!.method).toBe('DELETE');
  });

  it.each([
    [{}, 'hides the ETag'],
    [{ ETag: '"e"' }, 'InternalError'],
  ])('in parts is aborted when it fails, even after HTTP 200: %j', async (headers, words) => {
    const { io, seen } = await store(
      ({ searchParams }) => [
        200,
        searchParams.has('uploads') ? '<UploadId>u</UploadId>' : refusal('InternalError'),
        headers,
      ],
      { 's3.multipart.part-size-bytes': `${5 * 2 ** 20}`, 's3.multipart.threshold': '1' },
    );
    await expect(io.write('s3://b/k', new Uint8Array(5 * 2 ** 20))).rejects.toThrow(words);
    expect(seen.at(-1)).toMatchObject({ method: 'DELETE', url: '/b/k?uploadId=u' });
  });

  it('is never sent to another kind of store, to a bucket itself, or anonymously to AWS', async () => {
    const { io, seen } = await store(() => [200]);
    for (const root of ['gs://b', AZURE, 'hdfs://nn'])
      await expect(io.delete(`${root}/k`)).rejects.toMatchObject({ code: 'READ_ONLY' });
    await expect(io.delete('s3://b/')).rejects.toMatchObject({ code: 'ANALYSIS' });
    expect(seen).toEqual([]);
    const anonymous = remoteIO(new Map(), { clock: manualClock(), fetch: async () => new Response() });
    await expect(anonymous.delete('s3://b/k')).rejects.toMatchObject({ code: 'READ_ONLY' });
  });
});

describe('HDFS', () => {
  it('is listed and read through WebHDFS, by way of a DataNode', async () => {
    const dataNode = await store(({ searchParams: query }) => [
      200,
      'abcdef'.substr(+query.get('offset')!, +query.get('length')!),
    ]);
    const entry = (pathSuffix: string, type: string) =>
      JSON.stringify({ FileStatuses: { FileStatus: [{ pathSuffix, type }] } });
    const replies: Record<string, string> = {
      'LISTSTATUS /t': entry('d=%2F', 'DIRECTORY'),
      'LISTSTATUS /t/d%3D%252F': entry('f', 'FILE'),
      'GETFILESTATUS /t/d%3D%252F/f': '{"FileStatus":{"type":"FILE","length":6}}',
    };
    const { io } = await store(
      ({ pathname, search, searchParams }) => {
        if (searchParams.get('user.name') !== 'ann') return [403];
        if (searchParams.get('op') === 'OPEN') return [307, '', { Location: dataNode.url + pathname + search }];
        const reply = replies[`${searchParams.get('op')} ${pathname.replace('/webhdfs/v1', '')}`];
        return reply ? [200, reply] : [404, '{"RemoteException":{"exception":"FileNotFoundException"}}'];
      },
      { 'webhdfs.user': 'ann' },
    );
    const file = 'hdfs://nn:8020/t/d=%2F/f';
    expect(await io.list('hdfs://nn:8020/t')).toEqual([file]);
    expect(await io.readTail(file, 2, 99)).toEqual({ bytes: new TextEncoder().encode('ef'), length: 6 });
    expect([await io.exists(file), await io.exists('hdfs:///no'), await io.list('hdfs:///no')]).toEqual([
      true,
      false,
      [],
    ]);
    await expect(io.readRange(file, 4, 9)).rejects.toMatchObject({ code: 'CORRUPT' });
  });

  it("does not take another server's 404 for a missing file", async () => {
    const { io } = await store(() => [404, '<html>Not Found</html>']);
    await expect(io.list('hdfs:///t')).rejects.toMatchObject({ code: 'NETWORK' });
  });

  it('needs an endpoint', async () => {
    const refused = { code: 'UNSUPPORTED', hint: expect.stringContaining('webhdfs.endpoint') };
    await expect(remoteIO().read('hdfs://nn/f')).rejects.toMatchObject(refused);
  });
});

describe('a path that a table records', () => {
  const origin = { metadataLocation: 's3://b/t/metadata/v1.metadata.json', location: 's3://b/t' };

  it('leads only to a bucket that the user opened or mapped', async () => {
    const files = new MemoryIO();
    const paths = ['s3a://b/other/f', 's3://mapped/f', 's3://c/f', 'gs://b/f', 'hdfs://nn/f'];
    for (const path of paths) await files.write(path, ONE);
    const { io } = tablePaths(files, { ...origin, pathMap: [['/old', 's3://mapped']] });
    const outcomes = await Promise.all(paths.map((path) => io.exists(path).catch((error) => error.code)));
    expect(outcomes).toEqual([true, true, 'NOT_FOUND', 'NOT_FOUND', 'NOT_FOUND']);
  });

  it('or to a store that has an endpoint', async () => {
    const { io } = tablePaths(logged((await store(() => [200, '1'])).io), origin);
    for (const path of ['s3://c/f', 'gs://b/f', 'hdfs://nn/f']) expect(await io.read(path)).toEqual(ONE);
    const anonymous = remoteIO();
    for (const path of ['s3://c/f', 'gs://b/f', `${AZURE}/f`, 'hdfs://nn/f'])
      expect(await anonymous.serves!(path)).toBe(false);
  });
});
