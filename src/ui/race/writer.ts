// One writer of the commit race: its statements run in a session of their own, and the real commit code waits in `onStep`.
import type { CommitStep } from '../../commit/steps';
import type { Session } from '../../session/api';
import type { ScratchSession } from '../../session/scratch-api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { statementTexts } from '../../sql/split';

export type Stage = 'read' | 'write' | 'validate' | 'swap' | 'retry';

/** What a writer did between two pauses. */
export interface Stride {
  readonly steps: CommitStep[];
  /** Absent once its statements have ended. */
  next?: Stage;
  error?: ErrorData;
}

const ENDS_TRANSACTION = /^(commit|rollback)\b/i;

export class Writer {
  #session!: Session;
  #stride: Stride = { steps: [] };
  #previous?: CommitStep;
  /** The statements after the one that is running. */
  #rest: string[] = [];
  #inTransaction = false;
  #resume?: () => void;
  #report: (stride: Stride) => void = () => {};

  static async join(scratch: ScratchSession, name: string): Promise<Writer> {
    const writer = new Writer();
    writer.#session = await scratch.join(name, (step) => writer.#onStep(step));
    return writer;
  }

  /** Runs up to the next pause. The first call starts `script`. */
  advance(script: string): Promise<Stride> {
    return new Promise((report) => {
      this.#stride = { steps: [] };
      this.#report = report;
      if (this.#resume) this.#resume();
      else void this.#run(script);
    });
  }

  async #run(script: string): Promise<void> {
    this.#rest = statementTexts(script);
    try {
      // An empty script runs too, so that the engine says what is wrong with it.
      do {
        const sql = this.#rest.shift() ?? '';
        if (/^(begin|start)\b/i.test(sql)) this.#inTransaction = true;
        if (ENDS_TRANSACTION.test(sql)) this.#inTransaction = false;
        await this.#session.sql(sql);
        if (this.#rest.length > 0 && this.#stride.steps.some(({ kind }) => kind === 'swap')) await this.#pause('read');
      } while (this.#rest.length > 0);
    } catch (error) {
      this.#stride.error = toBergyError(error).toData();
    }
    this.#report(this.#stride);
  }

  async #onStep(step: CommitStep): Promise<void> {
    const next = this.#stageAfter(step);
    this.#stride.steps.push(step);
    this.#previous = step;
    if (next) await this.#pause(next);
  }

  /** Undefined where the writer goes straight on. */
  #stageAfter(step: CommitStep): Stage | undefined {
    switch (step.kind) {
      case 'read':
        if (step.attempt === 0) return 'write';
        // The first attempt looks at the table again, which is part of validating.
        return this.#previous?.kind === 'write' ? undefined : 'validate';
      case 'write':
        return this.#inTransaction && !ENDS_TRANSACTION.test(this.#rest[0] ?? '') ? 'read' : 'validate';
      case 'folder':
        return 'write';
      case 'prepare':
        return step.updates.length > 0 ? 'swap' : undefined;
      case 'swap':
        return step.outcome === 'lost' ? 'retry' : undefined;
      default:
        return undefined;
    }
  }

  #pause(next: Stage): Promise<void> {
    return new Promise((resume) => {
      this.#resume = resume;
      this.#report({ ...this.#stride, next });
    });
  }
}
