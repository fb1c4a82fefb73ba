// The one API that the UI and `window.bergy` call. Everything here is plain data, as it crosses threads.
import type { Json, JsonType, ResultColumn } from '../inspect/api/common';
import type { Preview } from '../inspect/api/preview';
import type { Meter } from '../runtime/job';
import type { ErrorData } from '../spec/errors';
import type { Inspector } from './inspect-api';

export type { Json, JsonType, ResultColumn };

export interface Result {
  columns: ResultColumn[];
  rows: Json[][];
  stats: { manifestsTotal: number; manifestsRead: number; filesTotal: number; filesRead: number };
}

/** `window.bergy`. */
export interface Bergy {
  /** Runs one or more statements and resolves with the last one's result. */
  sql(text: string): Promise<Result>;
  /** The same, as an Arrow IPC stream, for large results. */
  arrow(text: string): Promise<Uint8Array>;
}

/** A result that stays in the session, to be fetched a page at a time. */
export interface HeldResult {
  columns: ResultColumn[];
  rowCount: number;
  meter: Meter;
  elapsedMs: number;
  /** What a statement without rows did, in a sentence. */
  message?: string;
  /** What a dry run would have done. */
  preview?: Preview;
}

export type ExportFormat = 'csv' | 'json' | 'parquet' | 'arrow';

export interface TableEntry {
  catalog: string;
  namespace: string[];
  name: string;
  /** The URL that the table was registered from. Such a table is read-only. */
  source?: string;
  /** Absent for an Iceberg table. The inspector has one call for each of these, and its others do not apply. */
  kind?: 'hive' | 'view';
}

/** Where unqualified names resolve. */
export interface Current {
  catalog: string;
  namespace: string[];
  /** Absent if there are none. */
  temporaryViews?: { parts: string[]; columns: ResultColumn[] }[];
}

export interface CatalogEntry {
  name: string;
  namespaces: { namespace: string[]; tables: TableEntry[] }[];
  /** Why a remote catalog could not be listed. */
  error?: ErrorData;
  /** It has not answered yet. Watchers are called when it does. */
  loading?: boolean;
}

export interface TableSummary {
  formatVersion: number;
  metadataLocation: string;
  readOnly: boolean;
  columns: (ResultColumn & { id: number; sqlType: string; required: boolean; doc?: string })[];
  /** Such as `day(ts)`. */
  partitionFields: string[];
  currentSnapshotId?: bigint;
  refs: { name: string; type: 'branch' | 'tag'; snapshotId: bigint }[];
  /** Oldest first. */
  snapshots: {
    snapshotId: bigint;
    parentId?: bigint;
    timestampMs: number;
    operation?: string;
    summary: Record<string, string>;
  }[];
}

export interface Session extends Bergy {
  readonly inspect: Inspector;
  /**
   * Runs statements under an id that the caller chooses, and holds the last one's result until `release`. `flag` is the
   * URL of a `Flag`, by which a caller on another thread can cancel them.
   */
  run(runId: number, text: string, flag?: string): Promise<HeldResult>;
  /** The counters of a run that has not ended. */
  progress(runId: number): Promise<Meter | undefined>;
  cancel(runId: number): Promise<void>;
  /** Lets a run go on that waits with an `overrun` in its progress. Calls of `sql` and `arrow` never wait. */
  allow(runId: number): Promise<void>;
  rows(runId: number, start: number, end: number): Promise<Json[][]>;
  export(runId: number, format: ExportFormat): Promise<Blob>;
  release(runId: number): Promise<void>;
  catalogs(): Promise<CatalogEntry[]>;
  describe(table: TableEntry): Promise<TableSummary>;
  current(): Promise<Current>;
  functionNames(): Promise<string[]>;
  /** Sets the query history that the layout advisor starts from, oldest first, and forgets the queries run so far. */
  recall(history: readonly string[]): Promise<void>;
  /** Calls back whenever this session or another one changes the warehouse. */
  watch(onChange: () => void): Promise<void>;
}
