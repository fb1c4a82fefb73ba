import { STARTER_QUERIES } from '../../lessons/starter';
import { redactSecrets } from '../../sql/redact';
import { debounce } from '../common/debounce';
import { hasShape, stored, UNSAVED } from '../common/stored';
import { locateFault } from '../results/fault';
import type { Run } from '../results/run.svelte';

interface SavedTab {
  title: string;
  text: string;
  /** The workbench wrote the text and the user has not changed it, so the next preview may replace it. */
  scratch: boolean;
}

const saved = stored('tabs', 1, (value): value is { active: number; tabs: SavedTab[] } => {
  if (!hasShape(value, { active: 'number' })) return false;
  const { tabs } = value as { tabs: unknown };
  return (
    Array.isArray(tabs) && tabs.length > 0 && tabs.every((tab) => hasShape(tab, { title: 'string', text: 'string' }))
  );
});

/** A script and the outcome of its last run. */
export class Tab implements SavedTab {
  title = $state('');
  text = $state('');
  scratch = $state(false);
  running = $state.raw<Run>();
  finished = $state.raw<Run>();

  /** Where the last error is, for as long as the text is the one that was run. */
  readonly fault = $derived.by(() => {
    const run = this.finished;
    return run?.error && run.source.script === this.text ? locateFault(run.error, run.source) : undefined;
  });

  constructor({ title, text, scratch }: SavedTab) {
    this.title = title;
    // The editor has only one kind of line end, and offsets must agree with it.
    this.text = text.replace(/\r\n?/g, '\n');
    this.scratch = scratch;
  }

  /** Makes `run` this tab's, in place of any that is under way. Resolves with whether it stayed so to its end. */
  async follow(run: Run): Promise<boolean> {
    this.running?.cancel();
    this.running = run;
    await run.ended;
    if (this.running !== run) {
      run.release();
      return false;
    }
    this.finished?.release();
    this.finished = run;
    this.running = undefined;
    return true;
  }

  /** Stops its work and frees its rows. */
  reset(): void {
    this.running?.cancel();
    this.finished?.release();
    this.running = this.finished = undefined;
  }
}

/** The editor's tabs. There is always at least one, and their texts survive a reload. */
export class Tabs {
  all: Tab[];
  active: Tab;
  readonly #save = debounce(() => this.#write(), 300, 2000);
  readonly #store: typeof saved;

  /** Tabs that are not saved start with one that is empty. */
  constructor(isSaved: boolean = true) {
    this.#store = isSaved ? saved : UNSAVED;
    const { title, sql } = isSaved ? STARTER_QUERIES[0] : { title: 'Query 1', sql: '' };
    const { tabs, active } = this.#store.read() ?? { tabs: [{ title, text: sql, scratch: false }], active: 0 };
    const all = tabs.map((tab) => new Tab(tab));
    this.all = $state.raw(all);
    this.active = $state.raw(all[active] ?? all[0]);
  }

  select(tab: Tab): void {
    this.active = tab;
    this.#save.schedule();
  }

  add(text = '', title = this.#freeTitle(), scratch = false): Tab {
    const tab = new Tab({ title, text, scratch });
    this.all = [...this.all, tab];
    this.select(tab);
    return tab;
  }

  /** Shows a text without overwriting anything that the user wrote. */
  open(text: string, title?: string): Tab {
    const tab = this.all.find((tab) => tab.text === text);
    if (tab) {
      this.select(tab);
      return tab;
    }
    const blank = this.active.text.trim() === '' ? this.active : undefined;
    const added = this.add(text, title ?? blank?.title);
    if (blank) this.close(blank);
    return added;
  }

  /** Shows a query that the workbench wrote, in the tab that it keeps for those. */
  openScratch(text: string, title: string): Tab {
    const tab = this.all.find((tab) => tab.scratch) ?? this.add(text, title, true);
    Object.assign(tab, { text, title });
    this.select(tab);
    return tab;
  }

  edit(tab: Tab, text: string): void {
    Object.assign(tab, { text, scratch: false });
    this.#save.schedule();
  }

  close(tab: Tab): void {
    const index = this.all.indexOf(tab);
    tab.reset();
    this.all = this.all.toSpliced(index, 1);
    if (this.all.length === 0) this.add();
    else this.select(tab === this.active ? this.all[Math.min(index, this.all.length - 1)] : this.active);
  }

  flush(): void {
    this.#save.flush();
  }

  #freeTitle(): string {
    for (let number = 1; ; number++) {
      if (!this.all.some((tab) => tab.title === `Query ${number}`)) return `Query ${number}`;
    }
  }

  #write(): void {
    const tabs = this.all.map(({ title, text, scratch }) => ({ title, text: redactSecrets(text), scratch }));
    this.#store.write({ tabs, active: this.all.indexOf(this.active) });
  }
}
