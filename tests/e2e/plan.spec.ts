import type { Locator } from '@playwright/test';
import { expectNoSeriousViolation } from './support/axe';
import { rowsOf } from './support/inspector';
import { expect, test } from './support/test';

/** Three commits, each of one file in its own day, with fares of 1–3, 11–13 and 21–23. */
const RIDES = [
  'CREATE TABLE rides (id INT, ts TIMESTAMP, fare DOUBLE, note STRING) PARTITIONED BY (day(ts))',
  ...[0, 1, 2].map(
    (day) => `INSERT INTO rides SELECT id, TIMESTAMP '2024-03-0${day + 1} 12:00:00', id, 'note'
      FROM range(${day * 10 + 1}, ${day * 10 + 4})`,
  ),
].join(';');
const QUERY = `SELECT id FROM rides WHERE ts >= '2024-03-02' AND fare > 20 AND length(note) = 4`;

const level = (plan: Locator, name: string) =>
  plan
    .getByRole('list', { name: 'Funnel' })
    .getByRole('listitem')
    .filter({ hasText: new RegExp(`^${name}`) });

test('the plan says what was skipped and why, and replays by keyboard', async ({ bench, page }) => {
  await bench.open();
  await bench.sql(RIDES);
  await bench.run(QUERY);
  await expect(bench.status).toContainText('3 rows');
  const plan = await bench.resultView('Plan');

  await expect(level(plan, 'manifests')).toContainText('2 of 3 kept');
  await expect(level(plan, 'files')).toContainText('1 of 3 kept');
  await expect(plan.getByRole('region', { name: 'Conditions' }).getByRole('listitem')).toHaveText([
    /ts.*Prunes by partition/s,
    /fare.*Prunes by bounds/s,
    /length.*Cannot prune/s,
  ]);
  await expect(plan.getByRole('region', { name: 'Partition filter' })).toContainText(
    /becomes\s+ts_day >= .*2024-03-02/,
  );

  await plan.getByRole('button', { name: 'Skipped', exact: true }).click();
  await expect(rowsOf(plan, 'data files').filter({ hasText: 'ts_day=2024-03-02' })).toContainText(
    /Skipped.*max of .?fare.? is 13/s,
  );
  await plan.getByRole('button', { name: 'Kept', exact: true }).click();
  await expect(rowsOf(plan, 'data files')).toHaveText([/Kept.*2024-03-03/s]);
  await plan.getByRole('button', { name: '1 of 1 row group kept' }).click();
  await expect(rowsOf(plan, 'row groups')).toHaveText([/Kept/]);
  await plan.getByRole('button', { name: 'All', exact: true }).click();

  const step = plan.locator('[aria-current="step"]');
  await plan.getByRole('button', { name: 'Replay' }).press('Enter');
  await expect(step).toContainText('catalog');
  await expect(level(plan, 'manifests')).toContainText('Not yet known');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await expect(step).toContainText('manifest list');
  await expect(level(plan, 'manifests')).toContainText('2 of 3 kept');
  await expect(level(plan, 'files')).toContainText('Not yet known');
  await expect(rowsOf(plan, 'manifests').filter({ hasText: 'Skipped' })).toHaveText([/2024-03-01/]);
  await step.press('ArrowRight');
  await expect(step).toBeFocused();
  await expect(level(plan, 'files')).toContainText('1 of 3 kept');
});

test('a join has a plan for each table, and an error takes the place of the plan', async ({ bench }) => {
  await bench.open();
  await bench.sql(`${RIDES}; CREATE TABLE zones AS SELECT 21 AS id`);
  await bench.run('SELECT * FROM rides JOIN zones USING (id)');
  const plan = await bench.resultView('Plan');
  await expect(plan.getByRole('option')).toHaveCount(2);
  await plan.getByLabel('Scan').selectOption(await plan.getByRole('option', { name: 'zones' }).innerText());
  await expect(level(plan, 'files')).toContainText('1 of 1 kept');

  await bench.run('SELECT 1');
  await expect(plan).toContainText('scanned no table');
  await bench.run('SELECT nothing FROM rides');
  await expect(bench.result.getByRole('alert')).toContainText('nothing');
});

test('the changes of a commit are counted layer by layer', async ({ bench }) => {
  await bench.open();
  await bench.sql(RIDES);
  await bench.run('DELETE FROM rides WHERE id = 12');
  const changes = await bench.resultView('Changes');
  const layer = (name: string) =>
    rowsOf(changes, 'Files by layer')
      .filter({ hasText: new RegExp(name) })
      .getByRole('cell');
  await expect(changes).toContainText('moved from S3 to S4');
  await expect(layer('Data files')).toHaveText([/^\s*1.*parquet/s, '2', /^\s*1.*parquet/s]);
  await expect(changes.getByRole('region', { name: 'Steps of the commit' }).getByRole('listitem')).not.toHaveCount(0);

  await bench.run('ALTER TABLE rides RENAME COLUMN note TO `<b>remark</b>`');
  await expect(changes).toContainText(/note.* was renamed to .*<b>remark<\/b>/);
  await expect(layer('Metadata files').first()).toContainText('metadata.json');
  await expect(layer('Data files')).toHaveText(['0', '3', '0']);

  await bench.run('SELECT 1');
  await expect(changes).toContainText('committed nothing');
});

test('the waterfall shows each data file that the server was asked for', async ({ bench, remote }) => {
  await bench.open();
  await bench.sql(`CALL system.register_table('db.rides', '${remote.url}')`);
  await bench.run(`SELECT sum(fare) FROM rides WHERE pickup_at >= '2025-03-01'`);
  const requests = await bench.resultView('Requests');
  const shown = rowsOf(requests, 'requests').filter({ hasText: 'Data file' }).locator('[title]');
  const asked = remote.requests.filter((url) => url.endsWith('.parquet')).map(decodeURIComponent);
  expect(asked.length).toBeGreaterThan(0);
  await expect(shown.first()).toBeVisible();
  const titles = await shown.evaluateAll((cells) =>
    cells.map((cell) => decodeURIComponent(cell.getAttribute('title')!)),
  );
  expect(new Set(titles)).toEqual(new Set(asked));
});

test("axe finds nothing serious in the result's tabs, light or dark", async ({ bench, page }) => {
  await bench.open();
  await bench.sql(RIDES);
  await bench.run(`DELETE FROM rides WHERE ts >= '2024-03-02' AND fare > 22 AND length(note) = 4`);
  for (const [name, table] of [
    ['Plan', 'data files'],
    ['Changes', 'Files by layer'],
    ['Requests', 'requests'],
  ] as const) {
    await expect(rowsOf(await bench.resultView(name), table).first()).toBeVisible();
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expectNoSeriousViolation(page);
    }
  }
});
