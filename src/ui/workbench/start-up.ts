// What happens by itself when the page opens.
import { STARTER_QUERIES } from '../../lessons/starter';
import { hideUrlSecrets, splitToken } from '../../spec/url-secrets';
import { findBySource, localName, registerStatement, suggestName } from '../open/register';
import { Run } from '../results/run.svelte';
import type { Workbench } from './workbench.svelte';

/** Opens the table of a `?table=` link, unless it is open already. A failure shows in the dialog, to be mended there. */
export async function openLinkedTable(bench: Workbench, link: string): Promise<void> {
  const url = /^\.{0,2}\//.test(link) && URL.canParse(link, location.href) ? new URL(link, location.href).href : link;
  const { catalog } = bench;
  const hasToken = splitToken(url)[1] !== undefined;
  if (hideUrlSecrets(url) !== url) hideLink(splitToken(url)[0].replace(/\/\/[^/]*@/, '//'));
  await catalog.refresh();
  const known = findBySource(url, catalog.scope);
  // Tokens are not stored, so a table that is open may still need this one.
  if (!known || hasToken) {
    const name = known ? localName(known) : suggestName(url, catalog.scope);
    const run = bench.execute(registerStatement({ url, name, pathMap: [] }));
    bench.opening = run;
    await run.ended;
    await catalog.refresh();
    bench.opening = undefined;
    // Another browser tab may have opened it first.
    if (run.error && (known || !findBySource(url, catalog.scope))) {
      bench.openRequest = { url, error: run.error };
      return;
    }
  }
  const table = findBySource(url, catalog.scope);
  if (!table) return;
  bench.preview(table);
  if (known) return;
  bench.session.inspect.diagnosePaths(table).then(
    (error) => error && (bench.openRequest ??= { url, error, unmended: table }),
    () => {},
  );
}

/** Takes a secret out of the address bar, from where it would be copied and bookmarked. */
function hideLink(harmless: string): void {
  const address = new URL(location.href);
  address.searchParams.set('table', harmless);
  history.replaceState(history.state, '', address);
}

/**
 * Shows the result of the first starter query, if that is what the editor holds. Nothing that a user wrote is ever run
 * unasked. It gives way to programs, and stays out of the history.
 */
export async function showFirstResult(bench: Workbench, isBusy: () => boolean): Promise<void> {
  const tab = bench.tabs.active;
  const [{ sql }] = STARTER_QUERIES;
  await bench.catalog.refresh();
  if (!bench.selected) bench.selectMentioned(tab.text);
  while (tab === bench.tabs.active && tab.text === sql && !tab.running && !tab.finished) {
    if (isBusy()) {
      await new Promise((resolve) => setTimeout(resolve, 250));
      continue;
    }
    const run = new Run(bench.session, { script: sql, start: 0, end: sql.length }, true);
    if (!(await tab.follow(run))) continue;
    // The user may have dropped or changed the samples, which is no reason to greet them with an error.
    if (run.error) tab.reset();
    return;
  }
}

/** Resolves once the screen shows something, and neither it nor a program has had work under way for a while. */
export async function untilIdle(isBusy: () => boolean): Promise<void> {
  for (let calm = 0; calm < 4;) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    calm = isBusy() || !document.querySelector('main') || document.querySelector('[aria-busy="true"]') ? 0 : calm + 1;
  }
}
