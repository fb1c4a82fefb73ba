import type { Locator } from '@playwright/test';
import { expectNoSeriousViolation } from './support/axe';
import { expect, test } from './support/test';

async function tabTo(target: Locator, key = 'Tab') {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ bench, page, remote }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await bench.open();
    await bench.treeItem('orders').click();
    await page.keyboard.press('ArrowRight');
    await expect(bench.status).toContainText('1,000 rows');
    await bench.grid.press('End');
    await expectNoSeriousViolation(page);

    await bench.grid.press('Enter');
    await expectNoSeriousViolation(page);
    await page.keyboard.press('Escape');

    await bench.run(`SELECT fair, 'text', 1 FROM samples.trips -- a comment`);
    await expect(bench.history).toHaveCount(2);
    await expectNoSeriousViolation(page);

    await bench.button('New tab').click();
    await page.keyboard.type('SELECT * FROM samples.');
    await expect(page.getByRole('listbox', { name: 'Completions' })).toBeVisible();
    await expectNoSeriousViolation(page);

    await bench.button('Open table…').click();
    await bench.dialog.getByLabel('URL').fill(`${remote.url}nowhere`);
    await bench.button('Map a path').click();
    await bench.button('Open').click();
    await expect(bench.dialog.getByRole('alert')).toBeVisible();
    await expectNoSeriousViolation(page);
  });
}

test('the theme follows the system until it is switched, and is then remembered', async ({ bench, page }) => {
  const root = page.locator('html');
  await page.emulateMedia({ colorScheme: 'dark' });
  await bench.open();
  await expect(root).toHaveCSS('color-scheme', 'dark');
  await bench.button('Switch to the light theme').click();
  await page.reload();
  await expect(root).toHaveCSS('color-scheme', 'light');
  await expect(bench.panel).toHaveCSS('background-color', 'rgb(255, 255, 255)');
});

test('a table is opened, browsed and travelled through by keyboard alone', async ({ bench, page, remote }) => {
  const { keyboard } = page;
  await bench.open();
  await tabTo(bench.button('Open table…'));
  await keyboard.press('Enter');
  await keyboard.insertText(remote.url);
  await keyboard.press('Enter');
  await expect(bench.status).toContainText('1,000 rows');
  await expect(bench.button('Open table…')).toBeFocused();

  await tabTo(bench.treeItem('rides'));
  await keyboard.press('End');
  await keyboard.press('ArrowRight');
  await expect(bench.treeItem('trip_id')).toContainText('long');
  await keyboard.press('Enter');
  await expect(bench.editor).toContainText('FROM samples.trips');
  await expect(bench.button('Run')).toBeVisible();

  await tabTo(bench.grid);
  await keyboard.press('ArrowRight');
  await keyboard.press('Enter');
  await expect(bench.dialog.getByRole('heading')).toHaveText('pickup_at, row 1');
  await keyboard.press('Escape');
  await expect(bench.grid).toBeFocused();

  await tabTo(page.getByRole('listbox', { name: 'Snapshots' }));
  await keyboard.press('ArrowLeft');
  await keyboard.press('Enter');
  await expect(bench.editor).toContainText(/VERSION AS OF \d+/);

  await tabTo(bench.scripts.getByRole('tab', { selected: true }), 'Shift+Tab');
  await keyboard.press('Delete');
  await expect(bench.scripts.getByRole('tab')).toHaveCount(1);
  await expect(bench.scripts.getByRole('tab')).toBeFocused();
});
