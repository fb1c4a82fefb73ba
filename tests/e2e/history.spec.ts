import { expectNoSeriousViolation } from './support/axe';
import { Inspector, watchActivity } from './support/inspector';
import { expect, test } from './support/test';
import type { Workbench } from './support/workbench';

const TABLE = "`it's`";
const inserts = (ids: number[], into = TABLE) => ids.map((id) => `INSERT INTO ${into} VALUES (${id})`).join(';');

async function openHistory(bench: Workbench, script: string) {
  const inspector = new Inspector(bench.page);
  await bench.open();
  await bench.sql(`CREATE TABLE ${TABLE} (id INT); ${script}`);
  await inspector.open('History');
  await bench.treeItem("it's").click();
  await expect(inspector.strip.last()).toHaveAccessibleName(/^S\d+ append/);
  await expect(bench.page.getByRole('region', { name: 'Inspector' }).getByRole('heading').first()).toHaveText(
    "db.it's",
  );
  return inspector;
}

async function runFromMenu(bench: Workbench, item: string, sql: RegExp, name?: string) {
  await bench.page.getByRole('menuitem', { name: item }).click();
  if (name) await bench.dialog.getByRole('textbox').fill(name);
  await expect(bench.dialog.locator('pre')).toHaveText(sql);
  await bench.button('Run statement').click();
}

test('the menu branches, tags, rolls back and merges by statements that it shows', async ({ bench, page }) => {
  const inspector = await openHistory(bench, inserts([1, 2, 3]));
  const snapshot = (label: string) => inspector.strip.filter({ hasText: label });

  await snapshot('S1').click({ button: 'right' });
  await runFromMenu(bench, 'Create a tag', /CREATE TAG `a``; <b>` AS OF VERSION \d+;$/, 'a`; <b>');
  await expect(snapshot('S1')).toHaveAccessibleName(/tag a`; <b>/);
  await expect(bench.history.first()).toContainText('ALTER TABLE');

  await snapshot('S2').click({ button: 'right' });
  await runFromMenu(bench, 'Create a branch', /CREATE BRANCH main/, 'main');
  await expect(bench.dialog.getByRole('alert')).toContainText('ALREADY_EXISTS');
  await bench.dialog.getByRole('textbox').fill('side');
  await page.keyboard.press('Enter');
  await expect(snapshot('S2')).toHaveAccessibleName(/branch side/);

  await snapshot('S2').click();
  await bench.button('Actions for S2').click();
  await runFromMenu(bench, 'Roll back', /rollback_to_snapshot\(table => '.*`it\\'s`', snapshot_id => \d+\)/);
  await expect(snapshot('S3')).toContainText('rolled back');

  await bench.sql(`${inserts([4], `${TABLE}.branch_side`)}; ${inserts([5])}`);
  await expect(snapshot('S4')).toHaveAccessibleName(/outside main/);
  await snapshot('S4').click({ button: 'right' });
  await runFromMenu(bench, 'Merge side into main', /merge_branch\(.*branch => 'side'\)/);
  await expect(snapshot('S6')).toHaveAttribute('aria-selected', 'true');
  expect(await bench.sql(`SELECT id FROM ${TABLE} ORDER BY id`)).toEqual([[1], [2], [4], [5]]);

  await inspector.button('Moves of main').click();
  await expect(inspector.view.getByRole('row', { name: 'Rollback' })).toContainText('S2');
});

test('a snapshot picked by keyboard moves every view, and its menu queries and compares', async ({ bench, page }) => {
  const { keyboard } = page;
  const inspector = await openHistory(bench, inserts([1, 2, 3]));
  const strip = page.getByRole('listbox', { name: 'oldest first' });
  await strip.press('ArrowLeft');
  await keyboard.press('Enter');
  await expect(inspector.card('Selected snapshot').getByRole('heading').first()).toHaveText('S2 append');

  await page.getByRole('tab', { name: 'History' }).press('ArrowRight');
  await keyboard.press('Enter');
  await expect(inspector.view.getByRole('status')).toContainText('2 rows');
  await inspector.open('Layers');
  await expect(inspector.button(/^Data file/)).toHaveCount(2);
  await inspector.open('Overview');
  await expect(inspector.view.getByRole('definition').first()).toHaveText('2');

  await strip.press('Shift+F10');
  await keyboard.press('Escape');
  await expect(strip).toBeFocused();
  await keyboard.press('Shift+F10');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(inspector.card('Rows')).toContainText('1 inserted');

  await strip.press('Shift+F10');
  await keyboard.press('Enter');
  await expect(bench.editor).toContainText(/VERSION AS OF \d+/);
  await expect(bench.status).toContainText('2 rows');
});

test('a staged snapshot shows, and a long history draws only what is in view', async ({ bench }) => {
  const inspector = await openHistory(
    bench,
    `${inserts([...Array(40).keys()])}; ALTER TABLE ${TABLE} SET TBLPROPERTIES ('write.wap.enabled' = 'true');
     SET spark.wap.id = audit; ${inserts([99])}`,
  );
  const options = inspector.view.getByRole('option');
  await expect(options.first()).toContainText(/S41 append\s+staged/);
  expect(await options.count()).toBeLessThan(20);
  await inspector.view.getByRole('listbox').press('End');
  await bench.page.keyboard.press('Enter');
  await expect(options.last()).toHaveAttribute('aria-selected', 'true');
  await expect(inspector.strip.filter({ hasText: 'S1 append' })).toBeInViewport();
  expect(await inspector.strip.count()).toBeLessThan(20);
});

test('the timeline tells a rename from a drop and an add', async ({ bench }) => {
  const changes = ['ADD COLUMN a INT', 'RENAME COLUMN a TO b', 'DROP COLUMN b', 'ADD COLUMN b INT'];
  const inspector = await openHistory(
    bench,
    [
      inserts([1]),
      ...[...changes, 'ADD PARTITION FIELD bucket(4, id)'].map((change) => `ALTER TABLE ${TABLE} ${change}`),
    ].join(';'),
  );
  await inspector.button('Schema and spec').click();
  await expect(inspector.view.locator('tbody tr')).toHaveText([/1\s*id/, /2\s*a int\s*b int\s*dropped/, /3\s*b int/]);
  await expect(inspector.view.getByRole('list', { name: 'Partition specs' }).getByRole('listitem')).toHaveText([
    /unpartitioned/,
    /current.*bucket\(4, id\)/s,
  ]);
});

test('axe finds nothing serious in the graph, history, data and files, light or dark', async ({ bench, page }) => {
  test.slow();
  const inspector = new Inspector(page);
  const settled = await watchActivity(page);
  const check = async (step: Promise<unknown>) => {
    await step;
    await settled();
    await expect(page.getByRole('alert')).toHaveCount(0);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expectNoSeriousViolation(page);
    }
  };
  const checkDialog = async (step: Promise<unknown>) => {
    await check(step);
    await page.keyboard.press('Escape');
  };
  await bench.open();
  await check(bench.grid.waitFor());
  await check(inspector.open('Overview'));
  await check(inspector.open('Layers'));
  await checkDialog(inspector.button(/^Metadata file.*current/).click());
  await checkDialog(
    inspector
      .button(/^Manifest (?!list)/)
      .first()
      .click(),
  );
  await check(inspector.open('History'));
  for (const part of ['Schema and spec', 'Moves of main', 'Metadata files'])
    await check(inspector.button(part).click());
  await check(bench.button('Actions for S6').click());
  await checkDialog(page.getByRole('menuitem', { name: 'Create a tag' }).click());

  await bench.treeItem('orders').click();
  await check(inspector.open('Layers'));
  await inspector.open('Data');
  await inspector.view.getByLabel('Deleted rows too').check();
  await inspector.view.getByLabel('Where').fill(`status = 'returned'`);
  await check(inspector.button('Find rows').click());
  await checkDialog(inspector.view.getByRole('row', { name: 'deleted' }).getByRole('button').first().click());
  await check(inspector.button('Column bounds').click());
});
