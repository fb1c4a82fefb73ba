// Mixed content and the local-network permission cannot arise on loopback: see tests/unit/catalog/diagnose.test.ts.
import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { DEMO_TABLE_PATH } from '../../src/lessons/starter';
import { expectNoSeriousViolation } from './support/axe';
import { DIST, type TestServer } from './support/servers';
import { expect, test } from './support/test';

type Intercept = NonNullable<TestServer['intercept']>;

const reply = (response: ServerResponse, status: number, body = '', type = 'text/plain') =>
  !!response.writeHead(status, { 'Content-Type': type }).end(body);
const refusing =
  (status: number, body?: string): Intercept =>
  (_, response) =>
    reply(response, status, body);
const only =
  (url: string, body: string): Intercept =>
  (request, response) =>
    reply(response, request.url === url ? 200 : 404, body);

const FAULTS: [name: string, intercept: Intercept, suffix: string, causes: RegExp[]][] = [
  ['403', refusing(403), '', [/Access is not allowed/, /no version hint/]],
  ['403 for one file', refusing(403), 'metadata/v1.metadata.json', [/Access is not allowed/]],
  ['an expired token', refusing(403), '?se=2020-01-01T00%3A00Z&sig=SECRET', [/The token has expired/]],
  [
    'a token that states no end',
    refusing(401),
    'metadata/v1.metadata.json?token=SECRET',
    [/wrong or has expired/, /not allowed/],
  ],
  [
    'no version hint',
    only('/metadata/00003-a.metadata.json', '{}'),
    '',
    [/no version hint/, /no table at this location/],
  ],
  ['Delta', only('/_delta_log/00000000000000000000.json', '{}'), '', [/Delta Lake/]],
  ['a Parquet file', only('/f.parquet', 'PAR1....PAR1'), 'f.parquet', [/plain Parquet/]],
  [
    'an HTML page',
    (_, response) => reply(response, 200, '<!doctype html>Sign in', 'text/html'),
    'v1.metadata.json',
    [/HTML page/],
  ],
];

test('each fault of a server gets its causes, and a list of what was tried', async ({ bench, remote }) => {
  await bench.open();
  await bench.button('Open table…').click();
  const items = (name: string) => bench.dialog.getByRole('list', { name }).getByRole('listitem');
  for (const [name, intercept, suffix, causes] of FAULTS) {
    await test.step(name, async () => {
      remote.intercept = intercept;
      await bench.dialog.getByLabel('URL').fill(remote.url + suffix);
      await bench.button('Open').click();
      await expect(items('Causes')).toHaveText(causes);
      await expect(items('What was tried').first()).toContainText(/Read (version-hint\.text|v1\.metadata\.json)/);
      await expect(bench.dialog).not.toContainText('SECRET');
    });
  }
});

test("a link to a server without CORS gets the rule for this page's origin", async ({ bench, page, remote }) => {
  remote.intercept = (_, response) => (response.removeHeader('Access-Control-Allow-Origin'), false);
  await page.goto(`${bench.url}?table=${encodeURIComponent(remote.url)}`);
  const causes = bench.dialog.getByRole('list', { name: 'Causes' });
  await expect(causes).toContainText(`Access-Control-Allow-Origin: ${new URL(bench.url).origin}`);
  await expect(causes).toContainText(`npx bergy --relay ${new URL(remote.url).origin}`);
  await expect(causes).toContainText('403 or 404 without CORS headers');
  await expectNoSeriousViolation(page);
});

test('a wrong region is mended by one click, and an expired session token is named', async ({ bench, remote }) => {
  remote.intercept = ({ headers }, response) =>
    headers['x-amz-security-token']
      ? reply(response, 400, '<Error><Code>ExpiredToken</Code></Error>')
      : !headers.authorization!.includes('/eu-west-1/') &&
        reply(response, 400, '<Error><Code>AuthorizationHeaderMalformed</Code><Region>eu-west-1</Region></Error>');
  await bench.open();
  await bench.button('Open table…').click();
  await bench.button('Add credentials').click();
  const fields = {
    URL: 's3://lake/rides',
    Endpoint: new URL(remote.url).origin,
    'Access key ID': 'id',
    'Secret key': 'SECRET',
    'Session token': 'SECRET',
  };
  for (const [label, value] of Object.entries(fields)) await bench.dialog.getByLabel(label).fill(value);
  await bench.button('Open').click();
  await expect(bench.dialog.getByRole('list', { name: 'Causes' })).toContainText('The token has expired');
  await bench.dialog.getByLabel('Session token').clear();
  await bench.button('Open').click();
  await expect(bench.dialog.getByRole('alert')).toContainText('in the region eu-west-1');
  await expect(bench.dialog).not.toContainText('SECRET');
  await bench.button('Use this region').click();
  await expect(bench.status).toContainText('1,000 rows');
});

test('a link to a table whose paths point elsewhere is mended by one click', async ({ bench, page, remote }) => {
  const file = '/metadata/v2.metadata.json';
  const json = readFileSync(path.join(DIST, DEMO_TABLE_PATH, 'metadata/v11.metadata.json'), 'utf8');
  remote.intercept = ({ url }, response) =>
    url === file && reply(response, 200, json.replace(/"location":"[^"]*"/, '"location":"hdfs://other/place"'));
  await page.goto(`${bench.url}?table=${encodeURIComponent(remote.url + file.slice(1))}`);
  await expect(bench.dialog.getByRole('list', { name: 'Causes' })).toContainText(
    `map('file:/warehouse/demo/trips', '${remote.url.slice(0, -1)}')`,
  );
  await bench.button('Apply this path map').click();
  await expect(bench.status).toContainText('1,000 rows');
  expect(await bench.sql('SHOW TABLES IN db')).toHaveLength(1);
});
