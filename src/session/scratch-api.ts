// A warehouse to play in: in memory, apart from the user's tables, catalogs and secrets, and the same in every browser.
import type { OnStep } from '../commit/steps';
import type { Result, Session } from './api';

/** One thing that changed a scratch warehouse or its session. With the seed, a list of these gives the same bytes. */
export type Move =
  /** `failed` marks a statement that failed and still left something behind. */
  { readonly sql: string; readonly failed?: boolean } | { readonly waitMs: number };

export interface ScratchSettings {
  /** Fixes every id. */
  readonly seed?: number;
  /** Whether it starts with its own copy of the sample tables. */
  readonly samples?: boolean;
}

export interface ScratchState {
  /** One statement each. Queries are left out. */
  readonly moves: readonly Move[];
  readonly nowMs: number;
}

export interface ScratchFile {
  readonly path: string;
  readonly bytes: number;
}

/** A statement's ids and time depend only on the seed and on the writes and waits before it. */
export interface ScratchSession extends Session {
  state(): Promise<ScratchState>;
  /** Moves the clock forward. */
  wait(ms: number): Promise<void>;
  /**
   * Makes the warehouse and the session what these moves make of empty ones, so `[]` resets. Held results and traces
   * are lost, unless the moves so far begin the list. A move may hold several statements. It stops at one that fails.
   */
  replay(moves: readonly Move[]): Promise<void>;
  /** Replays all moves but the last. */
  undo(): Promise<void>;
  /** Runs queries on what is committed, whatever the session's settings, views and transaction. */
  peek(sql: string): Promise<Result>;
  /** Everything in storage, by path. */
  files(): Promise<ScratchFile[]>;
  /**
   * Another session on this warehouse, with ids of its own that follow from `name`. What it does is no move: the next
   * `replay` or `undo` leaves it, and its changes, behind.
   */
  join(name: string, onStep?: OnStep): Promise<Session>;
  /** Makes the others see a joined session as a closed tab, whose files are orphans. Leave its `onStep` waiting. */
  crash(name: string): Promise<void>;
}
