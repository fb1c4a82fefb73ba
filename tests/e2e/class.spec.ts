import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { LessonPage } from './support/lessons';
import { RacePane } from './support/race';
import { expect, test } from './support/test';

const labelsOf = (nodes) => nodes.evaluateAll((all) => all.map((node) => node.ariaLabel));

test('an instructor teaches the hour with one key, and a latecomer ends with the same ids', async ({
  bench,
  playwright,
  launchOptions,
}) => {
  const teacher = new LessonPage(bench.page, bench.url);
  const { picture, card } = teacher;
  const run = async (title) => {
    await teacher.advance();
    await teacher.settled(title);
    await teacher.advance();
  };
  const fresh = picture.getByRole('button', { name: /, new\b/ });
  const snapshotOf = (ref) => teacher.layer('Snapshots').filter({ hasText: `branch ${ref}` });

  await test.step('0-5: one link', async () => {
    await bench.page.emulateMedia({ reducedMotion: 'reduce' });
    await teacher.start('class');
    await teacher.advance();
    await expect(teacher.grid).toContainText('2026-01-05 09:00');
  });

  await test.step('5-15: the layers appear, and the second commit reuses the first manifest', async () => {
    await run('Create a table');
    await run('The first INSERT');
    await expect(fresh).toHaveText([/v1/, /S1/, /of S1/, /M1/, /file 1/]);
    const place = await teacher.layer('Manifests').evaluate((node) => node.getBoundingClientRect().x);
    await run('The second INSERT');
    expect(await labelsOf(teacher.layer('Manifests'))).toEqual(['Manifest M1, 1 file', 'Manifest M2, 2 files, new']);
    expect((await teacher.layer('Manifests').first().boundingBox()).x).toBe(place);
  });

  await test.step('15-22: a pointer moves, and no data file changes', async () => {
    await run('A bad write');
    await expect(teacher.layer('Data files').and(picture.getByLabel('not in use'))).toHaveCount(3);
    await run('Time travel');
    await expect(teacher.status).toContainText('4 rows');
    await run('Roll back');
    await expect(fresh).toHaveText([/v4/]);
    await expect(snapshotOf('main')).toContainText('S2');
  });

  await test.step('22-32: skipped files dim with reasons, and old files stay', async () => {
    await run('Skip files');
    await expect(teacher.layer('Data files')).toHaveText([/skipped/, /skipped/, /read/]);
    await expect(card.getByRole('list', { name: 'Why files were skipped' })).toContainText('2026-01-02');
    await run('Change the partitioning');
    await expect(teacher.layer('Data files').and(fresh)).toHaveText([/2026-01-04-09/, /2026-01-04-15/]);
    await run('Rename a column');
    await expect(picture.getByRole('row').last()).toContainText(/fare.*price/s);
    await expect(picture).toContainText('1 file written');
  });

  await test.step('32-42: one DELETE three ways, with bytes', async () => {
    await run('One DELETE, three ways');
    const wrote = (table) => picture.getByRole('region', { name: `Files of ${table}` });
    await expect(wrote('cow')).toContainText(/Wrote \d\d(\.\d)? kB in 1 data file/);
    await expect(wrote('mor')).toContainText(/Wrote (\d+ B|\d(\.\d)? kB) in 1 position delete file/);
    await expect(wrote('dv')).toContainText(/Wrote \d+ B in 1 deletion vector/);
  });

  await test.step('42-50: main is untouched until publication', async () => {
    await run('Write to a branch');
    await run('Audit it');
    await expect(snapshotOf('main')).toContainText('S1');
    await run('Publish it');
    await expect(snapshotOf('main')).toContainText('S3');
  });

  await test.step('42-50: the loser of a race fails validation, or retries', async () => {
    const race = new RacePane(teacher);
    const loser = race.lane('Writer B');
    await teacher.advance();
    await race.step('RAAABBBABBBR');
    await expect(loser).toContainText(/Lost the swap.*Retry.*Validation failed/s);
    await expect(race.rows.first()).toHaveText(/rope\s*9/);
    await expect(race.lane('Reader').locator('tbody tr').first()).toHaveText(/rope\s*10/);
    await teacher.press('Reset race');
    await loser.getByRole('textbox').fill("INSERT INTO stock VALUES ('axe', 1)");
    await race.step('AAABBBABBBB');
    await expect(loser).toContainText(/Lost the swap.*Retry.*Committed/s);
  });

  await test.step('50-57: compaction adds storage, and only expiry frees it', async () => {
    await teacher.advance();
    await teacher.tryAnswer('Tempting');
    await expect(teacher.solved).toHaveCount(0);
    await teacher.press('Undo');
    await teacher.tryAnswer('One way');
    await expect(teacher.solved).toBeVisible();
    await expect(teacher.layer('Data files')).toHaveCount(6);
    await run('Free the storage');
    await expect(teacher.solved).toHaveCount(0);
    for (let day = 0; day < 5; day++) await bench.page.getByRole('button', { name: '+1 day' }).click();
    await teacher.settled();
    await teacher.advance();
    await expect(teacher.solved).toBeVisible();
    await expect(teacher.layer('Data files')).toHaveCount(1);
  });

  await test.step('57-60: the table is exported, and another browser, in another time zone, has the same ids', async () => {
    await run('Take it with you');
    await picture.getByRole('button', { name: 'Export' }).click();
    const downloading = bench.page.waitForEvent('download');
    await teacher.dialog.getByRole('button', { name: 'Export' }).click();
    const names = Object.keys(unzipSync(readFileSync(await (await downloading).path())));
    expect(names.filter((name) => name.endsWith('.parquet'))).toHaveLength(5);
    await teacher.press('Done');

    const browser = await playwright.chromium.launch(launchOptions);
    try {
      const page = await browser.newPage({ timezoneId: 'Asia/Tokyo', locale: 'de-DE' });
      const late = new LessonPage(page, bench.url);
      await late.start('class', 17);
      await late.tryAnswer('Another way');
      await expect(late.solved).toBeVisible();
      await late.advance();
      await late.advance();
      await expect(teacher.grid.getByRole('gridcell').first()).toHaveText(/^S1\s+\d{16,19}$/);
      await expect(late.grid.getByRole('gridcell')).toHaveText(
        await teacher.grid.getByRole('gridcell').allTextContents(),
      );
      // The last table made shows that nothing drifted on the way.
      for (const each of [teacher, late]) await each.submit('SELECT file_path, file_size_in_bytes FROM pings.files');
      await expect(teacher.grid).toContainText('.parquet');
      await expect(late.grid.getByRole('gridcell')).toHaveText(
        await teacher.grid.getByRole('gridcell').allTextContents(),
      );
    } finally {
      await browser.close();
    }
  });
});
