import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { answerFolder, openFolder } from '../../src/cli/folder';
import { DEMO_TABLE_PATH } from '../../src/lessons/starter';
import { expectNoSeriousViolation } from './support/axe';
import { DIST, serve } from './support/servers';
import { expect, test } from './support/test';
import type { Workbench } from './support/workbench';

const DEMO = path.resolve(DIST, DEMO_TABLE_PATH);
const SUM = 'SELECT sum(trip_id) FROM';

async function fill(bench: Workbench, fields: Record<string, string>) {
  for (const [label, value] of Object.entries(fields))
    await bench.dialog.getByLabel(label, { exact: true }).fill(value);
}

/** The names of all that the cache has stored. */
function cachedNames(page: Page) {
  return page.evaluate(async () => {
    const done = (request) => new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    if (!(await indexedDB.databases()).some(({ name }) => name === 'bergy-cache')) return [];
    const database = await done(indexedDB.open('bergy-cache'));
    return done(database.transaction('parts').objectStore('parts').getAllKeys());
  });
}

test('the dialog connects to a REST catalog and to a warehouse, and keeps their secrets out of sight', async ({
  bench,
  page,
}) => {
  const [server, folder] = [await serve(DEMO, { cors: true }), await openFolder(DEMO)];
  const metadata = readFileSync(`${DEMO}/metadata/v11.metadata.json`, 'utf8').replaceAll(
    'file:/warehouse/demo/',
    's3://b/db/',
  );
  const vended = JSON.stringify({
    's3.endpoint': server.url,
    's3.access-key-id': 'vended',
    's3.secret-access-key': 'SECRET',
  });
  const replies = {
    'oauth/tokens': '{"access_token":"granted","token_type":"bearer"}',
    config: '{}',
    namespaces: '{"namespaces":[["ns"]]}',
    'namespaces/ns/tables': '{"identifiers":[{"namespace":["ns"],"name":"t"}]}',
    'namespaces/ns/tables/t': `{"metadata-location":"s3://b/db/trips/metadata/v11.metadata.json","metadata":${metadata},"config":${vended}}`,
  };
  server.intercept = (request, response) => {
    const { url = '', headers } = request;
    const reply = replies[url.slice('/v1/'.length).split('?')[0]];
    const isAllowed =
      url.includes('oauth') || /Bearer granted|Credential=(vended|mine)/.test(headers.authorization ?? '');
    if (!isAllowed) response.writeHead(403).end();
    else if (url.startsWith('/b')) void answerFolder(folder, url.slice('/b'.length), request, response);
    else response.writeHead(reply ? 200 : 404).end(reply);
    return true;
  };
  await bench.open();
  const expected = await bench.sql(`CALL system.register_table('db.t', '${bench.url}${DEMO_TABLE_PATH}'); ${SUM} db.t`);

  await bench.button('Open table…').click();
  await bench.button('Connect').click();
  await bench.button('OAuth2').click();
  await fill(bench, { 'Catalog URI': server.url, 'Client ID and secret': 'me:SECRET' });
  await bench.dialog.getByLabel('Read-only').uncheck();
  await expect(bench.dialog).toContainText("'credential' = '…', 'read-only' = 'false'");
  await expectNoSeriousViolation(page);
  await page.keyboard.press('Enter');
  await expect(bench.dialog).toBeHidden();
  expect(await bench.sql('SELECT length FROM prod.ns.t.manifests')).toEqual(
    await bench.sql('SELECT length FROM db.t.manifests'),
  );

  await bench.button('Open table…').click();
  await bench.button('Connect').click();
  await bench.button('Warehouse').click();
  await fill(bench, {
    'Warehouse folder': 's3://b',
    Endpoint: server.url,
    'Access key ID': 'wrong',
    'Secret key': 'SECRET',
  });
  await page.keyboard.press('Enter');
  await expect(bench.dialog.getByRole('alert')).toContainText('Access is not allowed');
  await fill(bench, { 'Access key ID': 'mine' });
  await page.keyboard.press('Enter');
  await expect(bench.dialog).toBeHidden();
  expect(await bench.sql(`${SUM} lake.db.trips`)).toEqual(expected);
  await expect(bench.history.filter({ hasText: 'CREATE CATALOG' })).toHaveCount(3);
  expect(await page.evaluate(() => JSON.stringify(localStorage) + document.body.innerHTML)).not.toContain('SECRET');
  server.close();
});

test("a link's token reaches every file, and leaves the address bar", async ({ bench, page, remote }) => {
  remote.intercept = ({ url }, response) => !url!.endsWith('?sig=SECRET') && !!response.writeHead(403).end();
  const link = `?table=${encodeURIComponent(`${remote.url}?sig=SECRET`)}`;
  await bench.open(link);
  await expect(bench.status).toContainText('1,000 rows');
  await expect(bench.history.filter({ hasText: 'register_table' })).toHaveCount(1);
  expect(
    page.url() + (await page.evaluate(() => JSON.stringify(localStorage) + document.body.innerHTML)),
  ).not.toContain('SECRET');
  await page.reload();
  await expect(bench.result).toContainText('were forgotten');
  await bench.open(link);
  await expect(bench.status).toContainText('1,000 rows');
  expect(await cachedNames(page)).toEqual([]);
});

test('after a reload a query fetches no immutable file again, and a newer version is offered', async ({
  bench,
  page,
  remote,
}) => {
  const immutable = () => remote.requests.splice(0).filter((url) => /\.(avro|parquet)$/.test(url));
  remote.intercept = ({ url }, response) => /hint|v11\./.test(url!) && !!response.writeHead(404).end();
  await bench.open();
  const rows = await bench.sql(`CALL system.register_table('db.rides', '${remote.url}'); ${SUM} db.rides`);
  const fetched = immutable().length;
  expect(fetched).toBeGreaterThan(3);
  await expect.poll(async () => (await cachedNames(page)).length).toBe(fetched);
  remote.intercept = undefined;
  await bench.open();
  expect([await bench.sql(`${SUM} db.rides`), immutable()]).toEqual([rows, []]);

  await bench.treeItem('rides').click();
  await expect(bench.panel.getByRole('status')).toContainText('A newer version exists');
  await bench.button('Refresh').click();
  await expect(bench.history.filter({ hasText: 'REFRESH TABLE' })).toHaveCount(1);
  await expect(bench.panel).toContainText('v11');
  await expect(bench.button('Refresh')).toBeHidden();
});

test('a folder that is dropped or picked shows its tables', async ({ bench, page }) => {
  await bench.open();
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 640,
      y: 500,
      data: { items: [], files: [DEMO], dragOperationsMask: 1 },
    });
  }
  await expect(bench.editor).toContainText('FROM trips.db.trips');
  await expect(bench.status).toContainText('1,000 rows');

  await bench.button('Open table…').click();
  await bench.button('Files').click();
  await expect(bench.button('Choose a zip…')).toBeVisible();
  await expectNoSeriousViolation(page);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), bench.button('Choose a folder…').click()]);
  await chooser.setFiles(path.dirname(DEMO));
  await expect(bench.editor).toContainText('FROM demo.demo.trips');
  expect(await bench.sql(`${SUM} demo.demo.trips`)).toEqual(await bench.sql(`${SUM} trips.db.trips`));
});

test('a table that is exported as a zip opens again', async ({ bench, page }) => {
  await bench.open();
  await bench.treeItem('orders').click();
  await bench.button('Export as a zip').click();
  await bench.dialog.getByLabel('Location').fill('s3://lake/shop/sold');
  const [download] = await Promise.all([page.waitForEvent('download'), bench.button('Export').click()]);
  await expectNoSeriousViolation(page);
  await bench.button('Done').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), bench.button('View a file').click()]);
  await chooser.setFiles({
    name: download.suggestedFilename(),
    mimeType: '',
    buffer: readFileSync(await download.path()),
  });
  await expect(bench.editor).toContainText('FROM sold.db.sold');
  const digest = (table: string) => bench.sql(`SELECT count(*), sum(hash(to_json(struct(*)))) FROM ${table}`);
  expect(await digest('sold.db.sold')).toEqual(await digest('samples.orders'));
});
