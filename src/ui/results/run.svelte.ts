import type { Meter } from '../../runtime/job';
import type { HeldResult, Session } from '../../session/api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { nextRunId } from '../common/run-ids';
import { RowPages } from '../grid/row-pages.svelte';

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
      this.meter = (await this.#session.progress(this.id).catch(() => undefined)) ?? this.meter;
      polling = false;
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
    this.elapsedMs = this.result?.elapsedMs ?? performance.now() - startedAt;
  }
}
