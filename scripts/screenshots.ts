// Writes the documentation's screenshots from the built site: dist/, or the folder that BERGY_DIST names.
import type { AddressInfo } from 'node:net';
import { chromium, type Locator, type Page } from 'playwright-core';
import { HOST, serveFolder } from '../src/cli/server';
import { BROWSER_ARGS, findBrowser } from './browser';

function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole('button', { name, exact: true }).first();
}

/** Waits for what the picture is of. */
async function save(page: Page, name: string, shown: Locator): Promise<void> {
  await shown.first().waitFor();
  await page.mouse.move(0, 0);
  // The graph draws its edges a frame after its nodes.
  await page.waitForTimeout(500);
  await page.screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' });
}

function finished(page: Page): Promise<void> {
  return page
    .getByRole('status')
    .getByText(/\d rows?$/)
    .waitFor();
}

async function workbench(page: Page): Promise<void> {
  for (const example of ['Nested columns and a join', 'Travel back in time', 'Busiest zones in March']) {
    await button(page, 'Examples').click();
    await page.getByRole('dialog').getByRole('button', { name: example }).click();
    await finished(page);
  }
  await page.getByRole('treeitem', { name: 'orders' }).press('ArrowRight');
  await page.getByRole('treeitem', { name: 'attributes' }).waitFor();
  await page.getByRole('region', { name: 'Query history' }).getByRole('listitem').nth(2).waitFor();
  await page.getByRole('heading', { name: 'Bergy' }).click();
  await save(page, 'workbench', button(page, /^Data file/));
}

async function inspector(page: Page): Promise<void> {
  const open = (name: string): Promise<void> => page.getByRole('tab', { name, exact: true }).click();
  const view = page.getByRole('region', { name: 'Inspector' });
  const dialog = page.getByRole('dialog');

  await button(page, /^Data file/).waitFor();
  await open('Plan');
  await save(page, 'plan', page.getByRole('list', { name: 'Funnel' }));
  await button(page, 'Inspect').click();
  await save(page, 'overview', view.getByRole('region', { name: 'Writers' }));
  await open('History');
  await view.getByRole('option', { name: 'airport_fee' }).click();
  await button(view, 'Actions').click();
  await save(page, 'history', page.getByRole('menu'));
  await page.getByRole('menuitem', { name: 'Compare with its parent' }).click();
  await save(page, 'diff', view.getByRole('table', { name: 'Changed rows' }));
  await button(view, 'Back to current').click();
  await open('Health');
  await save(page, 'health', view.getByRole('region', { name: 'Findings' }));
  await open('Storage');
  await button(view, 'Verify').click();
  await save(page, 'storage', view.getByText('No problem'));

  await page.getByRole('treeitem', { name: 'orders' }).click();
  await open('Layers');
  await save(page, 'layers', view.locator('path.applies'));
  await open('Data');
  await view.getByLabel('Deleted rows too').check();
  await view.getByLabel('Where').fill(`status = 'returned'`);
  await button(view, 'Find rows').click();
  await view.getByRole('row', { name: 'deleted' }).getByRole('button').first().click();
  await dialog.getByText('Kept alive').waitFor();
  await save(page, 'file-viewer', dialog.getByText('Deleted by'));
  await page.keyboard.press('Escape');
  await button(page, 'Query').click();
  await button(page, 'Storage').click();
  await save(page, 'warehouse', dialog.getByRole('table'));
}

async function lesson(page: Page): Promise<void> {
  await page.goto(new URL('?lesson=class&step=8', page.url()).href);
  await button(page, '1').click();
  await button(page, 'Run').click();
  await save(page, 'lesson', page.getByRole('list', { name: 'Why files were skipped' }));

  await page.goto(new URL('?lesson=acid&step=5', page.url()).href);
  await page.getByRole('region', { name: 'Catalog' }).waitFor();
  await page.keyboard.type('raaabbbabbbr');
  await save(page, 'race', page.getByText('Rows of v'));
}

const server = await serveFolder(process.env.BERGY_DIST ?? 'dist', 0);
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...BROWSER_ARGS] });
try {
  for (const [take, options] of [
    [workbench, { viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 }],
    [inspector, { viewport: { width: 1280, height: 720 } }],
    [lesson, { viewport: { width: 1280, height: 720 } }],
  ] as const) {
    const page = await browser.newPage(options);
    await page.goto(`http://${HOST}:${(server.address() as AddressInfo).port}/`);
    await finished(page);
    await take(page);
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
