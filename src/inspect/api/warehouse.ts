// The warehouse as a whole: where it is kept, what takes its room, and its backups.
import type { Backend } from '../../catalog/local/stored';

export type { Backend };

export interface EntryUsage {
  /** Namespace and name. */
  parts: string[];
  kind: 'table' | 'hive' | 'view';
  /** Of the files in its own folder. */
  bytes: number;
  /** 0 for a Hive table or a view. */
  snapshots: number;
}

export interface WarehouseUsage {
  /** Largest first. Registered tables take no room, and are left out. */
  entries: EntryUsage[];
  /** What `remove_dropped_files` would free. */
  droppedBytes: number;
  cacheBytes: number;
}

export interface BackupMade {
  /** Absent if it went to a file. */
  zip?: Blob;
  bytes: number;
  entries: number;
  /** The tables that lack a file, and that the backup holds as they are. */
  damaged: string[];
}
