import { expect, test } from './support/test';

test.beforeEach(({ bench }) => bench.open());

test('it reaches every one of three million rows while drawing only a few', async ({ bench, page }) => {
  await bench.run('SELECT id FROM range(3000000)');
  await expect(bench.status).toContainText('3,000,000 rows');
  const cells = bench.grid.getByRole('gridcell');

  await bench.grid.hover();
  await page.mouse.wheel(0, 5 * (await cells.first().locator('..').boundingBox())!.height);
  await expect(cells.first()).toHaveText('5');

  await bench.grid.evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect(cells.last()).toHaveText('2999999');
  await expect(cells.last()).toBeInViewport({ ratio: 0.9 });
  expect(await cells.count()).toBeLessThan(30);

  await bench.grid.press('ControlOrMeta+Home');
  await expect.poll(() => bench.activeCell()).toBe('0');
  await bench.grid.press('ControlOrMeta+End');
  await bench.grid.press('ArrowUp');
  await expect.poll(() => bench.activeCell()).toBe('2999998');
});

test('it draws only the columns in view', async ({ bench }) => {
  await bench.run(`SELECT ${Array.from({ length: 500 }, (_, i) => `${i} AS c${i}`).join()}`);
  await bench.grid.press('End');
  await expect(bench.grid.getByRole('gridcell', { name: '499' })).toBeInViewport({ ratio: 0.9 });
  expect(await bench.grid.getByRole('gridcell').count()).toBeLessThan(30);
});

test('it shows types, nulls, exact numbers and nested values', async ({ bench }) => {
  await bench.run(`SELECT -9223372036854775807 AS n, CAST(NULL AS INT) AS nothing,
    named_struct('ids', array(9007199254740993), 'by', map('k', 1.50)) AS nested`);
  await expect(bench.grid.getByRole('columnheader')).toHaveText(['Row', 'n long', 'nothing int', 'nested struct']);
  await bench.expectRows([['-9223372036854775807', 'NULL', '{ids: [9007199254740993], by: {"k" → 1.50}}']]);
  const number = bench.grid.getByRole('gridcell').first();
  expect(await number.evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);

  await bench.grid.getByRole('gridcell').last().dblclick();
  await expect(bench.dialog).toContainText('struct<ids: list<long>, by: map<string, decimal(3, 2)>>');
  expect(await bench.dialog.getByRole('textbox').innerText()).toContain('  ids: [\n    9007199254740993\n  ],');
});

test('it copies a selection, or everything with headings', async ({ bench, context, page }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await bench.run('SELECT id, id * 10 AS tens, -id AS negated FROM range(1, 4)');
  for (const key of ['ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowRight', 'ControlOrMeta+c'])
    await bench.grid.press(key);
  await expect.poll(clipboard).toBe('2\t20\n3\t30');
  await bench.button('Copy').click();
  await expect.poll(clipboard).toBe('id\ttens\tnegated\n1\t10\t-1\n2\t20\t-2\n3\t30\t-3');
});

test('markup in names, values and errors stays text', async ({ bench, page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await bench.sql(
    `CREATE TABLE db.\`${markup}\` (\`${markup}\` STRING, __proto__ STRUCT<__proto__: INT>) USING iceberg`,
  );
  await bench.sql(`INSERT INTO db.\`${markup}\` VALUES ('${markup}', named_struct('__proto__', 7))`);
  await bench.treeItem(markup).click();
  await bench.expectRows([[markup, '{__proto__: 7}']]);
  await expect(bench.grid.getByRole('columnheader').nth(1)).toContainText(markup);
  await expect(bench.panel.getByRole('heading')).toHaveText(markup);
  await expect(bench.scripts.getByRole('tab', { selected: true })).toHaveText(markup);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);

  await bench.run(`SELECT \`${markup}\``);
  await expect(bench.result.getByRole('alert')).toContainText(markup);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
});
