// A scan plan, as plain data that records each decision.
import type { Table } from '../catalog/table';
import type { Expression } from '../expr/expression';
import type { DataFile, ManifestFile } from '../spec/files';
import type { Snapshot } from '../spec/model';
import type { Schema } from '../spec/types';

export interface ScanRequest {
  /** Undefined for a table that has none yet. */
  readonly snapshot: Snapshot | undefined;
  readonly schema: Schema;
  /** Bound to `schema`. Pruning keeps every row that matches, and may keep others. */
  readonly filter?: Expression;
  /** Gives the tasks' files all their metrics. Otherwise they have those of the filter's columns and of `metricsOf`. */
  readonly allMetrics?: boolean;
  readonly metricsOf?: readonly number[];
  /** Reads the files that these snapshots added, as they were added, in place of those that `snapshot` has. */
  readonly appends?: readonly Snapshot[];
}

export interface FileScanTask {
  /** Its partition values have the types of the plan's schema. */
  readonly file: DataFile;
  /** The data sequence number. */
  readonly sequenceNumber: bigint;
  /** The delete files that may apply to it. Tasks share these objects. */
  readonly deletes: readonly DataFile[];
}

/** `empty` is a manifest that lists no live file. */
export type ManifestVerdict = 'read' | 'empty' | 'skipped-by-summary';

/** A file's verdict code is its verdict's position here. */
export const FILE_VERDICTS = ['read', 'skipped-by-partition', 'skipped-by-metrics', 'skipped-by-snapshot'] as const;
export type FileVerdict = (typeof FILE_VERDICTS)[number];

export interface ManifestPlan {
  readonly manifest: ManifestFile;
  readonly verdict: ManifestVerdict;
  readonly liveFiles: number;
  /** The size of those files. Unknown unless the manifest was read. */
  readonly liveBytes?: number;
  /** A code for each live file, in the manifest's order. Empty unless the manifest was read. */
  readonly fileVerdicts: Uint8Array;
}

/** Data manifests and live data files, but for the last two. */
export interface PlanCounters {
  readonly manifestsTotal: number;
  readonly manifestsRead: number;
  readonly filesTotal: number;
  readonly filesSkippedBySummary: number;
  readonly filesSkippedByPartition: number;
  readonly filesSkippedByMetrics: number;
  readonly filesPlanned: number;
  readonly recordsPlanned: number;
  readonly bytesPlanned: number;
  readonly deleteManifestsRead: number;
  /** Delete files that some task needs. */
  readonly deleteFilesPlanned: number;
}

export interface ScanPlan {
  readonly table: Table;
  readonly snapshot: Snapshot | undefined;
  readonly schema: Schema;
  readonly filter: Expression;
  readonly tasks: readonly FileScanTask[];
  /** The data manifests, in the manifest list's order. */
  readonly manifests: readonly ManifestPlan[];
  readonly counters: PlanCounters;
  /** For a Hive table, the partitions that were listed. */
  readonly listed?: readonly string[];
}
