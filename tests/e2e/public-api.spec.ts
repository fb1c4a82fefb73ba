import { expect, test } from './support/test';

test('window.bergy answers as soon as the script has run', async ({ bench, page }) => {
  await page.addInitScript(() => {
    addEventListener('DOMContentLoaded', () => ((window as any).early = (window as any).bergy.sql('SELECT 1L AS one')));
  });
  await bench.open();
  expect(await page.evaluate(() => (window as any).early)).toEqual({
    columns: [{ name: 'one', type: 'long' }],
    rows: [['1']],
    stats: { manifestsTotal: 0, manifestsRead: 0, filesTotal: 0, filesRead: 0 },
  });
  await expect(bench.grid).toBeVisible();
});

test('its calls reach the history and the catalog tree, and its errors keep their fields', async ({ bench, page }) => {
  await bench.open();
  await bench.sql('CREATE TABLE db.scripted (id INT) USING iceberg');
  const outcome = await page.evaluate(async () => {
    const { bergy } = window as any;
    const bytes = await bergy.arrow('SELECT 2');
    const error = await bergy.sql('SELECT idd FROM db.scripted').catch((error: unknown) => error);
    return { isBytes: bytes instanceof Uint8Array, isError: error instanceof Error, ...error };
  });
  expect(outcome).toMatchObject({ isBytes: true, isError: true, code: 'ANALYSIS', position: { line: 1, column: 8 } });
  await expect(bench.treeItem('scripted')).toBeVisible();
  await expect(bench.history).toHaveText([/idd.*ANALYSIS/s, /SELECT 2/, /CREATE TABLE db.scripted/]);
});

test('the first query gives way to a call, however slow it is', async ({ bench, site }) => {
  const stalled = new Promise<void>((resolve) => {
    site.intercept = (request) => request.url!.endsWith('.wasm') && (resolve(), true);
  });
  await bench.open();
  await stalled;
  expect(await bench.sql('SHOW TABLES IN db')).toEqual([]);
});

test('thousands of calls are drawn and saved in a few batches', async ({ bench, page }) => {
  await bench.open();
  const saves = await page.evaluate(async () => {
    let saves = 0;
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      saves++;
      setItem.call(this, key, value);
    };
    for (let i = 0; i < 2000; i++) await (window as any).bergy.sql(`SELECT ${i}`);
    return saves;
  });
  expect(saves).toBeLessThan(100);
  await expect(bench.history.first()).toContainText('SELECT 1999');
  expect(await bench.history.count()).toBeLessThan(50);
});

test('a table that the user picks shows while a program keeps the session busy', async ({ bench, page }) => {
  await bench.open();
  await bench.sql('CREATE TABLE picked (id int)');
  await page.evaluate(() => {
    const again = () => (window as any).bergy.sql('SELECT 1').then(again);
    again();
  });
  await bench.treeItem('picked').click();
  await expect(bench.panel.getByText('Format v2')).toBeVisible();
});
