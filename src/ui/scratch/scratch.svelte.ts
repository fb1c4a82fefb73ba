import { untrack } from 'svelte';
import type { Move, ScratchSettings, ScratchState } from '../../session/scratch-api';
import { connectScratch, type ScratchClient } from '../../session/scratch-client';
import { allTables } from '../catalog/names';
import { Load } from '../inspect/load.svelte';
import { provideSnapshotLabels } from '../snapshots/labels';
import { Workbench } from '../workbench/workbench.svelte';

const MOST_LABELS = 1000;

interface HostQuestion {
  origin: string;
  answer(allowed: boolean): void;
}

/** A scratch warehouse on the screen. Its `bench` suits every part of the workbench, and saves nothing. */
export class Scratch {
  readonly session: ScratchClient;
  readonly bench: Workbench;
  state = $state.raw<ScratchState>();
  /** The hosts that statements are waiting to contact. `HostDialog` asks about them. */
  questions = $state.raw<HostQuestion[]>([]);

  constructor(settings: ScratchSettings = {}) {
    this.session = connectScratch(settings, (origin) => this.#ask(origin));
    this.bench = new Workbench(this.session, { saved: false });
    // This fails only once the warehouse is closed.
    void this.session.watch(() => this.#readState().catch(() => {}));
  }

  /**
   * Call it while the component that shows the warehouse starts. It keeps the views up to date, gives the grids below
   * that component the snapshots' labels, and closes the warehouse when the component goes.
   */
  attach(): void {
    const { bench, session } = this;
    $effect(() => {
      void bench.selected;
      untrack(() => bench.inspectSoon());
    });
    $effect(() => () => session.close());
    const labels = new Load(session, async () => {
      const pages = allTables(bench.catalog.scope).map((table) =>
        session.inspect.history(table, { offset: 0, limit: MOST_LABELS }).catch(() => ({ items: [] })),
      );
      const snapshots = (await Promise.all(pages)).flatMap(({ items }) => items);
      return Object.fromEntries(snapshots.map(({ snapshotId, label }) => [snapshotId, label]));
    });
    provideSnapshotLabels((id) => labels.value?.[id]);
  }

  /** `session.replay`, with the views brought along. */
  replay(moves: readonly Move[]): Promise<void> {
    return this.rewind(() => this.session.replay(moves));
  }

  /** Does work that replays. The views then forget the old warehouse, whose paths may now hold other files. */
  async rewind<T>(work: () => Promise<T>): Promise<T> {
    const { tabs, catalog, inspection } = this.bench;
    for (const tab of tabs.all) tab.reset();
    inspection.closeFile();
    try {
      return await work();
    } finally {
      await inspection.refresh(undefined);
      await Promise.all([catalog.refresh(), this.#readState()]);
      await inspection.refresh(this.bench.selected);
    }
  }

  async #readState(): Promise<void> {
    this.state = await this.session.state();
  }

  #ask(origin: string): Promise<boolean> {
    return new Promise((resolve) => {
      const answer = (allowed: boolean): void => {
        this.questions = this.questions.filter((question) => question.origin !== origin);
        resolve(allowed);
      };
      this.questions = [...this.questions, { origin, answer }];
    });
  }
}
