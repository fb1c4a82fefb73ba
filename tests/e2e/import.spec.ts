import { readFileSync } from 'node:fs';
import { expectNoSeriousViolation } from './support/axe';
import { expect, test } from './support/test';

const SALES = [
  'Umsatz im Frühjahr;;;;',
  '',
  'id;zip;customer;price;day',
  '1;01234;Zoë Müller;1.234,50;03/04/2024',
  '2;99501;"<b>Smith; J</b>";0,75;05/04/2024',
  '9007199254740993;10001;Ann;n/a;06/04/2024',
].join('\r\n');

test('a dropped CSV becomes a table once its question is answered, and takes more rows', async ({ bench, page }) => {
  const { dialog } = bench;
  await bench.open();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'Spring sales.csv'));
      return transfer;
    },
    [...Buffer.from(SALES, 'latin1')],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(dialog.getByRole('cell', { name: 'Zoë Müller' })).toBeVisible();
  await expect(dialog).toContainText('Left out 2 lines above the header');
  await expect(dialog.getByRole('radiogroup')).toContainText('03/04/2024');
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expectNoSeriousViolation(page);
  }

  await dialog.getByLabel('Type of price').selectOption('int');
  await expect(dialog.getByRole('alert')).toContainText('Line 4 has “1.234,50” in column price');
  await dialog.getByLabel('Type of price').selectOption('decimal(18,2)');
  await dialog.getByRole('radio', { name: /day first/ }).check();
  await expect(dialog.getByRole('cell', { name: '2024-04-03' })).toBeVisible();
  await expect(dialog.locator('pre')).toContainText(
    /CREATE TABLE test.db.spring_sales AS.*date_order => 'dmy'.*types => map\('price', 'decimal\(18,2\)'\)/s,
  );
  await bench.button('Import').click();
  await expect(dialog).toBeHidden();
  await expect(bench.grid.getByRole('gridcell', { name: '<b>Smith; J</b>' })).toBeVisible();

  await bench.button('Import…').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), bench.button('Choose a file…').click()]);
  await chooser.setFiles({
    name: 'more.jsonl',
    mimeType: '',
    buffer: Buffer.from('{"ZIP": 1.50, "id": 4, "price": 2}'),
  });
  await bench.button('Append').click();
  await dialog.getByLabel('Table', { exact: true }).selectOption({ label: 'db.spring_sales' });
  await expect(dialog.getByRole('cell', { name: '1.50' })).toBeVisible();
  await bench.button('Import').click();
  await expect(dialog).toBeHidden();
  expect(await bench.sql('SELECT * FROM spring_sales ORDER BY id')).toEqual([
    ['1', '01234', 'Zoë Müller', '1234.50', '2024-04-03'],
    ['2', '99501', '<b>Smith; J</b>', '0.75', '2024-04-05'],
    ['4', '1.50', null, '2.00', null],
    ['9007199254740993', '10001', 'Ann', null, '2024-04-06'],
  ]);
});

test('a Parquet file in the viewer can be imported', async ({ bench, page }) => {
  const buffer = readFileSync('tests/fixtures/formats/no-ids.parquet');
  await bench.open();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), bench.button('View a file').click()]);
  await chooser.setFiles({ name: 'bergs.parquet', mimeType: '', buffer });
  await bench.button('Import as a table…').click();
  await expect(bench.dialog.getByLabel('Type of id')).toHaveValue('int');
  await bench.button('Import').click();
  await expect(bench.dialog).toBeHidden();
  expect(await bench.sql('SELECT id FROM bergs')).toEqual([[1], [2]]);
});
