import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';

/** A page as a user works it: by clicks and keys on what it says. */
export class Tab {
  constructor(readonly page: Page) {}

  /** The text of each match. */
  texts(selector: string) {
    return this.page.$$eval(selector, (all) => all.map((each) => (each as HTMLElement).innerText.trim()));
  }

  async shows(selector: string, text: string | RegExp) {
    await expect.poll(async () => (await this.texts(selector)).join('\n')).toMatch(text);
  }

  click(role: string, name: string) {
    return this.page.locator(`::-p-aria([name="${name}"][role="${role}"])`).click();
  }

  /** Replaces the editor's text, and presses Run. */
  async run(sql: string) {
    const { keyboard } = this.page;
    const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
    await this.page.locator('.cm-content').click();
    await keyboard.down(modifier);
    await keyboard.press('a');
    await keyboard.up(modifier);
    await keyboard.type(sql);
    await this.click('button', 'Run');
  }

  async showsRows(rows: string[][]) {
    await expect.poll(() => this.texts('[role=gridcell]')).toEqual(rows.flat());
  }

  /** Runs statements through `window.bergy`. */
  sql(text: string): Promise<any[][]> {
    return this.page.evaluate(async (text) => (await (window as any).bergy.sql(text)).rows, text);
  }
}
