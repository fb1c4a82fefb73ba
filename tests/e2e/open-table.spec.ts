import { expect, test } from './support/test';

test('a link opens its table once, and calls made meanwhile wait for it', async ({ bench, page, remote }) => {
  const search = `?table=${encodeURIComponent(remote.url)}`;
  await page.goto(bench.url + search);
  expect(await bench.sql('SELECT min(trip_id) FROM db.rides')).toEqual([['1']]);
  await expect(bench.status).toContainText('1,000 rows');

  await bench.open(search);
  await expect(bench.status).toContainText('1,000 rows');
  expect(await bench.sql('SHOW TABLES IN db')).toHaveLength(1);
  await expect(bench.history.filter({ hasText: 'register_table' })).toHaveCount(1);
});

test('a broken link ends in the dialog, where it can be mended', async ({ bench, page, remote }) => {
  await page.goto(`${bench.url}?table=${encodeURIComponent(`${remote.url}metadata/v99.metadata.json`)}`);
  await expect(bench.dialog.getByRole('alert')).toContainText(/NOT_FOUND.*v99\.metadata\.json/s);
  await bench.dialog.getByLabel('URL').fill(remote.url);
  await bench.dialog.getByLabel('Name').fill('db.mended');
  await bench.button('Open').click();
  await expect(bench.editor).toContainText('FROM db.mended');
  await expect(bench.status).toContainText('1,000 rows');
});

test('a server that does not allow other sites gets a hint about CORS', async ({ bench, remote }) => {
  remote.intercept = (_request, response) => {
    response.removeHeader('Access-Control-Allow-Origin');
    return false;
  };
  await bench.open();
  await bench.button('Open table…').click();
  await bench.dialog.getByLabel('URL').fill(remote.url);
  await bench.button('Open').click();
  await expect(bench.dialog.getByRole('alert')).toContainText(/NETWORK.*CORS/s);
});

test('the dialog quotes what is typed into it', async ({ bench }) => {
  await bench.open();
  await bench.button('Open table…').click();
  await bench.dialog.getByLabel('URL').fill(`http://127.0.0.1/it's`);
  await bench.button('Map a path').click();
  await bench.dialog.getByLabel('Recorded prefix 1').fill(`C:\\lake`);
  await bench.dialog.getByLabel('Actual prefix 1').fill('http://127.0.0.1/lake');
  await expect(bench.dialog).toContainText(
    String.raw`metadata_file => 'http://127.0.0.1/it\'s', path_map => map('C:\\lake', 'http://127.0.0.1/lake'))`,
  );
});

test('"Try an example" opens the table that the site serves under its sub-path', async ({ bench, site }) => {
  await bench.open();
  for (let attempt = 0; attempt < 2; attempt++) {
    await bench.button('Open table…').click();
    await bench.button('Try an example').click();
    await expect(bench.dialog).toBeHidden();
    await expect(bench.status).toContainText('1,000 rows');
    await expect(bench.panel).toContainText(`${site.url}demo/`);
  }
  expect(await bench.sql('SHOW TABLES IN db')).toHaveLength(1);
  expect(site.requests.filter((url) => !url.startsWith(site.url))).toEqual([]);
});
