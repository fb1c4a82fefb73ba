// The layers below the metadata file, each loaded when it is asked for.
import type { Change, ErrorData, Page, SnapshotBrief, TableFileRef, TableRef, Tolerant, Totals } from './common';

export interface ManifestNode {
  file: TableFileRef;
  content: 'data' | 'deletes';
  bytes: number;
  specId: number;
  sequenceNumber: bigint;
  addedBy?: SnapshotBrief;
  /** Entries by status. Absent where the manifest list does not count them. */
  counts?: { added: number; existing: number; deleted: number };
  /** The range of each partition field, such as `ts_day: 2024-03-01 to 2024-03-04`. */
  partitions: string[];
  /** Against the parent snapshot. */
  change: Change;
}

/** A snapshot's manifests, and then those of its parent that it dropped. It reads two manifest lists and no manifest. */
export interface ManifestPage extends Page<ManifestNode> {
  counts: Record<Change, number>;
  /** The manifest list is missing or damaged, and the page is empty. */
  error?: ErrorData;
}

/** Some files of one snapshot. Without `manifest`, all of its manifests are read. */
export interface FileScope {
  table: TableRef;
  snapshotId: bigint;
  /** A manifest's path. Its entries for the files that this snapshot dropped are then included. */
  manifest?: string;
  /** A `PartitionGroup.key`. */
  partition?: string;
}

/** A data file or a delete file. */
export interface FileNode {
  file: TableFileRef;
  format: string;
  bytes: number;
  records: number;
  specId: number;
  /** Such as `ts_day=2024-03-01/region=East`. Empty if unpartitioned. */
  partition: string;
  /** The data sequence number, which decides where deletes apply. */
  sequenceNumber: bigint;
  /** The snapshot that added it, or that dropped it if `change` says so. */
  snapshot: SnapshotBrief;
  /** What the scope's snapshot did to it. */
  change: Change;
}

/** If the scope is one manifest, a fault is that manifest's error. */
export interface FilePage extends Page<FileNode>, Tolerant {}

export interface PartitionGroup {
  key: string;
  /** As in `FileNode.partition`. */
  label: string;
  specId: number;
  /** Live files. */
  data: Totals;
  deletes: Totals;
  added: number;
  dropped: number;
}

export interface PartitionPage extends Page<PartitionGroup>, Tolerant {
  /** In all groups. Few enough, and they can be drawn without groups. */
  fileCount: number;
}

/** A delete file that applies to a data file. */
export interface DeleteLink {
  dataFile: TableFileRef;
  deleteFile: TableFileRef;
  dataSequenceNumber: bigint;
  deleteSequenceNumber: bigint;
  /** What the delete file is confined to. */
  scope: 'file' | 'partition' | 'table';
  /** A sentence with the two numbers and the rule. */
  reason: string;
}

export interface DeleteLinkPage extends Page<DeleteLink>, Tolerant {}

/** `files` holds the first 200 at most. */
export interface LayerChange {
  count: number;
  bytes?: number;
  files: TableFileRef[];
}

export interface LayerDelta {
  added: LayerChange;
  dropped: LayerChange;
  /** Absent if only reading every manifest could tell. */
  reused?: number;
}

/** What lies between two versions of a table. "Dropped" files are no longer listed, and history may still keep them. */
export interface LayerChanges extends Tolerant {
  metadata: LayerDelta;
  snapshots: { added: SnapshotBrief[]; dropped: SnapshotBrief[] };
  refs: { name: string; type: 'branch' | 'tag'; from?: SnapshotBrief; to?: SnapshotBrief }[];
  /** The layers below compare these two: the heads of the branch that moved, or else the current snapshot with itself. */
  from?: SnapshotBrief;
  to?: SnapshotBrief;
  manifestLists: LayerDelta;
  manifests: LayerDelta;
  dataFiles: LayerDelta;
  deleteFiles: LayerDelta;
  /** Changes to the definition, such as `fare was renamed to price`. */
  definition: string[];
}
