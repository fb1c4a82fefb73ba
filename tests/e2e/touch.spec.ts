import type { Page } from '@playwright/test';
import { LessonPage } from './support/lessons';
import { expect, test } from './support/test';

test.use({ hasTouch: true, isMobile: true, viewport: { width: 768, height: 1024 } });

/** A mobile browser widens its layout to fit a page that overflows, so the measure is the device's width. */
async function expectNoSideScroll(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()!.width);
}

test('a tablet shows the catalog, the editor and the rows at once, either way up', async ({ bench, page }) => {
  await bench.open();
  for (const [table, width, height] of [
    ['orders', 768, 1024],
    ['customers', 1024, 768],
  ] as const) {
    await page.setViewportSize({ width, height });
    await bench.treeItem(table).tap();
    await expect(bench.editor).toContainText(`samples.${table}`);
    await expect(bench.status).toContainText(/\d rows/);
    for (const part of [bench.treeItem(table), bench.button('Run'), bench.button('Share'), bench.status]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    await expectNoSideScroll(page);
  }

  // A finger lands beside the gap between two panes, and still drags it.
  const splitter = page.getByRole('separator', { name: 'Width of the catalog' });
  const box = (await splitter.boundingBox())!;
  const [x, y] = [box.x + box.width + 5, box.y + box.height / 2];
  const finger = await page.context().newCDPSession(page);
  await finger.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
  await finger.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: x + 102, y }] });
  await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect(splitter).toHaveAttribute('aria-valuenow', '28');
});

test('a phone shows a whole step of a lesson, and runs it by taps', async ({ bench, page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const lesson = new LessonPage(page, bench.url);
  await lesson.start('layers', 3);
  await expect(lesson.card).toBeInViewport({ ratio: 0.99 });
  await lesson.button('0').tap();
  await lesson.button('Run').tap();
  await expect(lesson.picture).toContainText('S2');
  await expectNoSideScroll(page);
});
