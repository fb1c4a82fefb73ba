import type { Job } from '../runtime/job';
import type { RequestLog } from '../runtime/request-log';
import type { Properties, SortField, Transform } from '../spec/model';
import type { NestedField } from '../spec/types';
import type { Metastore } from './hive/metastore';
import type { Lenders } from './local/lenders';
import type { StoredWarehouse } from './local/stored';
import type { Namespace, Table, TableIdentifier } from './table';
import type { TableCommit } from './updates';
import type { ViewCatalog } from './views';

/** A column, from the top level down. A list's items are `element`, and a map has `key` and `value`. */
export type ColumnPath = readonly string[];

/** A transform of a column. */
export interface Term {
  readonly column: ColumnPath;
  readonly transform: Transform;
}

export interface PartitionTerm extends Term {
  readonly name?: string;
}

export type SortTerm = Term & Pick<SortField, 'direction' | 'nullOrder'>;

/** What a new table is to be. Columns go by name, as their ids are assigned afresh. */
export interface TableDefinition {
  readonly fields: readonly NestedField[];
  readonly partitionBy?: readonly PartitionTerm[];
  readonly sortBy?: readonly SortTerm[];
  readonly identifierFields?: readonly ColumnPath[];
  /** May include `format-version`. */
  readonly properties?: Properties;
  readonly location?: string;
}

export interface NamespaceInfo {
  /** As the catalog spells it. */
  readonly namespace: Namespace;
  readonly properties: Properties;
}

export interface TableListing {
  readonly identifier: TableIdentifier;
  /** The URL that the table was registered from. */
  readonly source?: string;
  /** A Hive table, which only the `metastore` loads. */
  readonly hive?: boolean;
}

export interface PropertyChanges {
  readonly set?: Properties;
  readonly remove?: readonly string[];
}

export interface Registration {
  /** A metadata file, or a table's root. */
  readonly source: string;
  /** From recorded path prefixes to where those files are now. */
  readonly pathMap?: ReadonlyMap<string, string>;
  /** The endpoint and credentials of its store. */
  readonly properties?: Properties;
}

export interface ForkRequest {
  /** The source, and the catalog that it is in. */
  readonly table: Table;
  readonly catalog: Catalog;
  readonly location?: string;
  readonly properties: Properties;
}

export interface RetryPolicy {
  readonly retries: number;
  readonly minWaitMs: number;
  readonly maxWaitMs: number;
  readonly totalTimeoutMs: number;
}

/** Iceberg's defaults, for a catalog that is reached over the network. */
export const REMOTE_RETRIES: RetryPolicy = { retries: 4, minWaitMs: 100, maxWaitMs: 60_000, totalTimeoutMs: 1_800_000 };

/**
 * Maps names to tables. A name with no exact match resolves without regard to case. A missing namespace or
 * table rejects with `NOT_FOUND`, and a name that is taken with `ALREADY_EXISTS`.
 */
export interface Catalog {
  readonly name: string;
  /** How to retry a lost race, where the table's `commit.retry.*` properties do not say. */
  readonly retryPolicy: RetryPolicy;

  /** Where to record the requests of calls that have no job, while a statement runs. */
  logTo?(log: RequestLog | undefined): void;

  /** The namespaces directly inside `parent`, or at the top level. */
  listNamespaces(parent?: Namespace): Promise<Namespace[]>;
  loadNamespace(namespace: Namespace): Promise<NamespaceInfo>;
  /** Creates missing parents too. */
  createNamespace(namespace: Namespace, properties?: Properties): Promise<void>;
  updateNamespace(namespace: Namespace, changes: PropertyChanges): Promise<void>;
  /** Refuses one that holds tables or namespaces. */
  dropNamespace(namespace: Namespace): Promise<void>;

  listTables(namespace: Namespace): Promise<TableListing[]>;
  /** False for a missing namespace too. */
  tableExists(identifier: TableIdentifier): Promise<boolean>;
  loadTable(identifier: TableIdentifier, job: Job): Promise<Table>;
  /** Loads a table, after looking for a newer version of one that was registered. */
  refreshTable(identifier: TableIdentifier, job: Job): Promise<Table>;
  /** Adds a read-only table whose files stay where they are. */
  registerTable(identifier: TableIdentifier, registration: Registration, job: Job): Promise<Table>;
  renameTable(from: TableIdentifier, to: TableIdentifier): Promise<void>;
  /** Forgets the name. To delete the files too, see `purgeTable`. */
  dropTable(identifier: TableIdentifier): Promise<void>;

  /** Adds a writable table that starts with another's files. Only the local catalog has forks. */
  forkTable?(identifier: TableIdentifier, request: ForkRequest, job: Job): Promise<Table>;
  /** The tables that descend from one, and so may need its files. */
  forksOf?(table: Table, job: Job): Promise<Table[]>;
  readonly lenders?: Lenders;
  readonly stored?: StoredWarehouse;

  /** Only the local catalog has Hive tables. They are listed, renamed and dropped as other tables are. */
  readonly metastore?: Metastore;
  readonly views?: ViewCatalog;

  /** A table that can be written to, but does not exist until a commit that asserts `assert-create`. */
  stageCreate(identifier: TableIdentifier, definition: TableDefinition, job: Job): Promise<Table>;
  /**
   * Applies a commit that was built on `base`. Rejects with `COMMIT_CONFLICT` for a lost race, and with
   * `COMMIT_UNKNOWN` if the commit may have landed. After any other error it has not. Use `Transaction`.
   */
  commitTable(base: Table, commit: TableCommit, job: Job): Promise<Table>;
}
