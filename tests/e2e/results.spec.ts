import { readFileSync } from 'node:fs';
import { expectNoSeriousViolation } from './support/axe';
import { expect, test } from './support/test';

test('a result is charted in one click, and exported', async ({ bench, page }, info) => {
  await bench.open();
  await bench.run("SELECT * FROM VALUES ('<b>north</b>', 3L), ('=south', 5L), ('west', 4L) AS t(zone, trips)");
  await bench.result.getByRole('tab', { name: 'Chart' }).click();
  const chart = bench.result.getByRole('img', { name: 'trips by zone' });
  await expect(chart.locator('[aria-label="bar"] > *')).toHaveCount(3);
  await expect(chart).toContainText('<b>north</b>');
  await expectNoSeriousViolation(page);
  await page.screenshot({ path: info.outputPath('bars.png') });

  await bench.button('Export the rows').click();
  await page.screenshot({ path: info.outputPath('export.png') });
  const [saved] = await Promise.all([page.waitForEvent('download'), bench.dialog.getByText('CSV').click()]);
  expect(readFileSync(await saved.path(), 'utf8')).toBe("zone,trips\r\n<b>north</b>,3\r\n'=south,5\r\nwest,4\r\n");

  await bench.run(
    `SELECT DATE '2024-03-01' + int(id % 30) AS day, if(id < 30, 'a', 'b') AS kind, id * id % 17 AS n FROM range(60)`,
  );
  await expect(bench.result.getByRole('img', { name: 'n by day' }).locator('[aria-label="line"] > path')).toHaveCount(
    2,
  );
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.screenshot({ path: info.outputPath('lines.png') });
  await bench.result.getByRole('combobox', { name: 'Show' }).selectOption('row count');
  await expect(bench.result.getByRole('img', { name: 'Rows by day' })).toBeVisible();
});
