import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { answersOf, FILL_WAREHOUSE } from '../support/full-warehouse';
import { expectNoSeriousViolation } from './support/axe';
import { DIST } from './support/servers';
import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

const noise = (rows: number) => `SELECT id, sha2(concat(id, uuid()), 256) AS noise FROM range(${rows})`;

async function backUp(bench: Workbench) {
  const downloading = bench.page.waitForEvent('download');
  await bench.dialog.getByRole('button', { name: 'Back up' }).click();
  return (await downloading).path();
}

async function setQuota(page: Page, quotaSize: number) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize });
}

test('a backup restores the whole warehouse in another browser', async ({ bench, browser, page }, info) => {
  await bench.open();
  await bench.sql(FILL_WAREHOUSE);
  const answers = await answersOf((query) => bench.sql(query));
  await bench.button('Storage').click();
  await expect(bench.dialog.getByRole('row', { name: 'shop.v2' })).toContainText('3 snapshots');
  await expectNoSeriousViolation(page);
  await page.screenshot({ path: info.outputPath('storage.png') });
  const zip = await backUp(bench);

  const context = await browser.newContext({ colorScheme: 'dark' });
  const other = new Workbench(await context.newPage(), bench.url);
  await other.open();
  await other.restore(zip);
  await expect(other.dialog.getByRole('row', { name: 'shop.v2' })).toBeVisible();
  await other.page.screenshot({ path: info.outputPath('restored.png') });
  await other.open();
  expect(await answersOf((query) => other.sql(query))).toEqual(answers);
  await context.close();
});

test('a full storage refuses the write, keeps the table, and still lets space be freed', async ({ bench, page }) => {
  await page.goto(`${bench.url}logo.svg`);
  await setQuota(page, 16 * 2 ** 20);
  await bench.open();
  await bench.sql(`CREATE TABLE kept AS SELECT 1 AS n; CREATE TABLE bulk AS ${noise(1)}`);
  let acknowledged = 1;
  // Ever smaller writes fill it to the brim.
  for (const rows of [50_000, 5000, 500, 1]) {
    let code;
    while (!(code = await bench.codeOf(`INSERT INTO bulk ${noise(rows)}`))) acknowledged += rows;
    expect(code).toBe('STORAGE');
  }
  await bench.run(`INSERT INTO bulk ${noise(5000)}`);
  await expect(bench.result.getByRole('alert')).toContainText('storage for this site is full');

  await bench.open();
  expect(await bench.sql('SELECT count(DISTINCT noise) FROM bulk')).toEqual([[String(acknowledged)]]);
  expect(await bench.sql("CALL system.verify_table('bulk')")).toEqual([]);
  await bench.sql("CALL system.expire_snapshots('bulk', older_than => now())");
  expect(await bench.sql('SELECT count(*) FROM bulk.snapshots')).toEqual([['1']]);

  await bench.button('Storage').click();
  await bench.button('Drop… db.bulk').click();
  await bench.button('Drop').click();
  await expect(bench.dialog.getByRole('row', { name: 'db.bulk' })).toHaveCount(0);
  await bench.sql(`CREATE TABLE again AS ${noise(100_000)}`);
  expect(await bench.sql('SELECT * FROM kept')).toEqual([[1]]);
});

test('the page asks once for persistent storage, when there is something to lose', async ({ bench, page }) => {
  await page.addInitScript(() => {
    const asked = () => Number(sessionStorage.asked ?? 0);
    navigator.storage.persist = async () => (sessionStorage.asked = asked() + 1) > 1;
    navigator.storage.persisted = async () => asked() > 1;
  });
  const asked = () => page.evaluate(() => sessionStorage.asked);
  await bench.open();
  await expect(bench.grid).toBeVisible();
  expect(await asked()).toBeUndefined();
  await bench.sql('CREATE TABLE mine (n INT)');
  await expect.poll(asked).toBe('1');

  await bench.open();
  await bench.button('Storage').click();
  await expect(bench.dialog).toContainText('The browser may evict your tables');
  await bench.button('Ask to keep them').click();
  await expect(bench.dialog).toContainText('The browser will not evict your tables');
});

test('memory serves, with a warning, where nothing can be stored', async ({ bench, page, site }, info) => {
  // Init scripts do not reach workers, so every script is served with the refusals in front.
  const refusals = `navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'SecurityError'));
    IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); };`;
  site.intercept = (request, response) => {
    if (!request.url!.endsWith('.js')) return false;
    response.writeHead(200, { 'Content-Type': 'text/javascript' });
    return !!response.end(refusals + readFileSync(path.join(DIST, request.url!), 'utf8'));
  };
  await bench.open();
  await expect(page.getByText('This browser lets Bergy store nothing.')).toBeVisible();
  await bench.run('CREATE TABLE brief AS SELECT count(*) > 0 FROM samples.trips');
  await page.screenshot({ path: info.outputPath('memory.png') });
  await bench.button('Back up…').click();
  const zip = await backUp(bench);

  await bench.open();
  expect(await bench.sql('SHOW TABLES')).toEqual([]);
  await bench.restore(zip);
  expect(await bench.sql('SELECT * FROM brief')).toEqual([[true]]);
});
