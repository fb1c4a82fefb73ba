import type { FileIO } from '../io/file-io';
import type { TableMetadata } from '../spec/model';

export type Namespace = readonly string[];

export interface TableIdentifier {
  readonly namespace: Namespace;
  readonly name: string;
}

/** One version of a table. It never changes, so a reader keeps its snapshot. */
export interface Table {
  readonly identifier: TableIdentifier;
  readonly metadata: TableMetadata;
  readonly metadataLocation: string;
  readonly readOnly: boolean;
  /** Takes paths as the table's files record them, and resolves them itself. */
  readonly io: FileIO;
  /** The store behind `io`, which all versions of a table share. Caches tell warehouses apart by it. */
  readonly store?: FileIO;
  /** Where a recorded path leads. It never throws. Two paths name one file when they resolve alike. */
  resolve(path: string): string;
}
