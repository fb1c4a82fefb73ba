// `session.inspect`: what the views of a table's insides draw. The shapes are in `inspect/api/`.
import type * as analysis from '../inspect/api/analysis';
import type { ErrorData, FileRef, LooseFileRef, Page, Range, TableFileRef, TableRef } from '../inspect/api/common';
import type * as entries from '../inspect/api/entries';
import type * as files from '../inspect/api/files';
import type * as graph from '../inspect/api/graph';
import type * as history from '../inspect/api/history';
import type { ImportPreview, ImportRequest } from '../inspect/api/import';
import type * as sources from '../inspect/api/sources';
import type * as trace from '../inspect/api/trace';
import type * as warehouse from '../inspect/api/warehouse';
import type { SparkJob } from './spark/script';

/**
 * No call waits for a running statement. A call that cannot answer at all rejects with a `BergyError`. Where one
 * ends in `runId`, it may be long: pass an unused id, and `Session.progress` and `Session.cancel` work on it.
 * An absent `snapshotId` means the current snapshot.
 */
export interface Inspector {
  // From the metadata file alone.
  /** Start here: it gives the top of the graph, and a `table` that is pinned to this version. */
  overview(table: TableRef): Promise<history.Overview>;
  /** Oldest first, so `offset` is an `index`. */
  history(table: TableRef, range: Range): Promise<Page<history.SnapshotNode>>;
  snapshot(table: TableRef, snapshotId: bigint): Promise<history.SnapshotDetail>;
  /** Newest first. */
  snapshotLog(table: TableRef, range: Range): Promise<Page<history.SnapshotLogEntry>>;
  /** Metadata files, newest first. */
  versions(table: TableRef, range: Range): Promise<Page<history.MetadataVersion>>;
  timelines(table: TableRef): Promise<history.Timelines>;

  // What is not an Iceberg table.
  hiveFolders(table: TableRef, range: Range, runId?: number): Promise<entries.HiveFolderPage>;
  viewHistory(view: TableRef): Promise<entries.ViewHistory>;

  // The graph.
  manifests(table: TableRef, snapshotId: bigint, range: Range): Promise<graph.ManifestPage>;
  /** In the order of their values. */
  partitions(scope: graph.FileScope, range: Range, runId?: number): Promise<graph.PartitionPage>;
  files(scope: graph.FileScope, range: Range, runId?: number): Promise<graph.FilePage>;
  /** For a data file, the delete files that apply to it. For a delete file, the data files that it applies to. */
  deleteLinks(file: TableFileRef, range: Range, runId?: number): Promise<graph.DeleteLinkPage>;
  /** Opens each file just far enough to say whether it is missing or damaged. For the nodes on screen. */
  check(files: TableFileRef[]): Promise<(ErrorData | undefined)[]>;
  /** What was added, reused and dropped since the version `before`: see `CommitTrace`. Without it, all is new. */
  changes(table: TableRef, before?: string): Promise<graph.LayerChanges>;

  // Files.
  decode(file: FileRef): Promise<files.DecodedFile>;
  records(file: FileRef, range: Range): Promise<Page<files.DecodedRecord>>;
  lines(file: FileRef, options: files.LineOptions, range: Range): Promise<files.LinePage>;
  /** Deleted rows too. `offset` is a position. */
  fileRows(file: FileRef, range: Range): Promise<files.FileRowPage>;
  /** The file as it is stored, to download. */
  bytes(file: FileRef): Promise<Uint8Array>;
  /** Takes a dropped file. The last few stay open. */
  openFile(name: string, bytes: Uint8Array): Promise<LooseFileRef>;

  // Sources.
  /** For a table that was just registered: why its files cannot be reached, if its paths are at fault. */
  diagnosePaths(table: TableRef, runId?: number): Promise<ErrorData | undefined>;
  /** What has followed this version of a remote table. It is cheap to call often: the store is seldom asked. */
  newerVersion(table: TableRef): Promise<sources.NewerVersion | undefined>;
  /** Makes the files readable, if there are tables among them. */
  openFolder(name: string, files: sources.PickedFile[]): Promise<sources.OpenedFolder>;
  openZip(name: string, zip: Blob): Promise<sources.OpenedFolder>;
  /** Gives the location at which `read_file` finds it, until the page is closed. */
  offerFile(name: string, file: Blob): Promise<string>;
  /** What `read_file` makes of the top of a file. */
  previewImport(request: ImportRequest, runId?: number): Promise<ImportPreview>;
  /** A zip to unpack so that the table's folder is at `location`. */
  exportTable(table: TableRef, location: string, runId?: number): Promise<{ name: string; zip: Blob }>;

  // Runs. The latest few keep their traces, released or failed ones too. An older one rejects with `NOT_FOUND`.
  trace(runId: number): Promise<trace.RunTrace>;
  scanManifests(scan: trace.ScanRef, filter: trace.VerdictFilter, range: Range): Promise<Page<trace.ManifestVerdict>>;
  scanFiles(scan: trace.ScanRef, filter: trace.VerdictFilter, range: Range): Promise<Page<trace.FileVerdict>>;
  /** Empty unless the scan opened the file at `path`. */
  scanRowGroups(scan: trace.ScanRef, path: string, range: Range): Promise<Page<trace.RowGroupVerdict>>;
  /** In the order that they started. */
  requests(runId: number, range: Range): Promise<Page<trace.RequestEntry>>;

  // Diffs.
  diff(diff: analysis.DiffRef, runId?: number): Promise<analysis.DiffSummary>;
  diffFiles(diff: analysis.DiffRef, range: Range, runId?: number): Promise<Page<graph.FileNode>>;
  /** The first page works out all of them. */
  diffRows(diff: analysis.DiffRef, range: Range, runId?: number): Promise<analysis.ChangedRowPage>;

  // Rows, provenance and health.
  findRows(table: TableRef, search: files.RowSearch, runId?: number): Promise<files.FoundRows>;
  columns(table: TableRef, snapshotId?: bigint, runId?: number): Promise<analysis.ColumnSummaries>;
  fileProvenance(file: TableFileRef, runId?: number): Promise<analysis.FileProvenance>;
  rowProvenance(file: TableFileRef, position: number, runId?: number): Promise<analysis.RowProvenance>;
  /** It reads every snapshot's manifests. Orphan files are unknown to it. */
  storage(table: TableRef, runId?: number): Promise<analysis.Storage>;
  /** It lists the table's folder, and rejects where that cannot be done. */
  orphans(table: TableRef, runId?: number): Promise<sources.Orphaned>;
  health(table: TableRef, snapshotId?: bigint, runId?: number): Promise<analysis.Health>;
  /** What `CALL system.verify_table` reports, with links. */
  verify(table: TableRef, runId?: number): Promise<analysis.Verification>;

  // The warehouse as a whole.
  backend(): Promise<warehouse.Backend>;
  warehouseUsage(runId?: number): Promise<warehouse.WarehouseUsage>;
  /** Deletes the stored copies of remote files. */
  clearCache(): Promise<void>;
  /** Streams a backup into `file`, or else into a Blob. */
  backUp(file?: FileSystemFileHandle, runId?: number): Promise<warehouse.BackupMade>;

  /** A PySpark script that runs these statements, which name these tables, with this session's catalogs. */
  sparkJob(text: string, tables: TableRef[]): Promise<SparkJob>;
}
