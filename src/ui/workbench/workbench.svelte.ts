import type { StarterQuery } from '../../lessons/starter';
import type { Session, TableEntry } from '../../session/api';
import { quoteString } from '../../spec/quote';
import type { StatementRange } from '../../sql/split';
import { CatalogView } from '../catalog/catalog.svelte';
import { allTables, findTable, sqlName, tableKey } from '../catalog/names';
import { tableMentions, tokenize, type TableMention } from '../common/sql-tokens';
import { Tabs, type Tab } from '../editor/tabs.svelte';
import { QueryHistory } from '../history/history.svelte';
import { Inspection } from '../inspect/inspection.svelte';
import type { OpenRequest } from '../open/register';
import { Run, type Source } from '../results/run.svelte';

const PREVIEW_ROWS = 1000;
const INSPECT_PAUSE_MS = 400;

/** The state that the features share, and the actions that span them. */
export class Workbench {
  readonly catalog: CatalogView;
  readonly inspection: Inspection;
  readonly history: QueryHistory;
  readonly tabs: Tabs;
  /** Set while the "Open table" dialog shows. */
  openRequest = $state.raw<OpenRequest>();
  /** Set while the table of a `?table=` link is being registered. */
  opening = $state.raw<Run>();
  /** Whether a program's call is under way, or ended within the last `pauseMs`. */
  isProgramBusy: (pauseMs: number) => boolean = () => false;
  #selectedKey = $state<string>();
  #inspectTimer: ReturnType<typeof setTimeout> | undefined;

  /** The table in the right-hand panel: the one that was last picked or queried. */
  readonly selected = $derived.by(() =>
    allTables(this.catalog.scope).find((table) => tableKey(table) === this.#selectedKey),
  );

  /** Unless `saved`, it leaves the user's tabs and query history alone. */
  constructor(
    readonly session: Session,
    { saved = true }: { saved?: boolean } = {},
  ) {
    this.history = new QueryHistory(saved, () => this.#recall());
    if (this.history.entries.length > 0) this.#recall();
    this.tabs = new Tabs(saved);
    this.catalog = new CatalogView(session);
    this.inspection = new Inspection(session.inspect);
    void session.watch(() => this.catalog.refreshSoon());
  }

  /** Runs part of a tab's text, or all of it, and shows the outcome there. */
  async run(tab: Tab, range: StatementRange = { start: 0, end: tab.text.length }): Promise<void> {
    const run = this.#start({ script: tab.text, ...range });
    await tab.follow(run);
    await this.catalog.refresh();
    // Only now is a table that it created known.
    if (run.result && this.tabs.active.finished === run) this.selectMentioned(run.sql);
  }

  /** Runs a statement whose rows nobody looks at. */
  execute(sql: string): Run {
    const run = this.#start({ script: sql, start: 0, end: sql.length });
    run.release();
    return run;
  }

  /** Writes and runs a query for a table's first rows, now or at a snapshot or ref. */
  preview(table: TableEntry, version?: bigint | string): void {
    const literal = typeof version === 'bigint' && version >= 0n ? String(version) : quoteString(String(version));
    const asOf = version === undefined ? '' : ` VERSION AS OF ${literal}`;
    const sql = `SELECT *\nFROM ${sqlName(table, this.catalog.scope)}${asOf}\nLIMIT ${PREVIEW_ROWS};`;
    this.#select(table, version === undefined ? undefined : { by: 'version', value: String(version) });
    void this.inspection.refresh(table);
    void this.run(this.tabs.openScratch(sql, table.name));
  }

  /** What a click on a table does: its rows in the editor, or only its insides while those show. */
  pick(table: TableEntry): void {
    if (table.kind) this.inspection.close();
    if (!this.inspection.view) return this.preview(table);
    this.#select(table, undefined);
    void this.inspection.refresh(table);
  }

  /** Points the views at a table's current snapshot. The table need not exist yet. */
  turnTo(table: TableEntry): void {
    this.#select(table, undefined);
  }

  /** Moves every view to a snapshot, and the preview too if that is what the editor shows. */
  travel(snapshotId: bigint): void {
    const { selected, inspection } = this;
    inspection.select(snapshotId);
    if (selected && !inspection.view && this.tabs.active.scratch) this.preview(selected, inspection.picked);
  }

  /** Brings the views of the selected table up to date, once programs leave the session idle. */
  inspectSoon(): void {
    clearTimeout(this.#inspectTimer);
    if (this.isProgramBusy(INSPECT_PAUSE_MS)) this.#inspectTimer = setTimeout(() => this.inspectSoon(), 100);
    else void this.inspection.refresh(this.selected);
  }

  /** Writes a statement into a tab and turns to it, for the user to read and run. */
  showSql(sql: string, title?: string): void {
    this.inspection.close();
    this.tabs.open(sql, title);
  }

  /** The same, and runs it. */
  async runSql(sql: string, title?: string): Promise<void> {
    this.inspection.close();
    await this.run(this.tabs.open(sql, title));
  }

  runExample({ title, sql }: StarterQuery): void {
    this.inspection.close();
    const tab = this.tabs.open(sql, title);
    if (!tab.running || tab.running.unasked) void this.run(tab);
  }

  /** Selects the first known table that `sql` names, unless the user is exploring one. */
  selectMentioned(sql: string): void {
    if (this.inspection.view && this.selected) return;
    for (const { parts, asOf } of tableMentions(tokenize(sql))) {
      const found = findTable(parts, this.catalog.scope);
      if (!found) continue;
      const value = /^(?:branch|tag|snapshot_id)_(.+)/is.exec(found.suffix[0] ?? '')?.[1];
      this.#select(found.table, value === undefined ? asOf : { by: 'version', value });
      return this.inspectSoon();
    }
  }

  /** Statements run one at a time, so one that nobody asked for must not be in the way. */
  makeWay(): void {
    for (const tab of this.tabs.all) if (tab.running?.unasked) tab.reset();
  }

  /** Saves what is still waiting to be saved. */
  flush(): void {
    this.history.flush();
    this.tabs.flush();
  }

  /** The layout advisor goes by the history that the user sees, which outlives the session. */
  #recall(): void {
    const sound = this.history.entries.filter(({ cut, errorCode }) => !cut && !errorCode);
    // This fails only if the worker is gone, which the next statement reports.
    this.session.recall(sound.map(({ sql }) => sql).reverse()).catch(() => {});
  }

  #select(table: TableEntry, asOf: TableMention['asOf']): void {
    this.#selectedKey = tableKey(table);
    this.inspection.turnTo(table, asOf?.by === 'version' ? asOf.value : undefined);
  }

  #start(source: Source): Run {
    this.makeWay();
    const run = new Run(this.session, source);
    void run.ended.then(() => {
      const { sql, elapsedMs, result, error } = run;
      const rowCount = result?.columns.length ? result.rowCount : undefined;
      this.history.add(sql, { elapsedMs, rowCount, errorCode: error?.code });
    });
    return run;
  }
}
