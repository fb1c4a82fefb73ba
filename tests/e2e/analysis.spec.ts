import { expectNoSeriousViolation } from './support/axe';
import { Inspector, rowsOf } from './support/inspector';
import { expect, test } from './support/test';
import type { Workbench } from './support/workbench';

const MARKUP = '<img src=x onerror=alert(1)>';

/** S1 to S3 insert, update and delete. S4 copies the rows that are left into a new file. */
const STOCK = `
  CREATE TABLE stock (id INT NOT NULL, item STRING, count INT)
    TBLPROPERTIES ('write.update.mode' = 'merge-on-read', 'write.delete.mode' = 'merge-on-read');
  ALTER TABLE stock SET IDENTIFIER FIELDS id;
  INSERT INTO stock VALUES (1, 'rope', 5), (2, '${MARKUP}', 7), (3, 'axe', 9);
  ALTER TABLE stock CREATE TAG opening;
  UPDATE stock SET count = 6 WHERE id = 1;
  ALTER TABLE stock RENAME COLUMN item TO product;
  DELETE FROM stock WHERE id = 2;
  INSERT OVERWRITE stock SELECT * FROM stock`;

async function inspect(bench: Workbench, table: string, script: string) {
  await bench.open();
  await bench.sql(script);
  await bench.treeItem(table).click();
  return new Inspector(bench.page);
}

test('the diff gives the schema, rows and files that differ between any two sides', async ({ bench }) => {
  const inspector = await inspect(bench, 'stock', STOCK);
  const rows = rowsOf(inspector.view, 'Changed rows');
  await inspector.open('Diff');
  await expect(inspector.card('Rows')).toContainText('No row changed');
  await expect(inspector.card('Files')).toContainText('2 data files dropped');

  await inspector.compare('From', 'opening');
  await inspector.compare('To', 'S3');
  await expect(inspector.card('Schema')).toContainText(/item.* was renamed to .*product/);
  await expect(inspector.card('Rows')).toContainText('1 deleted, 1 updated');
  await expect(rows.filter({ hasText: 'Deleted' })).toContainText(MARKUP);
  await expect(rows.locator('del')).toHaveText(['5']);
  await expect(rows.locator('ins')).toHaveText(['6']);

  await rows.filter({ hasText: 'Deleted' }).getByRole('button').press('Enter');
  await expect(bench.dialog.getByRole('region', { name: 'Why is row 1 here?' })).toContainText(/Deleted by\s*S3/);
  await bench.page.keyboard.press('Escape');

  await inspector.button('Swap the sides').click();
  await expect(inspector.card('Rows')).toContainText('1 inserted, 1 updated');
  await inspector.strip.filter({ hasText: 'S2' }).click();
  await expect(rows).toHaveText([/Before/, /After/]);
  await inspector.button('Put in editor').click();
  await expect(bench.editor).toContainText('table_diff');
  await bench.button('Run').click();
  await expect(bench.status).toContainText('2 rows');
});

test('a finding has its evidence, source and statement, and follows the selected snapshot', async ({ bench }) => {
  const inserts = [1, 2, 3, 4, 5].map((id) => `INSERT INTO log VALUES (${id}, 0), (${id}, 9)`);
  const inspector = await inspect(bench, 'log', ['CREATE TABLE log (id INT, mixed INT)', ...inserts].join(';'));
  await inspector.open('Health');
  const finding = inspector.card('Findings').getByRole('listitem').filter({ hasText: 'Small files' });
  await expect(finding).toContainText(/Warning.*5 of 5 data files are small.*Source: Iceberg/s);
  await expect(inspector.card('Growth').getByRole('img')).toHaveAccessibleName(/^Records: 2 at S1.* 10 at S5/);
  await expect(inspector.card('Clustering').getByRole('listitem')).toHaveText([
    /id\s+0% overlap/,
    /mixed\s+100% overlap/,
  ]);

  await inspector.strip.filter({ hasText: 'S4' }).click();
  await expect(inspector.card('File sizes')).toContainText('4 files');
  await expect(finding).toHaveCount(0);
  await inspector.strip.filter({ hasText: 'S5' }).click();
  await finding.getByRole('button', { name: 'Put in editor' }).click();
  await expect(bench.editor).toContainText('rewrite_data_files');
});

test('storage tells live bytes from pinned ones, and counts orphans', async ({ bench }) => {
  const inspector = await inspect(bench, 'stock', STOCK);
  await inspector.open('Storage');
  const cell = (holder: string, column: number) =>
    rowsOf(inspector.view, 'Bytes by what holds them').filter({ hasText: holder }).getByRole('cell').nth(column);
  const [[tagged]] = await bench.sql(`SELECT file_size_in_bytes FROM stock.files VERSION AS OF 'opening'`);
  await expect(cell('Pinned', 1)).toHaveText(tagged < 1000 ? `${tagged} B` : `${(tagged / 1000).toFixed(1)} kB`);
  await expect(cell('History only', 2)).not.toHaveText('0 B');
  await expect(cell('Orphaned', 0)).toHaveText('0');

  await inspector.button('Verify').click();
  await expect(inspector.card('Is anything broken?')).toContainText('No problem');
  await rowsOf(inspector.view, 'Bytes by ref').getByRole('button', { name: 'Drop…' }).click();
  await expect(bench.editor).toContainText('DROP TAG opening');
});

test('verifying names a data file that the server has lost', async ({ bench, remote }) => {
  const inspector = await inspect(bench, 'rides', `CALL system.register_table('db.rides', '${remote.url}')`);
  const [[lost]] = await bench.sql('SELECT file_path FROM rides.data_files LIMIT 1');
  remote.intercept = (request, response) =>
    request.url.endsWith(lost.split('/').at(-1)) && !!response.writeHead(404).end();
  await inspector.open('Health');
  await inspector.button('Verify').click();
  await expect(rowsOf(inspector.view, 'Problems')).toHaveText([/Missing/]);
  await expect(rowsOf(inspector.view, 'Problems').getByRole('button')).toHaveAttribute('title', lost);
});

test('axe finds nothing serious in the diff, health and storage, light or dark', async ({ bench, page }) => {
  const inspector = await inspect(bench, 'stock', STOCK);
  const check = async (table: string) => {
    await expect(rowsOf(inspector.view, table).first()).toBeVisible();
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expectNoSeriousViolation(page);
    }
  };
  await inspector.open('Diff');
  await inspector.compare('From', 'opening');
  await check('Changed rows');
  await inspector.strip.filter({ hasText: 'S3' }).click();
  await inspector.open('Health');
  await inspector.button(/checks? passed/).click();
  await check('Other checks');
  await inspector.open('Storage');
  await check('Bytes by ref');
});
