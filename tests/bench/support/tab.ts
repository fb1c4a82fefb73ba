import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DIST, serve } from '../../e2e/support/servers';
import { Workbench } from '../../e2e/support/workbench';
import { launchInProfile } from './browser';
import { peakMemory, processes, residentMemory } from './memory';

/** A blank tab in a new persistent profile. A private one would keep its storage in memory. */
export async function newTab() {
  const site = await serve(DIST);
  const profile = await mkdtemp(path.join(tmpdir(), 'bergy-bench-'));
  const browser = await launchInProfile(profile);
  const bench = new Workbench(browser.page, site.url);

  /** Runs statements through `window.bergy`, timed inside the page. */
  const sql = (text: string): Promise<{ ms: number; rows: any[][]; stats: any }> =>
    bench.page.evaluate(async (text) => {
      const start = performance.now();
      const result = await (window as any).bergy.sql(text);
      return { ...result, ms: performance.now() - start };
    }, text);

  const renderers = () => processes(({ command }) => command.includes('--type=renderer') && command.includes(profile));

  /** How far the renderers' memory rose above `idle`, or else above its level before the work, in MiB. */
  const rendererPeak = async (work: () => Promise<unknown>, idle?: number) => peakMemory(await renderers(), work, idle);

  return {
    bench,
    site,

    /** Opens the site, and waits for the result that a first visit shows. */
    async start() {
      await bench.page.goto(site.url);
      await bench.grid.getByRole('gridcell').first().waitFor();
    },

    sql,
    peakMemory: rendererPeak,
    residentMemory: async () => residentMemory(await renderers()),

    /** Their whole size once every thread has collected its garbage, which a deterministic memory dump makes them do. */
    async settledMemory() {
      const chromium = bench.page.context().browser()!;
      const devTools = await chromium.newBrowserCDPSession();
      await chromium.startTracing(bench.page, { categories: ['disabled-by-default-memory-infra'] });
      await devTools.send('Tracing.requestMemoryDump', { levelOfDetail: 'detailed', deterministic: true });
      await chromium.stopTracing();
      return residentMemory(await renderers());
    },

    /** The same as `sql`, with the memory that it took. */
    async measure(text: string) {
      let outcome!: Awaited<ReturnType<typeof sql>>;
      const memory = await rendererPeak(async () => (outcome = await sql(text)));
      return { ...outcome, memory };
    },

    async close() {
      await browser.close();
      site.close();
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Tab = Awaited<ReturnType<typeof newTab>>;

export async function inNewTab<T>(use: (tab: Tab) => Promise<T>) {
  const tab = await newTab();
  return use(tab).finally(() => tab.close());
}
