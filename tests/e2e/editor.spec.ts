import { expect, test } from './support/test';

test.beforeEach(({ bench }) => bench.open());

test('a typo is underlined where it is, with a suggestion', async ({ bench, page }) => {
  const underlined = page.locator('.cm-lintRange-error');
  await bench.run('SELECT 1;\n\n  SELECT trip_id,\n    fair FROM samples.trips');
  await expect(underlined).toHaveText('fair');
  await expect(bench.result.getByRole('alert')).toContainText(/Line 4, column 5.*Did you mean.*fare/is);
  await underlined.hover();
  await expect(page.locator('.cm-diagnostic')).toContainText(/Did you mean.*fare/is);

  await bench.run('SELECT 1; SELCT 2');
  await expect(underlined).toHaveText('SELCT');
  await expect(bench.result.getByRole('alert')).toContainText(/SYNTAX.*Line 1, column 11.*Did you mean.*SELECT/is);
  await bench.editor.press('x');
  await expect(underlined).toHaveCount(0);
});

test('it runs the statement at the cursor, the selection, or everything', async ({ bench, page }) => {
  await bench.write(`SELECT 'a;b';\nSELECT 20 + 2;\nSELECT 3`);
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ControlOrMeta+Enter');
  await bench.expectRows([['22']]);

  await page.keyboard.press('Home');
  for (let i = 0; i < 'SELECT 20'.length; i++) await page.keyboard.press('Shift+ArrowRight');
  await bench.button('Run selection').click();
  await bench.expectRows([['20']]);

  await bench.button('Run all').click();
  await bench.expectRows([['3']]);
});

test('it completes tables, metadata tables, columns, refs and functions', async ({ bench, page }) => {
  const cases = [
    ['SELECT * FROM custo', 'SELECT * FROM samples.customers'],
    ['SELECT * FROM samples.trips.snap', 'SELECT * FROM samples.trips.snapshots'],
    ['SELECT * FROM samples.trips.snapshots WHERE commi', 'SELECT * FROM samples.trips.snapshots WHERE committed_at'],
    [
      'SELECT * FROM samples.customers c WHERE c.address.cou',
      'SELECT * FROM samples.customers c WHERE c.address.country',
    ],
    [`SELECT * FROM samples.trips VERSION AS OF 'ma`, `SELECT * FROM samples.trips VERSION AS OF 'main'`],
    ['SELECT regexp_rep', 'SELECT regexp_replace'],
  ];
  for (const [typed, completed] of cases) {
    await bench.write(typed.slice(0, -3));
    await page.keyboard.type(typed.slice(-3));
    await page
      .getByRole('listbox', { name: 'Completions' })
      .getByRole('option', { name: completed.match(/\w+/g)!.at(-1) })
      .first()
      .click();
    await expect(bench.editor).toHaveText(completed);
  }
});

test('tabs and the history survive a reload', async ({ bench, page }) => {
  await bench.button('New tab').click();
  await bench.run('SELECT 41 + 1 AS answer');
  await bench.run('SELECT nothing');
  await bench.write('-- a draft');
  await page.reload();

  await expect(bench.scripts.getByRole('tab')).toHaveCount(2);
  await expect(bench.editor).toHaveText('-- a draft');
  await expect(bench.history).toHaveText([/SELECT nothing\s+ANALYSIS/, /SELECT 41 \+ 1 AS answer\s+1 row/]);
  await bench.history.last().click();
  await page.keyboard.press('ControlOrMeta+Enter');
  await bench.expectRows([['42']]);
  await bench.scripts.getByRole('tab').nth(1).click();
  await expect(bench.editor).toHaveText('-- a draft');
});
