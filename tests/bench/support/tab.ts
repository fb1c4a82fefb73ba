import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { BROWSER_ARGS, findBrowser } from '../../../scripts/browser';
import { DIST, serve } from '../../e2e/support/servers';
import { Workbench } from '../../e2e/support/workbench';

const SAMPLE_EVERY_MS = 100;

/** The summed resident size of the renderer processes that use a profile, in MiB. */
function rendererMemory(profile: string) {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'rss=,args='], { encoding: 'utf8' }).split('\n');
  const renderers = lines.filter((line) => line.includes('--type=renderer') && line.includes(profile));
  if (renderers.length === 0) throw new Error('Found no renderer process to measure.');
  return renderers.reduce((sum, line) => sum + parseInt(line), 0) / 1024;
}

/** A blank tab in a new persistent profile. A private one would keep its storage in memory. */
export async function newTab() {
  const site = await serve(DIST);
  const profile = await mkdtemp(path.join(tmpdir(), 'bergy-bench-'));
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findBrowser(),
    args: [...BROWSER_ARGS],
  });
  const bench = new Workbench(context.pages()[0], site.url);
  return {
    bench,
    site,

    /** Opens the site, and waits for the result that a first visit shows. */
    async start() {
      await bench.page.goto(site.url);
      await bench.grid.getByRole('gridcell').first().waitFor();
    },

    /** Runs a statement through `window.bergy`, timed inside the page. */
    sql: (text: string): Promise<{ ms: number; rows: any[][]; stats: any }> =>
      bench.page.evaluate(async (text) => {
        const start = performance.now();
        const result = await (window as any).bergy.sql(text);
        return { ...result, ms: performance.now() - start };
      }, text),

    /** How far memory rose above its level before the work, in MiB. */
    async peakMemory(work: () => Promise<unknown>) {
      const idle = rendererMemory(profile);
      let peak = idle;
      const sampler = setInterval(() => (peak = Math.max(peak, rendererMemory(profile))), SAMPLE_EVERY_MS);
      await work().finally(() => clearInterval(sampler));
      return peak - idle;
    },

    async close() {
      await context.close();
      site.close();
      await rm(profile, { recursive: true, force: true });
    },
  };
}

export type Tab = Awaited<ReturnType<typeof newTab>>;

export async function inNewTab<T>(use: (tab: Tab) => Promise<T>) {
  const tab = await newTab();
  return use(tab).finally(() => tab.close());
}
