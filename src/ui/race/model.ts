// What the commit race shows, as plain data.
import type { CheckName } from '../../commit/steps';
import type { Result } from '../../session/api';
import type { ErrorData } from '../../spec/errors';
import type { Stage } from './writer';

export type WriterName = 'A' | 'B';
export type Rows = Pick<Result, 'columns' | 'rows'>;

/** One thing that happened in a lane, and why. */
export interface Note {
  readonly title: string;
  readonly text: string;
  readonly tone?: 'good' | 'warm' | 'bad';
  readonly checks?: readonly { check: CheckName; passed: boolean; text: string }[];
  /** The files that it is about. */
  readonly files?: readonly string[];
}

export type Ending = 'committed' | 'conflict' | 'failed' | 'crashed' | 'unchanged';

export interface WriterLane {
  /** Absent once it has ended. */
  next?: Stage;
  ending?: Ending;
  /** The metadata file that it builds on. */
  base?: string;
  /** The metadata file that its statement read. */
  read?: string;
  notes: Note[];
  /** Files that it has written and not committed. */
  pending: string[];
  commits: number;
}

export interface ReaderLane {
  /** The metadata file that it holds. */
  base?: string;
  note?: Note;
  result?: Rows;
}

/** A metadata file that the catalog's pointer has been at. */
export interface Version {
  readonly location: string;
  /** The head of main. */
  readonly snapshot?: { readonly id: bigint; readonly label: string; readonly operation?: string };
  /** Absent for the one that the race started from. */
  readonly by?: WriterName;
}

/** The table properties that decide a race. */
export interface Rules {
  readonly isolation: 'serializable' | 'snapshot';
  readonly mode: 'copy-on-write' | 'merge-on-read';
}

export interface RaceState {
  writers: Record<WriterName, WriterLane>;
  reader: ReaderLane;
  /** Oldest first, so the pointer is at the last. */
  versions: Version[];
  rules?: Rules;
  /** What a new reader would see, with the writer that each row came from. */
  table?: Rows & { by: (WriterName | undefined)[] };
  /** Why the table cannot be read. */
  error?: ErrorData;
  /** The paths of all files in storage. */
  stored: Set<string>;
  /** What crashed writers left in storage. */
  orphans: string[];
}
