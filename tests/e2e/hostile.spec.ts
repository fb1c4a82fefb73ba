import { quoteParts, quoteString } from '../../src/spec/quote';
import { HOSTILE } from '../support/hostile';
import { Inspector, VIEWS, watchActivity } from './support/inspector';
import { expect, test } from './support/test';

test('hostile text stays text in every view, and its files stay in their folder', async ({ bench, page }) => {
  const [settled, inspector] = [await watchActivity(page), new Inspector(page)];
  const text = `${HOSTILE.slice(0, 3).join('')}/../..`;
  const [name, values] = [quoteParts([text]), HOSTILE.map(quoteString)];
  await bench.open();
  await bench.sql(`CREATE TABLE ${name} (${name} STRING COMMENT ${values[0]}, __proto__ INT) PARTITIONED BY (${name})
      TBLPROPERTIES (${values.map((value) => `${value} = ${value}`)});
    INSERT INTO ${name} VALUES ${values.map((value) => `(${value}, 1)`)};
    ALTER TABLE ${name} CREATE BRANCH ${name}; DELETE FROM ${name} WHERE ${name} = '..'`);

  await page.reload();
  await bench.treeItem(text).click();
  await expect(bench.grid.getByRole('gridcell', { name: HOSTILE[0] })).toBeVisible();
  for (const view of VIEWS) {
    await inspector.open(view);
    await settled();
    await expect(page.getByRole('alert'), view).toHaveCount(0);
    await expect(page.locator('img[src="x"], body script'), view).toHaveCount(0);
  }
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);

  const below = (...names: string[]) =>
    page.evaluate(async (names) => {
      let folder = await navigator.storage.getDirectory();
      for (const name of names) folder = await folder.getDirectoryHandle(name);
      return (await Array.fromAsync(folder.keys())).sort();
    }, names);
  expect([await below(), await below('bergy', 'local')]).toEqual([['bergy'], ['db', 'samples']]);
  const [table, ...others] = await below('bergy', 'local', 'db');
  expect([await below('bergy', 'local', 'db', table), others]).toEqual([['data', 'metadata'], []]);
  expect(await below('bergy', 'local', 'db', table, 'data')).toHaveLength(HOSTILE.length);
});
