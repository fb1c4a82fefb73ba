import { Inspector } from './support/inspector';
import { expect, test } from './support/test';

const count = (value: unknown) => Number(value).toLocaleString('en-US');

test('a table is opened, queried and travelled through by clicks, and nothing else is contacted', async ({
  bench,
  context,
  site,
  remote,
}) => {
  const requested: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  await bench.open();

  await bench.button('Open table…').click();
  await bench.dialog.getByLabel('URL').fill(remote.url);
  await expect(bench.dialog).toContainText(`table => 'db.rides'`);
  await expect(bench.dialog).toContainText(`metadata_file => '${remote.url}'`);
  await bench.button('Open').click();
  await expect(bench.treeItem('rides')).toContainText('read-only');
  await expect(bench.editor).toContainText('FROM db.rides');
  await expect(bench.status).toContainText(/1,000 rows\s+\d+ of \d+ files/);

  await bench.run('SELECT count(*), max(trip_id) FROM db.rides WHERE trip_id <= 10');
  await bench.expectRows([['10', '10']]);

  const [[first, firstRows]] = await bench.sql(
    `SELECT snapshot_id, summary['total-records'] FROM db.rides.snapshots WHERE parent_id IS NULL`,
  );
  const oldest = new Inspector(bench.page).strip.first();
  await bench.treeItem('rides').click();
  await oldest.click();
  await expect(bench.editor).toContainText(`FROM db.rides VERSION AS OF ${first}`);
  await expect(oldest).toHaveAttribute('aria-selected', 'true');
  await expect(bench.panel.getByRole('definition').first()).toHaveText(count(firstRows));
  await expect(bench.status).toContainText(/1,000 rows\s+1 of 1 file\b/);
  await bench.run(`SELECT count(*) FROM db.rides VERSION AS OF ${first}`);
  await bench.expectRows([[firstRows]]);

  await bench.run('CREATE TABLE db.notes (id BIGINT, note STRING) USING iceberg PARTITIONED BY (bucket(4, id))');
  await expect(bench.treeItem('notes')).toBeVisible();
  await bench.run(`INSERT INTO db.notes VALUES (9007199254740993, 'kept'), (2, NULL)`);
  await bench.page.reload();
  await bench.treeItem('notes').click();
  await expect(bench.status).toContainText('2 rows');
  await expect(bench.panel).toContainText('bucket(4, id)');
  await bench.run('SELECT * FROM db.notes ORDER BY id');
  await bench.expectRows([
    ['2', 'NULL'],
    ['9007199254740993', 'kept'],
  ]);

  // A blob of the page's own is how a busy worker looks for a cancel.
  const expected = [site.url, remote.url, `blob:${new URL(site.url).origin}/`];
  expect(requested.filter((url) => !expected.some((start) => url.startsWith(start)))).toEqual([]);
  // The list can be trusted for workers only if it has what they fetched: the table's files and the codec.
  const fetchedByWorkers = [...remote.requests, ...site.requests.filter((url) => url.endsWith('.wasm'))];
  expect(fetchedByWorkers.join()).toMatch(/\.parquet.*\.wasm/);
  expect(requested).toEqual(expect.arrayContaining(fetchedByWorkers));
});

test('the first visit shows samples and a result, and leaves the history empty', async ({ bench }) => {
  await bench.open();
  await expect(bench.treeItem('trips')).toBeVisible();
  await expect(bench.editor).toContainText('FROM samples.trips');
  await expect(bench.grid.getByRole('gridcell').first()).toHaveText(/\w/);
  await expect(bench.status).toContainText(
    /\d+ rows\s+\d+ of \d+ files\s+\d+ of \d+ manifests\s+[\d.]+ kB read ·\s+\d/,
  );
  await expect(bench.panel.getByRole('heading', { name: 'trips' })).toBeVisible();

  await bench.sql('SELECT 1');
  await expect(bench.history).toHaveText([/SELECT 1/]);
});

test('a reload runs nothing that the user wrote', async ({ bench }) => {
  await bench.open();
  await bench.write('CREATE TABLE db.unasked (id INT) USING iceberg');
  await bench.page.reload();
  await expect(bench.treeItem('trips')).toBeVisible();
  await expect(bench.editor).toContainText('db.unasked');
  await expect(bench.status).toContainText('Ready');
  expect(await bench.sql('SHOW TABLES IN db')).toEqual([]);
});

test('every example runs', async ({ bench }) => {
  await bench.open();
  await bench.button('Examples').click();
  const titles = await bench.dialog.locator('li strong').allInnerTexts();
  await bench.button('Close').click();
  expect(titles.length).toBeGreaterThan(1);
  for (const title of titles) {
    await bench.button('Examples').click();
    await bench.dialog.getByRole('button', { name: title }).click();
    await expect(bench.scripts.getByRole('tab', { selected: true })).toHaveText(title);
    await expect(bench.status).toContainText(/[1-9][\d,]* rows?/);
  }
});
