// Answers that take many files: diffs, provenance, storage and health.
import type { Json, Page, ResultColumn, SnapshotBrief, TableFileRef, TableRef, Tolerant, Totals } from './common';
import type { DeleteLink, FileNode, PartitionGroup } from './graph';
import type { SchemaChange } from './history';

/** Each side is a snapshot id or a ref name. A `from` of null is the empty table. */
export interface DiffRef {
  table: TableRef;
  from: bigint | string | null;
  to: bigint | string;
}

/** It reads only the manifests that differ, and no data file. */
export interface DiffSummary {
  from?: SnapshotBrief;
  to: SnapshotBrief;
  schema: SchemaChange[];
  dataFiles: { added: Totals; dropped: Totals };
  deleteFiles: { added: Totals; dropped: Totals };
  /** The query that gives the rows. Absent if `from` is null. */
  sql?: string;
}

export type ChangeType = 'INSERT' | 'DELETE' | 'UPDATE_BEFORE' | 'UPDATE_AFTER';

export interface ChangedRow {
  change: ChangeType;
  values: Json[];
  /** In both rows of an update, which are adjacent: the indexes of the columns that differ. */
  changedColumns?: number[];
  /** Where the row is or was. A deleted row whose file `to` still lists has that snapshot, so its delete file shows. */
  file: TableFileRef;
  position: number;
}

export interface ChangedRowPage extends Page<ChangedRow> {
  columns: ResultColumn[];
  counts: { inserted: number; deleted: number; updated: number };
  /** Data files that had to be read. */
  filesRead: number;
}

export interface FileProvenance extends Tolerant {
  /** For a metadata file, the snapshot that it added, if any. */
  addedBy?: SnapshotBrief;
  /** The commits that dropped it: one for each line of history that did. */
  removedBy: SnapshotBrief[];
  /** Whether the current snapshot lists it. */
  live: boolean;
  /** The retained snapshots that list it, with the newest 50 named. */
  keptBy: { count: number; snapshots: SnapshotBrief[] };
  /** `head`: the ref's own snapshot lists it. Otherwise only the branch's history does, until that expires. */
  refs: { name: string; type: 'branch' | 'tag'; head: boolean }[];
  /** All of that, in a sentence or two. */
  explanation: string;
}

export interface RowProvenance {
  file: FileNode;
  position: number;
  columns: ResultColumn[];
  values: Json[];
  /** The commit that wrote the row's file. A compaction or a copy-on-write change may only have copied the row. */
  writtenBy: SnapshotBrief;
  /** The delete files that hide it in the file's `snapshotId`, each with the commit that added it. */
  deletedBy: (DeleteLink & { addedBy: SnapshotBrief })[];
  explanation: string;
}

export interface StorageUse {
  dataBytes: number;
  deleteBytes: number;
  manifestBytes: number;
  files: number;
}

/** Sizes are those that the manifests record. Manifest lists and metadata files have no recorded size. */
export interface Storage extends Tolerant {
  /** What the current snapshot lists. */
  live: StorageUse;
  /** What it does not list, but the head of another branch or a tag does. */
  pinned: StorageUse;
  /** What only older snapshots list. Expiry frees it. */
  history: StorageUse;
  /** For each ref but main: what its snapshot lists and no other ref's does. The largest first. */
  refs: { name: string; type: 'branch' | 'tag'; only: StorageUse }[];
}

/** From the manifests, with no scan. Deleted rows count, and bounds of strings may be cut short. */
export interface ColumnSummary {
  id: number;
  name: string;
  type: string;
  /** Over the files that have them. */
  lower?: string;
  upper?: string;
  nulls?: number;
  nans?: number;
  bytes?: number;
  /** Files that record no bounds for it, though it may have values in them. */
  filesWithoutBounds: number;
  filesWithoutCounts: number;
}

export interface ColumnSummaries extends Tolerant {
  files: number;
  columns: ColumnSummary[];
}

export interface Finding {
  /** Such as `small-files`. */
  check: string;
  title: string;
  severity: 'critical' | 'warning' | 'note';
  /** What was measured. */
  evidence: string;
  threshold: string;
  /** Whose threshold it is: `Iceberg`, `Lakekeeper`, `Lakevision`, `Bergy`, or the table property that set it. */
  source: string;
  /** One or more statements. */
  fix: string;
  /** What they are expected to do. */
  effect: string;
  /** A few of the files at fault. */
  files: TableFileRef[];
}

export interface Clustering {
  id: number;
  name: string;
  /** Files with bounds for the column. */
  files: number;
  /** How many files a lookup of one value must open, on average. 1 is perfect. */
  depth: number;
  /** From 0, where no ranges overlap, to 1, where all do. */
  overlap: number;
  /** A sample of at most 60 files' ranges by lower bound, placed from 0 to 1 by rank. */
  ranges: { from: number; to: number; lower: string; upper: string }[];
}

export interface Health extends Tolerant {
  data: Totals;
  deletes: Totals;
  /** The most severe first. */
  findings: Finding[];
  /** The checks that found nothing, and those that could not be made, with why. */
  passed: { check: string; title: string; threshold: string; source: string }[];
  unchecked: { check: string; title: string; reason: string }[];
  fileSizes: {
    targetBytes: number;
    /** Ascending, with no gaps. The last has no `toBytes`. */
    buckets: { fromBytes: number; toBytes?: number; files: number; bytes: number; fit: 'small' | 'good' | 'large' }[];
  };
  partitions: {
    count: number;
    medianBytes: number;
    /** The largest over the median. */
    skew: number;
    /** The 50 largest. `partitions` pages through all. */
    largest: PartitionGroup[];
    /** Data files by spec. */
    specs: { specId: number; text: string; current: boolean; files: number }[];
  };
  deleteLoad: {
    positionDeletes: Totals;
    equalityDeletes: Totals;
    dangling: number;
    /** Data files by how many delete files apply: `0`, `1`, `2–4` and so on. */
    buckets: { label: string; files: number }[];
  };
  /** Along the snapshot's ancestry, oldest first, thinned to 200 points. From the summaries. */
  growth: { snapshot: SnapshotBrief; records?: number; bytes?: number; dataFiles?: number; deleteFiles?: number }[];
  clustering: Clustering[];
}

export interface Problem {
  kind: 'missing' | 'unreadable' | 'size' | 'count' | 'bounds' | 'unchecked';
  file: TableFileRef;
  detail: string;
}

export interface Verification {
  filesChecked: number;
  /** The first 1,000. */
  problems: Problem[];
  problemCount: number;
}
