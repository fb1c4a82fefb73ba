// What loopback can provoke in a browser is in tests/e2e/diagnosis.spec.ts. No request here leaves the machine.
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openSource } from '../../../src/catalog/registered';
import { UrlToken } from '../../../src/io/http/url-token';
import { openRemote } from '../../../src/io/remote';
import { manualClock } from '../../../src/runtime/clock';
import type { BergyError } from '../../../src/spec/errors';
import { serveBucket } from '../../support/bucket';
import { openSession } from '../../support/session';

const kinds = (error) => error.diagnosis.causes.map(({ kind }) => kind);
const PAGE = 'https://bergy.example';

/** The error in a browser that lets no reply through. With `answers`, a server is there. */
function blocked(source: string, { page = PAGE, answers = false, permission = '', onLine = true } = {}) {
  const query = async () => (permission ? { state: permission } : Promise.reject(new TypeError('Unknown name')));
  vi.stubGlobal('location', new URL(page));
  vi.stubGlobal('navigator', { onLine, permissions: { query } });
  onTestFinished(() => void vi.unstubAllGlobals());
  const fetch = async (_, init) =>
    answers && init.mode === 'no-cors' ? new Response() : Promise.reject(new TypeError('Failed'));
  return openSource(openRemote(new Map(), { fetch, clock: manualClock() }), source, {}).catch(
    (error) => error,
  ) as Promise<BergyError>;
}

it.each([
  ['http://lake.example/t', {}, ['mixed-content']],
  ['http://lake.example/t', { page: 'http://bergy.example' }, ['unreachable']],
  ['http://127.0.0.1:9000/t', { permission: 'denied' }, ['local-network']],
  ['http://127.0.0.1:9000/t', { permission: 'granted' }, ['unreachable']],
  ['https://lake.internal/t', { permission: 'prompt' }, ['local-network', 'unreachable']],
  ['http://192.168.0.9/t', {}, ['mixed-content', 'local-network', 'unreachable']],
  ['http://192.168.0.9/t', { page: 'http://127.0.0.1:8000', permission: 'denied' }, ['unreachable']],
  ['https://lake.example/t', { onLine: false }, ['offline']],
])('silence from %s with %j is put down to %j', async (source, browser, causes) => {
  const error = await blocked(source, browser);
  expect([error.code, kinds(error)]).toEqual(['NETWORK', causes]);
  for (const { title } of error.diagnosis!.causes) expect(error.hint).toContain(title);
  expect(error.diagnosis!.checks).toMatchObject([{ step: 'Read version-hint.text', passed: false }]);
});

it.each([
  ['s3://lake/t', (text) => JSON.parse(text)[0].AllowedOrigins[0], ['wrong-region']],
  ['https://pub-1.r2.dev/t', (text) => JSON.parse(text)[0].AllowedOrigins[0], []],
  ['gs://lake/t', (text) => JSON.parse(text)[0].origin[0], []],
  ['abfss://c@acct.dfs.core.windows.net/t', (text) => /--account-name acct --origins '(.*?)'/.exec(text)?.[1], []],
  ['https://lake.example/t', (text) => /Access-Control-Allow-Origin: (.*)/.exec(text)?.[1], []],
])("a blocked reply for %s gets that provider's rule, with the page's origin", async (root, originIn, others) => {
  const error = await blocked(`${root}/metadata/v1.metadata.json`, { answers: true });
  expect(kinds(error)).toEqual(['cors', 'hidden-refusal', ...others]);
  expect([originIn(error.diagnosis!.causes[0].snippets![0].text), error.hint]).toEqual([
    PAGE,
    expect.stringContaining(PAGE),
  ]);
});

it.each([
  ['?se=2024-01-01T00%3A00%3A00Z&sig=x', ['expired-token']],
  ['?se=2024-01-03&sig=x', ['forbidden']],
  ['?X-Amz-Date=20240101T120000Z&X-Amz-Expires=3600&X-Amz-Signature=x', ['expired-token']],
  ['?X-Amz-Date=20240101T120000Z&X-Amz-Expires=86400&X-Amz-Signature=x', ['forbidden']],
  ['?Expires=1704067200&Signature=x', ['expired-token']],
  ['?token=x', ['expired-token', 'forbidden']],
])('a refusal of %s on 2 January 2024 is put down to %j', (query, causes) => {
  const token = new UrlToken(query, 'https://host/t', 'https://host/t');
  expect(token.refusalCauses(Date.UTC(2024, 0, 2)).map(({ kind }) => kind)).toEqual(causes);
});

it.each([
  ['none/file', ['wrong-url']],
  ['t/part-0.parquet', ['bare-parquet']],
  ['t/day=1/000000_0', ['bare-parquet']],
  ['t/_delta_log/_last_checkpoint', ['delta']],
])('a bucket that can be listed, and holds %s, is put down to %j', async (key, causes) => {
  const bucket = await serveBucket('SELECT 1');
  bucket.files.set(`s3://b/${key}`, new Uint8Array(9));
  const error = await openSession().error(
    `CALL system.register_table('db.t', 's3://b/t', io_properties => map('s3.endpoint', '${bucket.endpoint}'))`,
  );
  expect([error.code, kinds(error)]).toEqual(['NOT_FOUND', causes]);
});

describe('paths that point elsewhere', () => {
  const T = { catalog: 'test', namespace: ['db'], name: 't' };

  async function moved(to: string) {
    const bucket = await serveBucket(`CREATE TABLE db.t (id int, p int) PARTITIONED BY (p)
      TBLPROPERTIES ('write.data.path' = 's3://b/old/files'); INSERT INTO db.t VALUES (1, 1), (2, 2)`);
    for (const [location, bytes] of [...bucket.files]) bucket.files.set(location.replace('old/files', to), bytes);
    const tab = openSession();
    await tab.sql(`CALL system.register_table('db.t', '${bucket.url}/db/t')`);
    return { tab, url: bucket.url, error: (await tab.inspect.diagnosePaths(T))! };
  }

  it.each(['db/t/data', 'db/t/files', 'db/files'])('get a map that works when the files are in %s', async (to) => {
    const { tab, url, error } = await moved(to);
    expect(kinds(await tab.error('SELECT * FROM db.t'))).toEqual(['moved-paths']);
    const [argument] = /path_map => map\(.*\)/.exec(error.hint!)!;
    await tab.sql(`DROP TABLE db.t; CALL system.register_table('db.t', '${url}/db/t', ${argument})`);
    expect([await tab.column('SELECT id FROM db.t ORDER BY id'), await tab.inspect.diagnosePaths(T)]).toEqual([
      [1, 2],
      undefined,
    ]);
  });

  it('get only an example when the files are nowhere near', async () => {
    const { error } = await moved('far/away');
    expect([error.hint, error.diagnosis!.checks!.at(-1)!.passed]).toEqual([expect.stringContaining('such as'), false]);
  });
});
