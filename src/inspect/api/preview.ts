// What a dry run found: the files of a table before and after a procedure.
import type { FileKind } from './common';

/** `other` is a file that is no part of any table, such as an orphan of unknown format. */
export type PreviewKind = FileKind | 'statistics' | 'other';

/** Before is `kept` and `removed`. After is `kept` and `added`. */
export type Fate = 'kept' | 'removed' | 'added';

export interface Amount {
  files: number;
  /** A file of unknown size counts as 0. */
  bytes: number;
}

export type Fates = Record<Fate, Amount>;

/** Files of one kind, fate and roughly one size. */
export interface FileStack extends Amount {
  kind: PreviewKind;
  fate: Fate;
}

/** A partition, or the files of one kind that belong to none. */
export interface PreviewGroup extends Fates {
  label: string;
  /** The largest files first. */
  stacks: FileStack[];
}

export interface Preview {
  /** What the procedure would do, in a sentence. */
  summary: string;
  /** What else to know, such as that a rewrite frees nothing until its old snapshots expire. */
  notes: string[];
  /** Whether the number and sizes of added files are estimates. */
  estimated: boolean;
  /** Bytes that storage would gain and lose. */
  storage: { addedBytes: number; freedBytes: number };
  /** Things other than files that change in number, such as snapshots. */
  counts: { label: string; before: number; after: number }[];
  kinds: (Fates & { kind: PreviewKind })[];
  /** Those that change most come first. There may be `moreGroups` that are left out. */
  groups: PreviewGroup[];
  moreGroups: number;
  /** The same call without `dry_run`. Absent if it would do nothing. */
  statement?: string;
}
