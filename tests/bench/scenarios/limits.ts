// What it costs to be refused, to run out of memory, to be cancelled, and to come near a limit.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { serve } from '../../e2e/support/servers';
import { GLUTTONS, GROWTHS, NESTINGS, SLOW } from '../../support/sizes';
import { type Scenario, timed } from '../support/figures';
import { inNewTab, type Tab } from '../support/tab';

const MIB = 2 ** 20;
/** Ten, and half as much again for noise and the garbage collector. */
const MOST_GROWTH = 15;

function inStartedTab<T>(work: (tab: Tab) => Promise<T>) {
  return inNewTab(async (tab) => (await tab.start(), work(tab)));
}

async function refusal(tab: Tab, statement: string) {
  let ms = 0;
  const refuse = async () => assert.equal(await tab.bench.codeOf(statement), 'LIMIT', statement.slice(0, 100));
  const memory = await tab.peakMemory(async () => (ms = await timed(refuse)));
  assert.deepEqual((await tab.sql('SELECT count(*) > 0 FROM samples.trips WHERE fare > 10')).rows, [[true]]);
  return { ms, memory };
}

export const limits: Scenario = async function* () {
  const bomb = gzipSync(Buffer.alloc(1024 * MIB, ' '), { level: 1 });
  const server = await serve('public', { cors: true });
  server.intercept = (_, response) => !!response.end(bomb);
  const statements = {
    '17 MiB of SQL': `SELECT 1 ${'+1'.repeat(8.5 * MIB)}`,
    '100,000 levels of nesting': NESTINGS.calls(100_000),
    'a metadata file that unpacks to 1 GiB': `CALL system.register_table('t', '${server.url}v1.gz.metadata.json')`,
  };
  for (const [name, statement] of Object.entries(statements)) {
    const { ms, memory } = await inStartedTab((tab) => refusal(tab, statement));
    yield { label: `refuse ${name}`, value: ms, unit: 'ms', atMost: 3000 };
    yield { label: `refuse ${name}: memory`, value: memory, unit: 'MiB', atMost: 512 };
  }
  server.close();
  for (const [name, statement] of Object.entries(GLUTTONS)) {
    const { ms, memory } = await inStartedTab((tab) => refusal(tab, statement));
    yield { label: `run out of memory in ${name}`, value: ms, unit: 'ms', memory };
  }
};

export const cancel: Scenario = async function* () {
  for (const [name, statement] of Object.entries(SLOW)) {
    const value = await inStartedTab(async ({ bench }) => {
      await bench.write(statement);
      await bench.page.keyboard.press('ControlOrMeta+Enter');
      await expect(bench.status).toContainText('Running…');
      await sleep(1000);
      return timed(async () => {
        await bench.page.keyboard.press('Escape');
        await bench.page.waitForFunction(() =>
          document.querySelector('[aria-label="Status"]')!.textContent.includes('Cancelled'),
        );
      });
    });
    yield { label: `cancel ${name}`, value, unit: 'ms', atMost: 1000 };
  }
};

export const sizes: Scenario = async function* () {
  for (const [name, { large, steps }] of Object.entries(GROWTHS)) {
    const timesAt = (size: number) =>
      inStartedTab(async (tab) => {
        const outcomes = [];
        for (const statement of Object.values(steps(size))) outcomes.push(await tab.sql(statement));
        assert.equal(Number(outcomes.at(-1)!.rows[0][0]), size);
        return outcomes.map(({ ms }) => ms);
      });
    const [usual, tenfold] = [await timesAt(large / 10), await timesAt(large)];
    const label = `${large.toLocaleString('en-US')} ${name}`;
    for (const [i, step] of Object.keys(steps(1)).entries())
      yield { label: `${label}: ${step}`, value: tenfold[i], unit: 'ms' };
    const value = Math.max(...tenfold.map((ms, i) => ms / usual[i]));
    yield { label: `${label}: the steepest step, over a tenth of that size`, value, unit: '×', atMost: MOST_GROWTH };
  }
};
