// What manifest lists and manifests record. Counts and sizes are numbers; ids and sequence numbers are bigints.
import type { Value } from './values';

export type FileContent = 'data' | 'position-deletes' | 'equality-deletes';
/** `PUFFIN`, or one that `formats/registry.ts` lists. */
export type FileFormat = Uppercase<string>;

/** By field id. A missing map or key means unknown. Bounds are in the single-value binary form. */
export interface Metrics {
  readonly recordCount: number;
  readonly columnSizes?: ReadonlyMap<number, number>;
  readonly valueCounts?: ReadonlyMap<number, number>;
  readonly nullValueCounts?: ReadonlyMap<number, number>;
  readonly nanValueCounts?: ReadonlyMap<number, number>;
  readonly lowerBounds?: ReadonlyMap<number, Uint8Array>;
  readonly upperBounds?: ReadonlyMap<number, Uint8Array>;
}

/** A data file or a delete file. */
export interface DataFile extends Metrics {
  readonly content: FileContent;
  /** As recorded, which may be stale. */
  readonly filePath: string;
  readonly fileFormat: FileFormat;
  readonly specId: number;
  /** One value for each field of that spec, in its order. */
  readonly partition: readonly Value[];
  readonly fileSizeInBytes: number;
  readonly keyMetadata?: Uint8Array;
  readonly splitOffsets?: readonly number[];
  readonly equalityIds?: readonly number[];
  readonly sortOrderId?: number;
  readonly firstRowId?: bigint;
  readonly referencedDataFile?: string;
  readonly contentOffset?: number;
  readonly contentSizeInBytes?: number;
}

/** A deletion vector is one blob of a Puffin file, which may hold others. */
export function isVector(file: Pick<DataFile, 'fileFormat'>): boolean {
  return file.fileFormat === 'PUFFIN';
}

/** A deletion vector is only a part of its file. */
export function contentSize(file: DataFile): number {
  return file.contentSizeInBytes ?? file.fileSizeInBytes;
}

export type EntryStatus = 'existing' | 'added' | 'deleted';

/** An entry as read, with what it inherits from its manifest filled in. */
export interface ManifestEntry {
  readonly status: EntryStatus;
  readonly snapshotId: bigint;
  readonly sequenceNumber: bigint;
  readonly fileSequenceNumber?: bigint;
  readonly dataFile: DataFile;
}

export interface FieldSummary {
  readonly containsNull: boolean;
  readonly containsNan?: boolean;
  readonly lowerBound?: Uint8Array;
  readonly upperBound?: Uint8Array;
}

/** One row of a manifest list. A missing count means unknown. */
export interface ManifestFile {
  readonly manifestPath: string;
  readonly manifestLength: number;
  readonly partitionSpecId: number;
  readonly content: 'data' | 'deletes';
  readonly sequenceNumber: bigint;
  readonly minSequenceNumber: bigint;
  readonly addedSnapshotId?: bigint;
  readonly addedFilesCount?: number;
  readonly existingFilesCount?: number;
  readonly deletedFilesCount?: number;
  readonly addedRowsCount?: number;
  readonly existingRowsCount?: number;
  readonly deletedRowsCount?: number;
  readonly partitions?: readonly FieldSummary[];
  readonly keyMetadata?: Uint8Array;
  readonly firstRowId?: bigint;
}
