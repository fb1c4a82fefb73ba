// What a run did, as the engine recorded it.
import type { CommitStep } from '../../commit/steps';
import type { LoggedRequest } from '../../runtime/request-log';
import type { FileKind, SnapshotBrief, TableFileRef, TableRef } from './common';

export interface FunnelLevel {
  /** A Hive table has partitions in place of manifests. */
  level: 'manifests' | 'partitions' | 'files' | 'row groups' | 'bytes';
  /**
   * Before and after pruning. Only footers count row groups, so theirs cover the files that were opened, and are
   * absent under a plain `EXPLAIN`. The total of bytes is absent if manifests were skipped and no summary has it.
   */
  total?: number;
  kept?: number;
  /** What was opened or fetched. A `LIMIT`, or a count that the manifests answer, stops short of `kept`. */
  read?: number;
  /** Such as `3 skipped by partition, 8 by column bounds`. */
  detail: string;
}

export interface ScanStep {
  step: 'catalog' | 'metadata file' | 'manifest list' | 'manifests' | 'listings' | 'data files';
  /** What happened, in a sentence or two. */
  text: string;
  /** The one file that the step read. */
  file?: TableFileRef;
  /** What is still in play after the step. */
  remaining: { manifests?: number; files?: number; rowGroups?: number; bytes?: number };
}

/** One of the conditions, joined by AND, that the query puts on the table. */
export interface PredicateUse {
  text: string;
  /** The Iceberg predicate that it became. */
  pushed?: string;
  /** What it can skip by. With neither, it is only checked row by row. */
  byPartition: boolean;
  byBounds: boolean;
  /** Why it cannot prune, or can only in part. */
  reason?: string;
}

export interface ScanTrace {
  table: TableRef;
  snapshot?: SnapshotBrief;
  /** False under a plain `EXPLAIN`. */
  executed: boolean;
  columns: string[];
  /** The Iceberg filter. Absent if there is none. */
  filter?: string;
  predicates: PredicateUse[];
  /** How the filter became a partition filter, for each spec that the snapshot's manifests use. */
  projections: { specId: number; spec: string; filter?: string; steps: { from: string; to?: string }[] }[];
  /** Five, or for a Hive table three. */
  steps: ScanStep[];
  /** Always four. Data manifests and data files only. */
  funnel: FunnelLevel[];
  deletes: { manifests: number; files: number };
  /** Filtered columns for which some file that had to be read has no bounds. */
  missingBounds: { column: string; files: number }[];
}

/** All that one run did to one table. `changes` has the files. */
export interface CommitTrace {
  /** Pinned to the version after the run, if a commit landed. */
  table: TableRef;
  /** Absent for a table that the run created. */
  before?: string;
  /** Absent if nothing landed. */
  after?: string;
  steps: {
    kind: CommitStep['kind'];
    attempt: number;
    timestampMs: number;
    /** In a sentence. */
    text: string;
    /** The first few of the files, checks or updates. */
    details: string[];
    failed: boolean;
  }[];
}

/** The scans and requests are those of the run's last statement, and the commits those of all its statements. */
export interface RunTrace {
  scans: ScanTrace[];
  commits: CommitTrace[];
  requests: { count: number; bytes: number; endMs: number };
}

export interface Verdict {
  kept: boolean;
  /** Such as `max of fare is 48.5, the filter needs > 100`. */
  reason: string;
}

export interface ManifestVerdict extends Verdict {
  file: TableFileRef;
  files: number;
  filesKept: number;
}

export interface FileVerdict extends Verdict {
  file: TableFileRef;
  skippedBy?: 'manifest' | 'partition' | 'bounds' | 'snapshot';
  partition: string;
  bytes: number;
  records: number;
  deleteFiles: number;
  /** Present if the file was opened. */
  rowGroups?: { total: number; kept: number };
}

export interface RowGroupVerdict extends Verdict {
  index: number;
  rows: number;
}

/** A scan, by its place in `RunTrace.scans`. */
export interface ScanRef {
  runId: number;
  scan: number;
}

export interface VerdictFilter {
  only?: 'kept' | 'skipped';
  /** For files: those of one manifest. Listing the files of a skipped manifest reads it now. */
  manifest?: string;
}

/** A file that was decoded before, and is still in memory, makes no request. */
export interface RequestEntry extends LoggedRequest {
  kind: FileKind | 'other';
}
