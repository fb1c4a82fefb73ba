// What the Import dialog asks about a file, and learns of it.
import type { ErrorData, Question } from '../../spec/errors';
import type { Json, ResultColumn } from './common';

export type { Question };

/** The arguments of `read_file`. */
export interface ImportRequest {
  location: string;
  options: [name: string, value: string][];
  types: [column: string, sqlType: string][];
}

export interface ImportPreview {
  format: 'csv' | 'json' | 'parquet';
  /** The options that the file itself settled. */
  found: Record<string, string>;
  columns: (ResultColumn & { sqlType: string })[];
  rows: Json[][];
  /** Absent where only the top of the file was read. */
  rowCount?: number;
  /** `read_file` fails until each has an answer. */
  questions: Question[];
  /** What was left out or renamed, and why a column is text. */
  notes: string[];
  /** Why there are no rows: a value does not fit a chosen type. */
  error?: ErrorData;
}
