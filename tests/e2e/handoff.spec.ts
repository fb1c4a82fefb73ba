import { expectNoSeriousViolation } from './support/axe';
import { LessonPage } from './support/lessons';
import { expect, test } from './support/test';

test('a statement over the budget asks, and can go to Spark or go on', async ({ bench, page, remote }, info) => {
  await bench.open();
  await bench.sql(`CALL system.register_table('rides', '${remote.url}'); SET bergy.read-budget = 1k`);
  const query = 'SELECT count(*) > 0 FROM (SELECT DISTINCT * FROM rides)';
  const ask = async () => {
    await bench.write(query);
    await bench.button('Run').click();
    await expect(bench.dialog).toContainText(/Up to about .* from \d+ files/);
  };
  await bench.treeItem('rides').waitFor();

  await ask();
  await page.screenshot({ path: info.outputPath('question.png') });
  await expectNoSeriousViolation(page);
  await bench.button('Run on Spark…').click();
  await expect(bench.dialog.getByRole('group', { name: 'The script' })).toContainText(query);
  await expectNoSeriousViolation(page);
  await page.keyboard.press('Escape');
  await expect(bench.status).toContainText('Cancelled');

  await ask();
  await bench.button('Read it here').click();
  await bench.expectRows([['true']]);
});

test('a lesson asks about the budget too', async ({ bench, page, remote }) => {
  const lesson = new LessonPage(page, bench.url);
  await lesson.start('layers', 3);
  await lesson.write(`CALL system.register_table('far', '${remote.url}'); SET bergy.read-budget = 1k;
    SELECT count(*) > 0 FROM (SELECT DISTINCT * FROM far)`);
  await page.keyboard.press('ControlOrMeta+Enter');
  await lesson.dialog.getByRole('button', { name: /^Allow/ }).click();
  await lesson.button('Read it here').click();
  await lesson.expectRows([['true']]);
});
