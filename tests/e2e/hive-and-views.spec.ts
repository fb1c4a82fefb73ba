import { expectNoSeriousViolation } from './support/axe';
import { expect, test } from './support/test';

test('a Hive table shows its folders and listings, and its layers once it is migrated', async ({ bench, page }) => {
  await bench.open();
  await bench.sql(`CREATE TABLE visits (id INT) USING hive PARTITIONED BY (city STRING);
    INSERT INTO visits VALUES (1, 'Oslo'), (2, 'a/b'), (3, NULL)`);
  await bench.run("INSERT INTO visits VALUES (4, 'Oslo')");
  await expect(bench.treeItem('visits')).toContainText('Hive');
  const folders = bench.panel.getByRole('list', { name: 'Folders' });
  await expect(folders).toContainText(/city=Oslo\/\s*2 files.*city=__HIVE_DEFAULT_PARTITION__.*city=a%2Fb/s);
  await expect(await bench.resultView('Changes')).toContainText('No commit');

  await bench.open();
  await bench.run("SELECT id FROM visits WHERE city > 'A' ORDER BY id");
  await bench.expectRows([['1'], ['2'], ['4']]);
  await expect((await bench.resultView('Plan')).getByRole('list', { name: 'Funnel' })).toContainText(
    /partitions\s*2\s*of 3/,
  );
  await expect(folders).toBeVisible();
  await expectNoSeriousViolation(page);

  await bench.button('Preview migration').click();
  await expect(bench.result).toContainText('4 files would join');
  await bench.run("CALL system.migrate('visits')");
  await bench.expectRows([['4']]);
  await expect(bench.panel.getByRole('button', { name: /^Snapshot S1 append/ })).toBeVisible();
});

test('a view outlasts a reload, and shows its rows and versions when picked', async ({ bench, page }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await bench.open();
  await bench.sql('CREATE VIEW answer AS SELECT 41 AS n; CREATE OR REPLACE VIEW answer AS SELECT 42 AS n');
  await bench.open();
  await bench.treeItem('answer').click();
  await bench.expectRows([['42']]);
  await expect(bench.panel.getByRole('list', { name: 'Versions' })).toContainText(
    /Version 2\s*current.*42.*Version 1.*41/s,
  );
  await expectNoSeriousViolation(page);
});
