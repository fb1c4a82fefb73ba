import path from 'node:path';
import type { Browser } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test as base } from 'vitest';
import { DEMO_TABLE_PATH } from '../../src/lessons/starter';
import { packLink } from '../../src/ui/share/link';
import { DIST, serve, type TestServer } from '../e2e/support/servers';
import { launchFirefox } from './launch';
import { Tab } from './tab';

const STATUS = '[role=group][aria-label=Status]';

let browser: Browser;
beforeAll(async () => void (browser = await launchFirefox()));
afterAll(() => browser?.close());

// Each test has a port, and so a warehouse, of its own.
const test = base.extend<{ site: TestServer; tab: Tab }>({
  async site({ onTestFinished }, use) {
    const site = await serve(DIST, { base: '/some/where/' });
    onTestFinished(() => site.close());
    await use(site);
  },
  async tab({ site }, use) {
    const page = await browser.newPage();
    const uncaught: unknown[] = [];
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => uncaught.push(error));
    await page.goto(site.url);
    const tab = new Tab(page);
    await tab.shows(STATUS, /\d+ rows/);
    await use(tab);
    await page.close();
    expect(uncaught).toEqual([]);
  },
});

test('a remote table is opened and queried, and what is written outlives a reload', async ({ tab, onTestFinished }) => {
  const remote = await serve(path.join(DIST, DEMO_TABLE_PATH), { base: '/lake/rides/', cors: true });
  onTestFinished(() => remote.close());

  await tab.click('button', 'Open table…');
  await tab.page.locator('dialog input').click();
  await tab.page.keyboard.type(remote.url);
  await tab.click('button', 'Open');
  await tab.shows(STATUS, /1,000 rows\s+\d+ of \d+ files/);
  await tab.run('SELECT count(*), max(trip_id) FROM rides WHERE trip_id <= 10');
  await tab.showsRows([['10', '10']]);
  expect(remote.requests.join()).toContain('.parquet');

  await tab.run('CREATE TABLE mine PARTITIONED BY (bucket(2, id)) AS SELECT trip_id id FROM rides WHERE trip_id <= 3');
  await tab.shows('[role=treeitem]', 'mine');
  await tab.sql(`MERGE INTO mine USING (VALUES (2), (9007199254740993)) s(id) ON mine.id = s.id
    WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *`);

  await tab.page.reload();
  await tab.shows('[role=treeitem]', 'mine');
  await tab.run('SELECT id, trip_id FROM mine LEFT JOIN rides ON id = trip_id ORDER BY id');
  await tab.showsRows([
    ['1', '1'],
    ['3', '3'],
    ['9007199254740993', 'NULL'],
  ]);
});

test('each file format is written, changed, compacted and expired', async ({ tab }) => {
  for (const format of ['parquet', 'orc', 'avro']) {
    const rows = await tab.sql(`
      CREATE TABLE in_${format} TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read',
        'write.format.default' = '${format}', 'write.${format}.compression-codec' = 'zstd') AS SELECT id FROM range(100);
      DELETE FROM in_${format} WHERE id % 2 = 1;
      OPTIMIZE TABLE in_${format};
      CALL system.expire_snapshots('in_${format}', older_than => TIMESTAMP '2999-01-01 00:00:00');
      SELECT sum(id), (SELECT max(file_format) FROM in_${format}.files) FROM in_${format}`);
    expect(rows).toEqual([['2450', format.toUpperCase()]]);
    expect(await tab.sql(`CALL system.verify_table('in_${format}')`)).toEqual([]);
  }
});

test('a share link and a lesson run in their scratch warehouses', async ({ tab, site }) => {
  await tab.page.goto(`${site.url}?embed#share=${await packLink({ sql: 'SELECT 6 * 7' })}`);
  await tab.showsRows([['42']]);

  await tab.page.goto(`${site.url}?lesson=layers&step=3`);
  await tab.shows('[aria-label=Step][aria-busy=false]', 'A second INSERT');
  await tab.click('button', 'Run without a guess');
  await tab.shows('[aria-label=Picture]', 'S2');
});
