import { expectNoSeriousViolation } from './support/axe';
import { Inspector, rowsOf } from './support/inspector';
import { expect, test } from './support/test';
import type { Workbench } from './support/workbench';

const MARKUP = '<b>x</b>';
const LOG = `CREATE TABLE log (id INT, p STRING) PARTITIONED BY (p); INSERT INTO log VALUES (0, 'calm');
  ${[1, 2, 3, 4, 5].map((id) => `INSERT INTO log VALUES (${id}, '${MARKUP}')`).join(';')}`;
const files = async (bench: Workbench) => (await bench.sql('SELECT count(*) FROM log.files'))[0][0];

async function openHealth(bench: Workbench) {
  await bench.treeItem('log').click();
  const inspector = new Inspector(bench.page);
  await inspector.open('Health');
  return inspector;
}

test('a dry run draws the files before and after, and its button runs the real statement', async ({ bench, page }) => {
  await bench.open();
  await bench.sql(LOG);
  await bench.run("CALL system.rewrite_data_files('log', dry_run => true)");
  await expect(rowsOf(bench.result, 'Files before and after')).toHaveText([
    /p=<b>x<\/b>\s*5 files.*1 file/s,
    /p=calm\s*1 file.*1 file/s,
  ]);
  await expect(bench.panel.getByRole('heading', { name: 'log' })).toBeVisible();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expectNoSeriousViolation(page);
  }
  expect(await files(bench)).toBe('6');
  await bench.button('Run it for real').click();
  await expect(bench.editor).toHaveText("CALL system.rewrite_data_files(table => 'test.db.log')");
  await expect(bench.grid.getByRole('gridcell').first()).toHaveText('5');
  expect(await files(bench)).toBe('2');
});

test("a finding's button shows a dry run, and then mends the table", async ({ bench, page }) => {
  await bench.open();
  await bench.sql(LOG);
  const inspector = await openHealth(bench);
  await inspector.button('Fix small files…').click();
  await expect(bench.dialog).toContainText(/5 data files .* would become 1 file/);
  await expectNoSeriousViolation(page);
  expect(await files(bench)).toBe('6');
  await bench.button('Run statement').click();
  await expect(inspector.card('Findings')).toContainText('Nothing to mend');
  await expect(bench.history.first()).toContainText('rewrite_data_files');
});

test('the advisor knows the queries from before a reload, and its layout can be applied', async ({ bench, page }) => {
  await bench.open();
  await bench.sql('CREATE TABLE log AS SELECT id, int(id % 8) AS shop FROM range(800)');
  await bench.run('SELECT count(*) FROM log WHERE shop = 3');
  await expect(bench.history.first()).toContainText('shop = 3');
  await page.reload();
  const inspector = await openHealth(bench);
  await inspector.button('Advise').click();
  await expect(rowsOf(inspector.view, 'Layouts').first()).toHaveText(/shop\s*unsorted\s*88%\s*8/);
  await expectNoSeriousViolation(page);
  await inspector.button('Apply layout 1…').click();
  await bench.button('Run statements').click();
  await expect(inspector.card('File sizes')).toContainText('8 files');
});
