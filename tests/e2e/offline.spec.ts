import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildOffline } from '../../scripts/build-offline';
import { DEMO_TABLE_PATH } from '../../src/lessons/starter';
import { Inspector } from './support/inspector';
import { LessonPage, LESSONS } from './support/lessons';
import { DIST, serve } from './support/servers';
import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

test.use({ serviceWorkers: 'allow' });

const JOIN = 'SELECT count(*) > 0 FROM samples.orders JOIN samples.customers USING (customer_id)';
const isSaved = (bench: Workbench) => expect(bench.page.getByText('Works offline')).toBeVisible({ timeout: 90_000 });

test('with the server stopped, a reload still runs a join and a lesson', async ({ bench, page, site }) => {
  let resultCameFirst: Promise<boolean> | undefined;
  site.intercept = ({ url }) => {
    if (url === '/offline.js') resultCameFirst ??= bench.status.getByText(/\d+ rows?/).isVisible();
    return false;
  };
  await bench.open();
  await isSaved(bench);
  expect(await resultCameFirst).toBe(true);
  const { installabilityErrors } = await (
    await page.context().newCDPSession(page)
  ).send('Page.getInstallabilityErrors');
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual([]);
  site.close();

  // The tab of the first visit loads the ORC writer only now.
  expect(await bench.sql('CREATE TABLE o STORED AS ORC AS SELECT 7 AS n; SELECT n FROM o')).toEqual([[7]]);
  await page.reload();
  await isSaved(bench);
  await bench.run(JOIN);
  await bench.expectRows([['true']]);
  const demo = `CALL system.register_table('demo', '${site.url}${DEMO_TABLE_PATH}')`;
  expect(await bench.sql(`${demo}; SELECT count(*) > 0 FROM (SELECT DISTINCT * FROM demo)`)).toEqual([[true]]);

  const lesson = new LessonPage(page, site.url);
  const { id, lesson: text } = LESSONS.find((each) => each.id === 'time-travel')!;
  await lesson.start(id, text.steps.length);
  await lesson.tryAnswer('One way');
  await expect(lesson.solved).toBeVisible();
});

/** Gives every script and style another name, as a change to the code would. */
async function release(folder: string, mark: string) {
  const assets = readdirSync(path.join(folder, 'assets'));
  const renamed = (name: string) => name.replace(/(\.\w+)$/, `${mark}$1`);
  const mention = new RegExp(assets.map((name) => name.replaceAll('.', '\\.')).join('|'), 'g');
  for (const file of ['index.html', ...assets.map((name) => `assets/${name}`)].map((each) => path.join(folder, each))) {
    if (!file.endsWith('.wasm')) writeFileSync(file, readFileSync(file, 'utf8').replace(mention, renamed));
    if (!file.endsWith('.html')) renameSync(file, renamed(file));
  }
  await buildOffline(folder);
}

test('a new release comes with the next load, and leaves an open tab working', async ({ context }, info) => {
  const folder = info.outputPath('site');
  cpSync(DIST, folder, { recursive: true });
  const site = await serve(folder);
  const open = async () => {
    const bench = new Workbench(await context.newPage(), site.url);
    await bench.open();
    await isSaved(bench);
    return bench;
  };
  const kept = ({ page }: Workbench) =>
    page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith('bergy-site')).length);
  try {
    const old = await open();
    await release(folder, 'b');
    const next = await open();
    await expect(next.page.locator('script[type="module"]')).toHaveAttribute('src', /b\.js$/);

    await old.page.bringToFront();
    const inspector = new Inspector(old.page);
    await inspector.open('Health');
    await expect(inspector.button('Verify')).toBeVisible();
    expect(await kept(old)).toBe(2);

    await Promise.all([old.page.close(), next.page.close()]);
    await release(folder, 'c');
    const last = await open();
    await expect.poll(() => kept(last)).toBe(1);
  } finally {
    site.close();
  }
});
