import { describe, expect, it } from 'vitest';
import { failure, serveRest } from '../../support/rest';

const TABLE = 'CREATE TABLE r.ns.t AS SELECT 1 AS id';

describe('URLs', () => {
  it('encode a namespace once and keep the slash of a prefix (pitfall 48)', async () => {
    const rest = await serveRest();
    rest.config = { overrides: { prefix: 'catalogs/main' } };
    rest.intercept = ({ url }) => url.includes('/namespaces') && [200, { namespaces: [['a', 'b c/%', 'd']] }];
    const db = await rest.open({ warehouse: 's3://w h' });
    expect(await db.column('SHOW NAMESPACES IN r.a.`b c/%`')).toEqual(['a.`b c/%`.d']);
    await db.sql('SHOW TABLES IN r.a.b');
    expect(rest.asked.map(({ url }) => url)).toEqual([
      '/v1/config?warehouse=s3%3A%2F%2Fw%20h',
      '/v1/catalogs/main/namespaces?parent=a%1Fb%20c%2F%25&pageToken=',
      '/v1/catalogs/main/namespaces/a%1Fb/tables?pageToken=',
    ]);
    expect((await db.error('DROP TABLE r.a.`..`')).code).toBe('ANALYSIS');
  });

  it("follow the server's defaults, then the client, then the server's overrides (pitfall 48)", async () => {
    const rest = await serveRest();
    rest.config = {
      defaults: { 'namespace-separator': '%2E', prefix: 'default' },
      overrides: { 'rest-page-size': '7' },
    };
    rest.intercept = ({ url }) => url.includes('/tables') && [200, {}];
    await (await rest.open({ prefix: 'mine', 'rest-page-size': '1' })).sql('SHOW TABLES IN r.a.b');
    expect(rest.asked.at(-1)!.url).toBe('/v1/mine/namespaces/a%2Eb/tables?pageSize=7&pageToken=');
  });
});

describe('replies', () => {
  it('are followed past an empty page to the last (pitfall 49)', async () => {
    const rest = await serveRest();
    const pages = {
      '': { namespaces: [['a']], 'next-page-token': 'x&y' },
      'x%26y': { namespaces: [], 'next-page-token': 'z' },
      z: { namespaces: [['b']], 'next-page-token': null as string | null },
    };
    rest.intercept = ({ url }) => url.includes('pageToken') && [200, pages[url.split('pageToken=')[1]]];
    const db = await rest.open();
    expect(await db.column('SHOW NAMESPACES IN r')).toEqual(['a', 'b']);
    pages.z['next-page-token'] = 'z';
    expect((await db.error('SHOW NAMESPACES IN r')).message).toMatch('never end');
  });

  it.each([
    [200, 'ALREADY_EXISTS'],
    [204, 'ALREADY_EXISTS'],
    [404, undefined],
    [401, 'ACCESS_DENIED'],
    [403, 'ACCESS_DENIED'],
    [503, 'NETWORK'],
  ])('to an existence check with %i lead to %s (pitfall 49)', async (status, code) => {
    const rest = await serveRest();
    rest.config = { endpoints: ['HEAD /v1/{prefix}/namespaces/{namespace}/tables/{table}'] };
    rest.intercept = ({ method }) => method === 'HEAD' && [status];
    const outcome: any = await (await rest.open()).sql('CREATE TABLE r.ns.t (id int)').catch((error) => error);
    expect(outcome.code).toBe(code);
  });

  it('tell a missing namespace from a missing table, and 409 on create means that it exists (pitfall 49)', async () => {
    const rest = await serveRest();
    const db = await rest.open();
    expect((await db.error('SELECT * FROM r.none.t')).message).toBe('Namespace none does not exist.');
    expect((await db.error('SELECT * FROM r.ns.t')).message).toBe('Table ns.t does not exist.');
    rest.intercept = ({ method }) => method === 'POST' && failure(409);
    expect((await db.error(TABLE)).code).toBe('ALREADY_EXISTS');
    expect((await db.error('CREATE NAMESPACE r.ns')).code).toBe('ALREADY_EXISTS');
  });

  it('keep snapshot ids exact, and names are found in any case', async () => {
    const rest = await serveRest();
    const db = await rest.open();
    await db.sql(`${TABLE}; INSERT INTO R.NS.T VALUES (2)`);
    const id = await db.value('SELECT snapshot_id FROM r.ns.t.snapshots WHERE parent_id IS NULL');
    expect(BigInt(id)).toBeGreaterThan(2n ** 53n);
    expect(rest.asked.findLast(({ method }) => method === 'POST')!.body).toContain(`"ref":"main","snapshot-id":${id}}`);
    expect(await db.column(`SELECT id FROM r.ns.t VERSION AS OF ${id}`)).toEqual([1]);
  });
});

describe('authentication', () => {
  it('renews an OAuth2 token before it expires, and when it is refused', async () => {
    const rest = await serveRest();
    let [issued, revoked] = [0, 0];
    rest.intercept = ({ url, headers }) => {
      if (url === '/v1/oauth/tokens') return [200, { access_token: `t${++issued}`, expires_in: 3600 }];
      return headers.authorization === `Bearer t${revoked}` && failure(401);
    };
    const db = await rest.open({ credential: 'me:s e:c', scope: 'all' });
    expect(rest.asked[0].body).toBe('grant_type=client_credentials&client_secret=s+e%3Ac&client_id=me&scope=all');
    const tokenUsed = () => db.sql('SHOW NAMESPACES IN r').then(() => rest.asked.at(-1)!.headers.authorization);
    expect(await tokenUsed()).toBe('Bearer t1');
    (db.clock as any).advance(3_400_000);
    expect(await tokenUsed()).toBe('Bearer t2');
    revoked = 2;
    expect(await tokenUsed()).toBe('Bearer t3');
  });

  it('signs with SigV4, and moves a bearer token aside', async () => {
    const rest = await serveRest();
    await rest.open({
      token: 'tok',
      'rest.sigv4-enabled': 'true',
      'rest.signing-name': 'glue',
      'rest.signing-region': 'eu-west-1',
      'rest.access-key-id': 'AK',
      'rest.secret-access-key': 'SK',
    });
    expect(rest.asked[0].headers).toMatchObject({
      authorization: expect.stringMatching(/^AWS4-HMAC-SHA256 Credential=AK\/\d+\/eu-west-1\/glue\//),
      'original-authorization': 'Bearer tok',
    });
  });

  it("sends the user's secrets to no endpoint that only the server names", async () => {
    const [rest, other] = [await serveRest(), await serveRest()];
    rest.config = { overrides: { uri: other.url, 's3.endpoint': other.bucketUrl } };
    const db = await rest.open({ token: 'tok', 's3.access-key-id': 'AK', 's3.secret-access-key': 'SK' });
    await db.sql(TABLE);
    expect(other.asked).toEqual([]);
    expect(new Set(other.stored.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
    expect(new Set(rest.asked.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer tok']));
  });
});

describe('access to files', () => {
  const keys = (id: string, more = {}) => ({ 's3.access-key-id': id, 's3.secret-access-key': `${id}-secret`, ...more });
  const keysUsed = (rest, path: string) => [
    ...new Set(
      rest.stored
        .filter(({ url }) => url.startsWith(path))
        .map(({ headers }) => /Credential=(\w+)/.exec(headers.authorization)?.[1]),
    ),
  ];

  it('prefers storage credentials, by the longest prefix and for each table (pitfall 50)', async () => {
    const rest = await serveRest();
    const db = await rest.open();
    rest.grant = {
      config: keys('config', { 's3.session-token': 'stale' }),
      'storage-credentials': [
        { prefix: 's3://b/', config: keys('wide') },
        { prefix: 's3://b/t1/', config: keys('narrow') },
      ],
    };
    await db.sql('CREATE TABLE r.ns.t1 AS SELECT 1 AS id; CREATE TABLE r.ns.t2 AS SELECT 1 AS id');
    expect(rest.stored.filter(({ headers }) => headers['x-amz-security-token'])).toEqual([]);
    rest.grant = { config: keys('config') };
    await db.sql('CREATE TABLE r.ns.t3 AS SELECT 1 AS id');
    expect(['/b/t1/', '/b/t2/', '/b/t3/'].flatMap((path) => keysUsed(rest, path))).toEqual([
      'narrow',
      'wide',
      'config',
    ]);
    const staging = rest.asked.find(({ body }) => body.includes('stage-create'))!;
    expect(staging.headers['x-iceberg-access-delegation']).toContain('vended-credentials');
  });

  it.each([[[]], [['GET /v1/{prefix}/namespaces/{namespace}/tables/{table}/credentials']]])(
    'renews credentials in the middle of a scan, given the endpoints %j (pitfall 50)',
    async (endpoints) => {
      const rest = await serveRest();
      await (await rest.open()).sql(TABLE);
      rest.config = { endpoints };
      const db = await rest.open();
      const vend = (id: string) => {
        const expiry = { 's3.session-token': id, 's3.session-token-expires-at-ms': db.clock.now() + 3_600_000 };
        rest.grant = { 'storage-credentials': [{ prefix: 's3', config: keys(id, expiry) }] };
      };
      vend('first');
      rest.stored.length = 0;
      rest.onStored = () => {
        (db.clock as any).advance(3_400_000);
        vend('second');
        rest.onStored = () => {};
      };
      expect(await db.column('SELECT id FROM r.ns.t')).toEqual([1]);
      expect(keysUsed(rest, '/b/')).toEqual(['first', 'second']);
      expect(rest.asked.at(-1)!.url.endsWith('/credentials')).toBe(endpoints.length > 0);
    },
  );

  it('has the catalog sign each request', async () => {
    const rest = await serveRest();
    rest.grant = { 'remote-signing-config': { properties: { id: '7' }, headers: { 'X-Tenant': ['a'] } } };
    rest.intercept = ({ url, body, headers }) => {
      if (url !== '/v1/namespaces/ns/tables/t/sign') return;
      const { uri, method, properties, region } = JSON.parse(body);
      const proof = [method, properties.id, region, headers['x-tenant'], headers.authorization].join(' ');
      return [200, { uri, headers: { Authorization: [proof] } }];
    };
    const db = await rest.open({ token: 'tok', 'client.region': 'eu-west-1' });
    expect(await db.column(`${TABLE}; SELECT id FROM r.ns.t`)).toEqual([1]);
    expect(new Set(rest.stored.map(({ headers }) => headers.authorization))).toEqual(
      new Set(['PUT 7 eu-west-1 a Bearer tok', 'GET 7 eu-west-1 a Bearer tok']),
    );
  });
});
