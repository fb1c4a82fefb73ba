import { expectNoSeriousViolation } from './support/axe';
import { LessonPage, LESSONS } from './support/lessons';
import { expect, test as base } from './support/test';

const test = base.extend<{ student: LessonPage }>({
  student: ({ bench }, use) => use(new LessonPage(bench.page, bench.url)),
});

const block = (kind, text) => `~~~${kind}\n${text}\n~~~\n`;

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

for (const { id, lesson } of LESSONS.filter(({ inCourse }) => inCourse)) {
  test(`a student completes "${lesson.title}", with a wrong answer and two right ones`, async ({ student, page }) => {
    await student.start(id);
    for (const [index, { title, sql, fails, prediction, challenge, show, race }] of lesson.steps.entries()) {
      await student.settled(title);
      if (challenge) {
        for (const answer of ['Tempting', 'One way', 'Another way'] as const) {
          await student.jumpTo(index + 1);
          await expect(student.unmet.first()).toBeAttached();
          await student.tryAnswer(answer);
          await expect(student.solved).toHaveCount(answer === 'Tempting' ? 0 : 1);
        }
      } else if (sql) {
        if (prediction) await student.card.getByRole('button', { name: prediction.choices[0], exact: true }).click();
        await student.press('Run');
        await expect(page.getByRole('alert')).toHaveCount(fails ? 1 : 0);
        if (prediction) await expect(student.card).toContainText(/You were right|The engine says/);
      }
      if (race) await expect(page.getByRole('region', { name: 'Committed rows' }).getByRole('table')).toBeVisible();
      else if (show === 'layers') await expect(student.layer('Catalog')).toBeVisible();
      if (index < lesson.steps.length - 1) await student.press('Next');
    }
    await student.button('Lessons').click();
    await expect(page.getByRole('link').filter({ hasText: 'Done' })).toHaveText([new RegExp(lesson.title)]);
  });
}

test("a lesson undoes, waits, restarts and resumes, and leaves the user's things alone", async ({ student, page }) => {
  await student.open();
  await student.run('CREATE TABLE orders AS SELECT 42 AS mine');
  await student.button('Lessons').click();
  await page.getByRole('link', { name: 'The three layers' }).click();
  await student.settled();
  await student.jumpTo(3);
  await expect(student.transcript.getByRole('listitem')).toHaveText([/CREATE TABLE orders/, /vanilla/]);

  await test.step('a prediction is answered by the statement as it was edited', async () => {
    await student.button('0').click();
    await student.submit('DROP TABLE orders PURGE');
    await expect(student.card).toContainText('The engine says: 5.');
    await expect(student.picture).toContainText('No table yet');
  });

  await test.step('undo brings back even deleted files, and is no commit', async () => {
    await student.press('Undo');
    await expect(page.getByText('as if it had never run')).toBeVisible();
    await expect(student.layer('Metadata files')).toHaveText(['v0', 'v1']);
    await student.submit('SELECT count(*) FROM orders VERSION AS OF {{S1}}');
    await student.expectRows([['3']]);
  });

  await student.page.getByRole('button', { name: '+1 day' }).click();
  await student.submit('SELECT current_date()');
  await student.expectRows([['2026-01-06']]);
  await student.press('Next');
  await expect(page.getByText('Your own changes were set aside')).toBeVisible();

  await student.start('layers');
  await student.settled('Look inside');
  await student.press('Undo');
  await student.settled('A second INSERT');
  await student.press('Restart');
  await expect(student.picture).toContainText('No table yet');

  await student.button("Bergy's workbench").click();
  await expect(student.editor).toHaveText('CREATE TABLE orders AS SELECT 42 AS mine');
  await expect(student.history).toHaveCount(1);
  expect(await student.sql('SELECT * FROM orders')).toEqual([[42]]);
});

test('a statement that would never end is cancelled, and the warehouse is as it was', async ({ student }) => {
  await student.start('layers', 4);
  await student.write('SELECT sum(hash(a.id, b.id)) FROM range(1000000) a, range(1000000) b');
  await student.button('Run without a guess').click();
  await student.press('Cancel');
  await student.submit('SELECT count(*) FROM orders');
  await student.expectRows([['5']]);
});

test("a stranger's lesson stays text, and asks before it contacts a host", async ({ student, page, site, remote }) => {
  const text = [
    '# Mine\n## Look',
    `<img src="${remote.url}a.png"> ![a picture](${remote.url}b.png) [a link](javascript:void(0)) &lt;b&gt;`,
    block('sql', `CALL system.register_table('db.far', '${remote.url}');\nSELECT count(*) > 0 FROM far`),
  ].join('\n\n');
  site.intercept = (request, response) => request.url === '/mine.md' && !!response.end(text);

  await student.start(`${site.url}mine.md`);
  await expect(student.card).toContainText('<img src=');
  await expect(student.card.getByRole('link')).toHaveText(['a picture']);
  await student.button('Run').click();
  await expect(student.dialog).toContainText(new URL(remote.url).origin);
  await student.press('Do not allow');
  await expect(student.result).toContainText('you did not allow it');
  expect(remote.requests).toEqual([]);

  await page.reload();
  await student.settled();
  await student.button('Run').click();
  await student.press('Allow');
  await student.expectRows([['true']]);
});

test('a dropped lesson opens, and a faulty one says where its fault is', async ({ student, page }) => {
  await student.open();
  await drop(page, 'bad.md', `# Mine\n\n## Look\n\n${block('yaml', 'light: sky')}`);
  await expect(page.getByRole('alert')).toContainText('Line 6: light cannot be sky');
  await drop(page, 'good.md', `# Mine\n\n## Look\n\n${block('sql', 'SELECT 6 * 7')}`);
  await student.settled('Look');
  await page.reload();
  await student.settled('Look');
  await student.advance();
  await student.expectRows([['42']]);

  await page.goto(`${student.url}?lesson=absent.md`);
  await expect(page.getByRole('alert')).toContainText('404');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the lessons have no serious accessibility fault in ${colorScheme}`, async ({ student, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await student.start('query', 3);
    await student.button('2').click();
    await student.press('Run');
    await expect(student.card.getByRole('list', { name: 'Why files were skipped' })).toBeVisible();
    await expectNoSeriousViolation(page);
    await student.jumpTo(6);
    await student.button('Hint').click();
    await student.tryAnswer('Tempting');
    await student.press('Files');
    await expectNoSeriousViolation(page);
    await student.button('Lessons').click();
    await expectNoSeriousViolation(page);
  });
}

test('a lesson fits a phone, and a projector at 200%', async ({ student, page }) => {
  await student.start('class', 9);
  await student.advance();
  for (const [width, height] of [
    [375, 667],
    [640, 360],
  ]) {
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    for (const part of [student.editor, student.button('Next'), student.layer('Data files').last()]) {
      await part.scrollIntoViewIfNeeded();
      await expect(part).toBeInViewport({ ratio: 0.9 });
    }
  }
});
