import type { Browser, Locator, Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packLink, unpackLink } from '../../src/ui/share/link';
import { expectNoSeriousViolation } from './support/axe';
import { Inspector } from './support/inspector';
import { LessonPage, LESSONS } from './support/lessons';
import { expect, test } from './support/test';
import { Workbench } from './support/workbench';

const banner = (page: Page) => page.getByRole('complementary', { name: 'Shared link' });
const contentOf = (link: string) => unpackLink(link.split('#share=')[1]);

async function share(bench: Workbench) {
  await bench.button('Share').click();
  return bench.dialog.getByRole('textbox', { name: 'Link' }).inputValue();
}

/** Someone else's browser. It closes with the test. */
const others: Page[] = [];
async function receive(browser: Browser, link: string) {
  const page = await (await browser.newContext()).newPage();
  others.push(page);
  await page.goto(link);
  return new LessonPage(page, link);
}
test.afterEach(() => Promise.all(others.splice(0).map((page) => page.context().close())));

test('a link shows a remote table at the same metadata file, view and snapshot, once its host is allowed', async ({
  bench,
  page,
  remote,
  browser,
}) => {
  await bench.open();
  await bench.sql(
    `CREATE NAMESPACE lake; CALL system.register_table('lake.rides', '${remote.url}', map('s3://old', '${remote.url}'))`,
  );
  const [[count]] = await bench.sql('SELECT count(*) FROM lake.rides');
  await bench.run('SELECT count(*) FROM lake.rides');
  await expect(bench.panel).toContainText('rides');
  const rows = await bench.grid.getByRole('gridcell').allInnerTexts();
  const inspector = new Inspector(page);
  await inspector.open('History');
  await inspector.view.getByRole('option').last().click();
  await expect(page.getByText('At S1')).toBeVisible();
  const link = await share(bench);
  await expect(bench.dialog).toContainText(/metadata_file => '[^']+\.metadata\.json',\s+path_map => map\('s3:\/\/old'/);
  await expect(bench.dialog).not.toContainText('will not have');
  await expectNoSeriousViolation(page);
  await page.goto('about:blank');

  remote.requests.length = 0;
  const other = await receive(browser, link);
  await expect(other.dialog).toContainText('register_table');
  await other.button('Do not allow').click();
  await expect(other.result.getByRole('alert')).toContainText('ACCESS_DENIED');
  await other.page.reload();
  await other.button('Allow').waitFor();
  expect(remote.requests).toEqual([]);
  await other.button('Allow').click();
  await expect(other.page.getByText('At S1')).toBeVisible();
  await expect(other.page.getByRole('tab', { name: 'History', selected: true })).toBeVisible();
  await expect(banner(other.page)).toContainText('A scratch copy');
  await expectNoSeriousViolation(other.page);
  await new Inspector(other.page).mode('Query');
  await other.expectRows([rows]);
  expect(await other.sql('SELECT count(*) FROM lake.rides')).toEqual([[count]]);
});

test("a link leaves the receiver's tables, tabs and history alone, in an open tab and in a new one", async ({
  bench,
  page,
  remote,
  site,
}) => {
  await bench.open();
  await bench.sql('CREATE TABLE mine AS SELECT 7 AS n; CREATE TEMPORARY VIEW kept AS SELECT 1');
  await bench.run('SELECT n FROM mine');
  await bench.expectRows([['7']]);
  const sql =
    'DROP TABLE IF EXISTS mine PURGE; DROP TABLE samples.trips PURGE; CREATE TABLE theirs AS SELECT 8; SELECT * FROM theirs';
  const hash = `#share=${await packLink({ sql })}`;

  await page.evaluate((hash) => (location.hash = hash), hash);
  await bench.expectRows([['8']]);
  await expect(bench.treeItem('mine')).toHaveCount(0);
  await bench.button('Back to my workbench').click();
  await bench.expectRows([['7']]);
  expect(await bench.sql('SELECT * FROM kept')).toEqual([[1]]);

  await page.goto(`${site.url}?table=${remote.url}${hash}`);
  await bench.expectRows([['8']]);
  await page.evaluate((hash) => (location.hash = hash), hash.slice(0, -9));
  await expect(page.getByRole('alert')).toContainText('CORRUPT');
  await expectNoSeriousViolation(page);
  await bench.button('Back to my workbench').click();
  await expect(bench.editor).toHaveText('SELECT n FROM mine');
  await expect(bench.history.filter({ hasText: 'theirs' })).toHaveCount(0);
  expect((await bench.sql('SHOW TABLES')).map(([, name]) => name)).toEqual(['mine']);
  expect(await bench.sql('SELECT n, (SELECT count(*) > 0 FROM samples.trips) FROM mine')).toEqual([[7, true]]);
  expect(remote.requests).toEqual([]);
});

test('a link has no secret, names what it cannot bring, and becomes a file when it is long', async ({
  bench,
  page,
  remote,
}, info) => {
  await bench.open();
  await bench.sql(`CREATE TABLE mine (n INT); CALL system.register_table('rides', '${remote.url}?token=hunter2')`);
  await bench.write(
    `CREATE CATALOG c WITH ('type' = 'rest', 'token' = 'hunter2');\nSELECT * FROM rides, mine, samples.trips`,
  );
  const content = JSON.stringify(await contentOf(await share(bench)));
  expect(content).toContain('register_table');
  expect(content).not.toContain('hunter2');
  await expect(bench.dialog.getByText('will not have')).toHaveText(/db\.mine/);
  await expect(bench.dialog).toContainText('db.rides was opened with a token');
  await expect(bench.dialog).toContainText('Secrets were left out');
  await page.keyboard.press('Escape');

  const noise = Array.from({ length: 900 }, (_, n) => Math.sin(n).toString(36)).join('');
  await bench.write(`SELECT length('${noise}') > 0`);
  await share(bench);
  const [file] = await Promise.all([page.waitForEvent('download'), bench.button('Save it as a file').click()]);
  await file.saveAs(info.outputPath('link.html'));
  await page.goto(pathToFileURL(info.outputPath('link.html')).href, { waitUntil: 'commit' });
  await expect(banner(page)).toBeVisible();
  await bench.expectRows([['true']]);
});

test("a lesson's link has the step and the student's moves, and keeps no progress", async ({ page, site, browser }) => {
  const lesson = new LessonPage(page, site.url);
  await lesson.start('time-travel', LESSONS.find(({ id }) => id === 'time-travel')!.lesson.steps.length);
  await lesson.tryAnswer('One way');
  await expect(lesson.solved).toBeVisible();
  const other = await receive(browser, await share(lesson));
  await expect(other.solved).toBeVisible();
  await other.settled();
  await page.keyboard.press('Escape');
  await expect(other.layer('Snapshots')).toHaveText(await lesson.layer('Snapshots').allTextContents());
  expect(await other.page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test('the frame shows the editor, the result and the picture, and starts no offline download', async ({
  bench,
  page,
  site,
  remote,
  browser,
}) => {
  await bench.open();
  await expect(bench.grid).toBeVisible();
  const first = await bench.grid.getByRole('gridcell').first().innerText();
  const link = await share(bench);
  const snippet = await bench.dialog.getByRole('textbox', { name: 'Frame' }).inputValue();
  await page.goto('about:blank');

  remote.intercept = (_, response) =>
    !!response
      .setHeader('Content-Type', 'text/html')
      .end(`<html lang="en"><title>A blog</title><div style="width: 800px">${snippet}</div>`);
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  site.requests.length = 0;
  const blog = await context.newPage();
  await blog.goto(remote.url);
  const frame = blog.frameLocator('iframe');
  await expect(frame.getByRole('gridcell').first()).toHaveText(first);
  await expect(frame.getByRole('textbox', { name: 'SQL editor' })).toContainText('samples.trips');
  await expect(frame.getByRole('button', { name: /^Manifest list/ }).first()).toBeVisible();
  await expect(frame.getByRole('link', { name: 'Open the full page' })).toHaveAttribute('href', link);
  await expectNoSeriousViolation(blog);
  // A page that means to save a copy takes its release's lock at once, long before the download.
  const { held } = await frame.locator('body').evaluate(() => navigator.locks.query());
  expect(held).toEqual([]);
  expect(site.requests.filter((url) => url.endsWith('/offline.js'))).toEqual([]);
  await context.close();
});

test('presenter mode enlarges the type and hides the side panels', async ({ bench, page, site }) => {
  const size = (of: Locator) => of.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  await bench.open();
  const cell = bench.grid.getByRole('gridcell').first();
  const usual = await size(cell);
  await bench.button('Presenter mode').click();
  await expect(bench.panel).toHaveCount(0);
  await expect(page.getByRole('tree')).toHaveCount(0);
  expect(await size(cell)).toBe(usual * 1.25);
  await expect(page).toHaveURL(/\?present/);
  await expectNoSeriousViolation(page);
  await bench.button('Presenter mode').click();
  await expect(bench.panel).toBeVisible();

  const lesson = new LessonPage(page, site.url);
  await page.goto(`${site.url}?lesson=class&step=4&present`);
  await lesson.settled();
  await expect(lesson.transcript).toHaveCount(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(1280);
  await bench.button('Presenter mode').click();
  await expect(lesson.transcript).toBeVisible();
});

test('each graph is saved as plain SVG, and as a PNG of it', async ({ bench, page, site }) => {
  async function expectPicture(within: Locator, name: string, words: string[]) {
    const save = async (format: string) => {
      const button = within.getByRole('button', { name: `Save as ${format}` });
      const [file] = await Promise.all([page.waitForEvent('download'), button.click()]);
      expect(file.suggestedFilename()).toMatch(new RegExp(`${name}\\.${format.toLowerCase()}$`));
      return readFileSync(await file.path());
    };
    const [svg, png] = [String(await save('SVG')), await save('PNG')];
    expect(svg).not.toMatch(/foreignObject|var\(|color-mix|oklab|NaN|<style/);
    const { width, texts, colours } = await page.evaluate(
      async ([svg, png]) => {
        const root = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
        const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (char) => char.charCodeAt(0))]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
        canvas.drawImage(image, 0, 0);
        return {
          width: Number(root.getAttribute('width')),
          texts: Array.from(root.querySelectorAll('text'), ({ textContent }) => textContent).join('\n'),
          colours: new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer)).size,
        };
      },
      [svg, png.toString('base64')],
    );
    for (const word of words) expect(texts).toContain(word);
    expect(png.readUInt32BE(16)).toBe(2 * width);
    expect(colours).toBeGreaterThan(50);
  }

  await bench.open();
  await expect(bench.grid).toBeVisible();
  await bench.result.getByRole('tab', { name: 'Chart' }).click();
  await bench.result.getByRole('img', { name: 'by pickup_zone' }).locator('svg').waitFor();
  await expectPicture(bench.result, 'chart', ['Old Town', 'revenue']);

  const inspector = new Inspector(page);
  await inspector.open('Layers');
  await inspector.view.getByRole('list', { name: 'Manifests' }).waitFor();
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
  await expectPicture(inspector.view, 'trips-layers', ['MANIFESTS']);
  await inspector.open('History');
  await inspector.view.getByRole('option').first().waitFor();
  await expectPicture(inspector.view, 'trips-history', ['S1 append', 'main']);

  const lesson = new LessonPage(page, site.url);
  await lesson.start('class', 4);
  await expectPicture(lesson.picture, 'layers', ['Manifest lists', 'S1']);
});
