// What happens by itself when the page opens.
import { STARTER_QUERIES } from '../../lessons/starter';
import { findBySource, registerStatement, suggestName } from '../open/register';
import { Run } from '../results/run.svelte';
import type { Workbench } from './workbench.svelte';

/** Opens the table of a `?table=` link, unless it is open already. A failure shows in the dialog, to be mended there. */
export async function openLinkedTable(bench: Workbench, link: string): Promise<void> {
  const url = /^\.{0,2}\//.test(link) && URL.canParse(link, location.href) ? new URL(link, location.href).href : link;
  const { catalog } = bench;
  await catalog.refresh();
  if (!findBySource(url, catalog.scope)) {
    const run = bench.execute(registerStatement({ url, name: suggestName(url, catalog.scope), pathMap: [] }));
    bench.opening = run;
    await run.ended;
    await catalog.refresh();
    bench.opening = undefined;
    // Another browser tab may have opened it first.
    if (run.error && !findBySource(url, catalog.scope)) bench.openRequest = { url, error: run.error };
  }
  const table = findBySource(url, catalog.scope);
  if (table) bench.preview(table);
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
