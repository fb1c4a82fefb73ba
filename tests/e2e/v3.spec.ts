import { expectNoSeriousViolation } from './support/axe';
import { Inspector } from './support/inspector';
import { expect, test } from './support/test';

test('each deletion vector of a Puffin file points at its own data file, and shows its positions', async ({
  bench,
  page,
}) => {
  const inspector = new Inspector(page);
  const { dialog } = bench;
  await bench.open();
  await bench.sql(`
    CREATE TABLE stock PARTITIONED BY (shelf) TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read')
      AS SELECT id, CAST(id % 2 AS INT) AS shelf FROM range(20);
    DELETE FROM stock WHERE id IN (0, 2, 4, 12, 7)`);
  await inspector.open('Layers');
  await bench.treeItem('stock').click();
  await expect(inspector.button(/^Deletion vector/)).toHaveCount(2);
  await expect(inspector.view.locator('path.applies')).toHaveCount(2);

  await inspector.button(/^Deletion vector.*shelf=0/).click();
  await expect(dialog.getByRole('columnheader', { name: 'pos long' })).toBeVisible();
  await bench.button('Blobs').click();
  await expect(dialog).toContainText(/deleted positions\s*0–2, 6/);
  await expect(dialog).toContainText(/deletion-vector-v1 at byte.*1 deleted/s);
  await expectNoSeriousViolation(page);
});
