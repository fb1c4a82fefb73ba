// What a catalog lists beside Iceberg tables.
import type { Page } from './common';

export interface HiveFolder {
  /** Such as `city=Oslo`. Empty for the folder of a table without partitions. */
  path: string;
  files: { name: string; bytes?: number }[];
}

/** Each folder of the page cost one listing. */
export interface HiveFolderPage extends Page<HiveFolder> {
  location: string;
  format: string;
  readOnly: boolean;
  partitionColumns: string[];
}

export interface ViewHistory {
  metadataLocation: string;
  /** Newest first. */
  versions: {
    versionId: number;
    timestampMs: number;
    current: boolean;
    engine?: string;
    /** Where its names resolve. */
    defaults: string;
    representations: { dialect: string; sql: string }[];
  }[];
}
