import { GLUTTONS, NESTINGS, SLOW } from '../support/sizes';
import { expect, test } from './support/test';

test("190 levels of nesting fit in a worker's stack, and 201 are refused", async ({ bench }) => {
  await bench.open();
  for (const [name, nested] of Object.entries(NESTINGS)) {
    expect(Number(await bench.sql(nested(190))), name).toBe(1);
    expect(await bench.codeOf(nested(201)), name).toBe('LIMIT');
  }
});

test('a query that runs out of memory says so, and the session goes on', async ({ bench }) => {
  await bench.open();
  await bench.sql('CREATE TEMPORARY VIEW kept AS SELECT 7');
  for (const name of ['a result', 'an array of arrays']) {
    await bench.run(GLUTTONS[name]);
    await expect(bench.result.getByRole('alert')).toContainText(/needs more than the 2 GiB of memory/);
    expect(await bench.sql('SELECT * FROM kept')).toEqual([[7]]);
  }
});

test('a cancel stops each kind of long work, and the session keeps its state', async ({ bench, page }) => {
  await bench.open();
  await bench.sql('CREATE TEMPORARY VIEW kept AS SELECT 7');
  for (const [name, statement] of Object.entries(SLOW)) {
    await bench.write(statement);
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(bench.status, name).toContainText('Running…');
    await bench.button('Cancel').click();
    await expect(bench.status, name).toContainText('Cancelled');
    expect(await bench.sql('SELECT * FROM kept'), name).toEqual([[7]]);
  }
  expect(await bench.sql('SHOW TABLES')).toEqual([]);
});
