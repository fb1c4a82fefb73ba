// Writes the documentation's screenshots from the built site: dist/, or the folder that BERGY_DIST names.
import type { AddressInfo } from 'node:net';
import { chromium } from 'playwright-core';
import { HOST, serveFolder } from '../src/cli/server';
import { BROWSER_ARGS, findBrowser } from './browser';

const server = await serveFolder(process.env.BERGY_DIST ?? 'dist', 0);
const browser = await chromium.launch({ executablePath: findBrowser(), args: [...BROWSER_ARGS] });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
  const finished = (): Promise<void> =>
    page
      .getByRole('status')
      .getByText(/\d rows?$/)
      .waitFor();
  await page.goto(`http://${HOST}:${(server.address() as AddressInfo).port}/`);
  await finished();

  for (const example of ['Nested columns and a join', 'Travel back in time', 'Busiest zones in March']) {
    await page.getByRole('button', { name: 'Examples' }).click();
    await page.getByRole('dialog').getByRole('button', { name: example }).click();
    await finished();
  }
  await page.getByRole('treeitem', { name: 'orders' }).press('ArrowRight');
  await page.getByRole('treeitem', { name: 'attributes' }).waitFor();
  await page.getByRole('region', { name: 'Query history' }).getByRole('listitem').nth(2).waitFor();
  await page.getByRole('heading', { name: 'Bergy' }).click();
  await page.screenshot({ path: 'docs/images/workbench.png', animations: 'disabled' });
} finally {
  await browser.close();
  server.close();
}
