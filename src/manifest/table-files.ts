import type { FileIO } from '../io/file-io';
import type { TableMetadata } from '../spec/model';

/** One version of a table's metadata, and the way to the files that it records. */
export interface TableFiles {
  readonly metadata: TableMetadata;
  readonly metadataLocation: string;
  /** Takes paths as the table's files record them, and resolves them itself. */
  readonly io: FileIO;
  /** The store behind `io`, which all versions of a table share. Caches tell warehouses apart by it. */
  readonly store?: FileIO;
  /** Where a recorded path leads. It never throws. Two paths name one file when they resolve alike. */
  resolve(path: string): string;
}
