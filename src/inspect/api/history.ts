// What the metadata file alone can tell. None of this reads a manifest.
import type { SnapshotBrief, TableFileRef, TableRef } from './common';

/** How the current metadata file was found. */
export interface Pointer {
  foundBy: 'catalog' | 'url' | 'version-hint' | 'listing' | 'probing';
  /** A sentence, which says how far the answer can be trusted. */
  explanation: string;
  /** The URL that the table was registered from. */
  source?: string;
  /** The rest of that registration, less its secrets. */
  pathMap?: [from: string, to: string][];
  properties?: [key: string, value: string][];
  hasSecrets?: boolean;
  /** Where the pointer is now. It differs from the table's `metadataLocation` when an older version is pinned. */
  currentLocation: string;
}

export interface SchemaField {
  id: number;
  /** Dotted, for a nested field. */
  name: string;
  /** 0 at the top level. Parents come before their children. */
  depth: number;
  /** Such as `decimal(9, 2)`, or just `struct`, `list` or `map`. */
  type: string;
  required: boolean;
  identifier: boolean;
  doc?: string;
}

export interface SpecField {
  fieldId: number;
  sourceId: number;
  name: string;
  /** Such as `day(ts)`. */
  text: string;
}

export interface RefInfo {
  name: string;
  type: 'branch' | 'tag';
  snapshotId: bigint;
  /** The snapshot's place in `history`. */
  index?: number;
  /** Such as `keeps 5 snapshots`. Empty for the defaults. */
  retention: string[];
}

export interface SnapshotNode extends SnapshotBrief {
  timestampMs: number;
  parentId?: bigint;
  sequenceNumber: bigint;
  schemaId?: number;
  /**
   * `current` is the head of main, and `ancestor` lies behind it. `branch` is reached only by another branch or a tag.
   * No ref reaches the last two: `rolled-back` was current once, and `staged` never was.
   */
  state: 'current' | 'ancestor' | 'branch' | 'rolled-back' | 'staged';
  refs: { name: string; type: 'branch' | 'tag' }[];
  /** Such as `spark 4.1.0`, if the summary says. */
  engine?: string;
  wapId?: string;
  /** The snapshot that this one was cherry-picked from. */
  sourceSnapshotId?: bigint;
  /** From the summary. */
  added: SummaryCounts;
  removed: SummaryCounts;
  /** Absent where the writer recorded none. `records` does not subtract delete files. */
  total: { [Key in keyof SummaryCounts]?: number };
  /** Its place in `history`, from 0 for the oldest. A parent comes before its children. */
  index: number;
  /** Its track in a git-style graph. Main's ancestry is 0. */
  lane: number;
  /** Absent if it has no parent, or the parent has expired. */
  parent?: { index: number; lane: number };
}

export interface SummaryCounts {
  dataFiles: number;
  deleteFiles: number;
  records: number;
  /** Rows of position and equality delete files. */
  deletes: number;
  bytes: number;
}

export interface SnapshotDetail extends SnapshotNode {
  summary: { key: string; value: string; explanation?: string }[];
  schema: SchemaField[];
  /** Absent in a version 1 snapshot that lists its manifests itself. */
  manifestList?: TableFileRef;
}

export interface Overview {
  /** Pinned to this version: pass it to the other calls. */
  table: TableRef;
  /** The table's name as SQL spells it, quoted where need be. */
  sqlName: string;
  pointer: Pointer;
  metadataFile: TableFileRef;
  formatVersion: number;
  uuid?: string;
  location: string;
  readOnly: boolean;
  lastUpdatedMs: number;
  schema: SchemaField[];
  partitionSpec: SpecField[];
  /** Such as `id ASC NULLS FIRST`. */
  sortOrder: string[];
  /** Those that the table sets. */
  properties: { key: string; value: string }[];
  /** The last commit on main. Its `total` has the table's files, bytes and records. */
  current?: SnapshotNode;
  /** Main first. */
  refs: RefInfo[];
  snapshotCount: number;
  laneCount: number;
  /** This version and those in its metadata log. */
  versionCount: number;
  /** Who writes to the table, the busiest first. */
  writers: { engine: string; commits: number; lastMs: number }[];
  /** Commits on a time axis, in at most 60 equal spans. */
  activity: { startMs: number; endMs: number; commits: number; operations: Record<string, number> }[];
}

/** One move of main. */
export interface SnapshotLogEntry {
  timestampMs: number;
  snapshot: SnapshotBrief;
  /** `rollback` went to an ancestor, and `jump` to any other snapshot that is not a child of the one before. */
  move: 'commit' | 'rollback' | 'jump';
}

export interface MetadataVersion {
  file: TableFileRef;
  timestampMs: number;
  current: boolean;
}

/** Columns match by field id, so a rename is not a drop and an add. */
export interface SchemaChange {
  kind: 'added' | 'dropped' | 'renamed' | 'retyped' | 'nullability' | 'doc' | 'default' | 'moved' | 'identifier';
  fieldId: number;
  name: string;
  /** Such as `fare was renamed to price`. */
  text: string;
}

export interface Timelines {
  /** Oldest first. */
  schemas: {
    schemaId: number;
    current: boolean;
    /** The oldest retained snapshot that was written with it. */
    firstSnapshot?: SnapshotBrief;
    /** Against the schema before. Empty for the first. */
    changes: SchemaChange[];
  }[];
  /** One for each field id that ever existed. A span covers `schemas[from]` to `schemas[to]`, both included. */
  fields: { id: number; spans: { from: number; to: number; name: string; type: string; required: boolean }[] }[];
  specs: { specId: number; current: boolean; fields: SpecField[]; changes: string[] }[];
}
