import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DIST, type TestServer } from './support/servers';
import { expect, PLANNED_CRASH, test } from './support/test';
import type { Workbench } from './support/workbench';

const QUERY = 'SELECT max(trip_id) FROM db.rides WHERE trip_id < 100';

/** Starts a query whose data files never arrive. */
async function startStalledQuery(bench: Workbench, remote: TestServer) {
  await bench.open();
  await bench.sql(`CALL system.register_table('db.rides', '${remote.url}')`);
  const stalled = new Promise<void>((resolve) => {
    remote.intercept = (request) => request.url!.endsWith('.parquet') && (resolve(), true);
  });
  await bench.write(QUERY);
  await bench.button('Run').click();
  await stalled;
  remote.intercept = undefined;
}

async function crashWorkers(page: Page, name: string) {
  let crashed = 0;
  for (const worker of page.workers()) {
    if ((await worker.evaluate(() => self.name).catch(() => '')) !== name) continue;
    const closed = new Promise((resolve) => worker.once('close', resolve));
    await worker.evaluate((message) => void setTimeout(() => reportError(new Error(message))), PLANNED_CRASH);
    await closed;
    crashed++;
  }
  expect(crashed).toBeGreaterThan(0);
}

test('a query shows its progress and can be cancelled', async ({ bench, page, remote }) => {
  await startStalledQuery(bench, remote);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(bench.status).toContainText(/Running….*of \d+ files/s);
  await bench.button('Cancel').click();
  await expect(bench.status).toContainText('Cancelled');
  await bench.run(QUERY);
  await bench.expectRows([['99']]);
});

test('a query that only computes can be cancelled too', async ({ bench, page }) => {
  await bench.open();
  await bench.write('SELECT sum(hash(id)) FROM range(100000000000)');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(bench.status).toContainText(/Running….*\d\.\d s/s);
  await page.keyboard.press('Escape');
  await expect(bench.status).toContainText('Cancelled');
  await bench.run('SELECT sum(id) FROM range(5)');
  await bench.expectRows([['10']]);
});

test('the session works after its worker crashes in the middle of a query', async ({ bench, page, remote }) => {
  await startStalledQuery(bench, remote);
  await crashWorkers(page, 'bergy-session');
  await expect(bench.result.getByRole('alert')).toContainText('A worker stopped');
  await bench.run(QUERY);
  await bench.expectRows([['99']]);
});

test('the session works after the workers that decode crash', async ({ bench, page }) => {
  await bench.open();
  await expect(bench.grid).toBeVisible();
  await crashWorkers(page, 'bergy-tasks');
  await bench.run('SELECT max(trip_id) FROM samples.trips WHERE trip_id < 100');
  await bench.expectRows([['99']]);
});

test('tables survive a reload in a browser that refuses OPFS, and its gaining OPFS later', async ({
  bench,
  page,
  site,
}) => {
  // Init scripts do not reach workers, so every script is served with the refusal in front.
  const refusal = `if (!self.document) navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'SecurityError'));`;
  site.intercept = (request, response) => {
    if (!request.url!.endsWith('.js')) return false;
    response.writeHead(200, { 'Content-Type': 'text/javascript' });
    response.end(refusal + readFileSync(path.join(DIST, request.url!), 'utf8'));
    return true;
  };
  await bench.open();
  await bench.sql('CREATE TABLE db.kept (id INT) USING iceberg; INSERT INTO db.kept VALUES (7)');
  await page.reload();
  await bench.treeItem('kept').click();
  await bench.expectRows([['7']]);
  const inOpfs = () => page.evaluate(async () => Array.fromAsync((await navigator.storage.getDirectory()).keys()));
  expect(await inOpfs()).toEqual([]);

  site.intercept = undefined;
  await page.reload();
  expect(await bench.sql('INSERT INTO kept VALUES (8); SELECT * FROM kept ORDER BY id')).toEqual([[7], [8]]);
  expect(await inOpfs()).toEqual(['bergy']);
  const [[first]] = await bench.sql('SELECT manifest_list FROM kept.snapshots ORDER BY committed_at');
  const inIndexedDb = () =>
    page.evaluate(async () => {
      const result = (request: IDBRequest) =>
        new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
      return result(
        (await result(indexedDB.open('bergy-files'))).transaction('files').objectStore('files').getAllKeys(),
      );
    });
  expect(await inIndexedDb()).toContain(first);
  await bench.sql('DROP TABLE kept PURGE');
  expect(await inIndexedDb()).not.toContain(first);
});

test('the workbench works where localStorage is blocked', async ({ bench, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('', 'SecurityError');
      },
    });
  });
  await bench.open();
  await bench.run('SELECT 5');
  await bench.expectRows([['5']]);
  await expect(bench.history).toHaveText([/SELECT 5/]);
});

test('the workbench starts afresh when what it saved is damaged', async ({ bench, page }) => {
  await page.addInitScript(() => {
    localStorage.setItem('bergy.ui.tabs.v1', '{"active":0,"tabs":[null]}');
    localStorage.setItem('bergy.ui.history.v1', '[{"sql":');
    localStorage.setItem('bergy.ui.layout.v1', '7');
  });
  await bench.open();
  await expect(bench.editor).toContainText('samples.trips');
  await expect(bench.grid).toBeVisible();
});
