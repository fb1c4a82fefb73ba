import type { Locator, Page } from '@playwright/test';

export const VIEWS = ['Overview', 'Layers', 'History', 'Data', 'Diff', 'Health', 'Storage'] as const;

/** The inspector as a user finds things on it. */
export class Inspector {
  readonly view: Locator;
  /** The snapshots in the strip along the bottom. */
  readonly strip: Locator;

  constructor(readonly page: Page) {
    this.view = page.getByRole('region', { name: 'Inspector' }).getByRole('tabpanel');
    this.strip = page.getByRole('region', { name: 'Table history' }).getByRole('option');
  }

  async mode(name: 'Query' | 'Inspect') {
    await this.page.getByRole('group', { name: 'Mode' }).getByRole('button', { name }).click();
  }

  async open(name: (typeof VIEWS)[number]) {
    await this.mode('Inspect');
    await this.page.getByRole('tablist', { name: 'Views', exact: true }).getByRole('tab', { name }).click();
  }

  button(name: string | RegExp) {
    return this.view.getByRole('button', { name, exact: true });
  }

  card(name: string) {
    return this.view.getByRole('region', { name, exact: true });
  }

  /** Chooses one side of the diff, by how its option starts. */
  async compare(side: 'From' | 'To', start: string) {
    const select = this.view.getByRole('combobox', { name: side, exact: true });
    await select.selectOption(await select.getByRole('option', { name: new RegExp(`^${start}\\b`) }).innerText());
  }
}

/** The body rows of the first table with this name, without those of tables nested in it. */
export function rowsOf(within: Locator, table: string) {
  return within.getByRole('table', { name: table }).first().locator('> tbody > tr');
}

/**
 * Call it before the page loads. The function that it gives waits until the session has answered every call,
 * no script is loading, and the page has drawn twice without asking for more.
 */
export async function watchActivity(page: Page) {
  await page.addInitScript(`{
    const calls = (window.unansweredCalls = new Set());
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener('message', ({ data }) => calls.delete(data.id));
      }
      postMessage(message, ...rest) {
        calls.add(message.id);
        super.postMessage(message, ...rest);
      }
    };
  }`);
  const loading = new Set<unknown>();
  page.on('request', (request) => /\.(js|css)$/.test(request.url()) && loading.add(request));
  page.on('requestfinished', (request) => loading.delete(request));
  page.on('requestfailed', (request) => loading.delete(request));
  const isQuiet = `new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(!unansweredCalls.size))))`;

  return async function settled(timeoutMs = 120_000) {
    const deadline = Date.now() + timeoutMs;
    for (let quiet = 0; quiet < 2;) {
      if (Date.now() > deadline) throw new Error(`The page was still busy after ${timeoutMs} ms.`);
      quiet = (await page.evaluate(isQuiet)) && loading.size === 0 ? quiet + 1 : 0;
    }
  };
}
