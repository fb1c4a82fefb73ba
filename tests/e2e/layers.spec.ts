import { Inspector } from './support/inspector';
import { expect, test } from './support/test';

const MANIFEST = /^Manifest (?!list)/;
const isManifest = (url: string) => /-m\d+\.avro$/.test(url);

test('the graph shows what each statement added, reused and dropped', async ({ bench }) => {
  const nodes = (name: RegExp) => bench.panel.getByRole('button', { name });
  await bench.open();
  await bench.run('CREATE TABLE notes (id INT, note STRING)');
  await expect(bench.panel).toContainText('No snapshot is current');
  await bench.run(`INSERT INTO notes VALUES (1, 'a')`);
  await expect(nodes(/^Data file.*added$/)).toHaveCount(1);

  await bench.run(`INSERT INTO notes VALUES (2, 'b')`);
  await expect(nodes(/^Snapshot S2 append.*added$/)).toBeVisible();
  await expect(nodes(/^Manifest (?!list).*reused$/)).toHaveCount(1);
  await expect(nodes(/^Data file.*reused$/)).toHaveCount(1);
  await expect(nodes(/, added$/)).toHaveCount(5);
  // Pointer 1, snapshots 2, lists 2, manifests 3 (the first is in both lists) and files 2.
  await expect(bench.panel.locator('.canvas > svg > path')).toHaveCount(10);

  await bench.run('ALTER TABLE notes RENAME COLUMN note TO remark');
  await expect(bench.panel).toContainText('Added only 1 metadata file. note was renamed to remark.');
  await expect(nodes(/, added$/)).toHaveAccessibleName(/^Metadata file/);

  await bench.run('DELETE FROM notes WHERE id = 1');
  await expect(nodes(/^Data file.*dropped$/)).toHaveCount(1);
  await expect(nodes(/^Data file.*reused$/)).toHaveCount(1);
});

test('nothing in the graph moves for those who ask for less motion', async ({ bench, page }) => {
  const added = bench.panel.getByRole('button', { name: /^Data file.*added$/ }).first();
  await bench.open();
  await expect(added).toHaveCSS('animation-name', /arrive/);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(added).toHaveCSS('animation-name', 'none');
});

test('delete files point at their data files, and many files group by partition', async ({ bench, page }) => {
  const inspector = new Inspector(page);
  await bench.open();
  await inspector.open('Layers');
  await bench.treeItem('orders').click();
  await expect(inspector.button(/^Position delete file/)).toHaveCount(2);
  await expect(inspector.view.locator('path.applies')).toHaveCount(2);

  await bench.sql('CREATE TABLE wide PARTITIONED BY (part) AS SELECT id, CAST(id % 14 AS INT) AS part FROM range(28)');
  await bench.treeItem('wide').click();
  await expect(inspector.view).toContainText('1–6 of 14 partitions');
  await expect(inspector.button(/^Data file/)).toHaveCount(0);
  await inspector.button('Last page').click();
  await inspector.button(/^Partition part=13/).click();
  await expect(inspector.button(/^Data file/)).toHaveAccessibleName(/2 rows/);
});

test('no manifest of a remote table is read until it is expanded', async ({ bench, page, remote }) => {
  const inspector = new Inspector(page);
  await bench.open();
  await bench.sql(`CALL system.register_table('db.rides', '${remote.url}')`);
  await inspector.open('Overview');
  await bench.treeItem('rides').click();
  await expect(inspector.card('Version')).toContainText('version hint');
  await inspector.open('History');
  await expect(inspector.card('Selected snapshot')).toContainText('current');
  expect(remote.requests.filter((url) => /\.(avro|parquet)$/.test(url))).toEqual([]);

  await inspector.open('Layers');
  await expect(inspector.button(MANIFEST).first()).toBeVisible();
  await inspector.mode('Query');
  await expect(bench.grid).toBeVisible();
  await expect(bench.panel.getByRole('heading')).toHaveText('rides');
  await expect(bench.panel.getByRole('button', { name: MANIFEST }).first()).toBeVisible();
  expect(remote.requests.filter((url) => isManifest(url) || url.endsWith('.parquet'))).toEqual([]);

  await bench.panel.getByRole('button', { name: 'Files of manifest' }).last().click();
  await expect(bench.panel.getByRole('button', { name: /^Data file/ }).first()).toBeVisible();
  expect(new Set(remote.requests.filter(isManifest)).size).toBe(1);
});

test('a missing or damaged file is a broken node, and the rest stays explorable', async ({ bench, page, remote }) => {
  const inspector = new Inspector(page);
  const expand = inspector.button(/^Files of manifest/);
  await bench.open();
  await bench.sql(`CALL system.register_table('db.rides', '${remote.url}')`);
  await inspector.open('Layers');
  await bench.treeItem('rides').click();
  await expect(inspector.button(/^Catalog pointer rides/)).toBeVisible();
  await expect(expand.first()).toBeVisible();

  remote.intercept = ({ url }, response) => url!.includes('/snap-') && !!response.writeHead(404).end();
  await inspector.strip.first().click();
  await expect(inspector.button(/^Manifest list of S1.*broken/)).toBeVisible();
  await expect(inspector.view.getByRole('alert')).toContainText('NOT_FOUND');
  remote.intercept = undefined;
  await bench.button('Back to current').click();
  await expect(inspector.button(/^Manifest list of S6/)).toHaveAccessibleName(/added$/);

  remote.intercept = ({ url }, response) => isManifest(url!) && !!response.end('not Avro');
  await expand.first().click();
  await expect(inspector.button(/^Manifest .*broken/)).toHaveCount(1);
  await expect(inspector.view.getByRole('alert')).toContainText('CORRUPT');

  remote.intercept = ({ url }, response) => url!.endsWith('.parquet') && !!response.writeHead(404).end();
  await expand.nth(3).click();
  await inspector.button(/^Data file.*broken/).click();
  await expect(bench.dialog.getByRole('alert')).toContainText('NOT_FOUND');
  await page.keyboard.press('Escape');
});
