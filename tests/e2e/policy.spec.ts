import { expect, test } from './support/test';

test('script that gets into the page does not run, and loads nothing', async ({ bench, page, remote, violations }) => {
  await bench.open();
  const refused = await page.evaluate(async (elsewhere) => {
    const directives: string[] = [];
    const ran = `(window.ran = true)`;
    const all = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => {
        if (directives.push(`${event.effectiveDirective} ${event.blockedURI.split(':')[0]}`) === 8) resolve(0);
      }),
    );
    document.body.append(
      document.createRange().createContextualFragment(`
        <script>${ran}</script>
        <script src="${elsewhere}/script.js"></script>
        <button id="handler" onclick="${ran}"></button>
        <a id="link" href="javascript:void ${ran}"></a>
        <img src="${elsewhere}/picture.png">
        <iframe src="${elsewhere}/page.html"></iframe>
        <base href="${elsewhere}/">`),
    );
    document.getElementById('handler')!.click();
    document.getElementById('link')!.click();
    setTimeout(() => setTimeout(ran));
    await all;
    return directives.sort();
  }, remote.url);

  expect(refused).toEqual([
    'base-uri http',
    'frame-src http',
    'img-src http',
    'script-src eval',
    'script-src-attr inline',
    'script-src-elem http',
    'script-src-elem inline',
    'script-src-elem inline',
  ]);
  expect(await page.evaluate(() => 'ran' in window)).toBe(false);
  expect(remote.requests).toEqual([]);
  // Workers still compile loops and WebAssembly.
  expect(await bench.sql('SELECT max(trip_id + 1) FROM samples.trips WHERE trip_id < 100')).toEqual([['100']]);
  expect(violations.splice(0)).not.toEqual([]);
});
