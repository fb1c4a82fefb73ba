import type { TableFiles } from '../manifest/table-files';

export type Namespace = readonly string[];

export interface TableIdentifier {
  readonly namespace: Namespace;
  readonly name: string;
}

/** One version of a table. It never changes, so a reader keeps its snapshot. */
export interface Table extends TableFiles {
  readonly identifier: TableIdentifier;
  readonly readOnly: boolean;
}
