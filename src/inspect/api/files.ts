// Files, decoded.
import type { FileFormat } from '../../spec/files';
import type { ErrorData, FileKind, Json, Page, ResultColumn, TableFileRef } from './common';
import type { DeleteLink } from './graph';

/** One field of a decoded file, for one tree component to draw. */
export interface DecodedField {
  name: string;
  /** Dates, decimals and bounds as people write them. Null for a null, and absent for a field that only groups others. */
  value?: string | null;
  /** One line on what the field is for. */
  explanation?: string;
  /** The file holds null here, and the value comes from the manifest list. Without a table it stays null. */
  inherited?: boolean;
  /** The file that the value names. */
  link?: TableFileRef;
  children?: DecodedField[];
}

/** A row of a manifest list, an entry of a manifest, or a row group of a Parquet file. */
export interface DecodedRecord {
  /** Such as `ADDED 00000-0.parquet` or `Row group 0`. */
  title: string;
  /** Such as `120 rows, 4.2 kB`. */
  summary: string;
  fields: DecodedField[];
}

export interface DecodedFile {
  /** Absent if a loose file is none of these. */
  kind?: FileKind | 'deletion-vector';
  /** A file format, `JSON` or `UNKNOWN`. */
  format: FileFormat;
  /** Where the file is read from, which a stale recorded path is not. */
  location: string;
  bytes?: number;
  /** What this kind of file is for, in a sentence. */
  explanation: string;
  /** Facts about the whole file: Avro's header, Parquet's schema with field ids, the manifest's entry for it. */
  header: DecodedField[];
  /** Which calls have more to show. */
  hasLines: boolean;
  hasRows: boolean;
  /** What `records` pages through, such as `Entries` or `Row groups`. */
  records?: { title: string; count: number };
  /** The file is missing, damaged or in a format that Bergy cannot read. `header` has what is known all the same. */
  error?: ErrorData;
}

export interface LineOptions {
  /** The version to compare with: the one before, or the path of any in `versions`. */
  against?: 'previous' | { path: string };
  /** Folds what is the same in both. */
  onlyChanges?: boolean;
}

/** One line of a metadata file, pretty-printed. */
export interface JsonLine {
  /** Levels of indentation, which `text` leaves out. */
  depth: number;
  text: string;
  change?: 'added' | 'removed';
  /** This line stands for so many unchanged members. */
  folded?: number;
  explanation?: string;
  /** The value as people read it, such as the date of a `timestamp-ms`. */
  reading?: string;
  link?: TableFileRef;
}

export interface LinePage extends Page<JsonLine> {
  /** The version that was compared. Absent for a table's first version. */
  against?: TableFileRef;
  /** That version cannot be read, so nothing is marked. */
  againstError?: ErrorData;
  /** The differences in sentences, with columns matched by field id. */
  changes: string[];
}

export interface FileRow {
  position: number;
  /** As in `Result.rows`. */
  values: Json[];
  /** Indexes into the page's `deletes`. Empty for a live row. */
  deletedBy: number[];
}

export interface FileRowPage extends Page<FileRow> {
  columns: (ResultColumn & { id?: number })[];
  /** The delete files that hide a row of this page. */
  deletes: DeleteLink[];
}

export interface RowSearch {
  /** The current snapshot if absent. */
  snapshotId?: bigint;
  /** A SQL condition, such as `id = 7`. */
  where?: string;
  /** A `PartitionGroup.key`. */
  partition?: string;
  includeDeleted?: boolean;
  limit: number;
}

/** Rows with where each one lives, which `rowProvenance` takes. */
export interface FoundRows {
  columns: ResultColumn[];
  rows: { values: Json[]; file: TableFileRef; position: number; deleted: boolean }[];
  /** Whether the limit left rows out. */
  more: boolean;
  /** The query that gives the same rows. */
  sql: string;
}
