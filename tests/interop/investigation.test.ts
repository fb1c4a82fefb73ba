// An engineer investigates a table that Spark wrote. They bring its link and a slow query, and from then on only click.
import { expect as baseExpect } from '@playwright/test';
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, it } from 'vitest';
import { launchBrowser } from '../../scripts/browser';
import { formatBytes } from '../../src/spec/amounts';
import { Inspector, rowsOf } from '../e2e/support/inspector';
import { DIST, serve } from '../e2e/support/servers';
import { Workbench } from '../e2e/support/workbench';
import { freshNamespace, openSpark } from './support/engines';

const expect = baseExpect.configure({ timeout: 30_000 });
const namespace = freshNamespace();
const spark = await openSpark(namespace);
const table = `test.${namespace}.orders`;
const folder = `${spark.folder}/orders`;

const SLOW_QUERY = `SELECT id FROM db.orders WHERE ts >= '2024-03-02' AND amount > 25 AND coupon = 'new' AND length(client) > 1`;

const one = async (sql: string) => (await spark.sql(sql))[0].map(String);
const insert = (day: number, from: number, to: number, into = table) =>
  spark.sql(
    `INSERT INTO ${into} SELECT id, concat('c', id), id, TIMESTAMP '2024-03-0${day} 12:00:00', 'new' FROM range(${from}, ${to + 1})`,
  );

/** The comments name the snapshots. Resolves with the data file of the one that is rolled back. */
async function writeTable() {
  await spark.sql(`CREATE TABLE ${table} (id BIGINT, customer STRING, amount DECIMAL(9, 2), ts TIMESTAMP, coupon STRING)
    USING iceberg PARTITIONED BY (day(ts))
    TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.metadata.metrics.column.coupon' = 'none')`);
  await spark.sql(`ALTER TABLE ${table} WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY id`);
  await insert(1, 1, 10); // S1
  await insert(2, 11, 20); // S2
  await spark.sql(`ALTER TABLE ${table} CREATE TAG audited`);
  const [audited] = await one(`SELECT snapshot_id FROM ${table}.refs WHERE name = 'audited'`);
  await insert(9, 999, 999); // S3
  const [mistake] = await one(`SELECT _file FROM ${table} WHERE id = 999`);
  await spark.sql(`CALL test.system.rollback_to_snapshot('${namespace}.orders', ${audited})`);
  for (const change of [
    'RENAME COLUMN customer TO client',
    'DROP COLUMN coupon',
    'ADD COLUMN coupon STRING',
    `SET TBLPROPERTIES ('write.metadata.metrics.column.coupon' = 'none')`,
  ]) {
    await spark.sql(`ALTER TABLE ${table} ${change}`);
  }
  for (const id of [21, 23, 25, 27, 29]) await insert(3, id, id + 1); // S4 to S8
  await spark.sql(`DELETE FROM ${table} WHERE id = 7`); // S9
  await spark.sql(`DELETE FROM ${table} WHERE ts >= '2024-03-02' AND ts < '2024-03-03'`); // S10
  await spark.sql(`ALTER TABLE ${table} ADD PARTITION FIELD bucket(2, id)`);
  await insert(3, 21, 21); // S11
  await spark.sql(`ALTER TABLE ${table} CREATE BRANCH trial`);
  await insert(4, 40, 40, `${table}.branch_trial`); // S12
  return mistake.replace(/^file:/, '');
}

const lostFile = await writeTable();
const version = readFileSync(`${folder}/metadata/version-hint.text`, 'utf8').trim();
const [dataFiles, dataBytes] = await one(`SELECT count(*), sum(file_size_in_bytes) FROM ${table}.data_files`);
rmSync(lostFile);

const site = await serve(DIST);
const lake = await serve(folder, { base: '/lake/orders/', cors: true });
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const bench = new Workbench(page, site.url);
const inspector = new Inspector(page);
const { view } = inspector;
const fact = (card: string, name: string) => inspector.card(card).locator(`dt:text-is("${name}") + dd`);
const closeFile = () => bench.dialog.getByRole('button', { name: 'Close' }).click();

beforeAll(async () => {
  await bench.open(`?table=${encodeURIComponent(lake.url)}`);
  await expect(bench.status).toContainText('20 rows');
  await bench.button('New tab').click();
  await bench.write(SLOW_QUERY);
});

// A step that fails with a file open must not fail the next.
afterEach(() => page.keyboard.press('Escape'));

afterAll(async () => {
  await browser.close();
  site.close();
  lake.close();
});

it('1. Can I open it, and is this the current version?', async () => {
  await inspector.open('Overview');
  await expect(fact('Version', 'Metadata file')).toContainText(`v${version}.metadata.json`);
  await expect(fact('Version', 'Found by')).toContainText('version hint');
  await expect(fact('Version', 'Opened from')).toContainText('/lake/orders');
});

it('2. What is it?', async () => {
  await inspector.open('Overview');
  await expect(fact('Definition', 'Format version')).toHaveText('2, read-only here');
  await expect(fact('Definition', 'Location')).toContainText(`${namespace}/orders`);
  await expect(fact('Definition', 'Partition spec')).toHaveText('day(ts), bucket(2, id)');
  await expect(fact('Definition', 'Sort order')).toHaveText('id ASC NULLS FIRST');
  await expect(fact('Definition', 'Properties')).toContainText('write.delete.mode = merge-on-read');
  await expect(fact('Version', 'Last commit')).toContainText('S11');
  await expect(inspector.card('Schema').locator('tbody tr')).toHaveText([
    /1\s*id/,
    /2\s*client/,
    /3\s*amount/,
    /4\s*ts/,
    /6\s*coupon/,
  ]);
  await expect(view.locator('dt:text-is("data files") + dd')).toHaveText(dataFiles);
  await expect(view.locator('dt:text-is("records") + dd')).toHaveText('21');
  await expect(view).toContainText('delete files are not subtracted');
});

it('3. Who writes to it, and how often?', async () => {
  await inspector.open('Overview');
  await expect(inspector.card('Writers')).toContainText(/spark 4\.\d+\.\d+: 12 commits/);
  await inspector.open('History');
  const snapshot = (label: string) => view.getByRole('option', { name: new RegExp(`^${label} `) });
  await expect(snapshot('S12')).toHaveAccessibleName(/append, outside main, branch trial, .*\+1 row, spark/);
  await expect(snapshot('S11')).toHaveAccessibleName(/append, current, branch main/);
  await expect(snapshot('S10')).toHaveAccessibleName(/delete, .*−10 rows/);
  await expect(snapshot('S3')).toHaveAccessibleName(/rolled back/);
  await expect(snapshot('S2')).toHaveAccessibleName(/tag audited/);
  await inspector.button('Moves of main').click();
  await expect(view.getByRole('row', { name: 'Rollback' })).toContainText('S2');
});

it('4. Did its definition change?', async () => {
  await inspector.open('History');
  await inspector.button('Metadata files').click();
  await view.getByRole('button', { name: `v${version}.metadata.json` }).click();
  await bench.dialog.getByLabel('Compare with').selectOption('v1.metadata.json');
  const changes = bench.dialog.getByRole('list', { name: 'Changes' }).getByRole('listitem');
  for (const change of [/customer.* renamed to .*client/, /coupon.* dropped/, /coupon.* added/, /bucket\(2, id\)/]) {
    await expect(changes.filter({ hasText: change })).toHaveCount(1);
  }
  await closeFile();
});

it('5. What does the data look like?', async () => {
  await inspector.open('Data');
  const ids = view.locator('tbody tr td:first-of-type');
  await expect(ids).toHaveCount(20);
  await inspector.button('All partitions').click();
  await bench.dialog.getByRole('button', { name: '2024-03-01' }).click();
  await expect(ids).toHaveText(['1', '2', '3', '4', '5', '6', '8', '9', '10']);
  await inspector.strip.filter({ hasText: 'audited' }).click();
  await expect(ids).toHaveCount(10);
  await bench.button('Back to current').click();

  await inspector.button('Column bounds').click();
  await expect(view.getByRole('row', { name: 'amount' })).toContainText(/1\.00\s*30\.00\s*0/);
  await expect(view.getByRole('row', { name: 'coupon' })).toContainText('No bounds in');
});

it('6. How is it laid out?', async () => {
  await inspector.open('Health');
  const mean = formatBytes(Number(dataBytes) / Number(dataFiles));
  await expect(inspector.card('File sizes')).toContainText(`${dataFiles} files, mean ${mean}, target 537 MB`);
  const [bytes] = await one(`SELECT max(total_data_file_size_in_bytes) FROM ${table}.partitions`);
  const largest = rowsOf(view, 'Largest partitions').first();
  await expect(largest.locator('> *')).toHaveText(['ts_day=2024-03-03', '5', '10', formatBytes(Number(bytes)), '']);
  await expect(inspector.card('Partition skew')).toContainText(/3 partitions.*times the median.*6 files on spec 0/s);
});

it('7. Why is this query slow?', async () => {
  await inspector.mode('Query');
  await bench.button('Run').click();
  await expect(bench.status).toContainText('5 rows');
  const plan = await bench.resultView('Plan');
  await expect(plan.getByRole('list', { name: 'Funnel' })).toContainText(
    /files\s*3 of 7 kept.*row groups\s*3 of 3 kept/s,
  );
  await expect(rowsOf(plan, 'data files').filter({ hasText: /max of .?amount.? is 24\.00/ })).toContainText('Skipped');
  await expect(rowsOf(plan, 'data files').filter({ hasText: 'ts_day=2024-03-01' })).toContainText(
    /Skipped.*needs >= 2024-03-02/s,
  );
  await expect(rowsOf(plan, 'manifests').first()).toContainText(/Kept.*ts_day/s);
  const conditions = plan.getByRole('region', { name: 'Conditions' }).getByRole('listitem');
  await expect(conditions.filter({ hasText: 'Cannot prune' })).toContainText('length(client)');
  await expect(conditions.last()).toContainText('coupon has none in 3 files');

  // The first look at the table left its files in the cache, which a refresh empties.
  await expect(await bench.resultView('Requests')).toContainText('The statement made no request.');
  await bench.write(`REFRESH TABLE orders;\n${SLOW_QUERY}`);
  await bench.button('Run all').click();
  await expect(await bench.resultView('Requests')).toContainText(/\d+ requests moved [\d.]+ kB/);
});

it('8. Where did this row go, and why is that one there twice?', async () => {
  await inspector.open('Diff');
  await inspector.compare('From', 'S8');
  await inspector.compare('To', 'S9');
  const rows = rowsOf(view, 'Changed rows');
  await expect(rows).toHaveText([/Deleted.*Position 6\s*7\s*c7/s]);
  await rows.getByRole('button').click();
  const [deleteFile] = await one(`SELECT file_path FROM ${table}.delete_files`);
  const story = bench.dialog.getByRole('region', { name: 'Why is row 6 here?' });
  await expect(story).toContainText(/Written by\s*S1\b.*Deleted by\s*S9/s);
  await expect(story).toContainText("sequence number 9 is at least the data file's 1");
  await expect(story.getByRole('button', { name: 'Position delete file' })).toHaveAttribute('title', deleteFile);
  await closeFile();

  await inspector.open('Data');
  const twins = view.getByRole('row').filter({ has: page.getByRole('cell', { name: 'c21' }) });
  await expect(twins).toHaveCount(2);
  const writers: string[] = [];
  for (const twin of await twins.all()) {
    await twin.getByRole('button').click();
    writers.push(/S\d+/.exec(await bench.dialog.locator('dt:text-is("Written by") + dd').innerText())![0]);
    await closeFile();
  }
  expect(writers.sort()).toEqual(['S11', 'S4']);
});

it('9. What is using the storage, and is anything broken?', async () => {
  await inspector.open('Storage');
  const held = (name: string) => rowsOf(view, 'Bytes by what holds them').filter({ hasText: name }).getByRole('cell');
  const bytesOf = async (ids: string) => {
    const [bytes] = await one(`SELECT sum(size) FROM (SELECT DISTINCT file_path, file_size_in_bytes AS size
      FROM ${table}.all_data_files WHERE readable_metrics.id.lower_bound IN (${ids}))`);
    return formatBytes(Number(bytes));
  };
  await expect(held('Live').nth(1)).toHaveText(formatBytes(Number(dataBytes)));
  await expect(held('Pinned').nth(1)).toHaveText(await bytesOf('11, 40'));
  await expect(held('History only').nth(1)).toHaveText(await bytesOf('999'));
  await expect(held('Orphaned')).toHaveText('Unknown');
  await expect(rowsOf(view, 'Bytes by ref')).toHaveText([/audited/, /trial/]);

  await inspector.button('Verify').click();
  await expect(rowsOf(view, 'Problems')).toHaveText([/Missing/]);
  await expect(rowsOf(view, 'Problems')).toContainText(path.basename(lostFile));
});

it('10. What do I do?', async () => {
  await inspector.open('Health');
  const findings = inspector.card('Findings').getByRole('listitem');
  await expect(findings.first()).toContainText(
    /Warning\s*Small files\. 6 of 7 data files.*current spec.*Source: Iceberg/s,
  );
  await expect(findings.filter({ hasText: 'Refs that pin history' })).toContainText('DROP TAG audited');
  await findings.first().getByRole('button', { name: 'Put in editor' }).click();
  await expect(bench.editor).toContainText('rewrite_data_files');

  // Spark knows the table by another name. It rewrites the files that the finding counted.
  const fix = (await bench.editor.innerText())
    .replace(/\b(test\.)?db\.orders/, `${namespace}.orders`)
    .replace(/;\s*$/, '');
  expect((await one(fix))[0]).toBe('6');
});
