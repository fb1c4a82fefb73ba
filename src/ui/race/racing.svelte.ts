import type { TableRef } from '../../inspect/api/common';
import type { Race } from '../../lessons/lesson';
import type { ScratchSession } from '../../session/scratch-api';
import { toBergyError, type ErrorData } from '../../spec/errors';
import { Turns } from '../common/turns.svelte';
import type { RaceState, Rules, WriterName } from './model';
import { CommitRace, rulesStatement } from './race';

/** A commit race on the screen. Presses take turns, so that none is lost and ids repeat. */
export class Racing {
  state = $state.raw<RaceState>();
  error = $state.raw<ErrorData>();
  sql = $state({ A: '', B: '', reader: '' });
  /** The rules that the user chose over the table's own. */
  #chosen = $state.raw<Partial<Rules>>({});
  readonly #turns = new Turns();
  #race?: CommitRace;
  #closed = false;

  readonly busy = $derived(this.#turns.busy);
  readonly setup = $derived.by(() => rulesStatement(this.table, this.#chosen));

  constructor(
    private readonly session: ScratchSession,
    readonly table: TableRef,
    { writers: [A, B], reader }: Race,
  ) {
    this.sql = { A, B, reader };
  }

  /** For a warehouse that no race has touched. */
  start(): void {
    this.#inTurn(async () => {
      this.#chosen = {};
      this.#race = await CommitRace.start(this.session, this.table);
    });
  }

  /** A statement takes its rules from the version that it reads, so new rules need a new race. */
  restart(rules: Partial<Rules> = {}): void {
    this.#inTurn(async () => {
      this.#chosen = { ...this.#chosen, ...rules };
      const { moves } = await this.session.state();
      if (!this.#closed) await this.session.replay(moves);
      if (!this.#closed) this.#race = await CommitRace.start(this.session, this.table, this.setup);
    });
  }

  edit(lane: WriterName | 'reader', sql: string): void {
    this.sql[lane] = sql;
  }

  step(name: WriterName): void {
    this.#inTurn(() => this.#race?.step(name, this.sql[name]));
  }

  crash(name: WriterName): void {
    this.#inTurn(() => this.#race?.crash(name));
  }

  renew(name: WriterName): void {
    this.#inTurn(() => this.#race?.renew(name));
  }

  stepReader(): void {
    this.#inTurn(() =>
      this.state?.reader.base === undefined ? this.#race?.hold() : this.#race?.read(this.sql.reader),
    );
  }

  catchUp(): void {
    this.#inTurn(async () => {
      await this.#race?.hold();
      await this.#race?.read(this.sql.reader);
    });
  }

  /** Drops the presses that are waiting, as the warehouse is about to be another's. */
  close(): void {
    this.#closed = true;
  }

  #inTurn(work: () => Promise<void> | undefined): void {
    void this.#turns.take(async () => {
      this.error = undefined;
      try {
        if (!this.#closed) await work();
      } catch (error) {
        this.error = toBergyError(error);
      }
      this.state = structuredClone(this.#race?.state);
    });
  }
}
