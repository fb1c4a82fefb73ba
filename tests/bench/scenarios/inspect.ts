import { expect } from '@playwright/test';
import { Inspector, watchActivity } from '../../e2e/support/inspector';
import { serve } from '../../e2e/support/servers';
import { timed, type Figure, type Scenario } from '../support/figures';
import { folderOf, writeLongHistory } from '../support/long-history';
import { inNewTab, type Tab } from '../support/tab';

const SNAPSHOTS = 5000;
const FILES = 100_000;

/** The browser reports only tasks of over 50 ms, so 0 means that there was none. */
const WATCH_TASKS = `
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: 'longtask' })`;

const COUNT_NODES = `document.evaluate('count(//node())', document).numberValue`;

async function explore(tab: Tab, url: string, requests: string[]): Promise<Figure[]> {
  const { page } = tab.bench;
  const inspector = new Inspector(page);
  const settled = await watchActivity(page);
  const manifestsRead = () => new Set(requests.filter((url) => /manifest-\d+\.avro$/.test(url))).size;
  const figures: Figure[] = [];
  let nodes = 0;
  const step = async (label: string, work: () => Promise<unknown>) => {
    figures.push({ label, value: await timed(() => work().then(() => settled())), unit: 'ms' });
    nodes = Math.max(nodes, await page.evaluate<number>(COUNT_NODES));
    await expect(page.getByRole('alert')).toHaveCount(0);
  };

  await tab.start();
  await inspector.open('History');
  await tab.sql(`CALL system.register_table('db.long_history', '${url}')`);
  await settled();
  await page.evaluate(WATCH_TASKS);

  const snapshots = inspector.view.getByRole('listbox');
  await step(`the history of ${SNAPSHOTS.toLocaleString('en-US')} snapshots opens`, async () => {
    await tab.bench.treeItem('long_history').click();
    await snapshots.getByText(`S${SNAPSHOTS} append`).waitFor();
  });
  await step('it scrolls to the oldest', async () => {
    await snapshots.press('End');
    await snapshots.getByText('S1 append').waitFor();
  });
  const manifest = inspector.button(/^Files of manifest/).first();
  await step(`the graph of ${FILES.toLocaleString('en-US')} files opens`, async () => {
    await inspector.open('Layers');
    await manifest.waitFor();
  });
  figures.push({ label: 'manifests read so far', value: manifestsRead(), unit: '', atMost: 0 });
  await step('a manifest of 1,000 files expands', async () => {
    await manifest.click();
    await inspector
      .button(/^Partition /)
      .first()
      .waitFor();
  });
  return [
    ...figures,
    { label: 'manifests read by then', value: manifestsRead(), unit: '', atMost: 1 },
    {
      label: 'longest main-thread task (0: none over 50 ms)',
      value: await page.evaluate('longestTask'),
      unit: 'ms',
      atMost: 100,
    },
    { label: 'most DOM nodes, text included', value: nodes, unit: '', atMost: 4999 },
  ];
}

export const inspect: Scenario = async function* () {
  const history = { snapshots: SNAPSHOTS, files: FILES };
  await writeLongHistory(history);
  const server = await serve(folderOf(history), { cors: true });
  const url = `${server.url}metadata/v1.metadata.json`;
  yield* await inNewTab((tab) => explore(tab, url, server.requests)).finally(() => server.close());
};
