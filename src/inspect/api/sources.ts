// Tables that come from outside the browser's warehouse, and tables that leave it.

/** A file of a folder that was dropped or picked. Its path starts with that folder's name. */
export interface PickedFile {
  path: string;
  file: Blob;
}

/** What a folder or a zip holds. */
export interface OpenedFolder {
  /** No catalog or local namespace has it. */
  name: string;
  /** The folder's location, as the warehouse of a Hadoop catalog. */
  warehouse: string;
  /** The namespace and name of each Iceberg table. */
  tables: string[][];
  /** Folders of Parquet or ORC files that have no Iceberg metadata. */
  hiveTables: {
    name: string;
    location: string;
    /** The local table that an earlier visit made for it. */
    known?: string[];
  }[];
}

/** Files in a table's folder that neither it nor any other table or running statement needs. */
export interface Orphaned {
  files: number;
  bytes: number;
  /** Those among them that are too young for `remove_orphan_files`, as a write that is under way may own them. */
  recentFiles: number;
}

export interface NewerVersion {
  metadataLocation: string;
  lastUpdatedMs: number;
  /** Another table is now in this one's place. */
  isReplaced: boolean;
}
