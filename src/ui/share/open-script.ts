// Brings a scratch workbench to what a link's sender saw.
import { splitStatements } from '../../sql/split';
import { findTable } from '../catalog/names';
import { VIEW_NAMES } from '../inspect/inspection.svelte';
import { allSnapshots } from '../snapshots/all-snapshots';
import type { Workbench } from '../workbench/workbench.svelte';
import type { SharedScript, SharedView } from './link';

function sideOf(side: string): bigint | string {
  return /^-?\d+$/.test(side) ? BigInt(side) : side;
}

async function showView(bench: Workbench, view: SharedView): Promise<string | undefined> {
  const { inspection, session } = bench;
  const name = VIEW_NAMES.find((each) => each === view.inspect);
  if (!view.table) return void (name && inspection.openView(name));
  const table = findTable(view.table, bench.catalog.scope)?.table;
  if (!table) return name && `The link does not bring ${view.table.slice(1).join('.')}, the table that its sender saw.`;
  bench.turnTo(table);
  await inspection.refresh(table);
  if (name) inspection.openView(name);
  if (view.snapshot !== undefined) {
    const nodes = await allSnapshots(session.inspect, await session.inspect.overview(table));
    const node = nodes.find(({ snapshotId, label }) => [String(snapshotId), label].includes(view.snapshot!));
    if (!node) return `This copy has no snapshot ${view.snapshot}, so the current one shows.`;
    inspection.select(node.snapshotId);
  }
  if (view.compare)
    inspection.compare(view.compare[0] === null ? null : sideOf(view.compare[0]), sideOf(view.compare[1]));
  return undefined;
}

/** A statement that fails shows in its tab. Resolves with what else differs from the sender's screen. */
export async function openScript(bench: Workbench, shared: SharedScript): Promise<string | undefined> {
  const { tabs } = bench;
  const blank = tabs.active;
  const setup = shared.setup ? tabs.add(shared.setup, 'Open the tables') : undefined;
  const tab = tabs.add(shared.sql, shared.title);
  tabs.close(blank);
  await bench.catalog.refresh();
  if (setup) {
    tabs.select(setup);
    await bench.run(setup);
    if (!setup.finished?.result) return undefined;
    tabs.select(tab);
  }
  const all = splitStatements(tab.text);
  const last = all.slice(0, shared.run).at(-1);
  if (last) await bench.run(tab, { start: 0, end: last.end });
  const difference = await showView(bench, shared.view ?? {});
  const isHidden = tab.finished?.error && bench.inspection.view;
  return difference ?? (isHidden ? 'Its script failed. The editor shows why.' : undefined);
}
