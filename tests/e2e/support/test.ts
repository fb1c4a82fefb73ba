import { test as base, expect, type BrowserContext } from '@playwright/test';
import path from 'node:path';
import { DEMO_TABLE_PATH } from '../../../src/lessons/starter';
import { DIST, serve, type TestServer } from './servers';
import { Workbench } from './workbench';

/** The message of an error that a test throws on purpose. */
export const PLANNED_CRASH = 'planned crash';

interface Fixtures {
  /** The built site. Every test has it under a sub-path. */
  site: TestServer;
  /** A copy of the demo table on a second origin. Its `url` is the table's root. */
  remote: TestServer;
  bench: Workbench;
  /** What the Content-Security-Policy refused, in any page. A test fails unless it leaves this empty. */
  violations: string[];
}

export const test = base.extend<Fixtures>({
  // Playwright reads a fixture's needs from its first parameter, which must be a pattern.
  // eslint-disable-next-line no-empty-pattern
  async site({}, use) {
    const site = await serve(DIST, { base: '/some/where/' });
    await use(site);
    site.close();
  },

  // eslint-disable-next-line no-empty-pattern
  async remote({}, use) {
    const remote = await serve(path.join(DIST, DEMO_TABLE_PATH), { base: '/lake/rides/', cors: true });
    await use(remote);
    remote.close();
  },

  violations: [
    async ({ browser, context }, use) => {
      const violations: string[] = [];
      const watch = (each: BrowserContext) =>
        each.on('console', (message) => {
          if (/Content.Security.Policy/i.test(message.text())) violations.push(message.text());
        });
      watch(context);
      browser.on('context', watch);
      await use(violations);
      browser.off('context', watch);
      expect(violations).toEqual([]);
    },
    { auto: true },
  ],

  async bench({ page, site }, use) {
    const uncaught: string[] = [];
    page.on('pageerror', ({ message }) => message.includes(PLANNED_CRASH) || uncaught.push(message));
    await use(new Workbench(page, site.url));
    expect(uncaught).toEqual([]);
  },
});

export { expect };
