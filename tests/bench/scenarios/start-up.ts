import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST } from '../../e2e/support/servers';
import { repeat, times, type Scenario } from '../support/figures';
import { inNewTab } from '../support/tab';

const gzippedKb = (files: string[]) =>
  [...new Set(files)].reduce((sum, file) => sum + gzipSync(readFileSync(path.join(DIST, file))).length, 0) / 1000;

export const startUp: Scenario = async function* () {
  const runs = await repeat(5, () =>
    inNewTab(async ({ bench: { page }, site }) => {
      await page.addInitScript(`new MutationObserver(() => {
        if (document.querySelector('[role=gridcell]')) window.firstResult ??= performance.now();
      }).observe(document, { childList: true, subtree: true })`);
      await page.goto(site.url);
      const ms: number = await (await page.waitForFunction(() => (window as any).firstResult)).jsonValue();
      return { ms, files: site.requests.map((url) => url.slice(site.url.length) || 'index.html') };
    }),
  );
  yield times(
    'first visit, from navigation to the first result on screen',
    runs.map((run) => run.ms),
  );

  // The page paints once the scripts that index.html names have run. All others load on demand.
  const named = readFileSync(path.join(DIST, 'index.html'), 'utf8').matchAll(/(?:src|href)="([^"]+\.js)"/g);
  yield {
    label: 'JavaScript for the first paint, gzipped',
    value: gzippedKb([...named].map(([, file]) => file)),
    unit: 'KB',
    atMost: 300,
  };
  const { files } = runs[0];
  yield {
    label: 'all downloads for the first result but the codec, gzipped',
    value: gzippedKb(files.filter((file) => !file.endsWith('.wasm'))),
    unit: 'KB',
    atMost: 2000,
  };
  yield {
    label: 'the codec that it needs, gzipped',
    value: gzippedKb(files.filter((file) => file.endsWith('.wasm'))),
    unit: 'KB',
  };
};
