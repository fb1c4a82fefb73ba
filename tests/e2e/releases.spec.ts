// What a user stored with a release opens whole in every later one. A fixture is never changed or removed.
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { answersOf } from '../support/full-warehouse';
import { readSiteData, writeSiteData } from './support/site-data';
import { expect, test } from './support/test';

const FOLDER = 'tests/fixtures/releases';
const read = (name: string) => JSON.parse(gunzipSync(readFileSync(`${FOLDER}/${name}`)).toString());

for (const name of readdirSync(FOLDER).filter((each) => each.endsWith('.json.gz'))) {
  const { stored, backup, typed, answers } = read(name);

  test(`the storage of ${name} opens whole, and takes commits`, async ({ bench, page }) => {
    await page.goto(`${bench.url}logo.svg`);
    await writeSiteData(page, stored);
    await bench.open();
    await expect(bench.editor).toHaveText(typed);
    await expect(bench.history.filter({ hasText: typed })).not.toHaveCount(0);
    expect(await answersOf((query) => bench.sql(query), Object.keys(answers))).toEqual(answers);
    expect(await bench.sql('SHOW TABLES IN samples')).toEqual([]);
    expect(await bench.sql('DELETE FROM fork WHERE id < 20; SELECT id FROM fork')).toEqual([['20']]);
  });

  test(`the backup of ${name} restores whole`, async ({ bench }) => {
    await bench.open();
    await bench.restore({ name: 'backup.zip', mimeType: 'application/zip', buffer: Buffer.from(backup, 'base64') });
    expect(await answersOf((query) => bench.sql(query), Object.keys(answers))).toEqual(answers);
  });
}

test('a warehouse of a newer layout is refused, and not written to', async ({ bench, page }) => {
  const { stored } = read('layout-1.json.gz');
  const key = 'local/directory';
  stored.pointers[key] = JSON.stringify({ ...JSON.parse(stored.pointers[key]), layoutVersion: 1000 });
  await page.goto(`${bench.url}logo.svg`);
  await writeSiteData(page, stored);
  await page.goto(bench.url);
  await expect(page.getByText(/has layout 1000/).first()).toBeVisible();
  for (const statement of ['CREATE TABLE t AS SELECT 1', 'DROP TABLE fork PURGE', 'CALL system.remove_dropped_files()'])
    expect(await bench.codeOf(statement)).toBe('UNSUPPORTED');
  await page.goto(`${bench.url}logo.svg`);
  const { files, pointers } = await readSiteData(page);
  expect({ files, pointers }).toEqual({ files: stored.files, pointers: stored.pointers });
});
