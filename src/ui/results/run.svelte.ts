import type { Meter } from '../../runtime/job';
import type { HeldResult, Session } from '../../session/api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { nextRunId } from '../common/run-ids';
import { RowPages } from '../grid/row-pages.svelte';
import { handoff } from '../handoff/handoff.svelte';

/** The part of a script that is run. */
export interface Source {
  script: string;
  start: number;
  end: number;
}

const POLL_MS = 100;

/** Statements that the screen started, from their progress to their result. */
export class Run {
  readonly sql: string;
  /** Never rejects: a failure is in `error`. */
  readonly ended: Promise<void>;
  meter = $state.raw<Meter>();
  elapsedMs = $state(0);
  cancelling = $state(false);
  result = $state.raw<HeldResult>();
  pages = $state.raw<RowPages>();
  error = $state.raw<ErrorData>();
  readonly id = nextRunId();
  readonly #session: Session;
  #answers = 0;

  constructor(
    session: Session,
    readonly source: Source,
    /** Nobody asked for it, so any other statement may cancel it. */
    readonly unasked: boolean = false,
  ) {
    this.#session = session;
    this.sql = source.script.slice(source.start, source.end);
    this.ended = this.#execute();
  }

  cancel(): void {
    this.cancelling = true;
    // This fails only if the worker is gone, and then the run has failed too.
    this.#session.cancel(this.id).catch(() => {});
  }

  /** Lets it read past the budget. */
  allow(): void {
    handoff.asking = undefined;
    this.#answers++;
    this.#session.allow(this.id).catch(() => {});
  }

  /** Frees the rows that the session holds. */
  release(): void {
    this.ended.then(() => this.#session.release(this.id)).catch(() => {});
  }

  async #execute(): Promise<void> {
    const startedAt = performance.now();
    let polling = false;
    const timer = setInterval(async () => {
      this.elapsedMs = performance.now() - startedAt;
      if (polling) return;
      polling = true;
      const answers = this.#answers;
      this.meter = (await this.#session.progress(this.id).catch(() => undefined)) ?? this.meter;
      polling = false;
      // A reply that was under way while the user answered is stale.
      if (this.meter?.overrun && answers === this.#answers && !this.cancelling && !this.result) handoff.asking = this;
    }, POLL_MS);
    try {
      const result = await this.#session.run(this.id, this.sql);
      const pages = new RowPages(result.rowCount, (start, end) => this.#session.rows(this.id, start, end));
      // With the first rows at hand, the grid appears whole.
      await pages.show(0, 1);
      this.pages = pages;
      this.result = result;
    } catch (error) {
      this.error = toBergyError(error);
    }
    clearInterval(timer);
    if (handoff.asking === this) handoff.asking = undefined;
    this.elapsedMs = this.result?.elapsedMs ?? performance.now() - startedAt;
  }
}
