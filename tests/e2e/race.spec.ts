import { expectNoSeriousViolation } from './support/axe';
import { LessonPage } from './support/lessons';
import { RacePane } from './support/race';
import { expect, test } from './support/test';

test('two writers and a reader are stepped through a retry, a conflict and a crash', async ({ bench, page }) => {
  const student = new LessonPage(page, bench.url);
  const race = new RacePane(student);
  const [A, B, reader] = ['Writer A', 'Writer B', 'Reader'].map((name) => race.lane(name));
  const choose = async (label) => {
    await page.getByRole('combobox', { name: 'Race' }).selectOption({ label });
    await student.settled(label);
  };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto(`${bench.url}?lesson`);
  await page.getByRole('link', { name: 'The commit race' }).click();
  await student.settled();

  await test.step('the loser of two appends retries, and the reader keeps its snapshot', async () => {
    await B.getByRole('textbox').fill("INSERT INTO accounts VALUES ('Zoe', 7)");
    await A.getByRole('button', { name: 'Read base' }).focus();
    for (const next of ['Write files', 'Validate', 'Swap']) {
      await page.keyboard.press('Enter');
      await expect(A.getByRole('button', { name: next })).toBeFocused();
    }
    await race.step('RBBB');
    await expect(race.rows).toHaveCount(3);
    await race.step('AB');
    await expect(B).toContainText('A had moved it to v3');
    await race.step('BBBR');
    await expect(race.catalog).toContainText('pointer at v4');
    await expect(race.rows).toHaveText([/Ada/, /Bo/, /Cy/, /Di\s*30\s*A/, /Zoe\s*7\s*B/]);
    await expect(reader.locator('tbody tr')).toHaveCount(3);
    await expectNoSeriousViolation(page);
    await student.press('Catch up');
    await expect(reader.locator('tbody tr')).toHaveCount(5);
  });

  await test.step('the isolation level decides, and its statement is shown', async () => {
    await choose('Update and append');
    await page.getByRole('combobox', { name: 'Race' }).pressSequentially('aabbbba');
    await expect(A).toContainText("B's S3 added rows that could match");
    await page.emulateMedia({ colorScheme: 'dark' });
    await expectNoSeriousViolation(page);
    await student.press('snapshot');
    await expect(race.lane('Commit race')).toContainText("'write.update.isolation-level' = 'snapshot'");
    await race.step('AABBBBAA');
    await expect(race.rows).toHaveText([/Ada\s*105/, /Bo/, /Cy/, /Di\s*500/]);
  });

  await test.step('a crash leaves orphans and holds nobody up, and a reset erases it', async () => {
    await choose('Compaction and delete');
    await race.step('AA');
    await A.getByRole('button', { name: 'Crash' }).click();
    await race.step('BBBB');
    await expect(race.catalog).toContainText('1 orphan file');
    await expect(race.rows).toHaveText([/Ada/, /Cy/]);
    await student.press('Reset race');
    await expect(race.rows).toHaveCount(3);
    await expect(race.catalog).not.toContainText('orphan');
  });

  await page.setViewportSize({ width: 375, height: 667 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
