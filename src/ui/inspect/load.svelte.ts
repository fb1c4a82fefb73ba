// Answers from the session, as state. Create these while a component starts.
import type { Page, Range } from '../../inspect/api/common';
import type { Meter } from '../../runtime/job';
import type { Session } from '../../session/api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { nextRunId } from '../common/run-ids';

const SLOW_MS = 300;

/**
 * Asks again whenever state changes that `ask` read before its first `await`, and cancels the question before.
 * `ask` returns undefined when there is nothing to ask.
 */
export class Load<T> {
  /** The last answer. It stays while the next one loads. */
  value = $state.raw<T>();
  error = $state.raw<ErrorData>();
  loading = $state(false);
  /** It has been loading for long enough to say so. */
  slow = $state(false);
  meter = $state.raw<Meter>();
  #attempt = $state(0);
  #stop: (() => void) | undefined;

  constructor(session: Session, ask: (runId: number) => Promise<T> | undefined) {
    $effect(() => {
      void this.#attempt;
      const runId = nextRunId();
      const answer = ask(runId);
      this.error = undefined;
      if (answer) this.#await(session, runId, answer);
      else this.value = undefined;
      return () => this.#stop?.();
    });
  }

  retry(): void {
    this.#attempt++;
  }

  cancel(): void {
    if (!this.#stop) return;
    this.#stop();
    this.#fail({ code: 'CANCELLED', message: 'It was cancelled before it finished.' });
  }

  #await(session: Session, runId: number, answer: Promise<T>): void {
    let wanted = true;
    const timer = setInterval(async () => {
      this.slow = true;
      const meter = await session.progress(runId).catch(() => undefined);
      if (wanted) this.meter = meter;
    }, SLOW_MS);
    const end = (): boolean => {
      if (!wanted) return false;
      clearInterval(timer);
      wanted = this.loading = this.slow = false;
      this.meter = this.#stop = undefined;
      return true;
    };
    this.loading = true;
    this.#stop = () => end() && session.cancel(runId).catch(() => {});
    answer.then(
      (value) => end() && (this.value = value),
      (error) => end() && this.#fail(toBergyError(error)),
    );
  }

  #fail(error: ErrorData): void {
    this.value = undefined;
    this.error = error;
  }
}

/** One page at a time. It goes back to its first page when what `subject` reads changes. */
export class Paged<P extends Page<unknown>> {
  readonly load: Load<P>;
  offset: number;
  /** The offset of the page in `load.value`, which trails `offset` while that loads. */
  shownOffset = $state(0);

  constructor(
    session: Session,
    readonly size: number,
    /** Reads the state that the question depends on, and returns the function that asks it. */
    subject: () => ((range: Range, runId: number) => Promise<P>) | undefined,
    /** The index of an item that the first page should hold. */
    start: () => number = () => 0,
  ) {
    const ask = $derived.by(subject);
    this.offset = $derived((void ask, start() - (start() % size)));
    this.load = new Load(session, (runId) => {
      const { offset } = this;
      return ask?.({ offset, limit: size }, runId).then((page) => {
        if (offset !== this.offset) return page;
        this.shownOffset = offset;
        if (offset > 0 && offset >= page.total) this.offset = 0;
        return page;
      });
    });
  }

  get total(): number {
    return this.load.value?.total ?? 0;
  }
}
