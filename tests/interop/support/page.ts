import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { launchBrowser } from '../../../scripts/browser';
import { HOST, serveFolder } from '../../../src/cli/server';
import { quoteString } from '../../../src/spec/quote';
import { DIST } from '../../e2e/support/servers';
import { Workbench } from '../../e2e/support/workbench';

/** The built site in Chromium, as `bergy --relay` serves it for these origins, until the test ends. */
export async function openPage(relayed: string[] = []) {
  const site = await serveFolder(DIST, 0, { relayed });
  onTestFinished(() => site.close().closeAllConnections());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(120_000);
  const bench = new Workbench(page, `http://${HOST}:${(site.address() as AddressInfo).port}/`);
  await bench.open();
  return { site, page, bench };
}

export function createCatalog(name: string, properties: Record<string, string>) {
  const pairs = Object.entries(properties).map((pair) => pair.map(quoteString).join(' = '));
  return `CREATE CATALOG ${name} WITH (${pairs.join(', ')})`;
}
