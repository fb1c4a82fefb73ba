import { Inspector } from './support/inspector';
import { expect, test } from './support/test';

test('workers write and read ORC with Zstandard, and the viewer shows its stripes', async ({ bench, site }) => {
  const codecs = () => site.requests.filter((url) => /zstd.*\.wasm$/.test(url));
  await bench.openBlank();
  await bench.sql("CREATE TABLE notes (id BIGINT, note STRING) STORED AS ORC; INSERT INTO notes VALUES (1, 'zlib')");
  expect(codecs()).toEqual([]);
  await bench.sql(`ALTER TABLE notes SET TBLPROPERTIES ('write.orc.compression-codec' = 'zstd');
    INSERT OVERWRITE notes SELECT id, repeat('again ', 20) FROM range(1000)`);
  expect(codecs()).not.toEqual([]);
  await bench.run('SELECT max(id), min(length(note)) FROM notes');
  await bench.expectRows([['999', '120']]);

  const inspector = new Inspector(bench.page);
  await inspector.open('Overview');
  await bench.treeItem('notes').click();
  await inspector.open('Layers');
  await inspector.button(/^Manifest list of S2/).click();
  const field = (name: string) =>
    bench.dialog.locator('.line').filter({ has: bench.page.getByText(name, { exact: true }) });
  await field('manifest_path').getByRole('button').first().click();
  await field('file_path').getByRole('button').first().click();
  await bench.button('Stripes').click();
  await expect(field('max').first()).toContainText('999');
  await expect(field('encoding').last()).toContainText('DICTIONARY_V2');
});
