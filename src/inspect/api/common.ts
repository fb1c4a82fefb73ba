// What all of the inspector's answers are made of. Everything in this folder is plain data, as it crosses threads.
// Every string that comes from a table is text to show as it is, never markup.
import type { ErrorData } from '../../spec/errors';

export type { ErrorData };

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** A type as Iceberg's JSON spells it. */
export type JsonType =
  | string
  | { type: 'struct'; fields: { id: number; name: string; required: boolean; type: JsonType }[] }
  | { type: 'list'; 'element-id': number; element: JsonType; 'element-required': boolean }
  | { type: 'map'; 'key-id': number; key: JsonType; 'value-id': number; value: JsonType; 'value-required': boolean };

export interface ResultColumn {
  name: string;
  type: JsonType;
}

export interface TableRef {
  catalog: string;
  namespace: string[];
  name: string;
  /** Pins one version, so that pages agree while commits land. Without it, the catalog's current one. */
  metadataLocation?: string;
}

export type FileKind =
  'metadata' | 'manifest-list' | 'manifest' | 'data' | 'position-deletes' | 'equality-deletes' | 'statistics';

/** A file of a table. Answers carry these, to be passed back as they are. */
export interface TableFileRef {
  table: TableRef;
  kind: FileKind;
  /** As the table records it. It identifies a node across statements. */
  path: string;
  /** A snapshot that lists the file, and whose deletes apply. Absent for a metadata file. */
  snapshotId?: bigint;
  /** The manifest of that snapshot that lists a data or delete file. Without it, the manifests are searched. */
  manifest?: string;
  /** Tells apart the deletion vectors that share one Puffin file, and so one `path`. */
  contentOffset?: number;
}

/** A file with no table around it, from `openFile`. */
export interface LooseFileRef {
  looseId: number;
  /** The file's name. */
  path: string;
}

export type FileRef = TableFileRef | LooseFileRef;

export interface Range {
  offset: number;
  limit: number;
}

export interface Page<Item> {
  items: Item[];
  /** How many there are in all pages. */
  total: number;
}

/** An answer drawn from many files goes on without those that cannot be read. */
export interface Tolerant {
  /** The first few failures, each with its `location`. If there are any, the figures are incomplete. */
  faults: ErrorData[];
}

/** What a commit did to a file. */
export type Change = 'added' | 'reused' | 'dropped';

export interface Totals {
  files: number;
  bytes: number;
  /** Rows as written: delete files are not subtracted. */
  records: number;
}

/** Names a snapshot in a sentence or a chip. */
export interface SnapshotBrief {
  snapshotId: bigint;
  /** Short enough to say aloud: `S3`, by sequence number (by age in format version 1). `expired` if it is gone. */
  label: string;
  /** These are absent if the snapshot has expired. */
  timestampMs?: number;
  operation?: string;
}
