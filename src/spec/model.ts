// The shapes of table metadata, in the spec's words. All of them are plain, immutable data.
import type { Schema } from './types';

export type FormatVersion = 1 | 2 | 3;
export type Properties = ReadonlyMap<string, string>;

export type Transform =
  | { readonly kind: 'identity' | 'year' | 'month' | 'day' | 'hour' | 'void' }
  | { readonly kind: 'bucket'; readonly count: number }
  | { readonly kind: 'truncate'; readonly width: number }
  | { readonly kind: 'unknown'; readonly text: string };

export interface PartitionField {
  readonly sourceId: number;
  readonly fieldId: number;
  readonly name: string;
  readonly transform: Transform;
}

export interface PartitionSpec {
  readonly specId: number;
  readonly fields: readonly PartitionField[];
}

export interface SortField {
  readonly sourceId: number;
  readonly transform: Transform;
  readonly direction: 'asc' | 'desc';
  readonly nullOrder: 'nulls-first' | 'nulls-last';
}

export interface SortOrder {
  readonly orderId: number;
  readonly fields: readonly SortField[];
}

export type Operation = 'append' | 'replace' | 'overwrite' | 'delete';

export interface Snapshot {
  readonly snapshotId: bigint;
  readonly parentSnapshotId?: bigint;
  readonly sequenceNumber: bigint;
  readonly timestampMs: number;
  /** Absent only in a v1 snapshot that lists `manifests` itself. */
  readonly manifestList?: string;
  readonly manifests?: readonly string[];
  readonly operation?: Operation;
  /** The summary's other keys. */
  readonly summary: Properties;
  readonly schemaId?: number;
  readonly firstRowId?: bigint;
  readonly addedRows?: bigint;
  readonly keyId?: string;
}

export interface SnapshotRef {
  readonly snapshotId: bigint;
  readonly type: 'branch' | 'tag';
  readonly minSnapshotsToKeep?: number;
  readonly maxSnapshotAgeMs?: bigint;
  readonly maxRefAgeMs?: bigint;
}

export interface BlobMetadata {
  readonly type: string;
  readonly snapshotId: bigint;
  readonly sequenceNumber: bigint;
  readonly fields: readonly number[];
  readonly properties: Properties;
}

export interface PartitionStatisticsFile {
  readonly snapshotId: bigint;
  readonly statisticsPath: string;
  readonly fileSizeInBytes: number;
}

export interface StatisticsFile extends PartitionStatisticsFile {
  readonly fileFooterSizeInBytes: number;
  readonly keyMetadata?: string;
  readonly blobMetadata: readonly BlobMetadata[];
}

export interface TableMetadata {
  readonly formatVersion: FormatVersion;
  readonly tableUuid?: string;
  readonly location: string;
  readonly lastSequenceNumber: bigint;
  readonly lastUpdatedMs: number;
  readonly lastColumnId: number;
  readonly schemas: readonly Schema[];
  readonly currentSchemaId: number;
  readonly partitionSpecs: readonly PartitionSpec[];
  readonly defaultSpecId: number;
  readonly lastPartitionId: number;
  readonly sortOrders: readonly SortOrder[];
  readonly defaultSortOrderId: number;
  readonly properties: Properties;
  readonly snapshots: readonly Snapshot[];
  /** The current snapshot is the one that `main` points at. */
  readonly refs: ReadonlyMap<string, SnapshotRef>;
  readonly snapshotLog: readonly { readonly snapshotId: bigint; readonly timestampMs: number }[];
  readonly metadataLog: readonly { readonly metadataFile: string; readonly timestampMs: number }[];
  readonly statistics: readonly StatisticsFile[];
  readonly partitionStatistics: readonly PartitionStatisticsFile[];
  readonly nextRowId?: bigint;
}
