import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { Inspector } from './support/inspector';
import { expect, test } from './support/test';
import type { Workbench } from './support/workbench';

const MARKUP = '<img src=x onerror=alert(1)>';
const SALES = `
  CREATE TABLE sales (id INT, day DATE, price DECIMAL(6, 2), \`${MARKUP}\` STRING) PARTITIONED BY (day)
    TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'owner' = '${MARKUP}');
  INSERT INTO sales VALUES (1, DATE '2024-03-01', 4.50, '${MARKUP}'), (2, DATE '2024-03-01', 48.25, NULL);
  DELETE FROM sales WHERE id = 2;
  ALTER TABLE sales RENAME COLUMN price TO fare`;

async function openSales(bench: Workbench, view: 'Layers' | 'Data') {
  const inspector = new Inspector(bench.page);
  await bench.open();
  await bench.sql(SALES);
  await inspector.open('Overview');
  await bench.treeItem('sales').click();
  await expect(inspector.card('Definition')).toContainText(`owner = ${MARKUP}`);
  await expect(inspector.card('Schema')).toContainText(MARKUP);
  await inspector.open(view);
  return inspector;
}

async function drop(page: Page, name: string, bytes: Iterable<number>) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

test('a metadata file shows its difference from any other version', async ({ bench }) => {
  const { dialog } = bench;
  const inspector = await openSales(bench, 'Layers');
  await inspector.button(/^Metadata file.*current/).click();
  await expect(dialog.getByRole('list', { name: 'Changes' })).toHaveText('price was renamed to fare');
  await expect(dialog.locator('.line', { hasText: '"format-version"' })).toContainText('version of the Iceberg spec');
  await dialog.getByLabel('Only changes').check();
  await expect(dialog.getByText('unchanged').first()).toBeVisible();
  await expect(dialog.locator('.line', { hasText: '"current-schema-id"' })).toHaveText([/−.*: 0/s, /\+.*: 1/s]);

  await dialog.getByLabel('Compare with').selectOption({ index: 4 });
  await expect(dialog.getByRole('list', { name: 'Changes' })).toContainText(/S1.*S2/s);
});

test('links lead from a manifest list down to the rows, and back', async ({ bench, page }) => {
  const { dialog } = bench;
  const field = (name: string) => dialog.locator('.line').filter({ has: page.getByText(name, { exact: true }) });
  const inspector = await openSales(bench, 'Layers');
  await inspector.button(/^Manifest list of S2/).click();
  await field('manifest_path').getByRole('button').click();
  await expect(field('sequence_number')).toContainText(/1\s+inherited/);
  await expect(field('day')).toContainText('2024-03-01');
  await expect(dialog).toContainText('48.25');

  await field('file_path').getByRole('button').click();
  await expect(dialog.getByRole('cell', { name: MARKUP })).toHaveCSS('text-decoration-line', 'none');
  await expect(dialog.getByRole('cell', { name: '48.25' })).toHaveCSS('text-decoration-line', 'line-through');
  await expect(dialog.getByRole('region', { name: 'Why is this file here?' })).toContainText(
    /Added by\s*S1.*Kept alive by 2 snapshots.*main/s,
  );
  await bench.button('Row groups').click();
  await expect(field('field_id').first()).toContainText('1');
  await expect(field('encodings').first()).toContainText('PLAIN');

  await dialog.getByRole('region', { name: 'Delete files that apply' }).getByRole('button').click();
  await expect(dialog.getByRole('columnheader', { name: 'file_path' })).toBeVisible();
  await bench.button('Back').press('Enter');
  await expect(dialog.getByRole('cell', { name: '48.25' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(inspector.button(/^Manifest list of S2/)).toBeFocused();
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});

test('a search finds a deleted row, its file and the commits that wrote and hid it', async ({ bench, page }) => {
  const inspector = await openSales(bench, 'Data');
  const status = inspector.view.getByRole('status');
  await expect(status).toContainText('1 row');
  await inspector.view.getByLabel('Where').fill('fair > 40');
  await page.keyboard.press('Enter');
  await expect(inspector.view.getByRole('alert')).toContainText('fair');
  await inspector.view.getByLabel('Where').fill('fare > 40');
  await page.keyboard.press('Enter');
  await expect(status).toContainText('0 rows');

  await inspector.view.getByLabel('Deleted rows too').check();
  await inspector.view.getByRole('row', { name: 'deleted' }).getByRole('button').click();
  await expect(bench.dialog.getByRole('region', { name: 'Why is row 1 here?' })).toContainText(
    /sequence number 2.*Written by\s*S1.*Deleted by\s*S2.*deletes\.parquet/s,
  );
  await page.keyboard.press('Escape');

  await inspector.button('All partitions').click();
  await bench.dialog.getByRole('button', { name: 'day=2024-03-01' }).click();
  await expect(inspector.button('day=2024-03-01')).toBeVisible();
  await expect(status).toContainText('1 row');

  await inspector.button('Column bounds').click();
  await expect(inspector.view.getByRole('row', { name: 'fare' })).toContainText(/4\.50\s*48\.25\s*0/);
});

test('a downloaded file opens by itself when it is dropped or chosen', async ({ bench, page }) => {
  const inspector = await openSales(bench, 'Layers');
  const save = async (node: RegExp) => {
    await inspector.button(node).first().click();
    const [download] = await Promise.all([page.waitForEvent('download'), bench.button('Download').click()]);
    await page.keyboard.press('Escape');
    await expect(bench.dialog).toBeHidden();
    return { name: download.suggestedFilename(), buffer: readFileSync(await download.path()), mimeType: '' };
  };
  const data = await save(/^Data file/);
  const manifest = await save(/^Manifest (?!list)/);
  expect(await bench.sql('SELECT file_size_in_bytes FROM sales.data_files')).toEqual([[String(data.buffer.length)]]);

  await drop(page, data.name, data.buffer);
  await expect(bench.dialog.getByRole('heading').first()).toHaveText(data.name);
  await expect(bench.dialog.getByRole('cell', { name: '48.25' })).toHaveCSS('text-decoration-line', 'none');
  await page.keyboard.press('Escape');

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), bench.button('View a file').click()]);
  await chooser.setFiles(manifest);
  await expect(bench.dialog).toContainText(/ADDED.*2024-03-01/s);
  await page.keyboard.press('Escape');

  await drop(page, 'torn.parquet', data.buffer.subarray(0, 100));
  await expect(bench.dialog.getByRole('alert')).toContainText(/CORRUPT|UNSUPPORTED/);
});
