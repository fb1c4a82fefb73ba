import { expect, type Locator, type Page } from '@playwright/test';

/** The workbench as a user finds things on it: by role and name. */
export class Workbench {
  readonly editor: Locator;
  readonly scripts: Locator;
  readonly result: Locator;
  readonly grid: Locator;
  readonly status: Locator;
  readonly history: Locator;
  readonly panel: Locator;
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.editor = page.getByRole('textbox', { name: 'SQL editor' });
    this.scripts = page.getByRole('tablist', { name: 'Scripts' });
    this.result = page.getByRole('region', { name: 'Result' });
    this.grid = page.getByRole('grid');
    this.status = page.getByRole('group', { name: 'Status' });
    this.history = page.getByRole('region', { name: 'Query history' }).getByRole('listitem');
    this.panel = page.getByRole('complementary', { name: 'Table' });
    this.dialog = page.getByRole('dialog');
  }

  async open(search = '') {
    await this.page.goto(this.url + search);
    await this.treeItem('db').waitFor();
  }

  /** Opens with an empty editor. The starter query would run beside the test, and load codecs at a moment of its own. */
  async openBlank() {
    const tabs = { active: 0, tabs: [{ title: 'Query 1', text: '' }] };
    await this.page.addInitScript((saved) => localStorage.setItem('bergy.ui.tabs.v1', saved), JSON.stringify(tabs));
    await this.open();
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  treeItem(name: string) {
    return this.page.getByRole('treeitem').filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** Replaces the editor's text, as a paste would. */
  async write(sql: string) {
    await this.editor.click({ position: { x: 4, y: 4 } });
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(sql);
  }

  async run(sql: string) {
    await this.write(sql);
    await this.button('Run').click();
    await this.button('Run').waitFor();
  }

  /** Turns to one of the result's tabs. */
  async resultView(name: 'Rows' | 'Plan' | 'Changes' | 'Requests') {
    await this.result.getByRole('tab', { name }).click();
    return this.result.getByRole('tabpanel', { name });
  }

  async expectRows(rows: string[][]) {
    await expect(this.grid.getByRole('gridcell')).toHaveText(rows.flat());
    await expect(this.grid).toHaveAttribute('aria-rowcount', String(rows.length + 1));
  }

  /** Runs a statement through `window.bergy`. */
  sql(text: string): Promise<any[][]> {
    return this.page.evaluate(async (text) => (await (window as any).bergy.sql(text)).rows, text);
  }

  /** The code of the error that a statement fails with, if it does. */
  codeOf(text: string): Promise<string | undefined> {
    return this.page.evaluate(
      (text) =>
        (window as any).bergy.sql(text).then(
          () => undefined,
          ({ code }: any) => code,
        ),
      text,
    );
  }

  /** Restores a backup through the Storage dialog, which stays open. */
  async restore(zip: Parameters<Locator['setInputFiles']>[0]) {
    await this.button('Storage').click();
    await this.page.getByLabel('Backup to restore').setInputFiles(zip);
    await this.button('Restore').click();
    await expect(this.dialog.getByRole('status')).toContainText(/^Restored/);
  }

  activeCell() {
    return this.grid.evaluate(
      (grid) => document.getElementById(grid.getAttribute('aria-activedescendant')!)?.innerText,
    );
  }
}
