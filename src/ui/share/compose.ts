// Works out what a receiver needs to see what the workbench shows, and what they cannot be given.
import type { Overview } from '../../inspect/api/history';
import { SAMPLE_TABLES } from '../../lessons/starter';
import type { TableEntry } from '../../session/api';
import { quoteParts, sameName } from '../../spec/quote';
import { redactSecrets } from '../../sql/redact';
import { splitStatements } from '../../sql/split';
import { findTable, fullName, tableKey } from '../catalog/names';
import type { Tab } from '../editor/tabs.svelte';
import { localName, registerStatement } from '../open/register';
import type { Workbench } from '../workbench/workbench.svelte';
import type { Shared, SharedView } from './link';
import { namesIn } from './names-in';

/** What goes into a link, and what its sender should know. */
export interface Draft {
  shared: Shared;
  /** The view, in words. */
  place: string;
  warnings: string[];
}

export const SECRETS_LEFT_OUT = 'Secrets were left out of the SQL. The receiver needs their own.';

/** At the very metadata file that the sender has. */
function registration(table: TableEntry, overview: Overview | undefined): string {
  const { pathMap = [], properties } = overview?.pointer ?? {};
  return registerStatement({
    name: localName(table),
    url: overview?.table.metadataLocation ?? table.source!,
    pathMap: pathMap.map(([from, to]) => ({ from, to })),
    properties,
  });
}

/** The statements up to the one whose result shows, if that is not the last. */
function statementsToRun({ text, finished }: Tab): number | undefined {
  if (finished?.source.script !== text) return undefined;
  const all = splitStatements(text);
  const count = all.filter(({ start }) => start < finished.source.end).length;
  return count < all.length ? count : undefined;
}

async function viewOf({ inspection, selected, session }: Workbench, isMade: boolean): Promise<[SharedView, string]> {
  const { view, picked, table, comparison } = inspection;
  const label = table && picked !== undefined ? (await session.inspect.snapshot(table, picked)).label : undefined;
  const shared: SharedView = { inspect: view, table: selected && fullName(selected) };
  if (label) shared.snapshot = isMade ? label : String(picked);
  if (view === 'Diff' && comparison && !isMade) {
    shared.compare = [comparison.from === null ? null : String(comparison.from), String(comparison.to)];
  }
  const parts = [view ? `the ${view} view` : 'the editor', selected && localName(selected), label];
  return [shared, parts.filter(Boolean).join(' · ')];
}

export async function draftOf(bench: Workbench): Promise<Draft> {
  await bench.catalog.refresh();
  const { selected, inspection, session } = bench;
  const { scope } = bench.catalog;
  const tab = bench.tabs.active;
  const names = namesIn(tab.text);
  const resolve = (all: string[][]): TableEntry[] => all.flatMap((parts) => findTable(parts, scope)?.table ?? []);
  const made = new Set(resolve(names.made).map(tableKey));
  const isMade = (table: TableEntry): boolean =>
    made.has(tableKey(table)) || names.catalogs.some((name) => sameName(name, table.catalog));
  const needed = [...resolve(names.used), ...(selected && inspection.view ? [selected] : [])];
  const tables = [...new Map(needed.map((table) => [tableKey(table), table])).values()];

  const setup = new Set<string>();
  const warnings: string[] = [];
  const needNamespace = (namespace: string[]): void => {
    if (namespace.join('.') === 'db') return;
    namespace.forEach((_, last) =>
      setup.add(`CREATE NAMESPACE IF NOT EXISTS ${quoteParts(namespace.slice(0, last + 1))}`),
    );
  };
  for (const table of tables.filter((each) => !isMade(each))) {
    const name = localName(table);
    if (table.catalog !== 'test') {
      warnings.push(
        `The receiver will not have ${quoteParts(fullName(table))}. Put its CREATE CATALOG in the script, or open the table by its URL.`,
      );
    } else if (table.source !== undefined && !table.source.startsWith('local:')) {
      const shown = selected && tableKey(selected) === tableKey(table) ? inspection.overview : undefined;
      const overview = shown ?? (await session.inspect.overview(table).catch(() => undefined));
      needNamespace(table.namespace);
      setup.add(registration(table, overview));
      if (!overview) warnings.push(`${name} cannot be read now, so the link has only the URL that it was opened from.`);
      else if (overview.pointer.hasSecrets) {
        warnings.push(`${name} was opened with a token or keys, which stay here. The receiver needs their own.`);
      }
    } else if (!SAMPLE_TABLES.includes(name)) {
      warnings.push(
        `The receiver will not have ${name}, which is only in this browser. Put the statements that make it in the script, or export it.`,
      );
    }
  }
  for (const { parts } of scope.current.temporaryViews ?? []) {
    const isIt = (name: string[]): boolean => sameName(name.join('.'), parts.join('.'));
    if (names.used.some(isIt) && !names.made.some(isIt)) {
      warnings.push(`The receiver will not have the temporary view ${quoteParts(parts)}. Create it in the script.`);
    }
  }
  const { catalog, namespace } = scope.current;
  if (catalog === 'test' && namespace.length > 0 && namespace.join('.') !== 'db' && !names.hasUse) {
    needNamespace(namespace);
    setup.add(`USE ${quoteParts([catalog, ...namespace])}`);
  }

  const sql = redactSecrets(tab.text);
  if (sql !== tab.text) warnings.push(SECRETS_LEFT_OUT);
  const [view, place] = await viewOf(bench, selected !== undefined && made.has(tableKey(selected)));
  const shared = {
    setup: redactSecrets([...setup].map((statement) => `${statement};`).join('\n')) || undefined,
    sql,
    title: tab.title,
    run: statementsToRun(tab),
    view,
  };
  return { shared, place, warnings };
}
