// A lesson, as `format.ts` reads it from Markdown. Its SQL may hold placeholders, such as `{{S2}}`.
import type { Token } from 'marked';

export type Prose = readonly Token[];

export type Layer = 'catalog' | 'metadata' | 'snapshots' | 'lists' | 'manifests' | 'data';
export type Picture = 'layers' | 'files' | 'fields' | 'health' | 'storage';

/** What the engine can be seen to have done in a run. */
export type Measure =
  | 'rows'
  | 'value'
  | 'outcome'
  | 'files-read'
  | 'manifests-read'
  | 'files-written'
  | 'data-files-written'
  | 'files-deleted'
  | 'data-files-deleted';

/** It has no right answer of its own: the run gives that. */
export interface Prediction {
  readonly question: Prose;
  readonly measure: Measure;
  readonly choices: readonly string[];
}

export interface Goal {
  readonly says: Prose;
  /** A query whose one value must be true. With `mostFiles`, any query. */
  readonly sql: string;
  /** The most data files that the query may read. */
  readonly mostFiles?: number;
}

export interface Challenge {
  readonly goals: readonly Goal[];
  readonly hints: readonly Prose[];
  /** At least one. Later steps build on the first. */
  readonly solutions: readonly string[];
  /** Tempting answers that miss a goal. */
  readonly mistakes: readonly string[];
}

/** The statements that a commit race starts with. */
export interface Race {
  readonly writers: readonly [string, string];
  readonly reader: string;
}

export interface Step {
  readonly title: string;
  /** Of its heading, from 1. */
  readonly line: number;
  readonly before: Prose;
  /** Shown once the statement has run, or the challenge is met. */
  readonly after: Prose;
  /** Runs before the step shows. */
  readonly setup: string;
  /** How far the clock moves after `setup`. */
  readonly waitMs: number;
  /** What the editor starts with. */
  readonly sql: string;
  /** The statement is meant to be refused. */
  readonly fails: boolean;
  /** Those to picture. Placeholders and the layers are about the first. */
  readonly tables: readonly string[];
  readonly show: Picture;
  readonly light: readonly Layer[];
  readonly prediction?: Prediction;
  readonly challenge?: Challenge;
  readonly race?: Race;
}

export interface Lesson {
  readonly title: string;
  readonly summary: Prose;
  readonly seed: number;
  readonly minutes?: number;
  /** At least one. */
  readonly steps: readonly Step[];
}
